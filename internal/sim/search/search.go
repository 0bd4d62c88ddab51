// Package search maximises a very noisy score over the unit cube, within a budget of episodes.
//
// It samples around a best guess, in mirrored pairs that share a seed. After each round it fits a polynomial to all
// the episodes so far, weighted by how near they are, and moves the guess towards its top. So no episode
// is spent on repeats, and no single lucky one is trusted. The samples narrow as the peak grows clear.
//
// The caller alternates Ask and Tell. The same scores give the same trials on every CPU of an architecture.
package search

import (
	"math"
	"math/rand/v2"

	"github.com/gailab/gailab/internal/sim/arena"
)

// LeastBudget is the fewest episodes that a search can use.
const LeastBudget = 2 * groupSize

// These were chosen on other functions than those of the benchmark.
const (
	groupSize  = 8
	mostRounds = 25
	// The widest that the samples may spread, as a standard deviation, starts at firstSpread. Wide samples show a slope
	// through noise, and narrow ones show where an uneven peak is. So it narrows only in a round in which the axes'
	// curvatures together are clearPeak standard errors from 0.
	firstSpread, lastSpread = 0.28, 0.06
	clearPeak, narrowing    = 6, 0.93
	// An axis narrows once its curvature is so many standard errors from 0, by at most this share in a round.
	clearCurvature, mostChange = 6, 0.2
)

// An Axis is one number of the search.
type Axis struct {
	// Start is from 0 to 1.
	Start float64
	// Steps, if not 0, allows only multiples of 1/Steps.
	Steps float64
}

func (a Axis) nearest(x float64) float64 {
	x = min(max(x, 0), 1)
	if a.Steps > 0 {
		return math.Round(x*a.Steps) / a.Steps
	}
	return x
}

// A Trial is an episode to play. Those with the same Seed, which counts from 0, should share their chance.
type Trial struct {
	Point []float64
	Seed  int
}

// A group is the episodes that shared a seed.
type group struct {
	points [][]float64
	scores []float64
}

// A Search is one under way.
type Search struct {
	axes          []Axis
	rand          *rand.Rand
	budget, left  int
	guess, spread []float64 // by axis: the centre of the samples, and their standard deviation
	relevance     []float64 // by axis: the size of its terms in the last fit
	widest        float64   // bounds the spreads
	played, asked []group
}

// New begins a search.
func New(axes []Axis, budget int, seed uint64) *Search {
	s := &Search{axes: axes, rand: arena.Stream(seed, 0), budget: budget, left: budget, widest: firstSpread}
	s.relevance = make([]float64, len(axes))
	for _, a := range axes {
		s.guess, s.spread = append(s.guess, a.Start), append(s.spread, max(firstSpread, a.leastSpread()))
	}
	return s
}

// leastSpread keeps a whole number's neighbours in the samples.
func (a Axis) leastSpread() float64 {
	if a.Steps > 0 {
		return 0.5 / a.Steps
	}
	return 1e-5
}

// Ask returns the next round's trials, or none once the budget is spent.
func (s *Search) Ask() (trials []Trial) {
	size := groupSize * max(2, (s.budget+mostRounds*groupSize-1)/(mostRounds*groupSize))
	size = min(size, s.left)
	s.left -= size
	s.asked = nil
	for len(trials) < size {
		var g group
		for len(g.points) < groupSize {
			g.points = append(g.points, s.mirroredPair()...)
		}
		g.points = g.points[:min(groupSize, size-len(trials))]
		for _, point := range g.points {
			trials = append(trials, Trial{point, len(s.played) + len(s.asked)})
		}
		s.asked = append(s.asked, g)
	}
	return trials
}

func (s *Search) mirroredPair() [][]float64 {
	one, other := make([]float64, len(s.axes)), make([]float64, len(s.axes))
	for i, a := range s.axes {
		const reach = 1.732 // of a uniform draw whose standard deviation is 1
		step := float64(s.spread[i] * reach * (float64(2*s.rand.Float64()) - 1))
		one[i], other[i] = a.nearest(s.guess[i]+step), a.nearest(s.guess[i]-step)
	}
	return [][]float64{one, other}
}

// Tell takes the scores of the trials that Ask last returned, in their order.
func (s *Search) Tell(scores []float64) {
	for _, g := range s.asked {
		g.scores, scores = scores[:len(g.points)], scores[len(g.points):]
		s.played = append(s.played, g)
	}
	m := s.fitNearby()
	if m == nil { // the score has not varied, so look further
		for i, a := range s.axes {
			s.spread[i] = max(min(1.2*s.spread[i], 0.5), a.leastSpread())
		}
		return
	}
	s.relevance = m.relevance
	if m.peakClarity() > clearPeak {
		s.widest = max(s.widest*narrowing, lastSpread)
	}
	for i, step := range s.climb(m) {
		s.guess[i] = min(max(s.guess[i]+float64(step*s.spread[i]), 0), 1)
		factor := 1 + float64(mostChange*min(max(1-m.clarity(i)/clearCurvature, -1), 1))
		if math.Abs(step) > 0.9 { // the guess is still on its way
			factor = max(factor, 1)
		}
		s.spread[i] = max(min(s.spread[i]*factor, s.widest), s.axes[i].leastSpread())
	}
}

// climb returns the step to the model's top, in spreads. It is at most one spread along each axis, and stays in the cube.
func (s *Search) climb(m *model) []float64 {
	step := make([]float64, len(s.axes))
	const sweeps = 30
	for range sweeps {
		for i := range step {
			slope, curvature := m.along(i, step)
			low, high := max(-1, -s.guess[i]/s.spread[i]), min(1, (1-s.guess[i])/s.spread[i])
			step[i] = min(max(slope/(2*curvature), low), high)
		}
	}
	return step
}

// Best returns the answer so far.
func (s *Search) Best() []float64 {
	best := make([]float64, len(s.axes))
	for i, a := range s.axes {
		best[i] = a.nearest(s.guess[i])
	}
	return best
}
