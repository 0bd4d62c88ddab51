package main

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/fsm"
	"github.com/gailab/gailab/npc/steer"
)

// A squad marches in a wedge, and forms a line to fire. A state machine picks the formation.
type squad struct {
	leader    *actor
	followers []*actor
	runner    *fsm.Runner[*squad]
	// heading turns with the leader, but slowly, so that a swerve does not fling the wings about.
	heading r3.Vec
	// straggle is how far the worst-placed follower is from its slot.
	straggle float64
}

var objective = at(30, 10)

var squadMachine = must(fsm.Compile(
	[]fsm.State[*squad]{
		{Name: "march", Update: func(q *squad, dt float64) {
			q.leader.walk(objective, arrived, dt)
			q.form(steer.Wedge, dt)
		}},
		{Name: "hold", Update: func(q *squad, dt float64) { q.form(steer.Ring, dt) }},
		{Name: "engage", Update: (*squad).engage},
	},
	[]fsm.Transition[*squad]{
		{
			Name:     "contact",
			To:       "engage",
			Priority: 1,
			When:     func(q *squad) bool { return q.leader.sees },
		},
		{
			Name: "contact lost",
			From: []string{"engage"},
			To:   "march",
			When: func(q *squad) bool { return !q.leader.remembersPlayer() },
		},
		{
			Name: "objective reached",
			From: []string{"march"},
			To:   "hold",
			When: func(q *squad) bool { return distance(q.leader.position, objective) <= arrived },
		},
	}))

// form walks each follower toward its slot in a formation.
func (q *squad) form(shape steer.Shape, dt float64) {
	turned := r3.Add(q.heading, r3.Scale(min(1, 2*dt), r3.Sub(q.leader.facing, q.heading)))
	if r3.Norm(turned) > 0 {
		q.heading = r3.Unit(turned)
	}
	q.straggle = 0
	for i, follower := range q.followers {
		formation := steer.Formation{Shape: shape, Spacing: 1.5}
		slot, err := formation.Slot(i, len(q.followers), q.leader.position, q.heading)
		follower.note(err)
		if !follower.grid.Valid(slot) {
			slot = q.leader.position // its place is in a wall, so it falls in behind
		}
		follower.walk(slot, arrived/3, dt)
		q.straggle = max(q.straggle, distance(follower.position, slot))
	}
}

func (q *squad) engage(dt float64) {
	q.leader.face(q.leader.lastSeen)
	q.form(steer.Line, dt)
	for _, member := range q.leader.actors {
		// They fire at what the leader sees, once they are in place.
		member.lastSeen = q.leader.lastSeen
		if q.leader.sees && q.straggle < 1 {
			member.attack(5, 1)
		}
	}
}

func (q *squad) tick(dt float64) {
	q.leader.perceive(dt)
	q.leader.note(q.runner.Tick(dt))
}

func (q *squad) doing() string { return q.runner.State() }

func (q *squad) why() string {
	return fmt.Sprintf("%v\nthe worst-placed follower is %.1f from its slot", q.runner.Explain(), q.straggle)
}

func squadScene(s *stage) scene {
	q := &squad{leader: s.newActor(at(4, 10)), heading: at(1, 0)}
	q.leader.mover.Speed = 2 // slower than the rest, who have to catch up
	for range 4 {
		q.followers = append(q.followers, s.newActor(at(2, 10))) // all on one spot
	}
	q.runner = must(squadMachine.NewRunner(q, s.random))
	script := func() {
		switch {
		case s.cue(10):
			s.confront(q.leader, 7)
		case s.cue(22):
			s.playerLeaves()
		}
	}
	return scene{controller: q, seconds: 40, script: script, graphviz: squadMachine.Graphviz}
}
