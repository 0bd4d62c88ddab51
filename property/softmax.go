package property

import (
	"fmt"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

var softmaxLaws = []Law{
	pickLaw("sums-to-one", sumsToOne,
		"If any of n actions is open, each probability is from 0 to 1 and their sum is within n * 2^-52 of 1."),
	pickLaw("gated-means-never", gatedMeansNever,
		"A gated action has probability 0, is never picked, and takes nothing from the others."),
	pickLaw("zero-temperature-takes-first-best", zeroTemperatureTakesFirstBest,
		"At T = 0 the first action with the highest score has all the probability, and is picked whatever the draw."),
	pickLaw("pick-follows-probabilities", pickFollowsProbabilities,
		"The pick is the action whose stretch of the cumulative probabilities holds the draw."),
	pickLaw("odds-follow-score-gap", oddsFollowScoreGap,
		"An action that trails by d has odds of e^(-d/T), so the best of n, leading by d, "+
			"has probability at least 1 / (1 + (n-1) e^(-d/T))."),
	pickLaw("monotone-in-score", monotoneInScore,
		"A higher score never has a lower probability, and raising one score takes probability only from the others."),
	pickLaw("shift-changes-nothing", shiftChangesNothing,
		"Adding one number to every score changes no probability."),
	pickLaw("entropy-rises-with-temperature", entropyRisesWithTemperature,
		"A higher temperature gives a higher entropy, unless the open scores are all tied."),
	pickLaw("limits-of-temperature", limitsOfTemperature,
		"As T falls to 0 the best actions share all the probability equally, and as T grows all the open ones do."),
}

func pickLaw(name string, holds func(*trial, object) error, statement string) Law {
	return Law{
		Name: "softmax/" + name, Section: "2.6", Statement: statement, Methods: []string{"pick"},
		generate: anyCase("pick"), holds: holds,
	}
}

// The total rounds n - 1 times, the division once, and the sum here n - 1 times.
func sumsToOne(t *trial, params object) error {
	c := t.pick(params)
	for i, p := range c.probabilities {
		if !within(p, 0, 1, t.tolerance) {
			return fmt.Errorf("action %d has probability %v", i, p)
		}
	}
	if total := sum(c.probabilities); len(c.open()) > 0 && !near(total, 1, t.roundings(2*float64(len(c.scores)))) {
		return fmt.Errorf("the probabilities sum to %v", total)
	}
	return nil
}

// Adding a weight of 0 is exact, so dropping the gated actions changes no bit,
// unless an inexact port groups its sum differently.
func gatedMeansNever(t *trial, params object) error {
	c := t.pick(params)
	open := c.open()
	if _, isOpen := c.picked(); len(open) > 0 && !isOpen || len(open) == 0 && c.index != -1 {
		return fmt.Errorf("the pick is %v, with %d of %d actions open", c.index, len(open), len(c.scores))
	}
	alone := t.pick(withScores(params, open)).probabilities
	for i, p := range c.probabilities {
		if c.scores[i] == gated {
			if p != 0 {
				return fmt.Errorf("gated action %d has probability %v", i, p)
			}
			continue
		}
		if !near(p, alone[0], 2*float64(len(open))*t.tolerance) {
			return fmt.Errorf("action %d has probability %v, but %v without the gated actions", i, p, alone[0])
		}
		alone = alone[1:]
	}
	return nil
}

func zeroTemperatureTakesFirstBest(t *trial, params object) error {
	if len(choiceOf(params).open()) == 0 {
		return nil
	}
	return t.checkFirstBest(t.pick(wire.With(params, "temperature", 0.0)))
}

func pickFollowsProbabilities(t *trial, params object) error {
	if len(choiceOf(params).open()) == 0 {
		return nil
	}
	return t.checkDraw(t.pick(params))
}

func oddsFollowScoreGap(t *trial, params object) error {
	if !t.isSoft(choiceOf(params)) {
		return nil
	}
	return t.checkOdds(t.pick(params))
}

// exp is within an ulp but need not be monotone, so two weights can be out of
// order by 4 roundings, and their probabilities by 6.
func monotoneInScore(t *trial, params object) error {
	if !t.isSoft(choiceOf(params)) {
		return nil
	}
	c := t.pick(params)
	for i, p := range c.probabilities {
		for j, q := range c.probabilities {
			if c.scores[i] >= c.scores[j] && q-p > q*t.roundings(6)+t.underflow() {
				return fmt.Errorf("score %v has probability %v, but score %v has %v", c.scores[i], p, c.scores[j], q)
			}
		}
	}

	lowest := slices.Index(c.scores, slices.Min(c.open()))
	scores := slices.Clone(c.scores)
	scores[lowest] = min(scores[lowest]+c.temperature, maxSent)
	raised := t.pick(withScores(params, scores))
	for i, p := range c.probabilities {
		wrongWay := raised.probabilities[i] - p
		if i == lowest {
			wrongWay = -wrongWay
		}
		if wrongWay > t.totalError(c)+t.totalError(raised) {
			return fmt.Errorf("raising score %d to %v took probability %d from %v to %v",
				lowest, scores[lowest], i, p, raised.probabilities[i])
		}
	}
	return nil
}

// A shift that rounds is not a shift. Multiples of 2^-10 below 2^40 add exactly,
// so the scores are moved to those first, and then score - m keeps every bit.
func shiftChangesNothing(t *trial, params object) error {
	scores := mapped(choiceOf(params).scores, func(score float64) float64 { return math.Round(score*1024) / 1024 })
	before := t.pick(withScores(params, scores))
	for _, shift := range []float64{-8, 1000} {
		shifted := withScores(params, mapped(scores, func(score float64) float64 { return score + shift }))
		after := choiceOf(shifted)
		if slices.ContainsFunc(after.open(), func(score float64) bool { return math.Abs(score) > maxSent }) {
			continue
		}
		slack := 0.0
		if !t.exact() {
			if !t.isSoft(before) || !t.isSoft(after) {
				continue
			}
			slack = t.totalError(before) + t.totalError(after)
		}
		for i, p := range t.pick(shifted).probabilities {
			if !near(p, before.probabilities[i], slack) {
				return fmt.Errorf("adding %v to every score took probability %d from %v to %v",
					shift, i, before.probabilities[i], p)
			}
		}
	}
	return nil
}

// The entropy's slope against ln T is the variance of score / T. From T to 2T,
// an action that trails by x at T keeps that above e^-x (x/2)^2 / n^2.
//
// An error in p moves p ln p by 1 + |ln p| times as much. That averages
// 1 + ln n, and 3 times it also covers the small p, whose relative errors are
// larger, and the arithmetic here.
func entropyRisesWithTemperature(t *trial, params object) error {
	c := choiceOf(params)
	if !t.isSoft(c) || 2*c.temperature > maxSent {
		return nil
	}
	n := float64(len(c.open()))
	top := c.scores[c.best()]
	least := 0.0 // the rise in entropy that doubling T must bring
	for _, score := range c.open() {
		x := min((top-score)/c.temperature, 1000)
		least = max(least, math.Ln2*math.Exp(-x)*x*x/(4*n*n))
	}
	cool := t.pick(params)
	warm := t.pick(wire.With(params, "temperature", 2*c.temperature))
	slack := 3 * (1 + math.Log(n)) * (t.totalError(cool) + t.totalError(warm))
	if from, to := entropy(cool), entropy(warm); !within(to-from, least, math.Log(n), slack) {
		return fmt.Errorf("doubling T from %v took the entropy from %v to %v, and it must rise by %v or more",
			c.temperature, from, to, least)
	}
	return nil
}

func entropy(c choice) (nats float64) {
	for _, p := range c.probabilities {
		if p > 0 {
			nats -= p * math.Log(p)
		}
	}
	return nats
}

func limitsOfTemperature(t *trial, params object) error {
	if len(choiceOf(params).open()) == 0 {
		return nil
	}
	if err := coldLimit(t, params); err != nil {
		return err
	}
	return hotLimit(t, params)
}

// At 1/800 of the lead, exp gives exactly 0 for all but the best, who have
// weight 1. Only the division rounds.
func coldLimit(t *trial, params object) error {
	open := choiceOf(params).open()
	top := slices.Max(open)
	lead := 1.0 // of the best over the next best, or 1 if that is less
	ties := 0.0
	for _, score := range open {
		switch {
		case score == top:
			ties++
		case t.confuses(score, top) || top-score < 1e-300:
			return nil
		default:
			lead = min(lead, top-score)
		}
	}
	c := t.pick(wire.With(params, "temperature", lead/800))
	for i, p := range c.probabilities {
		want := 0.0
		if c.scores[i] == top {
			want = 1 / ties
		}
		if !near(p, want, t.roundings(1)) {
			return fmt.Errorf("at T = %v action %d has probability %v, not %v", c.temperature, i, p, want)
		}
	}
	return nil
}

// No two weights differ by more than a factor of e^(spread / T).
func hotLimit(t *trial, params object) error {
	c := t.pick(wire.With(params, "temperature", maxSent))
	open := c.open()
	even := 1 / float64(len(open))
	factor := math.Exp((slices.Max(open) - slices.Min(open)) / c.temperature)
	for i, p := range c.probabilities {
		if c.scores[i] != gated && !within(p, even/factor, even*factor, t.totalError(c)+t.roundings(6)) {
			return fmt.Errorf("at T = %v action %d has probability %v, outside %v to %v",
				c.temperature, i, p, even/factor, even*factor)
		}
	}
	return nil
}
