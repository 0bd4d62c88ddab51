package nav

import (
	"math"
	"slices"
)

// A corner is where walls meet with more than half a turn of floor between them, or where a floor that passes through
// itself goes round more than once. A shortest path turns nowhere else.
type corner struct {
	at vec

	// The unit directions from the corner along the walls, with the floor anticlockwise from first to last.
	// They are zero if the floor goes all the way round, as in a spiral.
	first, last vec

	firstEdge, lastEdge int // those that begin there, in the polygons beside each wall
}

// stops reports whether a heading of some length points between the walls, so that no tight path arrives by it and goes on.
func (c *corner) stops(heading vec, length float64) bool {
	margin := 2 * shadowOverlap * length
	return c.last.cross(heading) > margin && heading.cross(c.first) > margin
}

// wallAhead returns the wall at which a shadow ends: on side 0 for a path that turns anticlockwise, and on side 1 clockwise.
func (c *corner) wallAhead(side int) vec {
	if side == 0 {
		return c.last
	}
	return c.first
}

// markCorners finds the corners. Floors that touch at a point each get a corner of their own there.
func (m *Mesh) markCorners() {
	for wall := range m.edges {
		if m.edges[wall].twin != none {
			continue
		}
		c, ok := m.cornerAt(wall)
		if !ok {
			continue
		}
		for e := wall; e != none; e = m.edges[m.previous(e)].twin {
			m.edges[e].corner, c.lastEdge = len(m.corners), e
		}
		m.corners = append(m.corners, c)
	}
}

// markBranchPoints finds the corners that have no wall. Welding and steps can make them where triangles overlap.
func (m *Mesh) markBranchPoints() {
	northward := func(e int) bool {
		along := m.edges[e].along
		return along.y > 0 || along.y == 0 && along.x > 0
	}
	seen := make([]bool, len(m.edges))
	var fan []int // the edges that begin at one vertex, anticlockwise
	for first := range m.edges {
		fan = fan[:0]
		e := first
		for ; e != none && !seen[e]; e = m.edges[m.previous(e)].twin {
			seen[e], fan = true, append(fan, e)
		}
		turns := 0
		for i, spoke := range fan {
			if !northward(spoke) && northward(fan[(i+1)%len(fan)]) {
				turns++
			}
		}
		if closed := e == first; !closed || turns < 2 {
			continue
		}
		for _, spoke := range fan {
			m.edges[spoke].corner = len(m.corners)
		}
		m.corners = append(m.corners, corner{at: m.edges[first].from, firstEdge: first})
	}
}

// cornerAt reports whether the vertex at which a wall begins is a corner.
func (m *Mesh) cornerAt(wall int) (c corner, ok bool) {
	c = corner{at: m.edges[wall].from, first: m.edges[wall].along, firstEdge: wall}
	for e := wall; e != none; e = m.edges[m.previous(e)].twin {
		c.last = m.edges[m.previous(e)].along.scale(-1)
		if ok && c.first.cross(c.last) >= -straightness {
			return corner{at: c.at, firstEdge: wall}, true
		}
		ok = ok || sweepsPast(c.first.scale(-1), m.edges[e].along, c.last, anticlockwise)
	}
	return c, ok
}

// markLevels finds the polygons that are level but for noise.
func (m *Mesh) markLevels() {
	for id := range m.polygons {
		p := &m.polygons[id]
		low, high := math.Inf(1), math.Inf(-1)
		for _, e := range m.edgesOf(id) {
			low, high = min(low, p.height(e.from)), max(high, p.height(e.from))
		}
		p.level = high-low <= m.noise
	}
}

// markDeadEnds peels off the polygons that have one portal, then those that this leaves with one, and so on.
// A shortest path enters them only to end there.
func (m *Mesh) markDeadEnds() {
	portals := make([]int, len(m.polygons))
	for _, e := range m.edges {
		if e.twin != none {
			portals[e.polygon]++
		}
	}
	for id := range m.polygons {
		m.polygons[id].exit = none
	}
	for id := range m.polygons {
		for portals[id] == 1 {
			edges := m.edgesOf(id)
			out := edges[slices.IndexFunc(edges, func(e edge) bool { return e.twin != none && !e.deadEnd })]
			m.edges[out.twin].deadEnd, m.polygons[id].exit = true, out.beyond
			portals[id]--
			portals[out.beyond]--
			id = out.beyond
		}
	}
}

// markIslands numbers the connected parts, and returns how many polygons each has.
func (m *Mesh) markIslands() (sizes []int) {
	var seen markSet
	var members []int
	for id := range m.polygons {
		if m.polygons[id].island == none {
			members = m.flood(members[:0], &seen, place{polygon: id}, math.Inf(1))
			for _, member := range members {
				m.polygons[member].island = len(sizes)
			}
			sizes = append(sizes, len(members))
		}
	}
	return sizes
}

func (m *Mesh) buildIndex() {
	leaves := make([]boxNode, len(m.polygons))
	for id := range m.polygons {
		bounds := boxAround(m.edgesOf(id)[0].from, m.slack)
		for _, e := range m.edgesOf(id) {
			bounds = bounds.union(boxAround(e.from, m.slack))
		}
		leaves[id] = boxNode{box: bounds, item: id}
	}
	m.index = newBoxTree(leaves)
	for rank, node := range m.index {
		if node.item != none {
			m.polygons[node.item].rank = rank
		}
	}
}
