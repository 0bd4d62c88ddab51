package property

import (
	"fmt"

	"github.com/gailab/gailab/internal/wire"
)

var scoreLaws = []Law{
	{
		Name: "score/bounded-and-rises-with-each-term", Section: "2.4", Methods: []string{"score"},
		Statement: "A score is from 0.025 to 3.7125 times personal * bias. " +
			"Raising a term never lowers it, and raises it unless a clamp or a zero is in the way.",
		generate: anyCase("score"), holds: scoreIsBoundedAndRises,
	},
	{
		Name: "score/order-strength-is-linear", Section: "2.5", Methods: []string{"order"},
		Statement: "Order strength runs in a straight line from 0.35 with no teamwork to 1 with full teamwork, " +
			"and goes no further.",
		generate: anyCase("order"), holds: orderStrengthIsLinear,
	},
}

func (t *trial) score(params object) float64 {
	return ask[struct{ Score float64 }](t, "score", params).Score
}

// Every operand is positive and rounding is monotone, so an exact port keeps
// the order with no slack. The bounds allow 16 roundings: 9 operations in the
// formula, its constants, and the 3 here.
func scoreIsBoundedAndRises(t *trial, params object) error {
	multiplier := func(key string) float64 { return min(max(numberOr(params, key, 1), 0), 1e6) }
	scale := multiplier("personal") * multiplier("bias")
	score := t.score(params)
	lo, hi := 0.05*0.5*scale, 2.25*1.65*scale
	if score < 0 || !within(score, lo, hi, score*t.roundings(16)+t.underflow()) {
		return fmt.Errorf("the score is %v, outside %v to %v", score, lo, hi)
	}
	const rise = 0.25
	for _, term := range []string{"gene", "order", "smell", "demand", "personal", "bias"} {
		value := numberOr(params, term, 1)
		higher := min(value+rise, maxSent)
		raised := t.score(wire.With(params, term, higher))
		slack := 2 * t.tolerance * max(1, score)
		// The weakest term, demand, adds 0.2 * rise to a pull of at most 1.65: 3%.
		least := score
		if value >= 0 && higher <= 1 {
			least = score*1.03 - t.underflow()
		}
		if raised < least-slack {
			return fmt.Errorf("raising %s from %v to %v took the score from %v to %v",
				term, value, higher, score, raised)
		}
	}
	return nil
}

func orderStrengthIsLinear(t *trial, params object) error {
	strength := ask[struct{ Strength float64 }](t, "order", params).Strength
	return t.checkOrderStrength(strength, number(params, "teamwork"))
}

// The port rounds a constant and 2 operations, and the interpolation here 3.
func (t *trial) checkOrderStrength(strength, teamwork float64) error {
	share := clamp01(teamwork)
	if want := 0.35*(1-share) + share; !near(strength, want, t.roundings(6)) {
		return fmt.Errorf("the order strength at teamwork %v is %v, not %v", teamwork, strength, want)
	}
	return nil
}
