package search

import (
	"cmp"
	"math"
	"slices"
)

// A model is a quadratic around the guess, in units of the spreads. Its terms are each axis, then each
// axis squared, and then the products of some pairs.
type model struct {
	fit
	axes      int
	pairs     [][2]int
	relevance []float64
	// doubt is the standard error of each axis's curvature.
	doubt []float64
}

// fitNearby returns nil if the score has not varied near the guess.
func (s *Search) fitNearby() *model {
	m := &model{axes: len(s.axes), pairs: s.relevantPairs()}
	size := 2*m.axes + len(m.pairs)
	if cubics > 0 {
		size += m.axes
	}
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
		say := math.Sqrt(s.relevance[a]) + 1e-100
		distance += float64(say * x * x)
		total += say
	}
	u := distance / total / nearness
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
	order = order[:min(len(order), int(pairs))]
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
	if cubics > 0 {
		for _, x := range z[:m.axes] {
			z = append(z, x*x*x)
		}
	}
	return z
}

// learn fits the coefficients, and with them how large each axis's are. That shrinks the terms of an axis that does nothing.
func (m *model) learn(r *regression) {
	const passes, first = 6, 0.05
	m.relevance = slices.Repeat([]float64{first}, m.axes)
	together := crossPrior // the size of a pair's term, against those of its axes
	cubic := 0.02
	for range passes {
		priors := slices.Concat(m.relevance, m.relevance)
		for _, pair := range m.pairs {
			priors = append(priors, together*math.Sqrt(m.relevance[pair[0]]*m.relevance[pair[1]]))
		}
		if cubics > 0 {
			for _, x := range m.relevance {
				priors = append(priors, cubic*x)
			}
		}
		m.fit = r.solve(priors)
		size := func(term int) float64 {
			return (float64(m.coefficients[term]*m.coefficients[term]) + m.covariance(term, term)) / m.noise
		}
		growth := 0.0
		for term := 2 * m.axes; term < 2*m.axes+len(m.pairs); term++ {
			growth += size(term) / priors[term]
		}
		together *= (growth + 1) / float64(len(m.pairs)+1)
		if cubics > 0 {
			growth = 0
			for term := len(priors) - m.axes; term < len(priors); term++ {
				growth += size(term) / priors[term]
			}
			cubic *= (growth + 1) / float64(m.axes+1)
		}
		for a := range m.relevance {
			m.relevance[a] = (size(a) + size(m.axes+a)) / 2
		}
		usual := slices.Sorted(slices.Values(m.relevance))[m.axes/2]
		for a, own := range m.relevance {
			m.relevance[a] = (2*own + float64(sparsity*usual)) / (2 + sparsity)
		}
	}
	for a := range m.axes {
		m.doubt = append(m.doubt, math.Sqrt(m.covariance(m.axes+a, m.axes+a)))
	}
}

// clarity is how many standard errors an axis's curvature is below 0.
func (m *model) clarity(axis int) float64 { return -m.coefficients[m.axes+axis] / m.doubt[axis] }

// along returns the parabola in one axis, with the others at a step: slope*x - curvature*x*x.
// The curvature is made larger by its doubt, so that a step is short where little is known.
func (m *model) along(axis int, step []float64) (slope, curvature float64) {
	slope = m.coefficients[axis] + cubics*m.coefficients[len(m.coefficients)-m.axes+axis]*0
	for i, pair := range m.pairs {
		if pair[0] == axis || pair[1] == axis {
			slope += float64(m.coefficients[2*m.axes+i] * step[pair[0]+pair[1]-axis])
		}
	}
	return slope, max(-m.coefficients[m.axes+axis], 0) + float64(caution*m.doubt[axis])
}
