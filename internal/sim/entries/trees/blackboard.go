package trees

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// A memory is a derived sensor: one of the world's, smoothed with time constant tau from the value first.
type memory struct {
	name, sensor string
	tau, first   float64
}

// A trace is one agent's copy of a memory.
type trace struct {
	arena.Smoothed
	name string
	read func(*arena.Agent) float64
}

// A blackboard is an agent as its tree sees it.
type blackboard struct {
	agent *arena.Agent
	// rank spreads a side evenly between 0 and 1, so that "rank below x" holds for a share x of it.
	rank   float64
	traces []trace
	// doing is the last verb that did not fail.
	doing string
}

func newBlackboard(side arena.Side, agent *arena.Agent, memories []memory, dt float64) *blackboard {
	b := &blackboard{agent: agent, rank: (float64(agent.Index) + 0.5) / float64(len(side.Agents))}
	for _, m := range memories {
		t := trace{arena.NewSmoothed(m.tau, dt), m.name, side.Game.Sensors[m.sensor]}
		t.Value = m.first
		b.traces = append(b.traces, t)
	}
	return b
}

// remember moves every memory on a frame.
func (b *blackboard) remember() {
	for i := range b.traces {
		t := &b.traces[i]
		t.Step(t.read(b.agent))
	}
}

func (b *blackboard) signals() (readings []arena.Reading) {
	for _, t := range b.traces {
		readings = append(readings, arena.Reading{Name: t.name, Value: t.Value})
	}
	return readings
}

// bindings returns a world's sensors and verbs, with the memories and "rank" as further sensors.
func bindings(game tree.Bindings[*arena.Agent], memories []memory) tree.Bindings[*blackboard] {
	bound := tree.Bindings[*blackboard]{
		Sensors: map[string]func(*blackboard) float64{"rank": func(b *blackboard) float64 { return b.rank }},
		Verbs:   map[string]func(*blackboard, tree.Call) tree.Status{},
		Halts:   map[string]func(*blackboard, int){},
	}
	for name, read := range game.Sensors {
		bound.Sensors[name] = func(b *blackboard) float64 { return read(b.agent) }
	}
	for i, m := range memories {
		bound.Sensors[m.name] = func(b *blackboard) float64 { return b.traces[i].Value }
	}
	for name, do := range game.Verbs {
		bound.Verbs[name] = noted(name, do)
	}
	for name, halt := range game.Halts {
		bound.Halts[name] = func(b *blackboard, target int) { halt(b.agent, target) }
	}
	return bound
}

// noted returns a verb that keeps the blackboard's doing up to date.
func noted(name string, do func(*arena.Agent, tree.Call) tree.Status) func(*blackboard, tree.Call) tree.Status {
	return func(b *blackboard, call tree.Call) tree.Status {
		status := do(b.agent, call)
		if status != tree.Failure {
			b.doing = name
		}
		return status
	}
}
