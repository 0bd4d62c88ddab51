package colony

import (
	"math"
	"testing"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/sim/arena"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gaiController() arena.Controller {
	return must(World().LoadGAI(profile, engine.Ablation{})).Controller(arena.RandomGenomes)
}

func randomController() arena.Controller {
	entry := World().Random()
	return must(entry.Build(must(arena.Fill(entry.Numbers, nil))))
}

// staged returns a new episode for a test to alter and advance.
func staged(seed uint64, numbers arena.Values) *episode {
	return newEpisode(seed, must(arena.Fill(World().Numbers, numbers)))
}

// begin returns a play and its episode.
func begin(seed uint64, numbers arena.Values, c arena.Controller) (*arena.Play, *episode) {
	e := staged(seed, numbers)
	return must(World().Join(e, seed, c)), e
}

func finish(t testing.TB, p *arena.Play, observe func()) {
	t.Helper()
	if err := p.Finish(observe); err != nil {
		t.Fatal(err)
	}
}

// scores returns a controller's score in the default colony on each of the first seeds.
func scores(c arena.Controller, seeds int) []float64 {
	all := make([]float64, seeds)
	for seed := range all {
		all[seed] = must(World().Run(uint64(seed), nil, c)).Score(0)
	}
	return all
}

// wantBetter fails unless the first scores beat the second, seed for seed, by three standard errors.
func wantBetter(t *testing.T, what string, better, worse []float64) {
	t.Helper()
	n := float64(len(better))
	sum := 0.0
	squares := 0.0
	for i := range better {
		gap := better[i] - worse[i]
		sum = sum + gap
		squares = squares + gap*gap
	}
	mean := sum / n
	standardError := math.Sqrt((squares - n*mean*mean) / (n - 1) / n)
	t.Logf("%s: %+.2f, standard error %.2f", what, mean, standardError)
	if !(mean > 3*standardError) {
		t.Errorf("%s: no clear gain", what)
	}
}
