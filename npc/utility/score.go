package utility

import (
	"fmt"
	"math"
)

// A thought is the working of one think. Its slices are reused by the next.
type thought struct {
	candidates []candidate
	readings   []reading // each candidate's in turn
	chosen     int       // an index into candidates, or -1
	reason     string
	err        error
}

// A candidate is a job, as one think scored it.
type candidate struct {
	job
	weight, score, noise float64
	readings             int32 // how many it has
	ruledOut             exclusion
}

// A reading is a consideration's input, and what its curve made of that.
type reading struct{ input, value float64 }

// An exclusion is why a candidate cannot be chosen.
type exclusion uint8

const (
	eligible exclusion = iota
	noTargets
	badTarget
	badWeight
	badInput
	zeroWeight
	vetoed
	failedLately
	tooLow
)

func (t *thought) reportf(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf(format, args...)
	}
}

// scoreAction adds the candidates of one action to the thought.
func (r *Runner[A]) scoreAction(index int) {
	a, t := &r.reasoner.actions[index], &r.last
	c := candidate{job: job{index, noTarget}, weight: 1, noise: 1}
	if a.Weight != nil {
		c.weight = a.Weight(r.agent)
	}
	switch {
	case !within(c.weight, limit):
		t.reportf("utility: action %q: Weight is %v, not from 0 to %v", a.Name, c.weight, limit)
		c.ruledOut = badWeight
	case c.weight == 0:
		c.ruledOut = zeroWeight
	case a.Targets == nil:
		c.ruledOut = r.score(a, &c)
	default:
		// The result is copied, as the game may return a slice of its own,
		// which must not be lent to another action.
		r.targets = append(r.targets[:0], a.Targets(r.agent, r.targets[:0])...)
		if len(r.targets) > 0 {
			r.scoreTargets(a, c)
			return
		}
		c.ruledOut = noTargets
	}
	t.candidates = append(t.candidates, c)
}

// scoreTargets adds a copy of blank, scored, for each of r.targets.
func (r *Runner[A]) scoreTargets(a *action[A], blank candidate) {
	for _, target := range r.targets {
		c := blank
		c.target = target
		if target < 0 {
			r.last.reportf("utility: action %q: target %d is negative", a.Name, target)
			c.ruledOut = badTarget
		} else {
			c.ruledOut = r.score(a, &c)
		}
		r.last.candidates = append(r.last.candidates, c)
	}
}

// score fills in the candidate's score and noise, and records its readings.
// Products that feed sums are wrapped in float64() so that no CPU fuses them.
func (r *Runner[A]) score(a *action[A], c *candidate) exclusion {
	if r.failedLately(c.job) {
		return failedLately
	}
	product, sum := 1.0, 0.0
	for i := range a.Considerations {
		k := &a.Considerations[i]
		input := k.Input(r.agent, c.target)
		x := k.Curve.At((input - k.From) / (k.To - k.From))
		r.last.readings = append(r.last.readings, reading{input, x})
		c.readings++
		switch {
		case math.IsNaN(input):
			r.last.reportf("utility: action %q: consideration %q: Input is NaN for target %d", a.Name, k.Name, c.target)
			return badInput
		case k.MeanWeight > 0:
			sum += float64(k.MeanWeight * x)
		case x == 0:
			return vetoed
		default:
			product *= x + float64(x*(1-x)*a.compensation)
		}
	}
	if a.meanWeight > 0 {
		product *= sum / a.meanWeight
	}
	c.score = float64(c.weight * product)
	options := &r.reasoner.options
	if options.Noise > 0 {
		c.noise = 1 + float64(options.Noise*jitter(r.noiseSeed, c.job))
	}
	if c.job == r.running && c.score > 0 && (r.committed() || c.score+options.Momentum > options.Threshold) {
		return eligible
	}
	if c.score <= options.Threshold {
		return tooLow
	}
	return eligible
}

// jitter hashes a seed and a job to [-1, 1), with the SplitMix64 finaliser. A
// job thus keeps its noise whatever other candidates come and go.
func jitter(seed uint64, j job) float64 {
	z := seed + uint64(j.action)*0x9e3779b97f4a7c15 + uint64(j.target)*0xd1b54a32d192ed03
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	z ^= z >> 31
	return float64(z>>11)/(1<<52) - 1
}
