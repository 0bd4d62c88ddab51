package nav

import "gonum.org/v1/gonum/spatial/r3"

// none stands for a missing index.
const none = -1

// A Mesh is a walkable surface, which may slope and may pass over itself. It
// never changes. Make one with [NewMesh] or [NewMeshWith].
//
// A position belongs to the floor nearest to it in height, and the positions
// that a Mesh returns lie on the surface.
type Mesh struct {
	limits
	polygons []polygon
	edges    []edge
	starts   []int // polygon i has the edges from starts[i] up to starts[i+1], anticlockwise from above
	corners  []corner
	lines    sightLines
	index    boxTree
	searches pool[meshSearch]
}

// A polygon is a flat, convex union of triangles.
type polygon struct {
	plane
	island    int  // equal for polygons that a path joins; numbered from 0 in order of their first polygons
	exit      int  // in a dead end, the neighbour on the only way out; otherwise none
	rank      int  // its leaf in the index, which also settles ties
	level     bool // its heights differ only by noise
	underRamp bool // a ramp rises over it from one of its walls
}

// An edge has its polygon on its left. It is a portal if it has a twin, the
// same edge of the polygon beyond, and otherwise a wall.
type edge struct {
	from, to vec
	along    vec // unit direction
	polygon  int
	twin     int
	beyond   int  // the twin's polygon
	corner   int  // the corner at from, or none
	deadEnd  bool // the only way out of the polygon beyond is back through the twin
}

// Version is always zero.
func (m *Mesh) Version() uint64 { return 0 }

// AppendPath implements [Navigator]. The path is the shortest as seen from
// above, so climbing costs nothing extra. It has a waypoint wherever it turns
// or the slope changes, and one at the top and the bottom of a step.
//
// Its ends are start and goal moved straight up or down onto the surface. An
// end that is off the mesh by rounding, or by up to [Tolerances].Snap, moves to
// the nearest border. Every waypoint is a valid start or goal, even after it is
// stored as float32.
func (m *Mesh) AppendPath(dst []r3.Vec, start, goal r3.Vec) ([]r3.Vec, error) {
	from, err := m.locate("start", start)
	if err != nil {
		return dst, err
	}
	to, err := m.locate("goal", goal)
	if err != nil {
		return dst, err
	}
	from, to, ok := m.onOneIsland(from, to)
	if !ok {
		return dst, ErrNoPath
	}
	s := m.searches.get()
	defer m.searches.put(s)
	corridor, ok := s.run(m, from, to)
	if !ok {
		return dst, ErrNoPath
	}
	return m.appendTaut(dst, from.point, to.point, corridor), nil
}

func (m *Mesh) edgesOf(id int) []edge { return m.edges[m.starts[id]:m.starts[id+1]] }

// middle returns the mean of a polygon's vertices.
func (m *Mesh) middle(id int) vec {
	var sum vec
	edges := m.edgesOf(id)
	for _, e := range edges {
		sum = sum.add(e.from)
	}
	return sum.scale(1 / float64(len(edges)))
}

// flood appends to dst the polygons reached from a place through portals that
// come within radius of it, and leaves them marked in seen.
func (m *Mesh) flood(dst []int, seen *markSet, from place, radius float64) []int {
	seen.reset(len(m.polygons))
	seen.add(from.polygon)
	first := len(dst)
	dst = append(dst, from.polygon)
	at := ground(from.point)
	for i := first; i < len(dst); i++ { // The list grows.
		for _, e := range m.edgesOf(dst[i]) {
			if e.twin != none && !seen.has(e.beyond) && at.dist(at.clampTo(e.from, e.to)) <= radius {
				seen.add(e.beyond)
				dst = append(dst, e.beyond)
			}
		}
	}
	return dst
}

// next and previous step anticlockwise and clockwise round the edges of a polygon.
func (m *Mesh) next(e int) int {
	if id := m.edges[e].polygon; e == m.starts[id+1]-1 {
		return m.starts[id]
	}
	return e + 1
}

func (m *Mesh) previous(e int) int {
	if id := m.edges[e].polygon; e == m.starts[id] {
		return m.starts[id+1] - 1
	}
	return e - 1
}
