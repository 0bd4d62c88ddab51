package nav

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// maxDraws bounds rejection sampling. The patches fit the circle closely, so it
// is reached only where there is next to no room; the centre is then the answer.
const maxDraws = 256

// RandomPoint implements [Navigator]. The point is at center's height,
// and stays in a free cell when it is stored as float32.
func (g *Grid) RandomPoint(rng *rand.Rand, center r3.Vec, radius float64) (r3.Vec, error) {
	if err := checkDraw(rng, radius); err != nil {
		return r3.Vec{}, err
	}
	first, err := g.locate("center", center)
	if err != nil {
		return r3.Vec{}, err
	}
	s := g.searches.get()
	defer g.searches.put(s)

	// Straight steps reach every cell that diagonal ones do.
	origin := ground(center)
	seen := &s.costs.known
	seen.reset(g.width * g.height)
	seen.add(g.index(first))
	s.flooded = append(s.flooded[:0], first)
	s.patches = s.patches[:0]
	for i := 0; i < len(s.flooded); i++ {
		s.patches.add(g.bounds(s.flooded[i]).intersect(boxAround(origin, radius)).area(), i)
		for _, step := range straightSteps {
			next := s.flooded[i].add(step)
			if !g.free(next) {
				continue
			}
			isNew := seen.add(g.index(next))
			if isNew && g.bounds(next).distTo(origin) < radius {
				s.flooded = append(s.flooded, next)
			}
		}
	}
	for range maxDraws {
		c := s.flooded[s.patches.draw(rng)]
		p := g.bounds(c).intersect(boxAround(origin, radius)).draw(rng)
		in, ok := g.cellAt(p.at(0))
		stored := r3.Vec{X: float64(float32(p.x)), Y: float64(float32(p.y))}
		if ok && in == c && p.dist(origin) <= radius && g.Valid(stored) {
			return p.at(center.Z), nil
		}
	}
	return center, nil
}

func (g *Grid) bounds(c cell) box { return boxAround(g.center(c), float64(g.cellSize/2)) }

func checkDraw(rng *rand.Rand, radius float64) error {
	if rng == nil {
		return errors.New("nav: the random source is nil")
	}
	if !(radius >= 0) {
		return fmt.Errorf("nav: radius %g is not zero or more", radius)
	}
	return nil
}

// patches are pieces of ground to choose among in proportion to their areas.
type patches []patch

type patch struct {
	areaSoFar float64
	id        int
}

func (ps *patches) add(area float64, id int) {
	if n := len(*ps); n > 0 {
		area += (*ps)[n-1].areaSoFar
	}
	*ps = append(*ps, patch{area, id})
}

func (ps patches) draw(rng *rand.Rand) (id int) {
	last := len(ps) - 1
	i, _ := slices.BinarySearchFunc(ps[:last], rng.Float64()*ps[last].areaSoFar, func(p patch, area float64) int {
		if p.areaSoFar <= area {
			return -1
		}
		return 1
	})
	return ps[i].id
}

func (b box) draw(rng *rand.Rand) vec {
	size := b.hi.sub(b.lo)
	return b.lo.add(vec{float64(rng.Float64() * size.x), float64(rng.Float64() * size.y)})
}
