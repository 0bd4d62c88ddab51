package main

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/fsm"
	"github.com/gailab/gailab/npc/lod"
)

// A creature is ambient life, run by a state machine, and less often when the camera is far.
type creature struct {
	*actor
	runner *fsm.Runner[*creature]
	detail *lod.Timer
	camera r3.Vec

	goal, threat      r3.Vec
	startled, reached bool
}

// Fleeing has a duration and a cooldown, so a cornered creature gives up.
var creatureMachine = must(fsm.Compile(
	[]fsm.State[*creature]{
		{
			Name:     "idle",
			Duration: fsm.Seconds{Min: 2, Max: 5},
			Update:   (*creature).lookAround,
		},
		{
			Name:     "wander",
			Duration: fsm.Seconds{Min: 5, Max: 15},
			Enter:    func(c *creature) { c.goal, c.reached = c.somewhere(), false },
			Update:   (*creature).move,
		},
		{
			Name:     "flee",
			Duration: fsm.Seconds{Min: 2, Max: 4},
			Cooldown: 1,
			Enter:    (*creature).bolt,
			Update:   (*creature).move,
		},
	},
	[]fsm.Transition[*creature]{
		{Name: "startled", To: "flee", Priority: 1, When: func(c *creature) bool { return c.startled }},
		{Name: "restless", From: []string{"idle"}, To: "wander", AfterDuration: true, Chance: 0.3},
		{Name: "arrived", From: []string{"wander"}, To: "idle", When: func(c *creature) bool { return c.reached }},
		{Name: "tired", From: []string{"wander", "flee"}, To: "idle", AfterDuration: true},
	}))

func (c *creature) somewhere() r3.Vec {
	point, err := c.paths.RandomPoint(c.random, c.position, 8)
	c.note(err)
	return point
}

// bolt makes for the furthest from the threat of a few places.
func (c *creature) bolt() {
	c.goal = c.position
	c.startled = false
	c.senses.Forget(stoneID)
	for range 8 {
		point := c.somewhere()
		if distance(point, c.threat) > distance(c.goal, c.threat) {
			c.goal = point
		}
	}
}

func (c *creature) move(dt float64) { c.reached = c.walk(c.goal, arrived, dt) != tree.Running }

func (c *creature) tick(dt float64) {
	update, err := c.detail.Step(dt, distance(c.position, c.camera))
	c.note(err)
	if !update.Due {
		return
	}
	c.perceive(update.Elapsed)
	noise, heard := c.senses.Recall(stoneID)
	c.threat = noise.Position
	c.startled = heard && noise.Age >= c.settings.ReactionTime
	c.note(c.runner.Tick(update.Elapsed))
}

func (c *creature) doing() string { return c.runner.State() }
func (c *creature) why() string   { return c.runner.Explain().String() }

func creatureScene(s *stage) scene {
	c := &creature{actor: s.newActor(at(10, 8)), camera: at(10, 8)}
	c.runner = must(creatureMachine.NewRunner(c, s.random))
	c.detail = lod.Default().NewTimer(c.id)
	script := func() {
		switch {
		case s.cue(20): // only a keen ear hears this one
			s.throwStone(r3.Add(c.position, at(12, 0)), 1)
		case s.cue(30):
			c.camera = at(200, 8)
		case s.cue(35):
			s.throwStone(r3.Add(c.position, at(2, 0)), 1)
		}
	}
	return scene{controller: c, seconds: 60, script: script, graphviz: creatureMachine.Graphviz}
}
