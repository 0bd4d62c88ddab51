package perception

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// An emission is a sound or a smell.
type emission struct {
	identity
	strength   float64
	start, end float64 // the world's times
	serial     uint64  // its place among all emissions, from 1
}

// emissions are the sounds, or the smells, that have not died away. They are kept in bands by strength,
// so that a strong one does not widen the search for all the weak ones.
type emissions struct {
	cellSize float64
	bands    []*band // in the order of first use
}

// A band holds the emissions whose strengths are within a factor of two.
type band struct {
	index[emission]
	exponent  int     // of its strengths, in base 2
	live      []int32 // their slots in the index
	strongest float64 // the greatest strength among them, which bounds a search
}

// weakestExponent is that of the band which takes all weaker emissions too.
const weakestExponent = -8

func (e *emissions) add(position r3.Vec, item emission) {
	b := e.bandOf(max(weakestExponent, math.Ilogb(item.strength)))
	b.live = append(b.live, b.add(position, item))
	b.strongest = max(b.strongest, item.strength)
}

func (e *emissions) bandOf(exponent int) *band {
	for _, b := range e.bands {
		if b.exponent == exponent {
			return b
		}
	}
	b := &band{index: index[emission]{cellSize: e.cellSize}, exponent: exponent}
	e.bands = append(e.bands, b)
	return b
}

// reaching visits every emission that may carry to a point, for an observer with that range, and its squared distance.
func (e *emissions) reaching(point r3.Vec, keenness float64, visit func(s *slot[emission], squared float64)) {
	for _, b := range e.bands {
		radius := keenness * b.strongest
		if cellsAcross := min(1+2*radius/e.cellSize, float64(b.side)); cellsAcross*cellsAcross < float64(len(b.live)) {
			b.within(point, radius, visit)
			continue
		}
		for _, i := range b.live { // there are fewer of them than cells to search
			if squared := r3.Norm2(r3.Sub(b.slots[i].position, point)); squared <= radius*radius {
				visit(&b.slots[i], squared)
			}
		}
	}
}

func (e *emissions) expire(now float64) {
	for _, b := range e.bands {
		kept := b.live[:0]
		b.strongest = 0
		for _, i := range b.live {
			if item := &b.slots[i].item; now < item.end {
				kept = append(kept, i)
				b.strongest = max(b.strongest, item.strength)
			} else {
				b.remove(i)
			}
		}
		b.live = kept
	}
}
