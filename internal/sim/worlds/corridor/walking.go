package corridor

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/steer"
)

const (
	walkSpeed, wireSpeed = 4, 2.5 // metres a second
	wireDamage           = 2.5    // health a second of walking
	settleSeconds        = 1.5    // from walking to a steady aim
	waypointReach        = 0.25   // metres
	elbowRoom            = 1      // metres within which friends push a walker aside
	pushSpeed            = 1.5    // metres a second
	framesPerFootfall    = 5
)

// walkAll moves those who walk. They steer by where their friends were before anyone moved.
func (b *battle) walkAll() {
	for _, q := range b.squads {
		b.bodies = b.bodies[:0]
		for _, s := range q.soldiers {
			if s.Alive() {
				b.bodies = append(b.bodies, steer.Body{ID: s.index, Position: s.pos})
			}
		}
		for _, s := range q.soldiers {
			if s.Alive() {
				s.moveOrStand()
			}
		}
		q.learnRoute()
	}
}

func (s *soldier) moveOrStand() {
	if s.queued.walk && !s.battle.frozen {
		s.walk()
		return
	}
	s.queued.walk, s.onPath = false, false
	s.shaky = max(0, s.shaky-dt/settleSeconds)
	if s.queued.task != shooting {
		s.face(s.threat)
	}
}

func (s *soldier) walk() {
	if !s.onPath || s.queued.goal != s.doing.goal {
		s.way = append(s.way[:0], s.pathTo(s.queued.goal)...)
		s.onPath = true
	}
	next := s.nextStep()
	s.face(next)
	s.standAt(next)
	s.shaky = 1
	if s.battle.frame%framesPerFootfall == 0 {
		s.makeNoise(stepLoudness)
	}
	if s.underfoot == wire {
		s.lose(wireDamage * dt)
	}
}

// pathTo returns the shortest way that the squad knows. It lasts until the next call.
func (s *soldier) pathTo(goal vec) []vec {
	q, b := s.squad, s.battle
	b.path = got(q.grid.AppendPath(b.path[:0], q.own(s.pos), q.own(goal)))
	for i, p := range b.path {
		b.path[i] = q.own(p)
	}
	return b.path
}

// nextStep returns where the soldier is after this frame. One that has been pushed
// out of reach of its path stays put, and finds another.
func (s *soldier) nextStep() vec {
	mover := steer.Mover{Speed: walkSpeed, Spacing: elbowRoom, MaxPush: pushSpeed}
	if s.underfoot == wire {
		mover.Speed = wireSpeed
	}
	if goal := s.queued.goal; within(s.pos, goal, mover.Speed*dt) && s.canStep(goal) {
		return goal
	}
	velocity := s.followWay(mover)
	if s.crowded() {
		push := got(mover.Separate(steer.Body{ID: s.index, Position: s.pos}, s.battle.bodies))
		next := along(s.pos, steer.Limit(r3.Add(velocity, push), mover.Speed), dt)
		if s.canStep(next) && s.groundAt(next) == s.underfoot { // nobody is pushed through a door
			return next
		}
	}
	if next := along(s.pos, velocity, dt); len(s.way) > 0 && s.canStep(next) {
		return next
	}
	s.onPath = false
	return s.pos
}

// followWay returns the velocity towards the next waypoint. A soldier turns as soon as one is in reach, and so cuts corners.
func (s *soldier) followWay(mover steer.Mover) vec {
	const rounding = 1e-6
	for len(s.way) > 0 && distance(s.way[0], s.pos) <= waypointReach+rounding {
		s.way = slices.Delete(s.way, 0, 1)
	}
	if len(s.way) == 0 {
		return vec{}
	}
	return got(mover.Arrive(s.pos, s.way[0], dt))
}

func (s *soldier) crowded() bool {
	for _, body := range s.battle.bodies {
		if body.ID != s.index && within(s.pos, body.Position, elbowRoom) {
			return true
		}
	}
	return false
}

// canStep also asks the map's own frame, in which the edge of a cell may belong to its neighbour.
func (s *soldier) canStep(to vec) bool {
	a, b := s.squad.own(s.pos), s.squad.own(to)
	return s.battle.at(to) != wall && (cellOf(a) == cellOf(b) || s.squad.grid.LineOfSight(a, b))
}

func (s *soldier) groundAt(p vec) ground { return s.battle.at(s.squad.own(p)) }

// standAt puts the soldier at a place, and notes what is there.
func (s *soldier) standAt(p vec) {
	s.pos = p
	s.underfoot = s.groundAt(p)
	s.ring = nil
	must(s.squad.enemy.senses.Place(s.entity()))
	for _, o := range s.battle.outposts {
		if within(p, o.site, outpostRadius) {
			s.ring = o
			s.passed = s.passed | o.bit
		}
	}
	own := s.squad.own(p)
	if visited := &s.visited[int(own.Y)/squareSide][int(own.X)/squareSide]; !*visited {
		*visited = true
		s.squares++
	}
}

// learnRoute opens the side route to the squad once one of it has reached the far door.
func (q *squad) learnRoute() {
	for _, s := range q.soldiers {
		if !q.knowsRoute && s.onRoute() && s.Alive() && within(q.own(s.pos), s.battle.route.threshold(), 1) {
			q.knowsRoute, q.grid = true, s.battle.opened
		}
	}
}
