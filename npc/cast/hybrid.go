package main

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/utility"
)

// A hybrid is a tree whose leaves are other controllers of the same body: one
// plans its fights, and one scores its chores.
type hybrid struct {
	*actor
	runner  *tree.Runner[*hybrid]
	fighter *enemy
	worker  *unit
}

var choreReasoner = must(utility.Compile(chores, unitOptions))

var hybridTree = must(tree.Compile(
	tree.ReactiveSelector(when("engaged", tree.Verb("planFight")), tree.Verb("scoreChores")),
	tree.Bindings[*hybrid]{
		Sensors: map[string]func(*hybrid) float64{"engaged": func(h *hybrid) float64 {
			return reading(h.fighter.engaged)
		}},
		Verbs: map[string]func(*hybrid, tree.Call) tree.Status{
			"planFight": func(h *hybrid, c tree.Call) tree.Status {
				h.note(h.fighter.step(c.Dt))
				return tree.Running
			},
			"scoreChores": func(h *hybrid, c tree.Call) tree.Status {
				status, err := h.worker.runner.Tick(c.Dt)
				h.note(err)
				return status
			},
		},
		Halts: map[string]func(*hybrid, int){
			"planFight":   func(h *hybrid, _ int) { h.fighter.executor.Halt() },
			"scoreChores": func(h *hybrid, _ int) { h.worker.runner.Halt() },
		},
	}))

func (h *hybrid) tick(dt float64) {
	h.perceive(dt)
	h.fighter.notice()
	_, err := h.runner.Tick(dt)
	h.note(err)
}

func (h *hybrid) leaf() controller {
	if h.fighter.engaged {
		return h.fighter
	}
	return h.worker
}

func (h *hybrid) doing() string { return h.leaf().doing() }
func (h *hybrid) why() string   { return h.runner.String() + h.leaf().why() }

func hybridScene(s *stage) scene {
	a := s.newActor(depot)
	h := &hybrid{actor: a, fighter: newEnemy(a, s.random.Uint64()), worker: newUnit(a, choreReasoner)}
	h.runner = must(hybridTree.NewRunner(h, nil, 0))
	script := func() {
		switch {
		case s.cue(7.5):
			s.confront(a, 6)
		case s.cue(25):
			s.playerLeaves()
		}
	}
	return scene{controller: h, seconds: 45, script: script, graphviz: hybridTree.Graphviz}
}
