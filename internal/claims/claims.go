// Package claims holds each claim of GAI's overview as data: its words, its arms,
// its rules and its number of runs. A rule is committed before the claim's first
// full run, and is never changed to move a verdict.
package claims

import (
	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/claims/authoring"
	"github.com/gailab/gailab/internal/claims/contest"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/study"
)

// All returns the claims in the report's order. For a quick run, those in a world have shorter runs.
func All(quick bool) []*study.Claim {
	return []*study.Claim{
		geneTerm(), temperature(), colonySwing(quick), argmax(), memory(), hysteresis(quick), commitment(quick), order(quick),
		dissent(quick), roles(quick), formation(quick), breeding(quick), determinism(), layers(quick), contest.Claim(quick), authoring.Claim(quick),
	}
}

// The margins that claims share.
const (
	zeroCorrelation = 0.1 // a correlation smaller than this is "zero"
	monoculture     = 0.9 // the share of agents on one action at a time
	jobShare        = 0.1 // the share of agents that makes an action a job
	severalJobs     = 3
)

// The overview's temperatures.
const (
	usualTemperature        = 0.14
	workingLow, workingHigh = 0.10, 0.18
)

type measures = map[string]float64

// A run's random numbers come in separate streams, so that arms which differ in
// one thing share all the rest.
const (
	genomeStream = iota
	saltStream
	worldStream
	controlStream
	breedingStream
	testStream
)

// series returns an arm for each value of x.
func series(name string, xs []float64, run func(x float64, seed uint64) (measures, error)) []study.Arm {
	arms := make([]study.Arm, len(xs))
	for i, x := range xs {
		arms[i] = study.Arm{Cell: at(name, x), Run: func(t study.Trial) (measures, error) { return run(x, t.Seed) }}
	}
	return arms
}

func at(series string, x float64) study.Cell { return study.Cell{Series: series, X: x} }

// ablated compiles a profile for the engine that runs every gai.Brain, with one part changed.
func ablated[A any](spec gai.Spec, game tree.Bindings[A], ablation engine.Ablation) (*engine.Game[A], error) {
	profile, err := gai.Compile(spec, game)
	if err != nil {
		return nil, err
	}
	bound := (*engine.SealedGame[A])(profile).Open()
	bound.Ablation = ablation
	return bound, nil
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
