package bench

import (
	"slices"

	"golang.org/x/perf/benchmath"

	"github.com/gailab/gailab/internal/evidence/stats"
)

const confidence = 0.95

// median returns the median of the values, times a unit, with an interval that assumes no distribution.
func median(values []float64, unit float64) stats.Estimate {
	if len(values) == 0 {
		return stats.Estimate{}
	}
	s := benchmath.AssumeNothing.Summary(benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds), confidence)
	return stats.Estimate{Value: s.Center * unit, Low: s.Lo * unit, High: s.Hi * unit, N: len(values)}
}
