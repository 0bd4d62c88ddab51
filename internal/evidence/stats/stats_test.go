package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-4 }

func TestKnownAnswers(t *testing.T) {
	// The deviation is sqrt(2.5), and t at 97.5% with 4 degrees of freedom is 2.776445.
	if e := Mean([]float64{1, 2, 3, 4, 5}); e.Value != 3 || !near(e.High, 3+2.776445*math.Sqrt(0.5)) || !near(e.Low+e.High, 6) {
		t.Errorf("mean: %+v", e)
	}
	// With no hits the upper end solves (1 - p)^n = 0.025.
	if e := Proportion(make([]float64, 10)); e.Low != 0 || !near(e.High, 1-math.Pow(0.025, 0.1)) {
		t.Errorf("0 of 10: %+v", e)
	}
	if e := Proportion(slices.Repeat([]float64{0, 1}, 5)); e.Value != 0.5 || !near(e.Low, 0.1871) || !near(e.High, 0.8129) {
		t.Errorf("5 of 10: %+v", e)
	}
	var sloped, flat Correlation
	for i, y := range []float64{1, 3, 2} {
		sloped.Add(float64(i), y)
		flat.Add(0.1, y)
	}
	if !near(sloped.R(), 0.5) || flat.R() != 0 {
		t.Errorf("correlations %v and %v", sloped.R(), flat.R())
	}
}

func TestSimultaneousIntervalsHoldTogether(t *testing.T) {
	const samples, comparisons = 1000, 8
	r, missed := rand.New(rand.NewPCG(1, 2)), 0.0
	for range samples {
		for range comparisons {
			sample := []float64{r.NormFloat64(), r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}
			if e := Simultaneous(sample, comparisons); e.Low > 0 || e.High < 0 {
				missed++
				break
			}
		}
	}
	if share := missed / samples; share < 0.03 || share > 0.07 {
		t.Errorf("some interval missed in %.3f of the samples", share)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	coin := func() float64 { return math.Floor(r.Float64() + 0.1) }
	for _, c := range []struct {
		name        string
		interval    func([]float64) Estimate
		draw        func() float64
		truth       float64
		n           int
		least, most float64
	}{
		{"normal", Mean, r.NormFloat64, 0, 10, 0.94, 0.96},
		{"uniform, twenty runs", Mean, r.Float64, 0.5, 20, 0.94, 0.96},
		{"skewed, thirty runs", Mean, r.ExpFloat64, 1, 30, 0.91, 0.96},
		{"uniform", Mean, r.Float64, 0.5, 10, 0.93, 0.96},
		{"skewed", Mean, r.ExpFloat64, 1, 100, 0.93, 0.96},
		{"share", Proportion, coin, 0.1, 80, 0.95, 0.99}, // Clopper-Pearson errs on the wide side
	} {
		const samples = 4000
		covered, values := 0.0, make([]float64, c.n)
		for range samples {
			for i := range values {
				values[i] = c.draw()
			}
			if e := c.interval(values); e.Low <= c.truth && c.truth <= e.High {
				covered++
			}
		}
		if share := covered / samples; share < c.least || share > c.most {
			t.Errorf("%s: covered %.3f", c.name, share)
		}
	}
}
