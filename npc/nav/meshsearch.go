package nav

import (
	"math"
	"slices"
)

// shadowOverlap is the angle, in radians, by which a corner's shadow is widened.
// It covers the cones that were dropped there as too thin to tell from rounding.
const shadowOverlap = 1e-6

// A meshSearch finds the corridor of polygons that holds a shortest path. It is
// A* over cones of sight, after Polyanya (Cui, Harabor and Grastien): a cone is
// all the straight lines from one root through part of a portal. Unlike there,
// each corner that a cone sees is a node of its own, which lights up the shadow
// behind it once, however many equally short ways arrive.
//
// Cones pass from polygon to polygon, never by position, so floors that lie
// above one another do not mix.
//
// A corner's estimate also draws on landmarks, and so is usually far above those
// of its cones. A cone that would be next in the queue anyway skips the queue.
type meshSearch struct {
	mesh         *Mesh
	graze        float64 // a ray this near a vertex passes through it
	goal         vec
	goalPolygons markSet // more than one if the goal is on an edge
	goalDeadEnds markSet // the polygons of dead ends on the way to them
	guide        guide
	surveying    bool    // there is no goal, and the search measures the way to every corner
	bound        float64 // the estimate of the latest node from the queue
	steps        int     // how many times a view has looked into a polygon
	nodes        []meshNode
	open         queue
	urgent       []meshNode // cones whose estimates are within bound
	costs        costTable  // by corner
	reached      []int      // the corners that a survey has seen
	trails       []crossing
	corridor     []int
	flooded      []int
	seen         markSet // the polygons that hold the start

	// For RandomPoint.
	pieces  []piece
	patches patches
}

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

// run returns the portals that a shortest path crosses, each as the edge of the
// polygon that it leaves.
func (s *meshSearch) run(m *Mesh, start, goal place) (corridor []int, ok bool) {
	s.flooded = m.flood(s.flooded[:0], &s.goalPolygons, goal, 2*m.slack)
	s.goalDeadEnds.reset(len(m.polygons))
	for _, id := range s.flooded {
		for ; id != none; id = m.polygons[id].exit {
			s.goalDeadEnds.add(id)
		}
	}
	s.flooded = m.flood(s.flooded[:0], &s.seen, start, 2*m.slack)
	if slices.ContainsFunc(s.flooded, s.goalPolygons.has) {
		return nil, true
	}
	s.guide = s.guideTo(m, goal)
	s.goal, s.surveying = ground(goal.point), false
	s.begin(m, start)
	trail, ok := s.advance(math.MaxInt)
	if !ok {
		return nil, false
	}
	return s.unwind(trail), true
}

// begin empties the search, and looks all round from start.
func (s *meshSearch) begin(m *Mesh, start place) {
	// A gap between cones widens with distance, so it must begin far thinner
	// than the slack with which corners and the goal are seen.
	s.mesh, s.graze, s.bound, s.steps = m, m.slack/128, 0, 0
	s.nodes, s.open, s.urgent, s.trails, s.reached = s.nodes[:0], s.open[:0], s.urgent[:0], s.trails[:0], s.reached[:0]
	s.costs.reset(len(m.corners))
	s.flooded = m.flood(s.flooded[:0], &s.seen, start, 2*m.slack)
	for _, id := range s.flooded {
		s.look(&view{root: ground(start.point), trail: none}, id)
	}
}

// advance searches until it has the trail of a shortest path to the goal, or runs out of nodes or of steps.
func (s *meshSearch) advance(maxSteps int) (trail int, found bool) {
	for s.sweep(maxSteps); len(s.open) > 0 && s.steps < maxSteps; s.sweep(maxSteps) {
		s.bound = s.open[0].estimate
		node := s.nodes[s.open.pop()]
		switch node.kind {
		case coneNode:
			s.urgent = append(s.urgent, node)
		case cornerNode:
			if node.cost == s.costs.best[s.mesh.edges[node.edge].corner] {
				s.turn(&node, anticlockwise)
				s.turn(&node, clockwise)
			}
		case goalNode:
			return node.trail, true
		}
	}
	return none, false
}

// sweep follows the urgent cones until there are none, or the steps run out.
func (s *meshSearch) sweep(maxSteps int) {
	for len(s.urgent) > 0 && s.steps < maxSteps {
		last := len(s.urgent) - 1
		cone, e := s.urgent[last].view, &s.mesh.edges[s.urgent[last].edge]
		cone.trail = s.cross(cone.trail, s.urgent[last].edge)
		s.urgent = s.urgent[:last]
		s.look(&cone, e.beyond)
	}
}

// look queues what a view sees in a polygon: the goal, corners, and the cones
// that pass through its portals.
func (s *meshSearch) look(v *view, id int) {
	m := s.mesh
	s.steps++
	if !s.surveying && s.goalPolygons.has(id) {
		toGoal := s.goal.sub(v.root)
		if v.right.cross(toGoal) >= -2*m.slack && v.left.cross(toGoal) <= 2*m.slack {
			s.push(meshNode{view: *v, kind: goalNode}, v.cost+toGoal.length())
		}
	}
	for i, end := m.polygons[id].first, m.polygons[id].end; i < end; i++ {
		e := &m.edges[i]
		from := e.from.sub(v.root)
		if v.left.cross(from) > m.slack {
			continue
		}
		if e.corner != none && v.right.cross(from) >= -m.slack {
			s.reach(v, i, from)
		}
		if e.twin != none && from.cross(e.along) > s.graze && (!e.deadEnd || s.surveying || s.goalDeadEnds.has(e.beyond)) {
			s.narrow(v, i)
		}
	}
}

// reach records that a view sees the corner where an edge begins, at an offset from its root.
// It queues the corner if that is the shortest way there so far, and a path can bend round it.
func (s *meshSearch) reach(v *view, edge int, offset vec) {
	m, e := s.mesh, &s.mesh.edges[edge]
	length := offset.length()
	cost := v.cost + length
	if s.surveying && !s.costs.known.has(e.corner) {
		s.reached = append(s.reached, e.corner)
	}
	improved := s.costs.improve(e.corner, cost, m.slack)
	if !improved || m.corners[e.corner].stops(offset, length) {
		return
	}
	estimate := cost
	if !s.surveying {
		estimate += max(e.from.dist(s.goal), s.guide.atLeast(e.corner))
	}
	s.push(meshNode{view{root: v.root, cost: cost, trail: v.trail}, cornerNode, edge}, estimate)
}

// narrow queues the part of a view that passes through a portal which faces it.
// A ray that grazes an end of the portal is kept as it is, so that rounding
// opens no crack between neighbouring cones.
func (s *meshSearch) narrow(v *view, portal int) {
	e := &s.mesh.edges[portal]
	from, to := e.from.sub(v.root), e.to.sub(v.root)
	rightFrom, rightTo := v.right.cross(from), v.right.cross(to) // positive inside the view
	leftFrom, leftTo := from.cross(v.left), to.cross(v.left)
	openRight, openLeft := v.right == vec{}, v.left == vec{}
	if !openRight && rightTo <= s.graze || !openLeft && leftFrom <= s.graze {
		return
	}
	cone, rightEnd, leftEnd := meshNode{*v, coneNode, portal}, from, to
	if openRight || rightFrom > s.graze {
		cone.right = from.unit()
	} else if rightFrom < 0 {
		rightEnd = from.lerp(to, rightFrom/(rightFrom-rightTo))
	}
	if openLeft || leftTo > s.graze {
		cone.left = to.unit()
	} else if leftTo < 0 {
		leftEnd = from.lerp(to, leftFrom/(leftFrom-leftTo))
	}
	if !s.surveying {
		estimate := v.cost + distanceVia(rightEnd, leftEnd, e.along, s.goal.sub(v.root))
		if estimate > s.bound {
			s.push(cone, estimate)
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
			s.look(&v, m.edges[out].polygon)
		} else if sweepsPast(heading, near, far, sense) {
			inShadow = true
			shadow := v
			if sense == clockwise {
				shadow.left = heading
			} else {
				shadow.right = heading
			}
			s.look(&shadow, m.edges[out].polygon)
		}
		out = m.edges[exit].twin
		if out == none {
			return
		}
		if sense == clockwise {
			out = m.next(out)
		}
		v.trail = s.cross(v.trail, exit)
	}
}

func (s *meshSearch) push(node meshNode, estimate float64) {
	s.open.push(len(s.nodes), estimate)
	s.nodes = append(s.nodes, node)
}

// cross returns a trail that is one portal longer.
func (s *meshSearch) cross(trail, portal int) int {
	s.trails = append(s.trails, crossing{portal, trail})
	return len(s.trails) - 1
}

// unwind lists a trail's portals, from where it last leaves a polygon that holds
// the start to where it first enters one that holds the goal. A portal that
// either end stands on has no clear near side, and would mislead the funnel.
func (s *meshSearch) unwind(trail int) []int {
	s.corridor = s.corridor[:0]
	for ; trail != none; trail = s.trails[trail].before {
		portal := s.trails[trail].portal
		s.corridor = append(s.corridor, portal)
		left := s.mesh.edges[portal].polygon
		if s.goalPolygons.has(left) {
			s.corridor = s.corridor[:0]
		} else if s.seen.has(left) {
			break
		}
	}
	slices.Reverse(s.corridor)
	return s.corridor
}
