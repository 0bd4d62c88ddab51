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

// A sample is a value for each run, and how far the unseen run may lie on each side.
type sample struct {
	values    []float64
	low, high float64
	// blind is set if nothing shows how large the measure can be, so that low and high are a guess.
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

// size is how much a run may differ from the others in a sample that does not vary.
func (s scale) size() float64 {
	switch {
	case s.fraction:
		return 1
	case s.most > s.least:
		return s.most - s.least
	case s.most != 0:
		return math.Abs(s.most)
	}
	return s.unit
}

// level returns the sample of one candidate's values.
func (s scale) level(values []float64) sample {
	x := sample{values: values, blind: s.least == 0 && s.most == 0}
	x.low, x.high = s.reach(values)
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
	x := sample{values: values, blind: s.least == 0 && s.most == 0}
	x.low, x.high = s.reach(values)
	if slices.Contains(values, 0) {
		x.low, x.high = min(x.low, -slices.Max(values)), max(x.high, -slices.Min(values))
	}
	if s.fraction {
		x.low, x.high = max(x.low, -1), min(x.high, 1)
	}
	return x
}

// reach goes beyond each extreme by more, the more of the variance that one run makes.
func (s scale) reach(values []float64) (low, high float64) {
	low, high = slices.Min(values), slices.Max(values)
	if low == high {
		return low - s.size(), high + s.size()
	}
	mean, deviation := stats.Average(values), stats.Deviation(values)
	beyond := func(extreme float64) float64 {
		z := (extreme - mean) / deviation
		share := z * z / float64(len(values)-1)
		return extreme + outlierReach*share*share*(extreme-mean)
	}
	return beyond(low), beyond(high)
}

// estimate returns the mean, and its 95% interval.
func (x sample) estimate() stats.Estimate { return x.estimateWith(len(x.values)) }

// estimateWith is the estimate that so many runs would give, if they were like these.
func (x sample) estimateWith(runs int) stats.Estimate {
	e := stats.Mean(x.values)
	if slices.Min(x.values) == slices.Max(x.values) {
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
	moment := func(power float64) float64 {
		sum := math.Pow(unseen-mean, power)
		for _, value := range x.values {
			sum += copies * math.Pow(value-mean, power)
		}
		return sum / n
	}
	deviation := math.Sqrt(moment(2) / (n + 1))
	skew := 2 * moment(3) / ((n + 1) * (n + 2)) / (deviation * deviation * deviation)
	if !(math.Abs(skew) > 1e-6) {
		return mean + z*deviation
	}
	root := 1 + skew*z/6 - skew*skew/36
	return mean + deviation*2/skew*(root*root*root-1)
}
