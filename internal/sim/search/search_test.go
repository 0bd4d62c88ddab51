package search

import (
	"math"
	"slices"
	"testing"

	"github.com/gailab/gailab/internal/sim/arena"
)

// run searches, and returns how many episodes it asked for. A seed adds the same large luck to all that share it.
func run(s *Search, noise float64, seed uint64, score func([]float64) float64) (spent int) {
	r := arena.Stream(seed, 1)
	for batch := s.Ask(); len(batch) > 0; batch = s.Ask() {
		var scores []float64
		for _, trial := range batch {
			scores = append(scores, score(trial.Point)+noise*arena.Normal(r)+float64(100*(trial.Seed%7)))
		}
		s.Tell(scores)
		spent += len(batch)
	}
	return spent
}

func TestItFindsTheFewNumbersThatMatterAmongForty(t *testing.T) {
	s := New(slices.Repeat([]Axis{{Start: 0.5}}, 40), 2000, 1)
	run(s, 0.2, 1, func(x []float64) float64 { return x[3] - 4*(x[20]-0.15)*(x[20]-0.15) })
	if best := s.Best(); best[3] < 0.95 || math.Abs(best[20]-0.15) > 0.07 {
		t.Errorf("it found %v and %v, want 1 and 0.15", best[3], best[20])
	}
	for axis, effect := range s.Effects() {
		if effect.Clear != (axis == 3 || axis == 20) {
			t.Errorf("axis %d: %+v", axis, effect)
		}
	}
}

func TestWithNoNoiseItClosesInOnAnUnevenPeak(t *testing.T) {
	s := New([]Axis{{Start: 0}, {Start: 1}, {Start: 0, Steps: 5}}, 600, 1)
	run(s, 0, 1, func(x []float64) float64 {
		if x[2]*5 != math.Round(x[2]*5) {
			t.Fatalf("it tried %v for a whole number", x[2]*5)
		}
		return 4*(x[0]-0.7) - math.Exp(4*(x[0]-0.7)) - 3*(x[0]-x[1]-0.4)*(x[0]-x[1]-0.4) - (x[2]-0.6)*(x[2]-0.6)
	})
	if best := s.Best(); math.Abs(best[0]-0.7) > 0.005 || math.Abs(best[1]-0.3) > 0.005 || best[2] != 0.6 {
		t.Errorf("it found %v, want 0.7, 0.3 and 0.6", best)
	}
}

func TestItSpendsExactlyItsBudgetAndStaysPutIfNothingVaries(t *testing.T) {
	for _, budget := range []int{LeastBudget, 17, 99, 1001} {
		s := New([]Axis{{Start: 0.3}, {Start: 1}}, budget, 1)
		spent := run(s, 0, 1, func([]float64) float64 { return 0.1 })
		if spent != budget || !slices.Equal(s.Best(), []float64{0.3, 1}) || s.Effects()[0].Clear {
			t.Errorf("of %d it spent %d, and found %v with %v", budget, spent, s.Best(), s.Effects())
		}
	}
}

func TestTheLeastBudgetGivesFiniteAnswersForFortyNumbers(t *testing.T) {
	s := New(slices.Repeat([]Axis{{Start: 0.5}}, 40), LeastBudget, 1)
	run(s, 0, 1, func(x []float64) float64 { return 1e60 * x[0] })
	if slices.ContainsFunc(s.Best(), math.IsNaN) || s.Effects()[0].Swing.N != 0 {
		t.Errorf("it found %v with %v", s.Best(), s.Effects()[0])
	}
}

func TestPureNoiseSeldomSeemsToMatter(t *testing.T) {
	const searches = 300
	alarms := 0
	for seed := range uint64(searches) {
		s := New(slices.Repeat([]Axis{{Start: 0.5}}, 3), 160, seed)
		run(s, 1, seed, func([]float64) float64 { return 0 })
		if slices.ContainsFunc(s.Effects(), func(e Effect) bool { return e.Clear }) {
			alarms++
		}
	}
	if alarms > 24 { // 5%, and 2.5 standard errors
		t.Errorf("a number seemed to matter in %d of %d searches", alarms, searches)
	}
}

// Here a seed's luck grows with the first number, so the errors of a group are alike, and largest where the samples are wide.
func TestLuckThatScalesWithOneNumberSeldomMakesAnotherMatter(t *testing.T) {
	const searches = 200
	alarms := 0
	for seed := range uint64(searches) {
		s := New(slices.Repeat([]Axis{{Start: 0.2}}, 2), 600, seed)
		for batch := s.Ask(); len(batch) > 0; batch = s.Ask() {
			var scores []float64
			for _, trial := range batch {
				x, luck := trial.Point[0], arena.Normal(arena.Stream(seed, uint64(trial.Seed)+1))
				scores = append(scores, luck*x-16*(x-0.5)*(x-0.5))
			}
			s.Tell(scores)
		}
		effects := s.Effects()
		if !effects[0].Clear {
			t.Fatalf("seed %d: the first number did not matter: %v", seed, effects[0])
		}
		if effects[1].Clear {
			alarms++
		}
	}
	if alarms > searches/20 {
		t.Errorf("the second number seemed to matter in %d of %d searches", alarms, searches)
	}
}
