package nav

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// A place is a point on the surface, with a polygon that holds it.
type place struct {
	point   r3.Vec
	polygon int
}

// Valid reports whether p is on the surface, edges included, or within the height tolerance above or below it.
// It allows for rounding: a position that the mesh returned is valid after it is stored as float32.
// [Tolerances].Snap plays no part.
func (m *Mesh) Valid(p r3.Vec) bool { return m.placeOf(p, 0).polygon != none }

// Nearest returns the point of the surface that is nearest to p in three dimensions, however far away that is.
// Use it to put an agent or a mouse click on the mesh. The point may be beyond a wall or on another island.
// It is an error if p is not finite, or has a coordinate beyond 1e30.
func (m *Mesh) Nearest(p r3.Vec) (r3.Vec, error) {
	if !(largestCoordinate(p) <= maxLength) {
		return r3.Vec{}, positionError("position", p, "too far away")
	}
	var nearest r3.Vec
	least := math.Inf(1)
	m.index.nearestFirst(0, ground(p), &least, func(id int) {
		q := m.nearestIn(id, p)
		if d := dist3(p, q); d < least {
			nearest, least = q, d
		}
	})
	return nearest, nil
}

// nearestIn returns the point of a polygon that is nearest to p in three dimensions.
func (m *Mesh) nearestIn(id int, p r3.Vec) r3.Vec {
	surface := m.polygons[id].plane
	above := p.Z - surface.height(ground(p))
	foot := ground(p).add(surface.gradient.scale(above / (1 + surface.gradient.dot(surface.gradient))))
	if m.covers(id, foot) {
		return surface.lift(foot)
	}
	var nearest r3.Vec
	least := math.Inf(1)
	for _, e := range m.edgesOf(id) {
		q := segment{surface.lift(e.from), surface.lift(e.to)}.nearest(p)
		if d := dist3(p, q); d < least {
			nearest, least = q, d
		}
	}
	return nearest
}

// locate moves p onto the surface, or returns an error that calls p role.
func (m *Mesh) locate(role string, p r3.Vec) (place, error) {
	found := m.placeOf(p, m.snap)
	if found.polygon == none {
		return place{}, positionError(role, p, "off the mesh")
	}
	if math.Abs(found.point.Z-p.Z) <= m.slack {
		found.point.Z = p.Z
	}
	return found, nil
}

// rounding returns how far p may have moved if it was stored as float32.
func rounding(p r3.Vec) float64 {
	if isFloat32(p.X) && isFloat32(p.Y) {
		return float32Step(largestCoordinate(p))
	}
	return 0
}

// placeOf returns where p stands, or else the nearest place that it is within snap of standing on.
// The polygon is none if there is neither.
func (m *Mesh) placeOf(p r3.Vec, snap float64) place {
	if !(largestCoordinate(p) <= 2*maxLength) {
		return place{polygon: none}
	}
	type candidate struct {
		place
		distance, slope float64
		stands          bool // without snapping
	}
	over := candidate{place: place{polygon: none}, distance: math.Inf(1)} // straight up or down from p
	beside := over
	at, margin := ground(p), m.weld+rounding(p)
	limit := snap + margin
	m.index.nearestFirst(0, at, &limit, func(id int) {
		polygon := &m.polygons[id]
		c := candidate{place: place{polygon.lift(m.clamp(id, at)), id}, slope: polygon.gradient.length()}
		aside, gap := at.dist(ground(c.point)), math.Abs(c.point.Z-p.Z)
		excess := vec{max(aside-margin, 0), max(gap-m.reach-float64(margin*(1+c.slope)), 0)}
		if excess.length() > snap {
			return
		}
		c.distance, c.stands = vec{aside, gap}.length(), excess == vec{}
		if polygon.underRamp {
			c.distance += float64(8*rounding(p)) + m.noise // At its foot, the ramp wins.
		}
		best := &beside
		if aside == 0 {
			best = &over
		}
		if c.distance < best.distance || c.distance == best.distance && polygon.rank < m.polygons[best.polygon].rank {
			*best = c
		}
		limit = min(limit, c.distance)
	})
	handicap := 1.0
	if over.stands {
		// Further along one slope is never this much nearer, so it would be another floor that p has slipped off.
		handicap = 2 + beside.slope + over.slope
	}
	if beside.distance*handicap < over.distance {
		return beside.place
	}
	return over.place
}

// covers reports whether a polygon, seen from above, holds p.
func (m *Mesh) covers(id int, p vec) bool {
	edges := m.edgesOf(id)
	for i := range edges {
		if e := &edges[i]; e.along.cross(p.sub(e.from)) < -m.slack {
			return false
		}
	}
	return m.index[m.polygons[id].rank].contains(p) // The slack would let a sharp tip reach far.
}

// clamp returns the point of a polygon that is nearest to p, seen from above.
func (m *Mesh) clamp(id int, p vec) vec {
	if m.covers(id, p) {
		return p
	}
	var nearest vec
	least := math.Inf(1)
	for _, e := range m.edgesOf(id) {
		q := p.clampTo(e.from, e.to)
		if d := p.dist(q); d < least {
			nearest, least = q, d
		}
	}
	return nearest
}

// onOneIsland returns the ends of a path as places that a path joins. An end where islands touch is on each of them.
func (m *Mesh) onOneIsland(start, goal place) (from, to place, ok bool) {
	if m.polygons[start.polygon].island == m.polygons[goal.polygon].island {
		return start, goal, true
	}
	for from := range m.touching(start) {
		for to := range m.touching(goal) {
			if m.polygons[from.polygon].island == m.polygons[to.polygon].island {
				return from, to, true
			}
		}
	}
	return start, goal, false
}

// touching yields a place, and then those that only rounding to float32 parts from it.
func (m *Mesh) touching(p place) iter.Seq[place] {
	return func(yield func(place) bool) {
		if !yield(p) {
			return
		}
		margin := min(2*float32Step(largestCoordinate(p.point)), m.noise) + m.slack
		around := boxAround(ground(p.point), margin)
		for i := m.index.find(0, around); i != none; i = m.index.find(i+1, around) {
			id := m.index[i].item
			q := place{m.nearestIn(id, p.point), id}
			if dist3(q.point, p.point) <= margin && !yield(q) {
				return
			}
		}
	}
}
