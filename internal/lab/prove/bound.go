package prove

import (
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// The chance of an action is 1 / (1 + odds), where the odds are the sum of exp(lead / T) over its open rivals.
// A box also stands for the points that were dropped from it, at which the leads suit the search no better.
// So a bound here must rest only on how far the leads can go the search's way.

// pickError bounds the relative error of the runtime's probabilities and of the odds here.
// Most of it is two roundings of an exponent of up to 700.
const pickError = 1e-11

// pickUnderflow bounds the chance that the runtime loses where its exp gives 0.
const pickUnderflow = 1e-300

// minRelaxedTemperature keeps leads divided by the temperature far from overflow.
const minRelaxedTemperature = 1e-30

// bound returns a bound on the chance in the view's box, and one on the lead of all the rivals together.
// It leaves the most promising coordinates in the view.
func (s *search) bound(b *box) (chance, lead float64) {
	v := &s.view
	clear(v.coordinates)
	for i := range v.rivals {
		v.rivals[i].lead = s.leadOf(&v.rivals[i], b)
	}
	switch {
	case v.status == never || v.status == maybe && !s.greatest:
		return 0, math.Inf(1)
	case s.greatest:
		return s.boundAbove(b)
	}
	return s.boundBelow(b)
}

// weigh sets the rivals' weights to the softmax of some number of each. It returns the greatest number,
// and the sum of exp((number - greatest) / T). A rival whose number is -Inf is left out.
func (v *view) weigh(temperature float64, number func(*rival) float64) (top, sum float64) {
	top = math.Inf(-1)
	for i := range v.rivals {
		v.rivals[i].weight = number(&v.rivals[i])
		top = max(top, v.rivals[i].weight)
	}
	for i := range v.rivals {
		r := &v.rivals[i]
		switch {
		case math.IsInf(r.weight, -1):
			r.weight = 0
		case r.weight == top:
			r.weight = 1
		default:
			r.weight = kernel.Exp((r.weight - top) / temperature)
		}
		sum += r.weight
	}
	for i := range v.rivals {
		v.rivals[i].weight /= max(sum, 1)
	}
	return top, sum
}

func highestLead(r *rival) float64 { return r.lead.hi }

// lowestLead is -Inf for a rival that may be shut.
func lowestLead(r *rival) float64 {
	if r.hangs != nil {
		return math.Inf(-1)
	}
	return r.lead.lo
}

func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(logOdds)) }

// beats reports whether a rival with a lead takes the pick at a temperature of 0.
func (s *search) beats(r *rival, lead float64) bool {
	return lead > 0 || lead == 0 && r.action < s.action
}

func (s *search) boundBelow(b *box) (chance, lead float64) {
	v, temperature := &s.view, s.game.Temperature
	if len(v.rivals) == 0 {
		return 1, math.Inf(-1)
	}
	top, sum := v.weigh(temperature, highestLead)
	v.mix()
	v.stepToward(1, 1)
	if temperature == 0 {
		for i := range v.rivals {
			if s.beats(&v.rivals[i], v.rivals[i].lead.hi) {
				return 0, top
			}
		}
		return 1, top
	}
	if temperature >= minRelaxedTemperature {
		sum = min(sum, v.sumUnderChords(top, temperature))
	}
	chance = max(0, logistic((top+b.slack)/temperature+math.Log(sum))*(1-pickError)-pickUnderflow)
	if top <= 0 && b.slack == 0 {
		chance = max(chance, s.leastWhenHighest())
	}
	return chance, top + temperature*math.Log(sum)
}

// sumUnderChords bounds the sum of exp((lead - top) / T) from above. Each exp is convex, and so lies under its chord.
// The chords add up to a mix of the leads, in which a variable that helps one rival and hurts another cancels.
func (v *view) sumUnderChords(top, temperature float64) (sum float64) {
	var atHighest float64
	for i := range v.rivals {
		r := &v.rivals[i]
		high, low := kernel.Exp((r.lead.hi-top)/temperature), kernel.Exp((r.lead.lo-top)/temperature)
		r.weight = 0
		if width := r.lead.hi - r.lead.lo; width > temperature*pickError {
			r.weight = (high - low) / width
		}
		sum += high
		atHighest += r.weight * r.lead.hi
	}
	saved := atHighest - v.mix().hi
	v.stepToward(1, 1)
	return max(sum-saved, 0) + sum*pickError
}

// leastWhenHighest takes the runtime's own steps for an action that no rival outscores, so that 1 and 1/2 come out exactly.
func (s *search) leastWhenHighest() float64 {
	total, ownWeight := 0.0, 1.0
	for _, r := range s.view.rivals {
		if r.action > s.action {
			total, ownWeight = total+ownWeight, 0
		}
		total += min(1, float64(kernel.Exp(r.lead.hi/s.game.Temperature)*(1+pickError)))
	}
	return 1 / (total + ownWeight)
}

func (s *search) boundAbove(b *box) (chance, lead float64) {
	v, temperature := &s.view, s.game.Temperature
	top, sum := v.weigh(temperature, lowestLead)
	if sum == 0 {
		return 1, top
	}
	mixed := v.leadByTangents(temperature)
	lead = max(top+temperature*math.Log(sum), mixed)
	isBeaten, twins := mixed > 0, 0
	for i := range v.rivals {
		r := &v.rivals[i]
		isBeaten = isBeaten || s.beats(r, lowestLead(r))
		if lowestLead(r) == 0 && s.areTwins(r.action, s.action, b.order) {
			twins++
		}
	}
	switch {
	case temperature == 0 && !isBeaten:
		return 1, lead
	case temperature == 0 || -top/temperature < kernel.ExpCutOff:
		return 0, lead
	}
	logOdds := top/temperature + math.Log(sum)
	if temperature >= minRelaxedTemperature {
		logOdds = max(logOdds, mixed/temperature)
	}
	chance = min(logistic(logOdds)*(1+pickError)+pickUnderflow, 1/float64(1+twins))
	if top >= 0 { // some rival has the weight 1
		chance = min(chance, 0.5)
	}
	return chance, lead
}

// leadByTangents bounds T * log(odds) from below. That is convex in the leads: for any weights that sum to 1,
// it is at least their mix of the leads plus T times their entropy. A few Frank-Wolfe steps look for good weights.
func (v *view) leadByTangents(temperature float64) float64 {
	const steps = 6
	best := math.Inf(-1)
	for step := range steps {
		v.weigh(temperature, v.leadAtCoordinates)
		entropy := 0.0
		for i := range v.rivals {
			if weight := v.rivals[i].weight; weight > 0 {
				entropy -= weight * math.Log(weight)
			}
		}
		best = max(best, v.mix().lo+temperature*entropy)
		v.stepToward(-1, 2/float64(step+2))
	}
	return best
}

func (v *view) leadAtCoordinates(r *rival) float64 {
	if r.hangs != nil {
		return math.Inf(-1)
	}
	lead := r.score.centre // the action's own score is the same for all rivals
	for _, p := range r.score.parts {
		lead += p.slope * v.coordinates[p.variable]
	}
	return lead
}
