package nav

import "math"

// shadowOverlap is the angle, in radians, by which a corner's shadow is widened.
// It covers the cones that were dropped there as too thin to tell from rounding.
const shadowOverlap = 1e-6

// graze is the angle, in radians, within which a ray passes through a vertex. A gap between cones widens with
// distance, and one this thin stays far inside the slack with which corners and the goal are seen.
const graze = relativeSlack / 256

// A crossing is the latest portal of a trail that leads back to the start.
type crossing struct{ portal, before int }

type nodeKind uint8

const (
	coneNode   nodeKind = iota // the view leaves a polygon by edge
	cornerNode                 // the view's root sees the corner where edge begins
	goalNode                   // the view's root sees the goal
)

type meshNode struct {
	view
	kind nodeKind
	edge int
}

// A view is what can be seen from a root between two rays.
type view struct {
	root        vec
	right, left vec     // unit directions; zero leaves that side unbounded
	cost        float64 // the length of the path to the root
	trail       int     // its last crossing, as an index into trails, or none
}

// sweep follows the urgent cones until there are none, or the steps run out. It reports whether it finished.
func (s *meshSearch) sweep(maxSteps int) bool {
	for len(s.urgent) > 0 && s.steps < maxSteps {
		last := len(s.urgent) - 1
		cone, portal := s.urgent[last].view, s.urgent[last].edge
		if s.task != survey {
			cone.trail = s.cross(cone.trail, portal)
		}
		s.urgent = s.urgent[:last]
		e := &s.mesh.edges[portal]
		s.look(&cone, e.beyond, e.along)
	}
	return len(s.urgent) == 0
}

// look finds what a view sees in a polygon: the goal, corners, and the cones
// that pass through its portals. entry is the direction of the portal that it came
// by, or zero.
func (s *meshSearch) look(v *view, id int, entry vec) {
	m := s.mesh
	if s.wantsGoal && s.goalPolygons.has(id) {
		toGoal := s.goal.sub(v.root)
		if v.right.cross(toGoal) >= -2*m.slack && v.left.cross(toGoal) <= 2*m.slack {
			s.seeGoal(v, toGoal.length())
		}
	}
	first, edges := m.starts[id], m.edgesOf(id)
	s.steps += len(edges)
	for i := range edges {
		e := &edges[i]
		from := e.from.sub(v.root)
		if v.left.cross(from) > m.slack {
			continue
		}
		if e.corner != none && v.right.cross(from) >= -m.slack {
			s.seeCorner(v, first+i, from)
		}
		if e.twin == none || from.cross(e.along) < -m.slack || s.task == seek && e.deadEnd && !s.goalDeadEnds.has(e.beyond) {
			continue
		}
		// A straight side may be dented by rounding. A view that left by the side that it came in by could circle for ever.
		sameSide := math.Abs(entry.cross(e.along)) <= 8*straightness && entry.dot(e.along) < 0
		if !sameSide {
			s.narrow(v, first+i)
		}
	}
}

// narrow queues the part of a view that passes through a portal, if that faces it.
// A ray that grazes an end of the portal is kept as it is, so that rounding
// opens no crack between neighbouring cones.
func (s *meshSearch) narrow(v *view, portal int) {
	e := &s.mesh.edges[portal]
	from, to := e.from.sub(v.root), e.to.sub(v.root)
	grazeFrom, grazeTo := graze*from.taxicab(), graze*to.taxicab()
	if from.cross(to) <= grazeFrom*to.taxicab() {
		return
	}
	rightFrom, rightTo := v.right.cross(from), v.right.cross(to) // positive inside the view
	leftFrom, leftTo := from.cross(v.left), to.cross(v.left)
	openRight, openLeft := v.right == vec{}, v.left == vec{}
	if !openRight && rightTo <= grazeTo || !openLeft && leftFrom <= grazeFrom {
		return
	}
	cone := meshNode{*v, coneNode, portal}
	if openRight || rightFrom > grazeFrom {
		cone.right = from.unit()
	}
	if openLeft || leftTo > grazeTo {
		cone.left = to.unit()
	}
	if s.task != survey {
		rightEnd, leftEnd := from, to
		if rightFrom < 0 {
			rightEnd = from.lerp(to, rightFrom/(rightFrom-rightTo))
		}
		if leftTo < 0 {
			leftEnd = from.lerp(to, leftFrom/(leftFrom-leftTo))
		}
		estimate := v.cost + distanceVia(rightEnd, leftEnd, e.along, s.goal.sub(v.root))
		if estimate > s.bound {
			if s.task == seek {
				s.push(cone, estimate)
			}
			return
		}
	}
	s.urgent = append(s.urgent, cone)
}

// distanceVia returns the length of the shortest line from the origin to goal
// by way of the segment from right to left, whose unit direction is along.
func distanceVia(right, left, along, goal vec) float64 {
	if depth := along.cross(goal.sub(right)); depth > 0 {
		// A goal on the near side is as far as its mirror image.
		goal = goal.add(vec{along.y, -along.x}.scale(2 * depth))
	}
	switch {
	case right.cross(goal) < 0 && (left.cross(goal) <= 0 || along.dot(goal.sub(right)) < 0):
		return right.length() + right.dist(goal)
	case left.cross(goal) > 0:
		return left.length() + left.dist(goal)
	}
	return goal.length()
}

// turn sweeps round a corner, from the polygon in which it was seen to the
// wall, and looks into whatever lies past straight ahead: any lesser turn
// would not pull the path tight.
func (s *meshSearch) turn(node *meshNode, sense float64) {
	m := s.mesh
	v := view{root: m.edges[node.edge].from, cost: node.cost, trail: node.trail}
	heading := v.root.sub(node.root).unit()
	heading = heading.add(vec{heading.y, -heading.x}.scale(sense * shadowOverlap))
	inShadow := false
	out := node.edge
	for {
		in := m.previous(out)
		near, far, exit := m.edges[out].along, m.edges[in].along.scale(-1), in
		if sense == clockwise {
			near, far, exit = far, near, out
		}
		if inShadow {
			s.look(&v, m.edges[out].polygon, vec{})
		} else if sweepsPast(heading, near, far, sense) {
			inShadow = true
			shadow := v
			if sense == clockwise {
				shadow.left = heading
			} else {
				shadow.right = heading
			}
			s.look(&shadow, m.edges[out].polygon, vec{})
		}
		out = m.edges[exit].twin
		if out == none {
			return
		}
		if sense == clockwise {
			out = m.next(out)
		}
		if out == node.edge {
			return // The corner has no wall.
		}
		v.trail = s.cross(v.trail, exit)
	}
}

// cross returns a trail that is one portal longer.
func (s *meshSearch) cross(trail, portal int) int {
	s.trails = append(s.trails, crossing{portal, trail})
	return len(s.trails) - 1
}
