package nav

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

const (
	// relativeSlack times the largest coordinate is a mesh's allowance for rounding.
	relativeSlack = 1e-11

	// straightness is the sine of the largest bend that counts as no bend.
	straightness = 1e-12
)

// MeshConfig says what an agent can walk on. The zero value admits only level
// triangles, and only positions that lie on them.
type MeshConfig struct {
	// MaxSlopeDegrees is the steepest walkable slope, from 0 up to but not
	// including 90. Steeper triangles are left out.
	MaxSlopeDegrees float64

	// HeightTolerance is how far above or below the surface a position may be
	// and still count as standing on it.
	HeightTolerance float64
}

// NewMesh makes a mesh from those triangles that are not too steep, whichever
// way they wind. An agent can pass between two triangles that share an edge,
// with exactly equal vertices at both ends: touching at a point, or along part
// of an edge, does not join them. Where a ramp rises from an edge of a floor
// that carries on beneath it, that edge leads onto the ramp. Headroom is not
// checked.
//
// Triangles in one plane are merged, so cutting a floor finely costs little.
func NewMesh(triangles []r3.Triangle, config MeshConfig) (*Mesh, error) {
	if !(config.MaxSlopeDegrees >= 0 && config.MaxSlopeDegrees < 90) {
		return nil, fmt.Errorf("nav: slope limit %g is not at least 0 and under 90 degrees", config.MaxSlopeDegrees)
	}
	if !(config.HeightTolerance >= 0) {
		return nil, fmt.Errorf("nav: height tolerance %g is not zero or more", config.HeightTolerance)
	}
	extent, err := extentOf(triangles)
	if err != nil {
		return nil, err
	}
	m := &Mesh{reach: config.HeightTolerance, slack: float64(extent * relativeSlack)}
	s, err := walkableSurface(triangles, config.MaxSlopeDegrees, m.slack)
	if err != nil {
		return nil, err
	}
	s.link()
	s.merge()
	m.polygons, m.edges = s.polygons()
	m.markCorners()
	m.markIslands()
	m.buildIndex()
	return m, nil
}

// extentOf returns the size of the largest coordinate, and at least minLength.
func extentOf(triangles []r3.Triangle) (float64, error) {
	extent := minLength
	for i, t := range triangles {
		for _, p := range t {
			extent = max(extent, math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z))
		}
		if !(extent <= maxLength) {
			return 0, fmt.Errorf("nav: triangle %d %v has a coordinate that is not finite or is beyond %g",
				i, t, maxLength)
		}
	}
	return extent, nil
}

// walkableSurface returns the triangles that are not too steep, all wound anticlockwise.
func walkableSurface(triangles []r3.Triangle, maxSlopeDegrees, slack float64) (*surface, error) {
	s := newSurface(len(triangles))
	leastCosine := cosine(maxSlopeDegrees) * (1 - 1e-12) // a slope exactly at the limit is walkable
	for i, t := range triangles {
		normal := cross3(r3.Sub(t[1], t[0]), r3.Sub(t[2], t[0]))
		longest := max(dist3(t[0], t[1]), dist3(t[1], t[2]), dist3(t[2], t[0]))
		twiceArea := dist3(normal, r3.Vec{})
		if twiceArea <= longest*slack {
			return nil, fmt.Errorf("nav: triangle %d %v is degenerate: it has no area", i, t)
		}
		if math.Abs(normal.Z) < leastCosine*twiceArea {
			continue
		}
		if normal.Z < 0 {
			t[1], t[2] = t[2], t[1]
		}
		if err := s.add(i, t, plane{t[0], vec{-normal.X / normal.Z, -normal.Y / normal.Z}}); err != nil {
			return nil, err
		}
	}
	if len(s.faces) == 0 {
		return nil, fmt.Errorf("nav: none of the %d triangles is walkable at a slope limit of %g degrees",
			len(triangles), maxSlopeDegrees)
	}
	return s, nil
}

// cosine sums the Taylor series, for up to 90 degrees, because the last bits of
// math.Cos depend on the CPU.
func cosine(degrees float64) float64 {
	x, sum := degrees*(math.Pi/180), 1.0
	for n := 24.0; n > 0; n -= 2 {
		sum = 1 - sum*x*x/(n*(n-1))
	}
	return sum
}

// markCorners finds where walls meet with more than half a turn of floor
// between them, the only places where a shortest path turns. Floors that touch
// at a point each get a corner of their own there.
func (m *Mesh) markCorners() {
	for wall, w := range m.edges {
		if w.twin != none {
			continue
		}
		if !m.jutsOut(wall) {
			continue
		}
		for e := wall; e != none; e = m.edges[m.previous(e)].twin {
			m.edges[e].corner = wall
		}
	}
}

// jutsOut reports whether there is more than half a turn of floor round the vertex at which a wall begins.
func (m *Mesh) jutsOut(wall int) bool {
	back := m.edges[wall].along.scale(-1)
	for e := wall; e != none; e = m.edges[m.previous(e)].twin {
		if sweepsPast(back, m.edges[e].along, m.edges[m.previous(e)].along.scale(-1), anticlockwise) {
			return true
		}
	}
	return false
}

// markIslands labels each polygon with the first polygon of its connected part.
func (m *Mesh) markIslands() {
	var seen markSet
	var members []int
	for id := range m.polygons {
		if m.polygons[id].island == none {
			members = m.flood(members[:0], &seen, place{polygon: id}, math.Inf(1))
			for _, member := range members {
				m.polygons[member].island = id
			}
		}
	}
}

func (m *Mesh) buildIndex() {
	leaves := make([]boxNode, len(m.polygons))
	for id, p := range m.polygons {
		bounds := boxAround(m.edges[p.first].from, m.slack)
		for _, e := range m.edges[p.first:p.end] {
			bounds = bounds.union(boxAround(e.from, m.slack))
		}
		leaves[id] = boxNode{box: bounds, item: id}
	}
	m.index.add(leaves)
}
