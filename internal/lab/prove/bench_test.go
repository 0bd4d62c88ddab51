package prove

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gailab/gailab/internal/core/engine"
)

const benchProfiles = 20

// usualModel has 12 actions, which share 20 sensors, 4 signals and the core genes.
func usualModel(b *testing.B, seed uint64, temperature float64) *Model {
	m := &maker{Rand: rand.New(rand.NewPCG(seed, 0)), actions: 12, genes: 11, sensors: 20, signals: 4, temperatures: []float64{temperature}}
	return m.model(b, m.profile())
}

// middling asks about agents whose genes are all from 0.3 to 0.7, while the action's gate is open.
// With no When, nearly every least chance is 0 and every greatest is 1, which takes no search.
func middling(m *Model, action int, greatest bool) Question {
	q := Question{Action: action, Greatest: greatest, Order: AnyOrder}
	for gene := range m.game.Genes {
		t := between(engine.FromGene, gene, 0.3, 0.7)
		if !greatest { // the action's own gene is high, and the others are low
			t = between(engine.FromGene, gene, -1, 0.3)
			if gene == m.game.ActionTable[action].Gene {
				t = between(engine.FromGene, gene, 0.7, 2)
			}
		}
		q.When = append(q.When, []engine.Test{t})
	}
	q.When = append(q.When, ConditionOf(m.game.Program, m.game.ActionTable[action].Gate...)...)
	return q
}

// BenchmarkDecide times bounds that are 0.01 to each side of the truth, for every action of 20 profiles.
// It leaves out bounds outside 0 to 1. Run it with -benchtime 1x.
func BenchmarkDecide(b *testing.B) {
	for _, temperature := range []float64{0.14, 0.5, 2} {
		b.Run(fmt.Sprint("temperature=", temperature), func(b *testing.B) {
			var seconds []float64
			undecided, loose := 0, 0
			for b.Loop() {
				for seed := range uint64(benchProfiles) {
					m := usualModel(b, seed, temperature)
					for i := range 2 * len(m.actions) {
						q := middling(m, i/2, i%2 == 1)
						s := m.newSearch(b.Context(), q, 100_000)
						if s.run() != nil {
							continue
						}
						truth := s.extreme()
						if truth.To-truth.From > 0.001 {
							loose++
						}
						// The bounds are set from the chance that was reached, so a loose truth makes them no easier.
						for _, bound := range []float64{s.sign*s.best - 0.01, s.sign*s.best + 0.01} {
							if bound <= 0 || bound >= 1 {
								continue
							}
							took, isDecided := timeDecision(b, m, q, bound)
							seconds = append(seconds, took)
							if !isDecided {
								undecided++
							}
						}
					}
				}
			}
			reportTimes(b, seconds)
			b.ReportMetric(float64(undecided), "undecided")
			b.ReportMetric(float64(loose), "loose-truths")
		})
	}
}

func timeDecision(b *testing.B, m *Model, q Question, bound float64) (seconds float64, isDecided bool) {
	ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
	defer cancel()
	began := time.Now()
	answer, err := m.Decide(ctx, q, bound, 0)
	if err != nil {
		b.Fatal(err)
	}
	return time.Since(began).Seconds(), answer.Proved || answer.Counterexample != nil
}

func reportTimes(b *testing.B, seconds []float64) {
	slices.Sort(seconds)
	b.ReportMetric(float64(len(seconds)), "cases")
	b.ReportMetric(1000*seconds[len(seconds)/2], "median-ms")
	b.ReportMetric(1000*seconds[len(seconds)*99/100], "p99-ms")
	b.ReportMetric(1000*seconds[len(seconds)-1], "worst-ms")
}

// BenchmarkChances times the table of a plain check, and counts the figures that stay wider than the tolerance.
func BenchmarkChances(b *testing.B) {
	var seconds []float64
	loose := 0
	for b.Loop() {
		for seed := range uint64(benchProfiles) {
			m := usualModel(b, seed, 0.14)
			began := time.Now()
			least, greatest := m.Chances(b.Context())
			seconds = append(seconds, time.Since(began).Seconds())
			for _, e := range slices.Concat(least, greatest) {
				if e.To-e.From > Tolerance {
					loose++
				}
			}
		}
	}
	reportTimes(b, seconds)
	b.ReportMetric(float64(loose), "loose-figures")
}
