package nav

import (
	"math"
	"slices"
)

// surveySteps bounds the look round from a start or a goal. One that sees more is on open ground, where cones do better.
const surveySteps = 1 << 16

// followLines returns the trail of a shortest path that it finds over sight lines. It reports false if they are no help.
func (s *meshSearch) followLines(m *Mesh, start, goal place) (trail int, ok bool) {
	s.begin(m, survey)
	s.lookRound(goal)
	finished := s.sweep(surveySteps)
	if !finished || len(s.sighted) == 0 {
		return none, false
	}
	s.hops.aim(m, ground(goal.point), s.sighted)

	s.begin(m, survey)
	s.goal, s.wantsGoal = ground(goal.point), true
	s.lookRound(start)
	finished = s.sweep(surveySteps)
	if s.arrived {
		return s.retrace(m, start, goal, nil)
	}
	if !finished {
		return none, false
	}
	turns := s.hops.run(m.viewpoint(start), s.sighted)
	if len(turns) == 0 {
		return none, false
	}
	return s.retrace(m, start, goal, turns)
}

// retrace returns the trail of the path that turns at some corners. It reports false if rounding hides a leg.
func (s *meshSearch) retrace(m *Mesh, start, goal place, turns []int) (trail int, ok bool) {
	s.begin(m, retrace)
	from := m.viewpoint(start)
	for leg := range len(turns) + 1 {
		s.goal, s.wanted, s.wantsGoal = ground(goal.point), none, leg == len(turns)
		if !s.wantsGoal {
			s.goal, s.wanted = m.corners[turns[leg]].at, turns[leg]
		}
		s.bound = from.dist(s.goal) + float64(4*m.slack) // Only cones along the leg are urgent.
		turn := s.arrival
		s.arrived = false
		if leg == 0 {
			s.lookRound(start)
		} else {
			s.turn(&turn, anticlockwise)
			s.turn(&turn, clockwise)
		}
		s.sweep(math.MaxInt)
		if !s.arrived {
			return none, false
		}
		from = s.goal
	}
	return s.arrival.trail, true
}

// A hopSearch is A* over sight lines.
type hopSearch struct {
	mesh   *Mesh
	guided bool // if not, it has no goal, and measures the way to every corner
	goal   vec
	toGoal distances // from each landmark
	finals markSet   // the corners that see the goal
	costs  costTable // by corner
	hops   []hop
	open   queue
	turns  []int
}

// A hop is an arrival at a corner.
type hop struct {
	corner, before int // before is an index into hops, or none
	cost           float64
}

// aim sets the goal, given the corners that it sees. Its way to any landmark leads by one of them.
func (h *hopSearch) aim(m *Mesh, goal vec, inSight []int) {
	h.mesh, h.guided, h.goal = m, true, goal
	h.finals.reset(len(m.corners))
	for i := range h.toGoal {
		h.toGoal[i] = math.Inf(1)
	}
	for _, id := range inSight {
		h.finals.add(id)
		h.toGoal.lower(&m.lines.landmarks[id], goal.dist(m.lines.points[id]))
	}
}

// run returns the corners at which a shortest path to the goal turns, given those that its start sees.
func (h *hopSearch) run(start vec, inSight []int) (turns []int) {
	m := h.mesh
	h.hops, h.open = h.hops[:0], h.open[:0]
	h.costs.reset(len(m.corners))
	for _, id := range inSight {
		offset := m.corners[id].at.sub(start)
		distance := offset.length()
		h.costs.improve(id, distance, 0)
		if !m.corners[id].stops(offset, distance) {
			h.push(hop{id, none, distance})
		}
	}
	last, shortest := none, math.Inf(1)
	for len(h.open) > 0 && h.open[0].estimate < shortest {
		id := h.open.pop()
		here := h.hops[id]
		if here.cost != h.costs.best[here.corner] {
			continue
		}
		at, from := m.corners[here.corner].at, start
		if h.guided && h.finals.has(here.corner) && here.cost+at.dist(h.goal) < shortest-m.slack {
			last, shortest = id, here.cost+at.dist(h.goal)
		}
		if here.before != none {
			from = m.lines.points[h.hops[here.before].corner]
		}
		h.expand(id, at.sub(from).unit())
	}
	h.turns = h.turns[:0]
	for ; last != none; last = h.hops[last].before {
		h.turns = append(h.turns, h.hops[last].corner)
	}
	slices.Reverse(h.turns)
	return h.turns
}

// expand takes the lines that lie in the shadow of a hop's corner, for a path that arrived with a unit heading.
func (h *hopSearch) expand(id int, heading vec) {
	lines, here := &h.mesh.lines, h.hops[id]
	c := &h.mesh.corners[here.corner]
	if c.first == (vec{}) {
		heading = vec{} // The floor goes all the way round, so every line may be in the shadow.
	}
	for side, sense := range [...]float64{anticlockwise, clockwise} {
		// The shadow lies to the left of brink.
		brink := heading.add(vec{heading.y, -heading.x}.scale(sense * shadowOverlap / 2)).scale(sense)
		if brink.cross(c.wallAhead(side)) < 0 {
			continue
		}
		for _, end := range lines.ends[here.corner][side] {
			offset := lines.points[end].sub(c.at)
			if brink.cross(offset) < 0 {
				break
			}
			distance := offset.length()
			improved := h.costs.improve(int(end), here.cost+distance, h.mesh.slack)
			// Only the lines that measure landmarks can stop.
			if improved && (h.guided || !h.mesh.corners[end].stops(offset, distance)) {
				h.push(hop{int(end), id, here.cost + distance})
			}
		}
	}
}

func (h *hopSearch) push(next hop) {
	estimate := next.cost
	if lines := &h.mesh.lines; h.guided {
		estimate += max(lines.points[next.corner].dist(h.goal), h.toGoal.apart(&lines.landmarks[next.corner]))
	}
	h.open.push(len(h.hops), estimate)
	h.hops = append(h.hops, next)
}
