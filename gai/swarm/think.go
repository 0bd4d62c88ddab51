package swarm

import (
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/vector"
)

// think is section 5.3 of the spec.
func (w *worker) think(agents *set) {
	if !agents.any() {
		return
	}
	w.keepCadence(agents) // first, so that its prefetches arrive while the signals are stepped
	w.stepSignals(agents)
	var due set
	w.findDue(agents, &due)
	if due.any() {
		w.decide(&due)
	}
}

// stepSignals forgets the readings, and takes those of the signals anew.
func (w *worker) stepSignals(agents *set) {
	b := w.b
	for sensor := range b.isRead {
		b.isRead[sensor].removeAll(agents)
	}
	if w.dt != b.factorDt {
		b.setFactors(w.dt)
	}
	ids := w.list(agents)
	for i, signal := range w.SignalTable {
		if isRead := &b.isRead[signal.Sensor]; !isRead.has(ids[0]) { // unless an earlier signal has the same sensor
			isRead.addAll(agents)
			w.callSensor(signal.Sensor, ids)
		}
		w.ahead.Drip()
		values, targets := b.signals[i][:lanes], w.readings[signal.Sensor][:]
		if signal.HasRise {
			vector.StepRisingSignals(values, targets, b.factors[i][:], b.factors[w.risePace[i]][:], agents[:])
		} else {
			vector.StepSignals(values, targets, b.factors[i][:], agents[:])
		}
	}
}

// setFactors is kernel.SignalFactor for every pace and lane.
func (b *block) setFactors(dt float64) {
	b.factorDt = dt
	for i := range b.factors {
		factors, taus := b.factors[i][:lanes], &b.taus[i]
		for lane := range factors {
			factors[lane] = -dt / taus[lane]
		}
		vector.Exp(factors)
		for lane := range factors {
			factors[lane] = 1 - factors[lane]
		}
	}
}

// keepCadence counts the timers down. An agent whose timer runs out gets a beat, and is likely to decide.
func (w *worker) keepCadence(agents *set) {
	timer, beaten := w.b.timer, *agents
	vector.CountDown(timer[:lanes], w.dt, beaten[:])
	w.b.beat.addAll(&beaten)
	for _, id := range w.list(&beaten) {
		timer[laneOf(id)] = engine.UntilNextBeat(w.Cadence, -timer[laneOf(id)])
		vector.SpanOf(w.b.row(id)).Prefetch()
		vector.SpanAt(&w.b.records[laneOf(id)]).Prefetch()
	}
}

// findDue fills due with the agents that must decide: those that were asked,
// those with a beat and no hold, and those whose intent's gate has shut.
func (w *worker) findDue(agents, due *set) {
	b := w.b
	var mayHold, notDue, intending, open set
	for i := range w.actions {
		if w.actions[i].Hold {
			mayHold.addAll(&b.intends[i])
		}
	}
	for k := range due {
		holding := mayHold[k] & b.running[k] &^ b.changed[k]
		due[k] = agents[k] & (b.asked[k] | b.beat[k]&^holding)
		notDue[k] = agents[k] &^ due[k]
	}
	for i := range w.actions {
		a := &w.actions[i]
		if !a.mayShut() {
			continue
		}
		anyIntending := intending.setIntersection(&notDue, &b.intends[i])
		if !anyIntending {
			continue
		}
		open = intending
		w.keepOpen(a, &open)
		for k := range due {
			due[k] |= intending[k] &^ open[k]
		}
	}
}
