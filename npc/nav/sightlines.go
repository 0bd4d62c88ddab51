package nav

import (
	"math"
	"slices"
)

const (
	// An island with fewer corners is searched fast enough by cones.
	minLinedCorners = 128

	// lineSteps, times the polygons of an island, bounds the work and the memory that its sight lines take.
	// Open ground with many obstacles needs more, and goes without.
	lineSteps = 1000
)

// sightLines are the straight legs from corner to corner that a tight path can take, found in advance. A search over
// them hops from corner to corner without crossing polygons, and landmarks guide it.
type sightLines struct {
	cover     []bool       // by island: whether it has lines
	ends      [][2][]int32 // by corner, and by turning anticlockwise or clockwise round it: the corners that lines lead to
	points    []vec        // by corner, its place: a copy, packed for speed
	landmarks []distances  // by corner
}

// drawSightLines gives lines and landmarks to the islands that gain by them. It takes the number of polygons in each.
func (m *Mesh) drawSightLines(sizes []int) {
	m.lines.cover = make([]bool, len(sizes))
	byIsland := make([][]int, len(sizes))
	for id := range m.corners {
		island := m.polygons[m.placeOfCorner(id).polygon].island
		byIsland[island] = append(byIsland[island], id)
	}
	var s meshSearch
	for island, corners := range byIsland {
		if len(corners) < minLinedCorners {
			continue
		}
		if m.lines.ends == nil {
			m.lines.ends, m.lines.landmarks = make([][2][]int32, len(m.corners)), make([]distances, len(m.corners))
			m.lines.points = make([]vec, len(m.corners))
			for id, c := range m.corners {
				m.lines.points[id] = c.at
			}
		}
		maxSteps := lineSteps * float64(sizes[island])
		covered := s.drawLines(m, corners, maxSteps) && s.placeLandmarks(m, corners, maxSteps)
		for _, id := range corners {
			for side, ends := range m.lines.ends[id] {
				m.lines.ends[id][side] = nil
				if covered {
					m.lines.ends[id][side] = m.leadingOn(id, ends)
				}
			}
		}
		m.lines.cover[island] = covered
	}
}

func (m *Mesh) placeOfCorner(id int) place {
	c := &m.corners[id]
	polygon := m.edges[c.firstEdge].polygon
	return place{m.polygons[polygon].lift(c.at), polygon}
}

// drawLines finds the lines from some corners, and reports whether the steps were enough.
// It takes an even sample first, and so gives up early.
func (s *meshSearch) drawLines(m *Mesh, corners []int, maxSteps float64) bool {
	const samples = 16
	spent := 0.0
	for sample := range samples {
		allowed := float64(maxSteps * min(float64(sample+2)/samples, 1))
		for i := sample; i < len(corners); i += samples {
			for side := range 2 {
				s.surveyShadow(m, corners[i], side)
				finished := s.sweep(int(min(allowed-spent, 1<<30)))
				spent += float64(s.steps)
				if !finished || spent > allowed {
					return false
				}
				m.lines.ends[corners[i]][side] = s.sightedInOrder(corners[i], side)
			}
		}
	}
	return true
}

// surveyShadow begins a survey of the widest shadow on one side of a corner: that of a path which arrives along a wall.
func (s *meshSearch) surveyShadow(m *Mesh, id, side int) {
	s.begin(m, survey)
	s.costs.known.add(id)
	switch c := &m.corners[id]; {
	case c.first == vec{}:
		s.lookRound(m.placeOfCorner(id))
	case side == 0:
		s.turn(&meshNode{view: view{root: m.edges[c.firstEdge].to}, edge: c.firstEdge}, anticlockwise)
	default:
		s.turn(&meshNode{view: view{root: m.edges[m.previous(c.lastEdge)].from}, edge: c.lastEdge}, clockwise)
	}
}

// sightedInOrder returns the corners in sight of one side of a corner, from the wall outwards.
// So those in any narrower shadow come first.
func (s *meshSearch) sightedInOrder(id, side int) []int32 {
	points := s.mesh.lines.points
	wall := s.mesh.corners[id].wallAhead(side)
	s.keys = s.keys[:0]
	for _, end := range s.sighted {
		offset := points[end].sub(points[id])
		along, out := wall.dot(offset), math.Abs(wall.cross(offset))
		angle := 1 - along/max(math.Abs(along)+out, minLength*minLength) // from 0 to 2, rising with the true angle
		s.keys = append(s.keys, uint64(angle*(1<<30))<<32|uint64(end))
	}
	slices.Sort(s.keys)
	ends := make([]int32, len(s.keys))
	for i, key := range s.keys {
		ends[i] = int32(key)
	}
	return ends
}

// leadingOn returns those ends of a corner's lines which a tight path can go on from. Only landmarks need the rest.
func (m *Mesh) leadingOn(id int, ends []int32) []int32 {
	return append([]int32(nil), slices.DeleteFunc(ends, func(end int32) bool {
		offset := m.corners[end].at.sub(m.corners[id].at)
		return m.corners[end].stops(offset, offset.length())
	})...)
}
