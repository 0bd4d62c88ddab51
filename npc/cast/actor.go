package main

import (
	"errors"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/difficulty"
	"github.com/gailab/gailab/npc/nav"
	"github.com/gailab/gailab/npc/perception"
	"github.com/gailab/gailab/npc/personality"
	"github.com/gailab/gailab/npc/steer"
)

const (
	fullHealth = 100
	armsReach  = 1.5 // this and the next two are distances
	shotRange  = 8
	arrived    = 0.3 // how near a goal counts as being there
)

var humanSenses = perception.Profile{
	SightRange:      14,
	FieldOfView:     110,
	Periphery:       30,
	PeripheralRange: 0.4,
	DarkPenalty:     0.6,
	HearingRange:    10,
	SmellRange:      2,
	Memory:          5,
}

// An actor is the body that every controller drives: it perceives, walks and
// attacks, all as the difficulty allows.
type actor struct {
	*stage
	id               int
	position, facing r3.Vec
	health           float64
	traits           personality.Traits

	senses   *perception.Observer
	reaction difficulty.Reaction
	// glimpses is true while the player is in sight, and sees once that has lasted for the reaction time.
	glimpses, sees bool
	lastSeen       r3.Vec
	// readyAt is when it can attack again.
	readyAt float64

	mover    steer.Mover
	follower steer.Follower
	avoider  steer.Avoider
	// pathGoal is where the follower's path leads. The slices are reused.
	pathGoal     r3.Vec
	path, varied []r3.Vec
	neighbours   []steer.Body
}

func (s *stage) newActor(position r3.Vec) *actor {
	a := &actor{
		stage:    s,
		id:       len(s.actors) + 1,
		position: position,
		facing:   r3.Vec{X: 1},
		health:   fullHealth,
		traits:   must(personality.Neutral().Vary(personality.UsualVariation, s.random)),
		mover:    steer.Mover{Speed: 3, Braking: 12, Radius: 0.3, LookAhead: 2, Spacing: 1, MaxPush: 1.5},
		follower: steer.Follower{Reach: 0.1},
	}
	a.senses = must(s.world.NewObserver(a.id, s.settings.Senses(humanSenses)))
	s.actors = append(s.actors, a)
	return a
}

// perceive comes before every decision: a controller knows only what it gives.
func (a *actor) perceive(dt float64) {
	a.note(a.senses.Update(a.position, a.facing))
	s, known := a.senses.Recall(playerID, perception.Sight)
	a.glimpses = s.Fresh
	if known {
		a.lastSeen = s.Position
	}
	var err error
	a.sees, err = a.reaction.Update(a.settings, a.glimpses, dt)
	a.note(err)
}

func (a *actor) remembersPlayer() bool {
	_, known := a.senses.Recall(playerID)
	return known
}

// within reports whether the player is seen, and no further than that.
func (a *actor) within(reach float64) bool {
	return a.sees && distance(a.position, a.lastSeen) <= reach
}

func (a *actor) face(point r3.Vec) {
	if point != a.position {
		a.facing = r3.Unit(r3.Sub(point, a.position))
	}
}

// lookAround turns on the spot, until something catches the eye.
func (a *actor) lookAround(dt float64) {
	if !a.glimpses {
		a.facing = r3.Rotate(a.facing, 2*dt, r3.Vec{Z: 1})
	}
}

// walk goes towards a goal for one frame. It succeeds once it is that near, and fails if there is no way.
func (a *actor) walk(goal r3.Vec, near, dt float64) tree.Status {
	if distance(a.position, goal) <= near {
		return tree.Success
	}
	velocity, err := a.course(goal, dt)
	if errors.Is(err, nav.ErrNoPath) || errors.Is(err, nav.ErrInvalidPosition) {
		return tree.Failure
	}
	a.note(err)
	// Steering knows nothing of walls, so it is dropped where it would meet one.
	for _, v := range []r3.Vec{a.steered(velocity, goal, dt), velocity} {
		if next := r3.Add(a.position, r3.Scale(dt, v)); a.grid.LineOfSight(a.position, next) {
			a.face(next)
			a.position = next
			return tree.Running
		}
	}
	a.note(a.follower.Start(nil)) // it was pushed off its path, and finds another
	return tree.Running
}

// course goes straight if it can. It searches for a path only when it has none to that goal.
func (a *actor) course(goal r3.Vec, dt float64) (velocity r3.Vec, err error) {
	if a.grid.LineOfSight(a.position, goal) {
		a.note(a.follower.Start(nil))
		return a.mover.Arrive(a.position, goal, dt)
	}
	if a.follower.Done() || distance(goal, a.pathGoal) > 1 {
		a.path, err = a.paths.AppendPath(a.path[:0], a.position, goal)
		if err != nil {
			return velocity, err
		}
		a.varied, err = steer.Vary(a.varied[:0], a.path, 0.4, a.random, a.grid.LineOfSight)
		a.note(err)
		a.note(a.follower.Start(a.varied))
		a.pathGoal = goal
	}
	return a.follower.Velocity(a.mover, a.position, dt)
}

// steered adds a push away from the other actors to a velocity, and turns it round the barrels on the way to a goal.
func (a *actor) steered(velocity, goal r3.Vec, dt float64) r3.Vec {
	a.neighbours = a.neighbours[:0]
	for _, other := range a.actors {
		a.neighbours = append(a.neighbours, steer.Body{ID: other.id, Position: other.position})
	}
	push, err := a.mover.Separate(steer.Body{ID: a.id, Position: a.position}, a.neighbours)
	a.note(err)
	pushed := steer.Limit(r3.Add(velocity, push), a.mover.Speed)
	velocity, err = a.avoider.VelocityTo(a.mover, a.position, goal, pushed, barrels, dt)
	a.note(err)
	return velocity
}

// attack runs until the actor has recovered from its last, and succeeds when it
// has made another, hit or miss.
func (a *actor) attack(damage, recovery float64) tree.Status {
	a.face(a.lastSeen)
	if a.now < a.readyAt {
		return tree.Running
	}
	a.readyAt = a.now + a.settings.Recovery(recovery)
	a.player.damage += a.settings.Attack(damage, a.random)
	return tree.Success
}

// suffer takes a blow from the player.
func (a *actor) suffer(damage float64) { a.health = max(0, a.health-a.settings.Wound(damage)) }

// A timer makes a verb last for some seconds.
type timer struct{ left float64 }

func (t *timer) run(c tree.Call, seconds float64) tree.Status {
	if c.First {
		t.left = seconds
	}
	t.left -= c.Dt
	if t.left > 0 {
		return tree.Running
	}
	return tree.Success
}

// reading is 1 for true and 0 for false.
func reading(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
