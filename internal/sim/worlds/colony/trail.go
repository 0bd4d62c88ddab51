package colony

import "math/bits"

const (
	trailSpread = 0.015 // share of a cell's pheromone that goes to each neighbour in a second
	trailKept   = 0.9   // share that outlasts a second
	// A mark takes a cell this share of the way to saturation.
	foragerMark, scoutMark = 0.04, 0.3
	// faintTrail is the least pheromone that an ant takes for a trail.
	faintTrail = 0.01
	// noTrail is the pheromone below which a cell is wiped.
	noTrail = 3e-4
)

// trails is the pheromone on the map.
type trails struct {
	// level is from 0 to 1.
	level [cellCount]float32
	// scented has a word for each row, with a bit for each cell that has any pheromone.
	scented [rows]uint64
}

func (t *trails) mark(c cell, strength float32) {
	t.level[c] += strength * (1 - t.level[c])
	t.scented[c.y()] |= 1 << c.x()
}

// spreadAndFade moves the pheromone on a second. It visits only scented cells and
// their neighbours. What spreads into rock is gone.
func (t *trails) spreadAndFade(g *grid) {
	old := *t
	for y := 1; y < rows-1; y++ {
		row := old.scented[y]
		t.scented[y] = 0
		for todo := row | row<<1 | row>>1 | old.scented[y-1] | old.scented[y+1]; todo != 0; todo &= todo - 1 {
			x := bits.TrailingZeros64(todo)
			c := y*columns + x
			around := old.level[c-1] + old.level[c+1] + old.level[c-columns] + old.level[c+columns]
			level := trailKept * ((1-4*trailSpread)*old.level[c] + trailSpread*around)
			t.level[c] = 0
			if level >= noTrail && !g.rock[c] {
				t.level[c] = level
				t.scented[y] |= 1 << x
			}
		}
	}
}
