package engine

import (
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// think takes the steps of section 5.3.
func (a *Agent[A]) think(dt float64) {
	if a.Track != nil && a.call == nil {
		opened := a.Track.OpenThink(dt)
		if !opened {
			a.recordSave(false)
			a.Track.OpenSavedThink(dt)
		}
		a.call = a.Track.Writer()
	}
	a.thinking = true
	a.forgetReadings()
	a.stepSignals(dt)
	a.Timer -= dt
	if a.Timer <= 0 {
		a.Beat = true
		a.Timer = UntilNextBeat(a.Game.Cadence, -a.Timer)
	}
	// A decision is due if one was asked for, a beat has come with no hold, or the intent's gate has shut.
	due := a.Asked || a.Beat
	if !a.Asked && a.Intent.Action != None {
		current := &a.Game.ActionTable[a.Intent.Action]
		due = a.Beat && !a.holding(current) || !a.gateOpen(current)
	}
	if due {
		a.decide()
	}
	a.thinking = false
	if a.call != nil {
		a.call.Fold(a.numbers[a.Game.layout.signals:a.Game.layout.factors])
		a.endCall()
	}
	if a.haltWhenDone {
		a.Halt()
	}
}

// UntilNextBeat returns the timer that follows a beat which came late by so many seconds.
func UntilNextBeat(cadence, late float64) float64 {
	switch {
	case cadence == 0:
		return 0
	case late < cadence:
		return cadence - late
	}
	return cadence - math.Mod(late, cadence)
}

// holding reports whether the intent, whose action is given, keeps a beat from bringing a decision.
func (s *State) holding(action *Action) bool {
	return action.Hold && s.Intent == s.Active && s.Status == Running
}

// stepSignals moves each signal toward its sensor's reading (sections 2.7 and 11.3).
func (a *Agent[A]) stepSignals(dt float64) {
	if dt != a.numbers[a.Game.layout.factorDt] { // both start at 0, whose factor is 0
		a.cacheFactors(dt)
	}
	signals := a.Game.SignalTable
	for i := range signals {
		s := &signals[i]
		if s.sharesSensor {
			a.stepSignal(s, a.numbers[s.reading])
			continue
		}
		target := a.Game.sensors[s.Sensor](a.Self)
		a.recordReading(s.Sensor, target)
		numbers := a.numbers
		if value := numbers[s.value]; kernel.InUnit(target) && kernel.InUnit(value) && !s.HasRise { // the usual case
			numbers[s.reading], a.hasReadings = target, true
			numbers[s.value] = kernel.StepClampedSignal(value, target, numbers[s.factor])
			continue
		}
		a.stepSignal(s, a.keep(s.reading, target))
	}
}

// stepSignal steps any signal, given a reading that has been kept.
func (a *Agent[A]) stepSignal(s *Signal, target float64) {
	value, factor := a.numbers[s.value], a.numbers[s.factor]
	if s.HasRise && kernel.Rising(value, target) {
		factor = a.numbers[s.factor+len(a.Game.SignalTable)]
	}
	a.numbers[s.value] = kernel.StepSignal(value, target, factor)
}

func (a *Agent[A]) cacheFactors(dt float64) {
	signals, at := a.Game.SignalTable, &a.Game.layout
	a.numbers[at.factorDt] = dt
	genes, factors := a.numbers[at.genes:], a.numbers[at.factors:]
	factor := func(s *Signal, seconds float64) float64 {
		if a.Game.Ablation.RawSignals {
			return 1
		}
		return kernel.SignalFactor(dt, kernel.Tau(seconds, genes[s.Gene], s.Gain))
	}
	for i := range signals {
		s := &signals[i]
		factors[i] = factor(s, s.Base)
		if s.HasRise {
			factors[len(signals)+i] = factor(s, s.Rise)
		}
	}
}
