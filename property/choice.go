package property

import (
	"fmt"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

const defaultTemperature = 0.14

// gated stands for the score of a gated action.
var gated = math.Inf(-1)

// A choice is a softmax and what a port made of it, in a pick or in a brain.
type choice struct {
	scores            []float64 // by action, with gated for a gated one
	temperature, draw float64

	// The port's answer. The index may be anything, so read it through picked.
	probabilities []float64
	index         float64
}

func choiceOf(params object) choice {
	scores := mapped(wire.At[list](params, "scores"), func(score any) float64 {
		if score == nil {
			return gated
		}
		return number(score)
	})
	return choice{
		scores:      scores,
		temperature: numberOr(params, "temperature", defaultTemperature),
		draw:        number(params, "draw"),
	}
}

func (t *trial) pick(params object) choice {
	result := ask[struct {
		Probabilities []float64
		Index         float64
	}](t, "pick", params)
	c := choiceOf(params)
	c.probabilities = sized(t, "probabilities", result.Probabilities, len(c.scores))
	c.index = result.Index
	return c
}

func withScores(params object, scores []float64) object {
	return wire.With(params, "scores", mapped(scores, func(score float64) any {
		if score == gated {
			return nil
		}
		return score
	}))
}

// open returns the scores of the open actions.
func (c choice) open() []float64 {
	return slices.DeleteFunc(slices.Clone(c.scores), func(score float64) bool { return score == gated })
}

// best returns the first open action with the highest score. There must be one.
func (c choice) best() int { return slices.Index(c.scores, slices.Max(c.scores)) }

// picked returns the picked action, if the index is that of an open one.
func (c choice) picked() (int, bool) {
	if c.index != math.Trunc(c.index) || c.index < 0 || c.index >= float64(len(c.scores)) {
		return 0, false
	}
	return int(c.index), c.scores[int(c.index)] != gated
}

// drift is how far an inexact port's reading of the scores can move an exponent
// (score - m) / T. 1e-37 is where float32 loses a score or the temperature.
func (t *trial) drift(c choice) float64 {
	if t.exact() {
		return 0
	}
	largest := 0.0
	for _, score := range c.open() {
		largest = max(largest, math.Abs(score))
	}
	return (2*t.tolerance*largest + 1e-37) / c.temperature
}

// isSoft reports whether some action is open, T is above 0, and the drift is
// small enough for e^drift - 1 to be below 2 * drift, as the bounds assume.
func (t *trial) isSoft(c choice) bool {
	return len(c.open()) > 0 && c.temperature > 0 && t.drift(c) < 0.25
}

// totalError bounds the sum of the errors of the probabilities of a soft choice.
//
// A weight with exponent x is off by 2|x| + 2 roundings, and the mean of |x|
// under the probabilities is at most ln n. That error comes in twice, by the
// weight and by the total, and the sum and the division add n: 4 ln n + 4 + n,
// which is below 2n + 6.
func (t *trial) totalError(c choice) float64 {
	return t.roundings(2*float64(len(c.open()))+6) + 2*t.drift(c)
}

// checkOdds judges the probabilities of a soft choice. In a ratio of two the
// total cancels. What is left is 2|x| roundings for the exponent, 4 for each
// of two exps, and 3 for the two divisions and the product here.
func (t *trial) checkOdds(c choice) error {
	best := c.best()
	closest := math.Inf(-1) // the exponent of the runner-up
	for i, score := range c.scores {
		if i == best || score == gated {
			continue
		}
		x := max((score-c.scores[best])/c.temperature, -1000)
		closest = max(closest, x)
		want := c.probabilities[best] * math.Exp(x)
		if !near(c.probabilities[i], want, want*(t.roundings(11-2*x)+2*t.drift(c))+t.underflow()) {
			return fmt.Errorf("action %d has probability %v, but odds of e^%v against the best's %v give %v",
				i, c.probabilities[i], x, c.probabilities[best], want)
		}
	}
	least := 1 / (1 + float64(len(c.open())-1)*math.Exp(closest))
	if !within(c.probabilities[best], least, 1, t.totalError(c)+t.roundings(6)) {
		return fmt.Errorf("the best action, %d, has probability %v, outside %v to 1",
			best, c.probabilities[best], least)
	}
	return nil
}

// checkFirstBest judges a choice at T = 0 with some action open.
func (t *trial) checkFirstBest(c choice) error {
	picked, isOpen := c.picked()
	if best := c.best(); !isOpen || picked != best && !t.confuses(c.scores[picked], c.scores[best]) {
		return fmt.Errorf("at T = 0 the pick is %v, not the first best action, %d", c.index, best)
	}
	for i, p := range c.probabilities {
		want := 0.0
		if i == picked {
			want = 1
		}
		if !near(p, want, t.tolerance) {
			return fmt.Errorf("at T = 0 action %d has probability %v, not %v", i, p, want)
		}
	}
	return nil
}

// checkDraw judges the pick of a choice with some action open. The port's
// running sum and the one here round n times each, beside a product and a division.
func (t *trial) checkDraw(c choice) error {
	picked, isOpen := c.picked()
	if !isOpen {
		return fmt.Errorf("the pick is %v, which is not an open action", c.index)
	}
	from, p := sum(c.probabilities[:picked]), c.probabilities[picked]
	if t.exact() && p == 0 || !within(c.draw, from, from+p, t.roundings(2*float64(len(c.scores))+2)) {
		return fmt.Errorf("draw %v picked action %d, whose share is [%v, %v)", c.draw, picked, from, from+p)
	}
	return nil
}

func sum(terms []float64) (total float64) {
	for _, term := range terms {
		total += term
	}
	return total
}
