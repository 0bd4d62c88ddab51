package kernel

import "math"

// DefaultTemperature is the softmax temperature where none is given.
const DefaultTemperature = 0.14

// MaxMultiplier bounds the personal and bias terms.
const MaxMultiplier = 1e6

// Terms are the inputs of one action's score.
type Terms struct {
	Gene, Order, Smell, Demand, Personal, Bias float64
}

// Clamp brings each term into its range.
func (t *Terms) Clamp() {
	t.Gene, t.Order = Clamp01(t.Gene), Clamp01(t.Order)
	t.Smell, t.Demand = Clamp01(t.Smell), Clamp01(t.Demand)
	t.Personal, t.Bias = Clamp(t.Personal, 0, MaxMultiplier), Clamp(t.Bias, 0, MaxMultiplier)
}

// Score returns the score of clamped terms.
func (t *Terms) Score() float64 { return t.ScoreWith(GeneTerm(t.Gene)) }

// ScoreWith is Score with another gene term in place of the wide one.
func (t *Terms) ScoreWith(geneTerm float64) float64 {
	return float64(geneTerm * Pull(t.Order, t.Smell, t.Demand) * t.Personal * t.Bias)
}

// GeneTerm returns the first factor of a score, from a clamped gene.
func GeneTerm(gene float64) float64 { return 0.05 + float64(2.2*gene) }

// Pull returns the second factor of a score, from clamped terms.
func Pull(order, smell, demand float64) float64 {
	return 0.5 + float64(0.55*order) + float64(0.4*smell) + float64(0.2*demand)
}

// Score returns the score of terms that have not been clamped.
func Score(gene, order, smell, demand, personal, bias float64) float64 {
	pull := Pull(Clamp01(order), Clamp01(smell), Clamp01(demand))
	personal, bias = Clamp(personal, 0, MaxMultiplier), Clamp(bias, 0, MaxMultiplier)
	return float64(GeneTerm(Clamp01(gene)) * pull * personal * bias)
}

// OrderStrength returns the order term of the action that a squad intends.
func OrderStrength(teamwork float64) float64 { return 0.35 + float64(0.65*Clamp01(teamwork)) }

// Gated stands for the score of an action whose gate is shut.
var Gated = math.Inf(-1)

// Pick fills probabilities with the softmax of scores, and returns the index
// that draw selects, or -1 if every score is Gated.
func Pick(scores []float64, temperature, draw float64, probabilities []float64) int {
	best, highest := -1, Gated
	for i, score := range scores {
		if score > highest {
			best, highest = i, score
		}
	}
	weights := probabilities[:len(scores)]
	if best < 0 || temperature == 0 {
		clear(weights)
		if best >= 0 {
			weights[best] = 1
		}
		return best
	}
	total := 0.0
	for i, score := range scores {
		weights[i] = Exp((score - highest) / temperature)
		total += weights[i]
	}
	// The threshold is below total for every draw below 1, so something is picked.
	threshold := draw * total
	picked, sum := -1, 0.0
	for i, weight := range weights {
		sum += weight
		if picked < 0 && sum > threshold {
			picked = i
		}
		probabilities[i] = weight / total
	}
	return picked
}

// Tau returns a signal's time constant in seconds.
func Tau(base, gene, gain float64) float64 {
	return max(0.05, base*(0.6+float64(Clamp01(gene)*gain)))
}

// SignalFactor returns the share of the gap to its target that a signal closes in dt.
func SignalFactor(dt, tau float64) float64 { return 1 - Exp(-dt/tau) }

// Rising reports whether a signal's next step takes its rise in place of its base.
func Rising(value, target float64) bool { return Clamp01(target) > Clamp01(value) }

// LeastSignal is the value below which a signal becomes 0.
const LeastSignal = 1e-30

// StepSignal returns a signal's next value.
func StepSignal(value, target, factor float64) float64 {
	return StepClampedSignal(Clamp01(value), Clamp01(target), factor)
}

// StepClampedSignal is StepSignal for a value and a target that are in [0, 1].
func StepClampedSignal(value, target, factor float64) float64 {
	value += float64((target - value) * factor)
	if value < LeastSignal {
		return 0
	}
	return value
}
