package nav

import (
	"math"
	"slices"
)

// nearbySteps is how long a search tries cones alone, before it turns to sight lines. Those cost more to start.
const nearbySteps = 500

// A meshSearch finds the corridor of polygons that holds a shortest path. It is
// A* over cones of sight, after Polyanya (Cui, Harabor and Grastien): a cone is
// all the straight lines from one root through part of a portal. Unlike there,
// each corner that a cone sees is a node of its own, which lights up the shadow
// behind it once, however many equally short ways arrive.
//
// Cones pass from polygon to polygon, never by position, so floors that lie
// above one another do not mix.
//
// A long path takes a faster way where it can: see [sightLines].
type meshSearch struct {
	mesh  *Mesh
	task  task
	steps int // how many edges the views have looked at

	goal         vec     // what estimates measure to
	wantsGoal    bool    // whether views look for it in goalPolygons
	goalPolygons markSet // more than one if the goal is on an edge
	goalDeadEnds markSet // those, and the polygons of any dead end that leads to them

	nodes  []meshNode
	open   queue
	bound  float64    // a cone whose estimate is no higher skips the queue
	urgent []meshNode // such cones
	costs  costTable  // by corner

	sighted []int    // the corners that a survey has seen
	keys    []uint64 // for sorting them
	wanted  int      // the corner that a retrace looks for, or none
	arrival meshNode // how a retrace reached that corner or the goal, or a survey the goal
	arrived bool
	hops    hopSearch

	trails   []crossing
	corridor []int
	flooded  []int
	seen     markSet // the polygons that hold the start

	// For RandomPoint.
	pieces  []piece
	patches patches
}

// A task is what a search does with what its views see.
type task uint8

const (
	seek    task = iota // queue everything, to find a shortest path to the goal
	survey              // list the corners in sight
	retrace             // follow one straight leg that is known to be clear
)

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
	trail := none
	if m.lines.cover[m.polygons[start.polygon].island] {
		trail, ok = s.seek(m, start, goal, nearbySteps)
		if !ok {
			trail, ok = s.followLines(m, start, goal)
		}
	}
	if !ok {
		trail, ok = s.seek(m, start, goal, math.MaxInt)
	}
	return s.unwind(trail), ok
}

// begin empties the search for a task, in which it does not yet look for the goal.
func (s *meshSearch) begin(m *Mesh, t task) {
	s.mesh, s.task = m, t
	s.steps, s.bound, s.wantsGoal, s.arrived = 0, 0, false, false
	s.nodes, s.open, s.urgent, s.trails, s.sighted = s.nodes[:0], s.open[:0], s.urgent[:0], s.trails[:0], s.sighted[:0]
	s.costs.reset(len(m.corners))
}

// lookRound looks every way from a place.
func (s *meshSearch) lookRound(from place) {
	all := view{root: s.mesh.viewpoint(from), trail: none}
	s.flooded = s.mesh.flood(s.flooded[:0], &s.seen, from, 2*s.mesh.slack)
	for _, id := range s.flooded {
		s.look(&all, id, vec{})
	}
}

// viewpoint returns a place's point, moved just inside its polygon if it is on an edge. Were it outside a wall by
// a mere rounding, a vertex close by would hide the rest of that wall.
func (m *Mesh) viewpoint(p place) vec {
	at, middle, margin, share := ground(p.point), m.middle(p.polygon), float64(m.slack/128), 0.0
	for _, e := range m.edgesOf(p.polygon) {
		if e.from == at {
			return at
		}
		if depth := e.along.cross(at.sub(e.from)); depth < margin {
			share = max(share, (margin-depth)/max(e.along.cross(middle.sub(at)), margin-depth))
		}
	}
	return at.lerp(middle, share)
}

// seek returns the trail of a shortest path, unless it runs out of nodes or of steps.
func (s *meshSearch) seek(m *Mesh, start, goal place, maxSteps int) (trail int, found bool) {
	s.begin(m, seek)
	s.goal, s.wantsGoal = ground(goal.point), true
	s.lookRound(start)
	for s.sweep(maxSteps) && len(s.open) > 0 {
		s.bound = s.open[0].estimate
		node := s.nodes[s.open.pop()]
		switch node.kind {
		case coneNode:
			s.urgent = append(s.urgent, node)
		case cornerNode:
			if node.cost == s.costs.best[m.edges[node.edge].corner] {
				s.turn(&node, anticlockwise)
				s.turn(&node, clockwise)
			}
		case goalNode:
			return node.trail, true
		}
	}
	return none, false
}

// seeGoal is called when a view sees the goal, at a distance from its root.
func (s *meshSearch) seeGoal(v *view, distance float64) {
	node := meshNode{view: *v, kind: goalNode}
	if s.task == seek {
		s.push(node, v.cost+distance)
	} else if !s.arrived {
		s.arrival, s.arrived = node, true
	}
}

// seeCorner is called when a view sees the corner where an edge begins, at an offset from its root.
func (s *meshSearch) seeCorner(v *view, edge int, offset vec) {
	m, id := s.mesh, s.mesh.edges[edge].corner
	switch s.task {
	case survey:
		isNew := s.costs.known.add(id)
		if isNew {
			s.sighted = append(s.sighted, id)
		}
	case retrace:
		if id == s.wanted && !s.arrived {
			s.arrival, s.arrived = meshNode{view{root: v.root, trail: v.trail}, cornerNode, edge}, true
		}
	case seek:
		distance := offset.length()
		cost := v.cost + distance
		improved := s.costs.improve(id, cost, m.slack)
		if c := &m.corners[id]; improved && !c.stops(offset, distance) {
			s.push(meshNode{view{root: v.root, cost: cost, trail: v.trail}, cornerNode, edge}, cost+c.at.dist(s.goal))
		}
	}
}

func (s *meshSearch) push(node meshNode, estimate float64) {
	s.open.push(len(s.nodes), estimate)
	s.nodes = append(s.nodes, node)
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
