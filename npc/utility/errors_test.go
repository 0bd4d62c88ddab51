package utility_test

import (
	"math"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/utility"
)

func TestCompileListsEveryProblem(t *testing.T) {
	nan := math.NaN()
	_, err := utility.Compile([]action{{}, job("a", 1), {Name: "a", Commit: -1, Considerations: []consideration{
		{Name: "p", From: 2, To: 2, Curve: utility.Step(nan)},
		{Name: "p", MeanWeight: -1, Curve: utility.Bell(0.5, 0)},
		{To: nan, Curve: utility.Clamp(0.8, 0.2)},
		{Name: "q", Curve: utility.Power(-1)},
		{Name: "r", Curve: utility.Logistic(0.5, nan)},
	}}}, utility.Options{Threshold: nan, Momentum: -1, Noise: 2, Interval: math.Inf(1), RetryAfter: -1})
	expectError(t, err,
		"options: Threshold is NaN", "Momentum is -1", "Noise is 2", "Interval is +Inf", "RetryAfter is -1",
		"action 0: Name is missing", "action 0: Run is missing", `action "a": the name is repeated`, "Commit is -1",
		`action "a": consideration "p": Input is missing`, `"p": the name is repeated`, "From 2 and To 2",
		"MeanWeight is -1", "consideration 2: From 0 and To NaN",
		"Step(NaN)", "Bell(0.5, 0)", "Clamp(0.8, 0.2)", `"q": Power(-1)`, "Logistic(0.5, NaN)")
	_, err = utility.Compile[*diary](nil, utility.Options{})
	expectError(t, err, "actions: there are none")
}

func TestBadReadingRulesOutOnlyItsCandidate(t *testing.T) {
	input := job("bad", endless, new(math.NaN()))
	weight := job("bad", endless)
	target := job("bad", endless)
	input.Considerations[0].Curve = utility.Inverse()
	weight.Weight = func(*diary) float64 { return -2 }
	target.Targets = func(_ *diary, buf []int) []int { return append(buf, -1) }
	for want, bad := range map[string]action{
		`action "bad": consideration "input0": Input is NaN`: input,
		`action "bad": Weight is -2`:                         weight,
		`action "bad": target -1 is negative`:                target,
	} {
		r, d := start(t, 1, utility.Options{}, bad, job("good", endless, new(0.1)))
		status, err := r.Tick(1)
		expectError(t, err, want)
		d.expect(t, "start good -1")
		if status != tree.Running {
			t.Errorf("%s: status is %v", want, status)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	r, d := start(t, 1, utility.Options{}, job("a", 1))
	for _, dt := range []float64{-1, math.NaN(), math.Inf(1)} {
		_, err := r.Tick(dt)
		expectError(t, err, "dt is")
	}
	d.expect(t)

	reasoner, _ := utility.Compile([]action{job("a", 1)}, utility.Options{})
	_, err := reasoner.NewRunner(d, nil)
	expectError(t, err, "generator is nil")
	reasoner = nil
	_, err = reasoner.NewRunner(d, seeded(1))
	expectError(t, err, "not made by Compile")

	var zero runner
	zero.Halt()
	_, err = zero.Tick(1)
	expectError(t, err, "not made by NewRunner")
	if name, _ := zero.Current(); name != "" || zero.Explain().Chosen != -1 {
		t.Error("the zero Runner has a choice")
	}
}
