package bench

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/evidence/stats"
)

// results are all that a run found.
type results struct {
	scale
	quick         bool
	machine       []fact
	bytesPerAgent float64
	sides         []*measurement
	toolkit       []toolkitRatio
}

func (r *results) side(contest, side string) *measurement {
	name := sideName(contest, side)
	return r.sides[slices.IndexFunc(r.sides, func(m *measurement) bool { return m.name == name })]
}

func (m *measurement) nanoseconds() stats.Estimate { return median(m.perOp, 1e9) }

// allocationsPerStep is that of the median round, which leaves out what Go's runtime allocates now and then.
func (m *measurement) allocationsPerStep() float64 {
	return median(m.allocations, float64(len(m.perOp))).Value / float64(max(1, len(m.steps)))
}

// percentile returns the least step time that p percent of the steps do not exceed.
func (m *measurement) percentile(p float64) float64 {
	return slices.Sorted(slices.Values(m.steps))[int(math.Ceil(p*float64(len(m.steps))/100))-1]
}
