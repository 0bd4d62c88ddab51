package search

import (
	"cmp"
	"math"
	"slices"
)

// mostPaired is how many axes have terms for their products.
const mostPaired = 8

// leastVariance stands in for one that rounding has made 0 or less.
const leastVariance = 1e-300

// A model is a polynomial around the guess, in units of the spreads. Its terms are each axis, each axis squared, the
// products of some pairs, each axis cubed, and the sum of the squares. The cubes keep a peak that is steeper on one side
// from bending the slope. The sum lets the axes share a curvature, when noise hides each one's own.
type model struct {
	fit
	axes  int
	pairs [][2]int
	// relevance is the prior variance of each axis's terms, in units of the noise's.
	relevance []float64
	// doubt is the standard error of each axis's curvature.
	doubt []float64
}

// fitNearby returns nil if the score has not varied near the guess.
func (s *Search) fitNearby() *model {
	m := &model{axes: len(s.axes), pairs: s.relevantPairs()}
	size := 3*m.axes + len(m.pairs) + 1
	r := newRegression(size)
	for _, g := range s.played {
		var terms [][]float64
		var scores, weights []float64
		for i, point := range g.points {
			z := make([]float64, m.axes, size)
			for a := range z {
				z[a] = (point[a] - s.guess[a]) / s.spread[a]
			}
			if weight := s.weigh(z); weight > 0 {
				terms, scores, weights = append(terms, m.terms(z)), append(scores, g.scores[i]), append(weights, weight)
			}
		}
		if len(terms) > 1 {
			r.add(terms, scores, weights)
		}
	}
	if r.yy == 0 {
		return nil
	}
	m.learn(r)
	return m
}

// weigh gives an episode less say, the further it is from the guess along the axes that matter.
func (s *Search) weigh(z []float64) float64 {
	distance, total := 0.0, 0.0
	for a, x := range z {
		say := math.Sqrt(s.relevance[a]) + 1e-100 // all are equal before the first fit
		distance += float64(say * x * x)
		total += say
	}
	const halfWeight = 3 // times the mean square distance of a new sample
	u := distance / total / halfWeight
	if u > 3 {
		return 0
	}
	return 1 / (1 + float64(u*u*u*u))
}

// relevantPairs returns every pair of the axes that mattered most in the last fit.
func (s *Search) relevantPairs() (all [][2]int) {
	order := make([]int, len(s.axes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.relevance[b], s.relevance[a]) })
	order = order[:min(len(order), mostPaired)]
	for i, a := range order {
		for _, b := range order[:i] {
			all = append(all, [2]int{a, b})
		}
	}
	return all
}

func (m *model) terms(z []float64) []float64 {
	for _, x := range z[:m.axes] {
		z = append(z, x*x)
	}
	for _, pair := range m.pairs {
		z = append(z, z[pair[0]]*z[pair[1]])
	}
	for _, x := range z[:m.axes] {
		z = append(z, x*x*x)
	}
	return append(z, dot(z[:m.axes], z[:m.axes]))
}

// learn fits the coefficients and their priors in turn, by expectation and maximisation.
// That shrinks the terms of an axis that does nothing, and the products and cubes if the score needs none.
func (m *model) learn(r *regression) {
	const passes = 6
	m.relevance = slices.Repeat([]float64{0.05}, m.axes)
	products, cubes := 0.1, 0.02 // their priors, as shares of their axes'
	firstProduct, firstCube, shared := 2*m.axes, 2*m.axes+len(m.pairs), 3*m.axes+len(m.pairs)
	for range passes {
		priors := slices.Concat(m.relevance, m.relevance)
		for _, pair := range m.pairs {
			priors = append(priors, products*math.Sqrt(m.relevance[pair[0]]*m.relevance[pair[1]]))
		}
		for _, relevance := range m.relevance {
			priors = append(priors, cubes*relevance)
		}
		m.fit = r.solve(append(priors, slices.Max(m.relevance)))
		for a := range m.axes { // from here on, an axis's square stands for its whole curvature
			m.coefficients[m.axes+a] += m.coefficients[shared]
		}
		products *= m.growth(priors, firstProduct, firstCube)
		cubes *= m.growth(priors, firstCube, len(priors))
		for a := range m.relevance {
			m.relevance[a] = (m.size(a) + m.size(m.axes+a)) / 2
		}
		// Two terms say little of their own variance, so each axis borrows from the median one.
		usual := slices.Sorted(slices.Values(m.relevance))[m.axes/2]
		for a, own := range m.relevance {
			m.relevance[a] = (float64(2*own) + usual) / 3
		}
	}
	for a := range m.axes {
		own := m.axes + a
		variance := m.covariance(own, own) + float64(2*m.covariance(shared, own)) + m.covariance(shared, shared)
		m.doubt = append(m.doubt, math.Sqrt(max(variance, leastVariance)))
	}
}

// size is the expected square of a coefficient, in units of the noise's variance.
func (m *model) size(term int) float64 {
	return (float64(m.coefficients[term]*m.coefficients[term]) + m.covariance(term, term)) / m.noise
}

// growth is how many times larger than their priors some terms are.
func (m *model) growth(priors []float64, from, to int) float64 {
	sum := 1.0
	for term := from; term < to; term++ {
		sum += m.size(term) / priors[term]
	}
	return sum / float64(to-from+1)
}

// clarity is how many standard errors an axis's curvature is below 0.
func (m *model) clarity(axis int) float64 { return -m.coefficients[m.axes+axis] / m.doubt[axis] }

// peakClarity is clarity for all the axes together.
func (m *model) peakClarity() float64 {
	squares := 0.0
	for a := range m.axes {
		clarity := max(m.clarity(a), 0)
		squares += float64(clarity * clarity)
	}
	return math.Sqrt(squares)
}

// along returns the parabola in one axis, with the others at a step: slope*x - curvature*x*x.
// The curvature is made larger by half its doubt, so that a step is short where little is known.
func (m *model) along(axis int, step []float64) (slope, curvature float64) {
	slope = m.coefficients[axis]
	for i, pair := range m.pairs {
		if pair[0] == axis || pair[1] == axis {
			slope += float64(m.coefficients[2*m.axes+i] * step[pair[0]+pair[1]-axis])
		}
	}
	return slope, max(-m.coefficients[m.axes+axis], 0) + m.doubt[axis]/2
}
