package corridor

import (
	"math"

	"github.com/gailab/gailab/npc/nav"
)

const sightMemoBits = 8

// sightLines answers as its grid does, but walks a line only if there is a wall near it.
type sightLines struct {
	grid *nav.Grid
	// wallsBefore counts the wall cells north and west of each corner of a cell.
	wallsBefore [mapHeight + 1][mapWidth + 1]int16
	memo        [1 << sightMemoBits]sightLine // recent lines, by a hash of their ends
}

// A sightLine is a remembered answer of the grid.
type sightLine struct {
	ends  [4]float64 // the X and Y of one end, then of the other
	clear bool
}

// survey reads the walls of a map. It must be called before any question is asked.
func (l *sightLines) survey(g *grounds) {
	l.grid = g.grid(wall)
	for y := range g {
		inRow := int16(0)
		for x, kind := range &g[y] {
			if kind == wall {
				inRow++
			}
			l.wallsBefore[y+1][x+1] = l.wallsBefore[y][x+1] + inRow
		}
	}
}

// clear reports whether no wall is between two places on the map.
func (l *sightLines) clear(a, b vec) bool { return l.noWallAbout(a, b) || l.grid.LineOfSight(a, b) }

// noWallAbout reports whether the box that two places span is free of walls.
func (l *sightLines) noWallAbout(a, b vec) bool {
	left, right := min(int(a.X), int(b.X)), max(int(a.X), int(b.X))+1
	above := &l.wallsBefore[min(int(a.Y), int(b.Y))]
	through := &l.wallsBefore[max(int(a.Y), int(b.Y))+1]
	return through[right]-through[left] == above[right]-above[left]
}

// recall is clear with a memory of recent lines, as most join soldiers who stand still.
func (l *sightLines) recall(a, b vec) bool {
	if l.noWallAbout(a, b) {
		return true
	}
	ends := [4]float64{a.X, a.Y, b.X, b.Y}
	hash := uint64(0)
	for _, x := range ends {
		hash = (hash>>32 ^ hash ^ math.Float64bits(x)) * 0x9E3779B97F4A7C15
	}
	line := &l.memo[hash>>(64-sightMemoBits)]
	if line.ends != ends {
		line.ends, line.clear = ends, l.grid.LineOfSight(a, b)
	}
	return line.clear
}
