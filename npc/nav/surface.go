package nav

import (
	"cmp"
	"math"
	"slices"
)

// A surface is a mesh under construction: faces ringed by half-edges, which
// begin as triangles and merge into convex polygons.
type surface struct {
	points []vec
	faces  []face
	halves []halfEdge
	noise  float64
}

type face struct {
	plane
	underRamp  bool
	mergedInto int // itself, until it is merged
}

type halfEdge struct {
	from, to         int // indexes into points
	face             int
	next, prev, twin int
	removed          bool
}

// newSurface makes a face of each facet, and a half-edge of each side.
func newSurface(w *patchwork) *surface {
	s := &surface{points: w.points, faces: make([]face, len(w.facets)), halves: make([]halfEdge, len(w.twins)), noise: w.noise}
	for id, f := range w.facets {
		first := 3 * id
		s.faces[id] = face{f.plane, slices.Contains(w.twins[first:first+3], buried), id}
		for i := range 3 {
			s.halves[first+i] = halfEdge{
				from:    f.corners[i],
				to:      f.corners[(i+1)%3],
				face:    id,
				next:    first + (i+1)%3,
				prev:    first + (i+2)%3,
				twin:    max(w.twins[first+i], none),
				removed: f.dropped,
			}
		}
	}
	return s
}

func (s *surface) span(h int) vec { return s.points[s.halves[h].to].sub(s.points[s.halves[h].from]) }

func (s *surface) direction(h int) vec { return s.span(h).unit() }

// faceOf returns the face that a half-edge now belongs to.
func (s *surface) faceOf(h int) int {
	id := s.halves[h].face
	for s.faces[id].mergedInto != id {
		s.faces[id].mergedInto = s.faces[s.faces[id].mergedInto].mergedInto
		id = s.faces[id].mergedInto
	}
	return id
}

// merge joins neighbouring faces for as long as the results are flat and
// convex. Removing long edges first, and parallel ones together, leaves fewer.
func (s *surface) merge() {
	type candidate struct {
		half          int
		length, width float64
	}
	var order []candidate
	for h, half := range s.halves {
		if half.twin > h {
			order = append(order, candidate{h, s.span(h).length(), math.Abs(s.span(h).x)})
		}
	}
	slices.SortFunc(order, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.length, a.length), cmp.Compare(a.width, b.width), a.half-b.half)
	})
	for merged := true; merged; {
		merged = false
		for _, c := range order {
			// A border is tried from its first half-edge, on whichever side that is.
			removed := s.mergeAcross(c.half)
			if !removed {
				removed = s.mergeAcross(s.halves[c.half].twin)
			}
			merged = merged || removed
		}
	}
}

// mergeAcross removes the border between two faces that begins with the
// half-edge first, if it can, and reports whether it did.
func (s *surface) mergeAcross(first int) bool {
	hs := s.halves
	if hs[first].removed || s.sameBorder(hs[first].prev, first) {
		return false
	}
	here, there := s.faceOf(first), s.faceOf(hs[first].twin)
	a, b := &s.faces[here], &s.faces[there]
	if here == there || !a.parallel(b.plane) || a.gap(b.plane, s.points[hs[first].from]) > s.noise {
		return false
	}
	last := first
	for s.sameBorder(last, hs[last].next) {
		last = hs[last].next
	}
	// Each joint is two half-edges that will follow one another. The merged face must be convex at both.
	joints := [2][2]int{{hs[first].prev, hs[hs[first].twin].next}, {hs[hs[last].twin].prev, hs[last].next}}
	for _, j := range joints {
		if s.direction(j[0]).cross(s.direction(j[1])) <= straightness && !s.straight(j[0], j[1]) {
			return false
		}
	}
	for h, end := first, hs[last].next; h != end; h = hs[h].next {
		hs[h].removed, hs[hs[h].twin].removed = true, true
	}
	for _, j := range joints {
		hs[j[0]].next, hs[j[1]].prev = j[1], j[0]
	}
	a.underRamp, b.mergedInto = a.underRamp || b.underRamp, here
	return true
}

// sameBorder reports whether consecutive half-edges lead to the same face.
func (s *surface) sameBorder(a, b int) bool {
	return s.halves[b].twin != none && s.halves[s.halves[b].twin].next == s.halves[a].twin
}

func (s *surface) straight(a, b int) bool {
	u, v := s.direction(a), s.direction(b)
	return math.Abs(u.cross(v)) <= straightness && u.dot(v) > 0
}

// continues reports whether h and the half-edge before it make one edge.
func (s *surface) continues(h int) bool {
	prev := s.halves[h].prev
	bothWalls := s.halves[prev].twin == none && s.halves[h].twin == none
	return (bothWalls || s.sameBorder(prev, h)) && s.straight(prev, h)
}

// polygons returns the faces, with each straight wall or border as one edge, and where the edges of each start.
func (s *surface) polygons() (polygons []polygon, edges []edge, starts []int) {
	starts = []int{0}
	edgeOf := slices.Repeat([]int{none}, len(s.halves))
	for start, half := range s.halves {
		if half.removed || edgeOf[start] != none || s.continues(start) {
			continue
		}
		f := s.faces[s.faceOf(start)]
		p := polygon{plane: f.plane, underRamp: f.underRamp, island: none}
		for h := start; edgeOf[h] == none; h = s.halves[h].next {
			if !s.continues(h) {
				edges = append(edges, edge{
					from:    s.points[s.halves[h].from],
					polygon: len(polygons),
					twin:    s.halves[h].twin,
					corner:  none,
				})
			}
			edgeOf[h] = len(edges) - 1
			edges[edgeOf[h]].to = s.points[s.halves[h].to]
		}
		starts = append(starts, len(edges))
		polygons = append(polygons, p)
	}
	for i := range edges {
		e := &edges[i]
		e.along = e.to.sub(e.from).unit()
		if e.twin != none {
			e.twin = edgeOf[e.twin]
			e.beyond = edges[e.twin].polygon
		}
	}
	return slices.Clone(polygons), slices.Clone(edges), starts // without spare capacity
}
