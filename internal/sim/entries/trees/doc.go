// Package trees is the contest's reactive behaviour tree: one tree for each world, run by
// gai/tree and ticked from its root on every frame. The order of a tree's branches and
// their conditions make every choice. Beside a world's own sensors, the conditions may
// read smoothed ones and the agent's rank in its side.
//
// Colony, Corridor and Market each return an arena.Entry, which package contest tunes and plays.
package trees
