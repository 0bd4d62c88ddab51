package nav

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// An Island is a part of a mesh that no path leaves.
type Island struct {
	// Point is a position on the island, in the middle of its largest flat piece.
	Point r3.Vec

	// Area is the island's area, seen from above.
	Area float64
}

// Islands returns the parts of the mesh that no path joins, largest first. A level in one piece has one island.
// Check them at load: more than you expect means a broken bake, or a slope limit that is too low.
// [Mesh.NearMisses] shows where they almost join.
func (m *Mesh) Islands() []Island {
	var islands []Island
	var largest []float64 // by island, the area of the polygon that holds its point
	for id, p := range m.polygons {
		if p.island == len(islands) {
			islands, largest = append(islands, Island{}), append(largest, -1)
		}
		area := m.area(id)
		islands[p.island].Area += area
		if area > largest[p.island] {
			islands[p.island].Point, largest[p.island] = p.lift(m.middle(id)), area
		}
	}
	slices.SortStableFunc(islands, func(a, b Island) int { return cmp.Compare(b.Area, a.Area) })
	return islands
}

func (m *Mesh) area(id int) (area float64) {
	edges := m.edgesOf(id)
	for _, e := range edges {
		area += piece{a: edges[0].from, b: e.from, c: e.to}.area()
	}
	return area
}

// A NearMiss is a place where two borders of a mesh run side by side and are not joined: a gap, a step or an overlap.
type NearMiss struct {
	// A and B are opposite points, one on each border, in the middle of the stretch where they run side by side.
	A, B r3.Vec

	// Gap is the distance from A to B, in three dimensions.
	Gap float64

	// SplitsIslands is true if no path joins A and B. If it is false, paths go round.
	SplitsIslands bool
}

// NearMisses returns the places where two borders are at most maxGap apart and are not joined, narrowest first.
// A thin wall is such a place too, so choose a maxGap below your thinnest wall. Borders that touch only at a point are
// left out. To close a near miss, mend the mesh or set [Tolerances].
//
// It looks at every border, so call it at load. It is an error if maxGap is negative or NaN.
func (m *Mesh) NearMisses(maxGap float64) ([]NearMiss, error) {
	if !(maxGap >= 0) {
		return nil, fmt.Errorf("nav: gap %g is not zero or more", maxGap)
	}
	var walls []boxNode
	for i, e := range m.edges {
		if e.twin == none {
			walls = append(walls, boxNode{box: m.border(i).bounds((min(maxGap, maxLength) + m.slack) / 2), item: i})
		}
	}
	var misses []NearMiss
	var seen markSet
	var flooded []int
	for i, j := range newBoxTree(walls).pairs() {
		a, b, ok := m.border(i).facing(m.border(j), m.noise)
		gap := dist3(a, b)
		if !ok || gap > maxGap+m.slack {
			continue
		}
		// The two sides of a narrow floor, or of a sharp corner, are joined close by.
		here, there := m.edges[i].polygon, m.edges[j].polygon
		flooded = m.flood(flooded[:0], &seen, place{a, here}, 2*gap+m.slack)
		if !seen.has(there) {
			misses = append(misses, NearMiss{a, b, gap, m.polygons[here].island != m.polygons[there].island})
		}
	}
	slices.SortStableFunc(misses, func(a, b NearMiss) int { return cmp.Compare(a.Gap, b.Gap) })
	return misses, nil
}

// border returns an edge with its heights.
func (m *Mesh) border(id int) segment {
	e := &m.edges[id]
	surface := m.polygons[e.polygon].plane
	return segment{surface.lift(e.from), surface.lift(e.to)}
}
