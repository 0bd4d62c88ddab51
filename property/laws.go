package property

// lawGroups holds the laws by area, each area after those that it builds on.
var lawGroups = [][]Law{}
