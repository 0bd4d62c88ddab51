package swarm

import (
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/vector"
)

// This file evaluates values, tests and gates for sets of agents (sections 3.2 and 11.2 of the spec).

// fetch makes a source ready to be evaluated for the agents.
func (w *worker) fetch(source engine.Source, agents *set) {
	switch source.Origin {
	case engine.FromSensor:
		w.sense(int(source.Index), agents)
	case engine.FromCurve:
		w.fetch(w.Curves[source.Index].Source, agents)
	case engine.FromProduct:
		for _, factor := range w.Products[source.Index] {
			w.fetch(factor.Source, agents)
		}
	}
}

// columnOf returns the column of a sensor or signal.
func (w *worker) columnOf(source engine.Source) *column {
	if source.Origin == engine.FromSignal {
		return &w.b.signals[source.Index]
	}
	return &w.readings[source.Index]
}

// evaluate returns a value, which has been fetched, for each id. It writes them into out.
func (w *worker) evaluate(v *engine.Value, ids []int32, out *column) []float64 {
	values := out[:len(ids):len(ids)]
	scale, offset := v.Scale, v.Offset
	switch v.Origin {
	case engine.Constant:
		fill(values, offset)
	case engine.FromGene:
		genes, length := w.b.rows[v.Index:], w.rowLength
		for i, id := range ids {
			values[i] = float64(genes[int(laneOf(id))*length]*scale) + offset
		}
	case engine.FromSensor, engine.FromSignal:
		source := w.columnOf(v.Source)
		for i, id := range ids {
			values[i] = float64(source[laneOf(id)]*scale) + offset
		}
	default:
		w.derive(v.Source, ids, values)
		for i, x := range values {
			values[i] = float64(x*scale) + offset
		}
	}
	return values
}

// derive fills values with the number of a curve or a product for each id.
func (w *worker) derive(source engine.Source, ids []int32, values []float64) {
	if source.Origin == engine.FromCurve {
		w.followCurve(&w.Curves[source.Index], ids, values)
		return
	}
	fill(values, 1)
	factors := w.Products[source.Index]
	for k := range factors {
		for i, factor := range w.evaluate(&factors[k], ids, &w.factor) { // no factor is a product, so one column will do
			values[i] *= factor
		}
	}
}

func (w *worker) followCurve(curve *engine.Curve, ids []int32, heights []float64) {
	inputs, stride := w.b.rows, w.rowLength
	if curve.Origin == engine.FromGene {
		inputs = inputs[curve.Index:]
	} else {
		inputs, stride = w.columnOf(curve.Source)[:], 1
	}
	for i, id := range ids {
		heights[i] = curve.Points.At(inputs[int(laneOf(id))*stride])
	}
}

// keepPassing removes the agents that fail a test.
func (w *worker) keepPassing(t *engine.Test, agents *set) {
	if t.Origin == engine.FromAny {
		w.keepPassingAny(w.Anys[t.Index], agents)
		return
	}
	w.fetch(t.Source, agents)
	if t.Above.Origin != engine.Absent {
		w.keepBeyond(t.Source, &t.Above, true, agents)
	}
	if t.Below.Origin != engine.Absent {
		w.keepBeyond(t.Source, &t.Below, false, agents)
	}
}

// keepPassingAny removes the agents that fail every test. Each test is tried only for those that have failed the earlier ones.
func (w *worker) keepPassingAny(tests []engine.Test, agents *set) {
	var passing set
	failing := *agents
	for i := 0; i < len(tests) && failing.any(); i++ {
		passing = failing
		w.keepPassing(&tests[i], &passing)
		failing.removeAll(&passing)
	}
	agents.removeAll(&failing)
}

// keepBeyond keeps the agents whose source is above a bound, or else those whose source is below it.
func (w *worker) keepBeyond(source engine.Source, bound *engine.Value, above bool, agents *set) {
	if bound.Origin == engine.Constant && source.Origin != engine.FromGene {
		values := w.columnOf(source)[:lanes]
		if above {
			vector.KeepAbove(values, bound.Offset, agents[:])
		} else {
			vector.KeepBelow(values, bound.Offset, agents[:])
		}
		return
	}
	w.fetch(bound.Source, agents)
	ids := w.list(agents)
	greater := w.evaluate(&engine.Value{Source: source, Scale: 1}, ids, &w.left)
	lesser := w.evaluate(bound, ids, &w.right)
	if !above {
		greater, lesser = lesser, greater
	}
	for i, id := range ids {
		agents.put(id, greater[i] > lesser[i])
	}
}

// keepOpen removes the agents for which an action's gate is shut. No test is tried for those that are cooling.
func (w *worker) keepOpen(a *action, agents *set) {
	if a.cools() {
		vector.KeepReached(w.b.clock[:lanes], w.b.readyAt[a.CooldownSlot][:], agents[:])
	}
	for i := range a.Gate {
		w.keepPassing(&a.Gate[i], agents)
	}
}
