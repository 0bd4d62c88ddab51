// Package stats gives estimates with 95% intervals. The unit of every sample is
// an independent run.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const tail = 0.025

// An Estimate is a value with its 95% interval, and the number of runs behind it.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	N     int     `json:"n"`
}

// Mean returns the mean of two or more values, with Student's t interval.
func Mean(values []float64) Estimate {
	mean, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	half := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(1-tail) * deviation / math.Sqrt(n)
	return Estimate{mean, mean - half, mean + half, len(values)}
}

// Proportion returns the share of values that are not 0, with the Clopper-Pearson
// interval. Unlike a t interval, it does not shrink to a point when all agree.
func Proportion(values []float64) Estimate {
	n, hits := float64(len(values)), 0.0
	for _, value := range values {
		if value != 0 {
			hits++
		}
	}
	e := Estimate{hits / n, 0, 1, len(values)}
	if hits > 0 {
		e.Low = distuv.Beta{Alpha: hits, Beta: n - hits + 1}.Quantile(tail)
	}
	if hits < n {
		e.High = distuv.Beta{Alpha: hits + 1, Beta: n - hits}.Quantile(1 - tail)
	}
	return e
}

// A Correlation gathers pairs without keeping them.
type Correlation struct{ n, x, y, xx, yy, xy float64 }

// Add takes one pair.
func (c *Correlation) Add(x, y float64) {
	c.n, c.x, c.y = c.n+1, c.x+x, c.y+y
	c.xx, c.yy, c.xy = c.xx+float64(x*x), c.yy+float64(y*y), c.xy+float64(x*y)
}

// R returns Pearson's r. It is 0 if either side does not vary, since a constant
// predicts nothing and nothing predicts it.
func (c *Correlation) R() float64 {
	const rounding = 1e-12
	spreadX, spreadY := c.xx-c.x*c.x/c.n, c.yy-c.y*c.y/c.n
	if c.n == 0 || spreadX <= rounding*c.xx || spreadY <= rounding*c.yy {
		return 0
	}
	return (c.xy - c.x*c.y/c.n) / math.Sqrt(spreadX*spreadY)
}
