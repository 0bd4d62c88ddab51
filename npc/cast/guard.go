package main

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/gai/tree"
)

// A guard is run by a behaviour tree: patrol, investigate, alert, combat.
type guard struct {
	*actor
	runner *tree.Runner[*guard]
	mode   string // what it is doing, as a word
	post   int    // the index in posts of where it patrols to next
	// suspicion rises while it sees the player, and at 1 it fights.
	suspicion float64
	// lead is a place to look into.
	lead    r3.Vec
	hasLead bool
}

var posts = []r3.Vec{at(4, 8), at(14, 8)}

// when runs a node for as long as a sensor reads above 0.
func when(sensor string, then tree.Node) tree.Node {
	return tree.ReactiveSequence(tree.Condition(tree.Test{Sensor: sensor}), then)
}

func lookAroundFor(seconds tree.Value) tree.Node {
	return tree.ParallelNeed(tree.Const(1), tree.Wait(seconds), tree.Verb("lookAround"))
}

// Being reactive, each branch can cut short those below it at any moment.
var guardTree = must(tree.Compile(
	tree.ReactiveSelector(
		when("alarmed", tree.ReactiveSelector(
			when("inReach", tree.Verb("strike")),
			when("inRange", tree.Verb("shoot")),
			tree.Verb("chase"),
		)),
		when("seesPlayer", tree.Verb("challenge")),
		when("hasLead", tree.Sequence(
			tree.Verb("goToLead"),
			lookAroundFor(tree.Gene("patience", 4, 1)),
			tree.Verb("giveUp"),
		)),
		tree.Sequence(tree.Verb("goToPost"), lookAroundFor(tree.Const(2)))),
	tree.Bindings[*guard]{
		Sensors: map[string]func(*guard) float64{
			"alarmed":    func(g *guard) float64 { return reading(g.sees && g.suspicion >= 1) },
			"seesPlayer": func(g *guard) float64 { return reading(g.sees) },
			"inReach":    func(g *guard) float64 { return reading(g.within(armsReach)) },
			"inRange":    func(g *guard) float64 { return reading(g.within(shotRange)) },
			"hasLead":    func(g *guard) float64 { return reading(g.hasLead) },
		},
		Verbs: map[string]func(*guard, tree.Call) tree.Status{
			"strike":    in("combat", func(g *guard, _ tree.Call) tree.Status { return g.attack(15, 1) }),
			"shoot":     in("combat", func(g *guard, _ tree.Call) tree.Status { return g.attack(8, 1) }),
			"chase":     in("combat", (*guard).chase),
			"challenge": in("alert", (*guard).challenge),
			"goToLead":  in("investigate", (*guard).goToLead),
			"giveUp":    in("investigate", (*guard).giveUp),
			"goToPost":  in("patrol", (*guard).goToPost),
			"lookAround": func(g *guard, c tree.Call) tree.Status {
				g.lookAround(c.Dt)
				return tree.Running
			},
		},
	}))

// in makes a verb set the guard's mode, as a game would for its animation.
func in(mode string, verb func(*guard, tree.Call) tree.Status) func(*guard, tree.Call) tree.Status {
	return func(g *guard, c tree.Call) tree.Status {
		g.mode = mode
		return verb(g, c)
	}
}

func (g *guard) chase(c tree.Call) tree.Status { return g.walk(g.lastSeen, armsReach, c.Dt) }

func (g *guard) challenge(c tree.Call) tree.Status {
	g.face(g.lastSeen)
	g.suspicion += c.Dt / g.settings.Escalation(1)
	return tree.Running
}

func (g *guard) goToLead(c tree.Call) tree.Status {
	status := g.walk(g.lead, arrived, c.Dt)
	if status == tree.Running {
		return tree.Running
	}
	return tree.Success // a place that it cannot reach is looked at from here
}

func (g *guard) giveUp(tree.Call) tree.Status {
	g.hasLead, g.suspicion = false, 0
	return tree.Success
}

func (g *guard) goToPost(c tree.Call) tree.Status {
	status := g.walk(posts[g.post], arrived, c.Dt)
	if status != tree.Running {
		g.post = (g.post + 1) % len(posts)
	}
	return status
}

func (g *guard) tick(dt float64) {
	g.perceive(dt)
	// A noise becomes a lead after the reaction time, as a sighting does.
	if noise, heard := g.senses.Recall(stoneID); heard && noise.Age >= g.settings.ReactionTime {
		g.lead, g.hasLead = noise.Position, true
		g.senses.Forget(stoneID)
	}
	if g.sees {
		g.lead, g.hasLead = g.lastSeen, true
	}
	_, err := g.runner.Tick(dt)
	g.note(err)
}

func (g *guard) doing() string { return g.mode }
func (g *guard) why() string   { return g.runner.String() }

func guardScene(s *stage) scene {
	g := &guard{actor: s.newActor(posts[0]), post: 1}
	g.runner = must(guardTree.NewRunner(g, g.traits.Genome(), 0))
	script := func() {
		switch {
		case s.cue(1):
			s.throwStone(at(8, 12), 1)
		case s.cue(8):
			s.confront(g.actor, 6)
		case s.cue(26):
			s.playerLeaves()
		}
	}
	return scene{controller: g, seconds: 40, script: script, graphviz: guardTree.Graphviz}
}
