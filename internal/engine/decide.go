package engine

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/kernel"
)

// A Decision is the working of an agent's last decision, by action. A gated
// action scores kernel.Gated, and its Terms are stale.
type Decision struct {
	Made                  bool
	Draw                  float64
	Picked                Intent
	Terms                 []kernel.Terms
	Scores, Probabilities []float64
}

// decide scores the open actions and picks the intent (section 5.5).
func (a *Agent[A]) decide() {
	a.Asked, a.beat = false, false
	a.Decisions++
	actions, last := a.Game.actions, &a.Last
	for i := range actions {
		last.Scores[i] = kernel.Gated
		if a.gateOpen(&actions[i]) {
			last.Scores[i] = a.score(i, &last.Terms[i])
		}
	}
	if ablation := &a.Game.Ablation; ablation.FixedPriority || ablation.ForcedOrder {
		a.overrule(last.Scores)
	}
	last.Draw = a.decisionStream.Float64()
	a.Intent = Intent{kernel.Pick(last.Scores, a.Game.Temperature, last.Draw, last.Probabilities), none}
	if picked := a.Intent.Action; picked != none && actions[picked].target != none {
		if reading := a.sense(actions[picked].target); reading >= 0 {
			a.Intent.Target = int(min(reading, math.MaxInt32))
		}
	}
	last.Made, last.Picked = true, a.Intent
}

// overrule shuts every action but the one that an ablation dictates, if it dictates one.
func (a *Agent[A]) overrule(scores []float64) {
	dictated := none
	if a.Game.Ablation.ForcedOrder && a.ordered != none && scores[a.ordered] != kernel.Gated {
		dictated = a.ordered
	} else if a.Game.Ablation.FixedPriority {
		dictated = slices.IndexFunc(scores, func(score float64) bool { return score != kernel.Gated })
	}
	for i := range scores {
		if dictated != none && i != dictated {
			scores[i] = kernel.Gated
		}
	}
}

func (a *Agent[A]) score(index int, terms *kernel.Terms) float64 {
	action := &a.Game.actions[index]
	*terms = kernel.Terms{
		Gene:     a.Genes[action.gene],
		Smell:    a.evaluate(&action.smell),
		Demand:   a.evaluate(&action.demand),
		Personal: a.evaluate(&action.personal),
		Bias:     a.evaluate(&action.bias),
	}
	if index == a.ordered {
		terms.Order = kernel.OrderStrength(a.Genes[kernel.Teamwork])
	}
	terms.Clamp()
	if a.Game.Ablation.PlainGeneTerm {
		return terms.ScoreWith(terms.Gene)
	}
	return terms.Score()
}

func (a *Agent[A]) gateOpen(action *action) bool {
	for i := range action.gate {
		if !a.passes(&action.gate[i]) {
			return false
		}
	}
	return true
}

func (a *Agent[A]) passes(t *test) bool {
	x := a.read(t.source)
	return (t.above.origin == absent || x > a.evaluate(&t.above)) &&
		(t.below.origin == absent || x < a.evaluate(&t.below))
}

func (a *Agent[A]) evaluate(v *value) float64 {
	if v.origin == constant {
		return v.offset
	}
	return float64(a.read(v.source)*v.scale) + v.offset
}

func (a *Agent[A]) read(s source) float64 {
	switch s.origin {
	case fromGene:
		return a.Genes[s.index]
	case fromSignal:
		return a.Signals[s.index]
	}
	return a.sense(int(s.index))
}

// sense returns a sensor's reading, calling the game at most once a tick.
func (a *Agent[A]) sense(sensor int) float64 {
	if !a.isRead[sensor] {
		reading := a.Game.sensors[sensor](a.Self)
		if math.IsNaN(reading) {
			reading = 0
			a.NaNReadings++
		}
		a.readings[sensor], a.isRead[sensor] = reading, true
	}
	return a.readings[sensor]
}
