package colony

import "math/rand/v2"

const (
	columns   = 64 // at most the bits of a word: see trails.scented
	rows      = 40
	cellCount = columns * rows

	// territory is the steps from the store within which there are no rocks and guards give chase.
	territory = 10
	rockCount = 36
	// The sides of a rock, in cells.
	shortestRock, longestRock = 1, 5
)

// A cell is a place on the grid, counted row by row. The border is rock, so open cells have four neighbours.
type cell int16

// The places of the nest.
const (
	store   cell = rows/2*columns + columns/2
	nursery      = store - 4
	beds         = store + 4
	face         = store + 4*columns
)

// headings are the steps to a cell's neighbours, clockwise.
var headings = [4]cell{1, columns, -1, -columns}

func cellAt(x, y int) cell { return cell(y*columns + x) }
func (c cell) x() int      { return int(uint16(c) % columns) }
func (c cell) y() int      { return int(uint16(c) / columns) }

// stepsTo counts the steps to another cell, as if there were no rocks.
func (c cell) stepsTo(to cell) int { return abs(c.x()-to.x()) + abs(c.y()-to.y()) }

// toward returns the next cell on the way to another, as if there were no rocks.
func (c cell) toward(to cell) cell {
	dx, dy := to.x()-c.x(), to.y()-c.y()
	if abs(dx) > abs(dy) {
		return c + cell(sign(dx))
	}
	return c + cell(sign(dy)*columns)
}

func abs(n int) int  { return max(n, -n) }
func sign(n int) int { return max(-1, min(1, n)) }

// A grid is the ground, which never changes.
type grid struct {
	rock [cellCount]bool
	// walk is the length of the shortest walk to the store. Raiders use it; ants never do.
	walk [cellCount]int16
	// compass is the next cell of a way to the store that nears it with every step, or 0 if there is none.
	compass [cellCount]cell
	// open lists the cells that are not rock, nearest the store first.
	open []cell
}

// scatterRocks walls the map and drops rocks outside the territory.
func (g *grid) scatterRocks(r *rand.Rand) {
	for c := range cell(cellCount) {
		g.rock[c] = c.x() == 0 || c.x() == columns-1 || c.y() == 0 || c.y() == rows-1
	}
	side := func() int { return shortestRock + r.IntN(longestRock-shortestRock+1) }
	for range rockCount {
		left, top := r.IntN(columns), r.IntN(rows)
		width, height := side(), side()
		for y := top; y < min(top+height, rows); y++ {
			for x := left; x < min(left+width, columns); x++ {
				if c := cellAt(x, y); c.stepsTo(store) > territory {
					g.rock[c] = true
				}
			}
		}
	}
}

// survey works out the rest of the grid from its rocks, and fills in what they enclose.
func (g *grid) survey(r *rand.Rand) {
	g.walk = [cellCount]int16{}
	g.compass = [cellCount]cell{}
	g.open = append(make([]cell, 0, cellCount), store)
	g.compass[store] = store
	for i := 0; i < len(g.open); i++ {
		from := g.open[i]
		for _, step := range headings {
			if c := from + step; !g.rock[c] && g.walk[c] == 0 && c != store {
				g.walk[c] = g.walk[from] + 1
				g.compass[c] = g.compassStep(c, r)
				g.open = append(g.open, c)
			}
		}
	}
	for c := range cell(cellCount) {
		g.rock[c] = g.walk[c] == 0 && c != store
	}
}

// compassStep picks between a step across and one up or down so that ways home are nearly straight.
func (g *grid) compassStep(c cell, r *rand.Rand) cell {
	dx, dy := store.x()-c.x(), store.y()-c.y()
	first, second := c+cell(sign(dx)), c+cell(sign(dy)*columns)
	if r.IntN(abs(dx)+abs(dy)) >= abs(dx) {
		first, second = second, first
	}
	switch {
	case g.compass[first] != 0:
		return first
	case g.compass[second] != 0:
		return second
	}
	return 0
}

// clearAround reports whether there is no rock within some steps of a cell.
func (g *grid) clearAround(c cell, steps int) bool {
	for dy := -steps; dy <= steps; dy++ {
		for dx := abs(dy) - steps; dx <= steps-abs(dy); dx++ {
			x, y := c.x()+dx, c.y()+dy
			if x < 0 || x >= columns || y < 0 || y >= rows || g.rock[cellAt(x, y)] {
				return false
			}
		}
	}
	return true
}

// downhill returns a neighbour that is a shorter walk from the store.
func (g *grid) downhill(c cell) cell {
	if g.compass[c] != 0 {
		return g.compass[c]
	}
	for _, step := range headings {
		if next := c + step; !g.rock[next] && g.walk[next] < g.walk[c] {
			return next
		}
	}
	return c
}
