package bench

import (
	"cmp"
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

// A Ratio is how many times as fast one side is as another.
type Ratio struct {
	Name, What string
	// Target is the least that the median should be.
	Target float64
	// Estimate is the median over rounds, with its 95% interval.
	stats.Estimate
	// Skipped, if set, says why there is no estimate.
	Skipped string
}

// Verdict is "met", "missed" or "skipped".
func (r Ratio) Verdict() string {
	switch {
	case r.Skipped != "":
		return "skipped"
	case r.Value >= r.Target:
		return "met"
	}
	return "missed"
}

func (r *results) ratios() []Ratio {
	crowd, largest := framesName(r.compared()), framesName(r.largest())
	return []Ratio{
		ratio("swarm-vs-node", "whole frames of "+grouped(r.compared())+" agents on one core, against gump.js on Node", 10,
			r.side(crowd, "swarm"), r.side(crowd, "node")),
		ratio("brain-vs-node", "the same with plain `Brain`s", 1.5, r.side(crowd, "brains"), r.side(crowd, "node")),
		ratio("vector-vs-scalar", "the scores, softmax and pick of 8 actions, AVX2 against the portable path", 3.5,
			r.side(kernelsName, "avx2"), r.side(kernelsName, "portable")),
		ratio("two-cores", "whole frames of "+grouped(r.largest())+" agents, two threads against one", 1.7,
			r.side(largest, "two-threads"), r.side(largest, "swarm")),
		ratio("tree-vs-mistreevous", "a 15-node guard tree in which three guards fail and patrol succeeds, against mistreevous", 20,
			r.side(guardName, "tree"), r.side(guardName, "mistreevous")),
	}
}

// ratio compares two sides round by round, so that what slowed both in one round cancels.
func ratio(name, what string, target float64, ours, theirs *measurement) Ratio {
	r := Ratio{Name: name, What: what, Target: target, Skipped: string(cmp.Or(ours.skipped, theirs.skipped))}
	if r.Skipped == "" {
		speedUps := make([]float64, len(ours.perOp))
		for round := range speedUps {
			speedUps[round] = theirs.perOp[round] / ours.perOp[round]
		}
		r.Estimate = median(speedUps, 1)
	}
	return r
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
