package engine

import (
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// stepSignals moves each signal toward its sensor's reading (sections 2.7 and 11.3).
func (a *Agent[A]) stepSignals(dt float64) {
	if dt != a.factorDt { // both start at 0, whose factor is 0
		a.cacheFactors(dt)
	}
	signals := a.Game.SignalTable
	for i := range signals {
		s := &signals[i]
		target := a.numbers[a.Game.layout.readings+s.Sensor]
		if math.IsNaN(target) {
			target = a.fetch(Source{FromSensor, int32(s.Sensor)})
		}
		at := &a.Game.layout
		value, factor := &a.numbers[at.signals+i], a.numbers[at.factors+i]
		if s.HasRise && kernel.Rising(*value, target) {
			factor = a.numbers[at.factors+len(signals)+i]
		}
		*value = kernel.StepSignal(*value, target, factor)
	}
}

func (a *Agent[A]) cacheFactors(dt float64) {
	a.factorDt = dt
	signals, at := a.Game.SignalTable, &a.Game.layout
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
