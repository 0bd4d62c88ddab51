package nav_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

func TestWallHidesBothWays(t *testing.T) {
	const cellSize = 0.3 // not exact in binary
	for seed := range 200 {
		rng := seeded(seed)
		grid := must(nav.NewGrid(randomTiles(rng, 8, 8), cellSize))
		point := func() r3.Vec {
			return r3.Scale(cellSize/4, xy(float64(rng.IntN(34)-1), float64(rng.IntN(34)-1)))
		}
		for range 500 {
			if a, b := point(), point(); grid.LineOfSight(a, b) != grid.LineOfSight(b, a) {
				t.Fatalf("seed %d: sight between %v and %v goes one way only", seed, a, b)
			}
		}
	}
}

// touchesWall tests, exactly, the line between two centres against every blocked square.
func (m tiles) touchesWall(a, b r3.Vec) bool {
	d := r3.Sub(b, a)
	for y := int(min(a.Y, b.Y)); y <= int(max(a.Y, b.Y)); y++ {
		for x := int(min(a.X, b.X)); x <= int(max(a.X, b.X)); x++ {
			if !m.free(x, y) && 2*math.Abs(r3.Cross(d, r3.Sub(center(x, y), a)).Z) <= math.Abs(d.X)+math.Abs(d.Y) {
				return true
			}
		}
	}
	return false
}

func TestLineOfSightMatchesBruteForce(t *testing.T) {
	for seed := range 200 {
		rng, cellSize := seeded(seed), []float64{1, 0.1, 7}[seed%3]
		m := randomTiles(rng, 12, 12)
		grid := must(nav.NewGrid(m, cellSize))
		sees := func(a, b r3.Vec) bool { return grid.LineOfSight(r3.Scale(cellSize, a), r3.Scale(cellSize, b)) }
		for range 100 {
			a, b := m.randomFree(rng), m.randomFree(rng)
			if got := sees(a, b); got == m.touchesWall(a, b) {
				t.Fatalf("seed %d, centres %v and %v: sight is %t", seed, a, b, got)
			}
			a.X, b.Y = a.X+rng.Float64()-0.5, b.Y+rng.Float64()-0.5
			if got := sees(a, b); got != m.clear(a, b) {
				t.Fatalf("seed %d, %v and %v: sight is %t", seed, a, b, got)
			}
		}
	}
}

func TestSightDoesNotLeakThroughADiagonalWall(t *testing.T) {
	grid := must(nav.NewGrid([]string{"..#", ".#.", "#.."}, 1))
	const n = 12
	for i := range n * n * n * n {
		a, b := xy(float64(i%n)/4, float64(i/n%n)/4), xy(float64(i/n/n%n)/4, float64(i/n/n/n)/4)
		if int(a.X)+int(a.Y) <= 2 && int(b.X)+int(b.Y) >= 2 && grid.LineOfSight(a, b) {
			t.Fatalf("%v sees %v", a, b)
		}
	}
}
