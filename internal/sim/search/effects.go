package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/evidence/stats"
)

// An Effect is how much one axis matters.
type Effect struct {
	// Swing is the highest mean score less the lowest, over the values that were tried.
	Swing stats.Estimate
	// Clear is set if chance would show so much in any of the axes only one time in twenty.
	Clear bool
}

// Effects fits a parabola in each axis to all the episodes, with equal weights.
func (s *Search) Effects() []Effect {
	axes, episodes := len(s.axes), s.budget-s.left
	m, r := &model{axes: axes}, newRegression(2*axes)
	low, high := slices.Repeat([]float64{1}, axes), make([]float64, axes)
	for _, g := range s.played {
		var terms [][]float64
		for _, point := range g.points {
			for a, x := range point {
				low[a], high[a] = min(low[a], x), max(high[a], x)
			}
			terms = append(terms, m.terms(slices.Clone(point))[:2*axes])
		}
		r.add(terms, g.scores, slices.Repeat([]float64{1}, len(terms)))
	}
	r.freedom -= float64(2 * axes)
	effects := make([]Effect, axes)
	if r.freedom < 2 {
		return effects // too few episodes to tell
	}
	const vague = 1e8
	f := r.solve(slices.Repeat([]float64{vague}, 2*axes))
	for a := range effects {
		effects[a] = Effect{f.swing(a, axes+a, low[a], high[a]), f.chance(a, axes+a, r.freedom) < 0.05/float64(axes)}
		effects[a].Swing.N = episodes
	}
	return effects
}

// swing estimates the height of a parabola over a span, given its two terms.
func (f fit) swing(linear, square int, low, high float64) stats.Estimate {
	b, c := f.coefficients[linear], f.coefficients[square]
	places := []float64{low, high}
	if turn := -b / (2 * c); turn > low && turn < high {
		places = append(places, turn)
	}
	slices.SortFunc(places, func(x, y float64) int { return cmp.Compare(b*x+c*x*x, b*y+c*y*y) })
	worst, best := places[0], places[len(places)-1]
	u, v := best-worst, best*best-worst*worst
	variance := u*u*f.covariance(linear, linear) + 2*u*v*f.covariance(linear, square) + v*v*f.covariance(square, square)
	// The two places were chosen from the fit, so the interval is Scheffé's, which holds for any.
	const scheffe = 2.448
	height, half := b*u+c*v, scheffe*math.Sqrt(max(variance, 0))
	return stats.Estimate{Value: height, Low: max(height-half, 0), High: height + half}
}

// chance is the p-value of the F test that two terms are both 0.
func (f fit) chance(a, b int, freedom float64) float64 {
	x, y := f.coefficients[a], f.coefficients[b]
	xx, xy, yy := f.covariance(a, a), f.covariance(a, b), f.covariance(b, b)
	wald := (x*x*yy - 2*x*y*xy + y*y*xx) / (xx*yy - xy*xy)
	if !(wald > 0) {
		return 1
	}
	return math.Pow(1+wald/freedom, -freedom/2)
}
