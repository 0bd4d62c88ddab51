package nav

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// A surface is a mesh under construction: faces ringed by half-edges, which
// begin as triangles and merge into convex polygons.
type surface struct {
	vertices  []r3.Vec
	vertexIDs map[r3.Vec]int
	faces     []face
	halves    []halfEdge
	owners    map[[2]int]int  // the topmost half-edge from one vertex to another
	added     map[[3]int]bool // the triangles so far, by their sorted vertices
}

type face struct {
	plane
	triangle   int // its index in the input, for errors
	mergedInto int // itself, until it is merged
}

type halfEdge struct {
	from, to         int // vertices
	face             int
	next, prev, twin int
	removed          bool
}

func newSurface(triangles int) *surface {
	return &surface{
		vertexIDs: make(map[r3.Vec]int, triangles/2),
		faces:     make([]face, 0, triangles),
		halves:    make([]halfEdge, 0, 3*triangles),
		owners:    make(map[[2]int]int, 3*triangles),
		added:     make(map[[3]int]bool, triangles),
	}
}

// add takes an anticlockwise triangle. It ignores a repeat, such as the back of
// a two-sided face.
func (s *surface) add(index int, t r3.Triangle, p plane) error {
	ids := [3]int{s.vertex(t[0]), s.vertex(t[1]), s.vertex(t[2])}
	sorted := ids
	slices.Sort(sorted[:])
	if s.added[sorted] {
		return nil
	}
	s.added[sorted] = true
	id, first := len(s.faces), len(s.halves)
	s.faces = append(s.faces, face{p, index, id})
	for i := range ids {
		ends := [2]int{ids[i], ids[(i+1)%3]}
		s.halves = append(s.halves, halfEdge{
			from: ends[0],
			to:   ends[1],
			face: id,
			next: first + (i+1)%3,
			prev: first + (i+2)%3,
			twin: none,
		})
		if owner, taken := s.owners[ends]; taken {
			rival := s.faces[s.halves[owner].face]
			if rival.parallel(p) {
				return fmt.Errorf("nav: triangles %d and %d overlap in one plane", rival.triangle, index)
			}
			if s.direction(owner).cross(p.gradient.sub(rival.gradient)) < 0 {
				continue // this one runs beneath its rival
			}
		}
		s.owners[ends] = first + i
	}
	return nil
}

// vertex returns the index of a vertex, adding it if it is new.
func (s *surface) vertex(p r3.Vec) int {
	id, known := s.vertexIDs[p]
	if !known {
		id = len(s.vertices)
		s.vertexIDs[p] = id
		s.vertices = append(s.vertices, p)
	}
	return id
}

func (s *surface) span(h int) vec {
	return ground(s.vertices[s.halves[h].to]).sub(ground(s.vertices[s.halves[h].from]))
}

func (s *surface) direction(h int) vec { return s.span(h).unit() }

// link pairs the half-edges that run both ways between two vertices.
func (s *surface) link() {
	for h, half := range s.halves {
		if twin, ok := s.owners[[2]int{half.to, half.from}]; ok && s.owners[[2]int{half.from, half.to}] == h {
			s.halves[h].twin = twin
		}
	}
}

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
	if here == there || !s.faces[here].parallel(s.faces[there].plane) {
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
	s.faces[there].mergedInto = here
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

// polygons returns the faces, with each straight wall or border as one edge.
func (s *surface) polygons() (polygons []polygon, edges []edge) {
	edgeOf := slices.Repeat([]int{none}, len(s.halves))
	for start, half := range s.halves {
		if half.removed || edgeOf[start] != none || s.continues(start) {
			continue
		}
		p := polygon{plane: s.faces[s.faceOf(start)].plane, first: len(edges), island: none}
		for h := start; edgeOf[h] == none; h = s.halves[h].next {
			if !s.continues(h) {
				edges = append(edges, edge{
					from:    ground(s.vertices[s.halves[h].from]),
					polygon: len(polygons),
					twin:    s.halves[h].twin,
					corner:  none,
				})
			}
			edgeOf[h] = len(edges) - 1
			edges[edgeOf[h]].to = ground(s.vertices[s.halves[h].to])
		}
		p.end = len(edges)
		polygons = append(polygons, p)
	}
	for i := range edges {
		e := &edges[i]
		e.along = e.to.sub(e.from).unit()
		if e.twin != none {
			e.twin = edgeOf[e.twin]
			polygons[e.polygon].portals++
		}
	}
	return polygons, edges
}
