package search

import "math"

// The sums here are our own, as the bits of gonum's depend on the CPU. Each product is rounded before it is added,
// so that no compiler fuses the two.

// A regression gathers the normal equations of a weighted least-squares fit, with a level of its own for each group.
type regression struct {
	xx          [][]float64 // the lower triangle
	xy          []float64
	yy, freedom float64
}

func newRegression(terms int) *regression {
	return &regression{xx: triangle(terms), xy: make([]float64, terms)}
}

func triangle(size int) [][]float64 {
	rows := make([][]float64, size)
	for i := range rows {
		rows[i] = make([]float64, i+1)
	}
	return rows
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

// addScaled adds a multiple of b to a.
func addScaled(a []float64, factor float64, b []float64) {
	b = b[:len(a)]
	for i := range a {
		a[i] += float64(factor * b[i])
	}
}

// add takes a group's terms, scores and weights, by episode. It changes the terms.
func (r *regression) add(terms [][]float64, scores, weights []float64) {
	total, meanScore, mean := 0.0, 0.0, make([]float64, len(r.xy))
	for _, w := range weights {
		total += w
	}
	for i, w := range weights {
		meanScore += float64(w / total * (scores[i] - scores[0])) // equal scores leave no rounding error
		addScaled(mean, w/total, terms[i])
	}
	for i, w := range weights {
		x, y := terms[i], scores[i]-scores[0]-meanScore
		addScaled(x, -1, mean)
		for j, row := range r.xx {
			addScaled(row, w*x[j], x)
		}
		addScaled(r.xy, w*y, x)
		r.yy += float64(w * y * y)
		r.freedom += float64(w * (1 - w/total))
	}
}

// A fit is the posterior of a regression's coefficients.
type fit struct {
	coefficients []float64
	// inverse is that of the Cholesky factor of the precision, in units of the noise.
	inverse [][]float64
	noise   float64 // the variance of an episode
}

// solve fits under a normal prior on each coefficient, whose variance is given in units of the noise's.
func (r *regression) solve(priors []float64) fit {
	factor := triangle(len(priors))
	for i, row := range factor {
		for j := range i {
			row[j] = (r.xx[i][j] - dot(row[:j], factor[j])) / factor[j][j]
		}
		row[i] = math.Sqrt(max(r.xx[i][i]-dot(row[:i], row), 0) + 1/priors[i])
	}
	f := fit{coefficients: make([]float64, len(priors)), inverse: triangle(len(priors))}
	explained := 0.0
	for i, row := range f.inverse {
		row[i] = 1 / factor[i][i]
		for j := range i {
			addScaled(row[:j+1], -factor[i][j]/factor[i][i], f.inverse[j])
		}
		projection := dot(row, r.xy)
		addScaled(f.coefficients[:i+1], projection, row)
		explained += float64(projection * projection)
	}
	const rounding = 1e-12
	f.noise = max(r.yy-explained, rounding*r.yy) / r.freedom
	return f
}

// covariance returns that of two coefficients.
func (f fit) covariance(a, b int) (sum float64) {
	for _, row := range f.inverse[max(a, b):] {
		sum += float64(row[a] * row[b])
	}
	return float64(sum * f.noise)
}
