package engine

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
)

// A Decision is the working of an agent's last decision, by action. A gated
// action scores kernel.Gated, and its Terms are stale.
type Decision struct {
	Made                  bool    // false until the first decision after a start or a resume
	Draw                  float64 // the random number that made the pick
	Picked                Intent
	Terms                 []kernel.Terms
	Scores, Probabilities []float64
}

// decide scores the open actions and picks the intent (section 5.5).
func (a *Agent[A]) decide() {
	a.Asked, a.Beat = false, false
	a.Decisions++
	actions, last := a.Game.ActionTable, &a.Last
	last.Made = false // until the end, in case a sensor panics
	for i := range actions {
		last.Scores[i] = kernel.Gated
		if a.gateOpen(&actions[i]) {
			last.Scores[i] = a.score(i, &last.Terms[i])
		}
	}
	if ablation := &a.Game.Ablation; ablation.FixedPriority || ablation.ForcedOrder {
		a.overrule(last.Scores)
	}
	last.Draw = a.DecisionStream.Float64()
	picked := kernel.Pick(last.Scores, a.Game.Temperature, last.Draw, last.Probabilities)
	intent := Intent{Action: picked, Target: None}
	if picked != None && actions[picked].Target != None {
		if reading := a.sense(actions[picked].Target); reading >= 0 {
			intent.Target = int(min(reading, math.MaxInt32))
		}
	}
	a.Intent = intent
	last.Made = true
	last.Picked = intent
	if a.call != nil {
		a.recordDecision()
	}
}

// overrule shuts every action but the one that an ablation dictates, if it dictates one.
func (a *Agent[A]) overrule(scores []float64) {
	dictated := None
	if a.Game.Ablation.ForcedOrder && a.Ordered != None && scores[a.Ordered] != kernel.Gated {
		dictated = a.Ordered
	} else if a.Game.Ablation.FixedPriority {
		dictated = slices.IndexFunc(scores, func(score float64) bool { return score != kernel.Gated })
	}
	if dictated == None {
		return
	}
	for i := range scores {
		if i != dictated {
			scores[i] = kernel.Gated
		}
	}
}

// score fills in an open action's terms, and returns its score.
func (a *Agent[A]) score(index int, terms *kernel.Terms) float64 {
	action := &a.Game.ActionTable[index]
	terms.Gene = kernel.Clamp01(a.Genes[action.Gene])
	terms.Order = 0
	terms.Smell = kernel.Clamp01(a.evaluate(&action.Smell))
	terms.Demand = kernel.Clamp01(a.evaluate(&action.Demand))
	terms.Personal = kernel.Clamp(a.evaluate(&action.Personal), 0, kernel.MaxMultiplier)
	terms.Bias = kernel.Clamp(a.evaluate(&action.Bias), 0, kernel.MaxMultiplier)
	if index == a.Ordered {
		terms.Order = kernel.Clamp01(kernel.OrderStrength(a.Genes[kernel.Teamwork]))
	}
	if a.Game.Ablation.PlainGeneTerm {
		return terms.ScoreWith(terms.Gene)
	}
	return terms.Score()
}

func (a *Agent[A]) gateOpen(action *Action) bool {
	for i := range action.checks {
		if !a.passes(&action.checks[i]) {
			return false
		}
	}
	return true
}

// passes reports whether a test's source is within its bounds.
func (a *Agent[A]) passes(t *Test) bool {
	var x float64
	if t.Origin == FromSensor && !a.IsRead[t.Index] { // as read would, but with one call fewer
		x = a.keep(int(t.Index), a.Game.sensors[t.Index](a.Self))
	} else {
		x = a.read(t.Source)
	}
	if t.Above.Origin == Constant && t.Below.Origin == Absent { // the usual form
		return x > t.Above.Offset
	}
	return (t.Above.Origin == Absent || x > a.evaluate(&t.Above)) &&
		(t.Below.Origin == Absent || x < a.evaluate(&t.Below))
}

func (a *Agent[A]) evaluate(v *Value) float64 {
	if v.Origin == Constant {
		return v.Offset
	}
	return float64(a.read(v.Source)*v.Scale) + v.Offset
}

func (a *Agent[A]) sense(sensor int) float64 { return a.read(Source{FromSensor, int32(sensor)}) }

// read returns a source's number. It calls a sensor at most once a tick.
func (a *Agent[A]) read(s Source) float64 {
	switch {
	case s.Origin == FromGene:
		return a.Genes[s.Index]
	case s.Origin == FromSignal:
		return a.Signals[s.Index]
	case s.Origin != FromSensor:
		return a.derive(s)
	case a.IsRead[s.Index]:
		return a.Readings[s.Index]
	}
	return a.keep(int(s.Index), a.Game.sensors[s.Index](a.Self))
}

// derive returns the number of a source that only format 2 has (sections 11.2 and 11.3).
func (a *Agent[A]) derive(s Source) float64 {
	switch s.Origin {
	case fromReady:
		if a.Clock < a.ReadyAt[s.Index] {
			return 0
		}
		return 1
	case FromCurve:
		curve := &a.Game.Curves[s.Index]
		return curve.Points.At(a.read(curve.Source))
	case FromProduct:
		product, factors := 1.0, a.Game.Products[s.Index]
		for i := range factors {
			product *= a.evaluate(&factors[i])
		}
		return product
	}
	tests := a.Game.Anys[s.Index]
	for i := range tests {
		if a.passes(&tests[i]) {
			return 1
		}
	}
	return 0
}

// keep stores a sensor's new reading for the rest of the tick, and returns it.
func (a *Agent[A]) keep(sensor int, reading float64) float64 {
	if a.call != nil {
		a.call.Reading(a.Game.Recordable.sensorRanks[sensor], reading)
	}
	if math.IsNaN(reading) {
		reading = 0
		a.NaNReadings++
	}
	a.Readings[sensor] = reading
	a.IsRead[sensor] = true
	return reading
}
