package swarm

import (
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/vector"
)

// This file makes a block sound again after the game's code has panicked in it (section 5.7 of the spec).
// A tick marks a node as running only once its children are done, which costs nothing until there is a panic.

// endShare ends the worker's share of a pass. If a panic has cut a block short, it repairs that block.
func (w *worker) endShare() {
	b := w.b
	w.b = nil
	w.ahead = vector.Trickle{}
	if b == nil {
		return
	}
	w.tallies = w.tallies[:0]
	clear(b.isRead)
	if !w.acting {
		b.asked.addAll(&b.present)
		b.explained = set{}
		return
	}
	w.markAncestorsRunning(b)
	b.result = outcome{}
	b.running.setIntersection(&b.nodes[0].running, &b.present)
}

// markAncestorsRunning puts every node that is not idle under a running parent, where a halt and a save can reach it.
func (p *plan) markAncestorsRunning(b *block) {
	for i, a := range p.actions {
		for child := len(a.Tree) - 1; child > 0; child-- {
			state, parent := &b.nodes[child], &b.nodes[a.Tree[child].Parent]
			for k, active := range b.active[i] {
				underWay := active & (state.running[k] | state.settled[k])
				parent.running[k] |= underWay
				parent.settled[k] &^= underWay
			}
		}
	}
}

// halt halts some agents of a block. It tells every running verb, even if some of their halts panic.
func (s *Swarm) halt(b *block, agents *set) {
	s.busy = true
	defer func() {
		if s.busy {
			s.plan.markAncestorsRunning(b)
			s.halt(b, agents)
		}
	}()
	w := s.workers[0]
	w.b = b
	var active set
	for i := range w.actions {
		anyActive := active.setIntersection(agents, &b.active[i])
		if anyActive {
			w.halt(&w.actions[i], 0, &active)
		}
	}
	for _, id := range w.list(agents) {
		b.setIntents(id, engine.NoIntent, engine.NoIntent)
		b.setStatus(id, engine.Idle)
	}
	b.asked.addAll(agents)
	w.b = nil
	s.busy = false
}
