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
	r := newRegression(2 * axes)
	low, high := slices.Repeat([]float64{1}, axes), make([]float64, axes)
	var centred [][][]float64 // by group and episode: the terms, less their group's mean
	for _, g := range s.played {
		var terms [][]float64
		for _, point := range g.points {
			own := slices.Clone(point)
			for a, x := range point {
				low[a], high[a] = min(low[a], x), max(high[a], x)
				own = append(own, x*x)
			}
			terms = append(terms, own)
		}
		r.add(terms, g.scores, slices.Repeat([]float64{1}, len(terms)))
		centred = append(centred, terms)
	}
	r.freedom -= float64(2 * axes)
	effects := make([]Effect, axes)
	if r.freedom < 2 {
		return effects // too few episodes to tell
	}
	const vague = 1e8
	f := r.solve(slices.Repeat([]float64{vague}, 2*axes))
	var pulls [][]float64
	for i, g := range s.played {
		pulls = append(pulls, f.pull(centred[i], g.scores))
	}
	for a := range effects {
		// Episodes that share a seed may share their errors too, so each test must also pass with the errors taken by group.
		p := f.parabola(a, axes+a, r.freedom)
		if byGroup := p.withErrorsOf(pulls, a, axes+a); byGroup.chance() > p.chance() {
			p = byGroup
		}
		effects[a] = Effect{p.swing(low[a], high[a]), p.chance() < 0.05/float64(axes)}
		effects[a].Swing.N = episodes
	}
	return effects
}

// pull returns how far a group's residuals move each coefficient.
func (f fit) pull(centred [][]float64, scores []float64) []float64 {
	sum, pull := make([]float64, len(f.coefficients)), make([]float64, len(f.coefficients))
	for i, terms := range centred {
		addScaled(sum, scores[i]-scores[0]-dot(terms, f.coefficients), terms)
	}
	for _, row := range f.inverse {
		addScaled(pull[:len(row)], dot(row, sum), row)
	}
	return pull
}

// A parabola is b*x + c*x*x, with the covariances of b and c, and their degrees of freedom.
type parabola struct{ b, c, bb, bc, cc, freedom float64 }

func (f fit) parabola(linear, square int, freedom float64) parabola {
	return parabola{
		f.coefficients[linear], f.coefficients[square],
		f.covariance(linear, linear), f.covariance(linear, square), f.covariance(square, square), freedom,
	}
}

// withErrorsOf returns the parabola with cluster-robust covariances. It has less freedom if a few groups make most of them.
func (p parabola) withErrorsOf(pulls [][]float64, linear, square int) parabola {
	robust, fourths := parabola{b: p.b, c: p.c}, 0.0
	for _, pull := range pulls {
		b, c := pull[linear], pull[square]
		robust.bb, robust.bc, robust.cc = robust.bb+float64(b*b), robust.bc+float64(b*c), robust.cc+float64(c*c)
	}
	for _, pull := range pulls {
		share := pull[linear] * pull[linear] / robust.bb
		fourths += float64(share * share)
	}
	const kurtosis = 3 // of a normal distribution
	robust.freedom = min(kurtosis/fourths, float64(len(pulls))) - 1
	return robust
}

// swing estimates the parabola's height over a span.
func (p parabola) swing(low, high float64) stats.Estimate {
	places := []float64{low, high}
	if turn := -p.b / (2 * p.c); turn > low && turn < high {
		places = append(places, turn)
	}
	slices.SortFunc(places, func(x, y float64) int { return cmp.Compare(p.b*x+p.c*x*x, p.b*y+p.c*y*y) })
	worst, best := places[0], places[len(places)-1]
	u, v := best-worst, best*best-worst*worst
	variance := u*u*p.bb + 2*u*v*p.bc + v*v*p.cc
	// The two places were chosen from the fit, so the interval is Scheffé's, which holds for any.
	const scheffe = 2.448
	height, half := p.b*u+p.c*v, scheffe*math.Sqrt(max(variance, 0))
	return stats.Estimate{Value: height, Low: max(height-half, 0), High: height + half}
}

// chance is the p-value of the F test that both terms are 0.
func (p parabola) chance() float64 {
	wald := (p.b*p.b*p.cc - 2*p.b*p.c*p.bc + p.c*p.c*p.bb) / (p.bb*p.cc - p.bc*p.bc)
	if !(wald > 0 && p.freedom > 0) {
		return 1
	}
	return math.Pow(1+wald/p.freedom, -p.freedom/2)
}
