package property

import (
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/wire"
)

var signalLaws = []Law{
	signalLaw("stays-between-value-and-target", staysBetweenValueAndTarget,
		"A step leaves a signal between its old value and its target, give or take 2^-52, and never below 0."),
	signalLaw("contracts", contracts,
		"The gap between two signals that follow the same targets shrinks by e^(-dt/tau) in each step."),
	signalLaw("frame-rate-independent", frameRateIndependent,
		"Dividing each step in two moves a signal by no more than a few roundings a step."),
	signalLaw("larger-tau-is-slower", largerTauIsSlower,
		"A larger base gives no smaller a tau, and a signal with a larger tau is never nearer to a steady target."),
}

func signalLaw(name string, holds func(*trial, object) error, statement string) Law {
	hasSteps := func(params object) bool { return len(stepsOf(params)) > 0 }
	return Law{
		Name: "signal/" + name, Section: "2.7", Statement: statement, Methods: []string{"signal"},
		generate: caseWhere("signal", hasSteps), holds: holds,
	}
}

// stepRoundings bounds the absolute error of one step, in which no number is
// above 1: 2 for exp, 1 for its argument (as x e^-x < 1), and 3 for the four
// other operations. A step never magnifies an earlier error, so errors at most
// add up. The cut at 1e-30 is far smaller than one rounding.
const stepRoundings = 6

type signalRun struct {
	Tau    float64
	Values []float64
}

func (t *trial) signal(params object) signalRun {
	run := ask[signalRun](t, "signal", params)
	run.Values = sized(t, "values", run.Values, len(stepsOf(params)))
	return run
}

func staysBetweenValueAndTarget(t *trial, params object) error {
	steps := stepsOf(params)
	old := number(params, "value")
	for i, value := range t.signal(params).Values {
		from, target := clamp01(old), clamp01(number(steps[i], "target"))
		if value < -t.tolerance || !within(value, min(from, target), max(from, target), t.roundings(2)) {
			return fmt.Errorf("step %d went from %v towards %v, and reached %v", i, from, target, value)
		}
		old = value
	}
	return nil
}

// Each of the two signals takes a step, and the prediction here is as inexact as a third.
func contracts(t *trial, params object) error {
	start := clamp01(number(params, "value"))
	farEnd := 1 - math.Round(start)
	a := t.signal(params)
	b := t.signal(wire.With(params, "value", farEnd))
	gap := start - farEnd
	for i, step := range stepsOf(params) {
		got := a.Values[i] - b.Values[i]
		want := gap * math.Exp(-number(step, "dt")/a.Tau)
		if !near(got, want, t.roundings(3*stepRoundings)) {
			return fmt.Errorf("at tau %v, step %d took the gap to a signal that began at %v from %v to %v, not %v",
				a.Tau, i, farEnd, gap, got, want)
		}
		gap = clamp01(a.Values[i]) - clamp01(b.Values[i])
	}
	return nil
}

// Three steps are taken for each of the case's, and dividing dt rounds once.
func frameRateIndependent(t *trial, params object) error {
	var finer []object
	for _, step := range stepsOf(params) {
		dt := number(step, "dt")
		finer = append(finer, wire.With(step, "dt", dt/4), wire.With(step, "dt", dt-dt/4))
	}
	coarse := t.signal(params)
	fine := t.signal(withSteps(params, finer))
	for i, value := range coarse.Values {
		if got := fine.Values[2*i+1]; !near(got, value, t.roundings(float64(i+1)*(3*stepRoundings+1))) {
			return fmt.Errorf("the value after step %d is %v, but %v with each step divided 1 to 3", i, value, got)
		}
	}
	return nil
}

// Halving the base halves the product exactly, whatever its sign, so tau has no slack.
func largerTauIsSlower(t *trial, params object) error {
	target := number(params, "steps", 0, "target")
	withTarget := func(step object) object { return wire.With(step, "target", target) }
	steady := withSteps(params, mapped(stepsOf(params), withTarget))
	slow := t.signal(steady)
	fast := t.signal(wire.With(steady, "base", number(params, "base")/2))
	if !within(fast.Tau, 0.05, slow.Tau, t.tolerance*max(1, slow.Tau)) {
		return fmt.Errorf("halving the base took tau from %v to %v, and it may only fall, as far as 0.05",
			slow.Tau, fast.Tau)
	}
	target = clamp01(target)
	for i, value := range slow.Values {
		if math.Abs(fast.Values[i]-target)-math.Abs(value-target) > t.roundings(float64(i+1)*2*stepRoundings) {
			return fmt.Errorf("after step %d towards %v, tau %v has reached %v but tau %v only %v",
				i, target, slow.Tau, value, fast.Tau, fast.Values[i])
		}
	}
	return nil
}
