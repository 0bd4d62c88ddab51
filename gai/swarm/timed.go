package swarm

import (
	"math"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/core/vector"
)

// progress returns the column in which node i counts its seconds or times.
func (w *worker) progress(a *action, i int) *column { return &w.b.progress[a.progress[i]] }

// amounts returns the ids of the agents, and a value for each, clamped.
func (w *worker) amounts(v *engine.Value, agents *set, lo, hi float64) ([]int32, []float64) {
	w.fetch(v.Source, agents)
	ids := w.list(agents)
	amounts := w.evaluate(v, ids, &w.left)
	for k, amount := range amounts {
		amounts[k] = kernel.Clamp(amount, lo, hi)
	}
	return ids, amounts
}

// startTimer sets the progress of the agents that are entering node i to its seconds.
func (w *worker) startTimer(a *action, i int, agents *set) {
	var entering set
	anyEntering := entering.setDifference(agents, &w.b.nodes[i].running)
	if anyEntering {
		ids, seconds := w.amounts(&a.Tree[i].Amount, &entering, 0, engine.MaxNumber)
		scatter(w.progress(a, i), ids, seconds)
	}
}

// startCount sets the progress of the agents that are entering node i to its whole amount, and returns their ids.
func (w *worker) startCount(a *action, i int, agents *set, lo, hi float64) []int32 {
	var entering set
	anyEntering := entering.setDifference(agents, &w.b.nodes[i].running)
	if !anyEntering {
		return nil
	}
	ids, counts := w.amounts(&a.Tree[i].Amount, &entering, lo, hi)
	for k, id := range ids {
		w.progress(a, i)[laneOf(id)] = math.Floor(counts[k])
	}
	return ids
}

func (w *worker) tickWait(a *action, i int, agents *set, out *outcome) {
	w.startTimer(a, i, agents)
	over := *agents
	vector.CountDown(w.progress(a, i)[:lanes], w.dt, over[:])
	out.succeeded.addAll(&over)
}

func (w *worker) tickTimeout(a *action, i int, agents *set, out *outcome) {
	w.startTimer(a, i, agents)
	progress := w.progress(a, i)[:lanes]
	inTime := *agents
	vector.KeepAbove(progress, 0, inTime[:])
	var late set
	anyLate := late.setDifference(agents, &inTime)
	if anyLate {
		w.halt(a, i+1, &late)
		out.failed.addAll(&late)
	}
	counted := inTime // a copy, as CountDown changes its set
	vector.CountDown(progress, w.dt, counted[:])
	w.tick(a, i+1, &inTime, out)
}

func (w *worker) tickRepeat(a *action, i int, agents *set, out *outcome) {
	counted := a.Tree[i].Amount.Origin != engine.Absent
	going := *agents
	if counted {
		entering := w.startCount(a, i, agents, 0, engine.MaxNumber)
		for _, id := range entering {
			if w.progress(a, i)[laneOf(id)] == 0 {
				going.remove(id)
				out.succeeded.add(id)
			}
		}
	}
	var child outcome
	w.tick(a, i+1, &going, &child)
	out.failed.addAll(&child.failed)
	if counted {
		vector.CountDown(w.progress(a, i)[:lanes], 1, child.succeeded[:])
		out.succeeded.addAll(&child.succeeded)
	}
}

func (w *worker) tickCooldown(a *action, i int, agents *set, out *outcome) {
	n := &a.Tree[i]
	ready := *agents
	clock, readyAt := w.b.clock, &w.b.readyAt[n.Slot]
	var entering set
	anyEntering := entering.setDifference(agents, &w.b.nodes[i].running)
	if anyEntering {
		for _, id := range w.list(&entering) {
			ready.put(id, clock[laneOf(id)] >= readyAt[laneOf(id)])
		}
		for k, word := range agents {
			out.failed[k] |= word &^ ready[k]
		}
	}
	w.tick(a, i+1, &ready, out)
	w.startCooldown(&n.Amount, n.Slot, &ready, out)
}

// startCooldown starts the cooldown of a node or an action, for those of the agents that have succeeded.
func (w *worker) startCooldown(duration *engine.Value, slot int, agents *set, result *outcome) {
	var done set
	anyDone := done.setIntersection(agents, &result.succeeded)
	if anyDone {
		clock, readyAt := w.b.clock, &w.b.readyAt[slot]
		ids, seconds := w.amounts(duration, &done, 0, engine.MaxNumber)
		for k, id := range ids {
			readyAt[laneOf(id)] = clock[laneOf(id)] + seconds[k]
		}
	}
}
