package nav

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"
)

// RandomPoint implements [Navigator]. The radius is measured in three
// dimensions, from the point of the surface at center.
func (m *Mesh) RandomPoint(rng *rand.Rand, center r3.Vec, radius float64) (r3.Vec, error) {
	if err := checkDraw(rng, radius); err != nil {
		return r3.Vec{}, err
	}
	origin, err := m.locate("center", center)
	if err != nil {
		return r3.Vec{}, err
	}
	s := m.searches.get()
	defer m.searches.put(s)

	s.flooded = m.flood(s.flooded[:0], &s.seen, origin, radius)
	s.pieces, s.patches = s.pieces[:0], s.patches[:0]
	square := boxAround(ground(origin.point), radius)
	for _, id := range s.flooded {
		edges := m.edgesOf(id)
		for _, e := range edges[1 : len(edges)-1] {
			p := piece{edges[0].from, e.from, e.to, id}
			s.patches.add(min(p.area(), p.bounds().intersect(square).area()), len(s.pieces))
			s.pieces = append(s.pieces, p)
		}
	}
	for range maxDraws {
		from := s.pieces[s.patches.draw(rng)]
		at, ok := from.draw(rng, square)
		if p := m.polygons[from.polygon].lift(at); ok && dist3(p, origin.point) <= radius {
			return p, nil
		}
	}
	return origin.point, nil
}

// A piece is an anticlockwise triangle of a polygon.
type piece struct {
	a, b, c vec
	polygon int
}

func (p piece) area() float64 { return max(p.b.sub(p.a).cross(p.c.sub(p.a))/2, 0) }

func (p piece) longestSide() float64 { return max(p.a.dist(p.b), p.b.dist(p.c), p.c.dist(p.a)) }

// width returns the piece's height over its longest side. It is negative if the piece runs clockwise after all.
func (p piece) width() float64 {
	twiceArea := p.b.sub(p.a).cross(p.c.sub(p.a))
	if twiceArea == 0 {
		return 0
	}
	return twiceArea / p.longestSide()
}

func (p piece) bounds() box { return box{p.a, p.a}.union(box{p.b, p.b}).union(box{p.c, p.c}) }

// draw samples the piece, or its bounds within square if they are smaller, and
// reports whether the point lies in the piece.
func (p piece) draw(rng *rand.Rand, square box) (vec, bool) {
	if clipped := p.bounds().intersect(square); clipped.area() < p.area() {
		at := clipped.draw(rng)
		a, b, c := p.a.sub(at), p.b.sub(at), p.c.sub(at)
		return at, a.cross(b) >= 0 && b.cross(c) >= 0 && c.cross(a) >= 0
	}
	u, v := float64(rng.Float64()), float64(rng.Float64())
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return p.a.add(p.b.sub(p.a).scale(u)).add(p.c.sub(p.a).scale(v)), true
}
