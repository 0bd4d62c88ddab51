package nav

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// none stands for a missing index.
const none = -1

// A Mesh is a walkable surface, which may slope and may pass over itself. It
// never changes. Make one with [NewMesh].
//
// A position belongs to the floor nearest to it in height, and the positions
// that a Mesh returns lie on the surface.
type Mesh struct {
	polygons []polygon
	edges    []edge
	index    boxTree
	reach    float64 // the height tolerance
	slack    float64 // distances below this are rounding
	searches pool[meshSearch]
}

// A polygon is a flat, convex union of triangles.
type polygon struct {
	plane
	first, end int // its edges, anticlockwise from above
	portals    int // how many of them lead somewhere
	island     int // equal for polygons that a path joins
}

// An edge has its polygon on its left. It is a portal if it has a twin, the
// same edge of the polygon beyond, and otherwise a wall.
type edge struct {
	from, to vec
	along    vec // unit direction
	polygon  int
	twin     int
	corner   int // identifies from if a wall juts out there; otherwise none
}

// A plane is a point on it, and its rise for each unit of X and of Y.
type plane struct {
	origin   r3.Vec
	gradient vec
}

func (p plane) height(at vec) float64 { return p.origin.Z + p.gradient.dot(at.sub(ground(p.origin))) }

// parallel planes that share an edge are one plane.
func (p plane) parallel(q plane) bool { return p.gradient.dist(q.gradient) <= 1e-10 }

// Version is always zero.
func (m *Mesh) Version() uint64 { return 0 }

// Valid reports whether p is on the surface, edges included, or within the
// height tolerance above or below it.
func (m *Mesh) Valid(p r3.Vec) bool { return m.polygonAt(p) != none }

// AppendPath implements [Navigator]. The path is the shortest as seen from
// above, so climbing costs nothing extra. It has a waypoint wherever it turns
// or the slope changes, and its ends are start and goal moved straight up or
// down onto the surface.
func (m *Mesh) AppendPath(dst []r3.Vec, start, goal r3.Vec) ([]r3.Vec, error) {
	from, err := m.locate("start", start)
	if err != nil {
		return dst, err
	}
	to, err := m.locate("goal", goal)
	if err != nil {
		return dst, err
	}
	if m.polygons[from.polygon].island != m.polygons[to.polygon].island {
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

// A place is a point on the surface, with a polygon that holds it.
type place struct {
	point   r3.Vec
	polygon int
}

// locate moves p onto the surface, or returns an error that calls p role.
func (m *Mesh) locate(role string, p r3.Vec) (place, error) {
	id := m.polygonAt(p)
	if id == none {
		return place{}, positionError(role, p, "off the mesh")
	}
	if z := m.polygons[id].height(ground(p)); math.Abs(z-p.Z) > m.slack {
		p.Z = z
	}
	return place{p, id}, nil
}

// polygonAt returns the polygon over or under p that is nearest in height and within the tolerance, or none.
func (m *Mesh) polygonAt(p r3.Vec) int {
	at := ground(p)
	nearest := none
	least := m.reach + m.slack
	if !finite(p) {
		return none
	}
	for i := m.index.find(0, at); i != none; i = m.index.find(i+1, at) {
		id := m.index[i].item
		if gap := math.Abs(m.polygons[id].height(at) - p.Z); gap < least && m.covers(id, at) {
			nearest, least = id, gap
		}
	}
	return nearest
}

// covers reports whether a polygon, seen from above, holds p.
func (m *Mesh) covers(id int, p vec) bool {
	for _, e := range m.edges[m.polygons[id].first:m.polygons[id].end] {
		if e.along.cross(p.sub(e.from)) < -m.slack {
			return false
		}
	}
	return true
}

// flood appends to dst the polygons reached from a place through portals that
// come within radius of it, and leaves them marked in seen.
func (m *Mesh) flood(dst []int, seen *markSet, from place, radius float64) []int {
	seen.reset(len(m.polygons))
	seen.add(from.polygon)
	first := len(dst)
	dst = append(dst, from.polygon)
	for i := first; i < len(dst); i++ { // The list grows.
		for _, e := range m.edges[m.polygons[dst[i]].first:m.polygons[dst[i]].end] {
			inReach := e.twin != none && ground(from.point).distToSegment(e.from, e.to) <= radius
			if !inReach {
				continue
			}
			beyond := m.edges[e.twin].polygon
			isNew := seen.add(beyond)
			if isNew {
				dst = append(dst, beyond)
			}
		}
	}
	return dst
}

// next and previous step anticlockwise and clockwise round the edges of a polygon.
func (m *Mesh) next(e int) int {
	if p := &m.polygons[m.edges[e].polygon]; e == p.end-1 {
		return p.first
	}
	return e + 1
}

func (m *Mesh) previous(e int) int {
	if p := &m.polygons[m.edges[e].polygon]; e == p.first {
		return p.end - 1
	}
	return e - 1
}
