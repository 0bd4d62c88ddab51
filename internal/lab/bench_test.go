package lab

import (
	"testing"
	"time"

	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab/sweep"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// sweepSeconds times a whole sweep of the corridor, from its plan to its page.
func sweepSeconds(b *testing.B, runs, workers int) float64 {
	world := worlds.Corridor
	request := Request{Sweep: &sweep.Sweep{
		Setup: arena.Setup{
			World:   world.Name,
			Profile: world.Profile,
			Weights: world.Weights,
		},
		Ranges: []sweep.Range{sweep.Temperatures(0.14)},
		Runs:   runs,
	}}
	l := &Lab{Worlds: []*arena.World{world}}
	began := time.Now()
	if _, err := l.Run(b.Context(), b.TempDir(), request, trials.Options{Workers: workers}); err != nil {
		b.Fatal(err)
	}
	return time.Since(began).Seconds()
}

// ratio times two sides in turn, a few times over, and reports the ratio of their totals.
func ratio(b *testing.B, unit string, over, under func() float64) {
	var top, bottom float64
	for b.Loop() {
		for range 3 {
			top, bottom = top+over(), bottom+under()
		}
	}
	b.ReportMetric(top/bottom, unit)
}

func BenchmarkTwoWorkers(b *testing.B) {
	ratio(b, "x-one-worker", func() float64 { return sweepSeconds(b, 60, 1) }, func() float64 { return sweepSeconds(b, 60, 2) })
}

func BenchmarkTenTimesTheTrials(b *testing.B) {
	ratio(b, "x-time", func() float64 { return sweepSeconds(b, 200, 2) }, func() float64 { return sweepSeconds(b, 20, 2) })
}
