package compare

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/evidence/stats"
)

// A t interval trusts the sample to show the whole distribution. For a skewed or mostly-zero stat it does not: the
// rare runs that decide the mean are often missing. So each end of our interval allows for one more run, further out
// than any seen, and is the 97.5% point of the mean under random weights (Gaffke, 2005). For a stat that is 0 or 1
// that is Clopper and Pearson's interval. It is never narrower than the t interval.

// outlierReach is how many times further than a lone outlier the unseen run is put.
const outlierReach = 10

// A sample of fewer than fewRuns can hide its skew altogether, so it counts for half.
const fewRuns = 20

// tiny is the least spread whose cube a double can hold.
const tiny = 1e-90

// A sample is a value for each run, and how far the unseen run may lie on each side.
type sample struct {
	values    []float64
	low, high float64
	// blind is set if every value is 0 and the measure has no known limit, so that low and high are a guess.
	blind bool
}

// A scale is what is known of a measure beyond one sample.
type scale struct {
	least, most float64 // in any candidate's runs
	// unit is the size that is assumed if every run gave 0.
	unit float64
	// fraction is set if every value could be the share of agents to which something happened.
	fraction bool
}

func scaleOf(unit float64, agents int, samples ...[]float64) scale {
	all := slices.Concat(samples...)
	s := scale{least: slices.Min(all), most: slices.Max(all), unit: unit}
	isNoCount := func(x float64) bool { return math.Abs(x*float64(agents)-math.Round(x*float64(agents))) > 1e-9 }
	s.fraction = s.least >= 0 && s.most > 0 && s.most <= 1 && !slices.ContainsFunc(all, isNoCount)
	return s
}

// size is how much a run may differ from the others, if they all gave one value.
func (s scale) size(value float64) float64 {
	switch {
	case s.fraction:
		return 1
	case value != 0:
		return math.Abs(value)
	case s.most > s.least:
		return s.most - s.least
	case s.most != 0:
		return math.Abs(s.most)
	}
	return s.unit
}

// level returns the sample of one candidate's values.
func (s scale) level(values []float64) sample {
	x := s.sample(values)
	if s.least >= 0 && s.most > 0 {
		x.low = max(x.low, 0)
	}
	if s.fraction {
		x.high = min(x.high, 1)
	}
	return x
}

// difference returns the sample of paired differences. One that was seen in a single direction may happen in the other.
func (s scale) difference(values []float64) sample {
	x := s.sample(values)
	if slices.Contains(values, 0) {
		x.low, x.high = min(x.low, -slices.Max(values)), max(x.high, -slices.Min(values))
	}
	if s.fraction {
		x.low, x.high = max(x.low, -1), min(x.high, 1)
	}
	return x
}

// sample reaches beyond each extreme: further if that one run makes much of the variance, and if its side is the longer.
func (s scale) sample(values []float64) sample {
	least, most := slices.Min(values), slices.Max(values)
	if most-least < tiny {
		return sample{values, least - s.size(least), most + s.size(most), most == 0 && !s.fraction}
	}
	mean, deviation := stats.Average(values), stats.Deviation(values)
	beyond := func(extreme, opposite float64) float64 {
		z := (extreme - mean) / deviation
		share, evenness := z*z/float64(len(values)-1), math.Abs(opposite-mean)/max(most-mean, mean-least)
		return extreme + outlierReach*math.Pow(share, 1+evenness)*(extreme-mean)
	}
	return sample{values: values, low: min(beyond(least, most), least), high: max(beyond(most, least), most)}
}

// estimate returns the mean, and its 95% interval.
func (x sample) estimate() stats.Estimate { return x.estimateWith(len(x.values)) }

// estimateWith is the estimate that so many runs would give, if they were like these.
func (x sample) estimateWith(runs int) stats.Estimate {
	if runs < fewRuns {
		runs = (runs + 1) / 2
	}
	e := stats.Mean(x.values)
	if slices.Max(x.values)-slices.Min(x.values) < tiny {
		e.Value, e.Low, e.High = x.values[0], x.values[0], x.values[0] // with no rounding error
	}
	half := (e.High - e.Value) * math.Sqrt(float64(e.N)/float64(runs))
	const z = 1.959964
	e.Low = max(min(e.Value-half, x.quantile(x.low, runs, -z)), x.low)
	e.High = min(max(e.Value+half, x.quantile(x.high, runs, z)), x.high)
	return e
}

// quantile takes the mean of the values and one unseen run, under flat Dirichlet weights. It returns the point of
// that distribution which matches a normal one's z, from three moments, by Wilson and Hilferty's cube.
func (x sample) quantile(unseen float64, runs int, z float64) float64 {
	n, copies := float64(runs+1), float64(runs)/float64(len(x.values))
	mean := (copies*stats.Sum(x.values) + unseen) / n
	squares, cubes := (unseen-mean)*(unseen-mean), (unseen-mean)*(unseen-mean)*(unseen-mean)
	for _, value := range x.values {
		d := value - mean
		squares, cubes = squares+copies*d*d, cubes+copies*d*d*d
	}
	deviation := math.Sqrt(squares / (n * (n + 1)))
	skew := 2 * cubes / (n * (n + 1) * (n + 2)) / (deviation * deviation * deviation)
	if !(math.Abs(skew) > 1e-6) {
		return mean + z*deviation
	}
	root := 1 + skew*z/6 - skew*skew/36
	return mean + deviation*2/skew*(root*root*root-1)
}
