package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The answers are those of the rliable library.
func TestKnownRankStatistics(t *testing.T) {
	a := Scores{{0.1, 0.4, 0.2, 9, 0}, {0.9, 0.7, 1.5, 0.6, 0.8}, {2, 0.3, 0.5, 0.5, 1.1}}
	b := Scores{{0.2, 0.3, 0.1}, {0.5, 0.6, 1}, {0.5, 0.4, 0.2}}
	for name, c := range map[string][2]float64{
		"IQM(A)": {a.IQM(), 0.6444444444}, "IQM(B)": {b.IQM(), 0.38},
		"P(A > B)": {a.Improvement(b), 0.6777777778}, "P(A > A)": {a.Improvement(a), 0.5},
		"share above 0.5": {a.ShareAbove(0.5), 8.0 / 15},
	} {
		if math.Abs(c[0]-c[1]) > 1e-9 {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
}

func TestBootstrapsCoverTheTruthAtTenRuns(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	draw := func(means ...float64) (s Scores) {
		for _, mean := range means {
			runs := make([]float64, 10)
			for i := range runs {
				runs[i] = mean + r.NormFloat64()
			}
			s = append(s, runs)
		}
		return s
	}
	iqm := func(s ...Scores) float64 { return s[0].IQM() }
	better := func(s ...Scores) float64 { return s[0].Improvement(s[1]) }
	halfADeviation := (1 + math.Erf(0.25)) / 2
	for name, c := range map[string]struct {
		estimate func() Estimate
		truth    float64
	}{
		"IQM in one world":       {func() Estimate { return Bootstrap(iqm, draw(2)) }, 2},
		"IQM over three":         {func() Estimate { return Bootstrap(iqm, draw(1, 2, 3)) }, 2},
		"improvement in one":     {func() Estimate { return Bootstrap(better, draw(0.5), draw(0)) }, halfADeviation},
		"improvement over three": {func() Estimate { return Bootstrap(better, draw(0.5, 1.5, 2.5), draw(0, 1, 2)) }, halfADeviation},
	} {
		const samples = 400
		covered := 0.0
		for range samples {
			if e := c.estimate(); e.Low <= c.truth && c.truth <= e.High {
				covered++
			}
		}
		t.Logf("%s: covered %.3f", name, covered/samples)
		if share := covered / samples; share < 0.92 || share > 0.99 {
			t.Errorf("%s: covered %.3f", name, share)
		}
	}
}
