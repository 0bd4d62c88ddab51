package utility

import (
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// A thought is the working of one think. Its slices are reused by the next.
// It holds no more than Explain needs to work out the rest, because a crowd's thoughts must fit the cache.
type thought struct {
	candidates []candidate
	inputs     []float64 // those that were read, each candidate's in turn
	chosen     int       // an index into candidates, or -1
	reason     reason
	err        error
}

// A candidate is a job, as one think scored it.
type candidate struct {
	weight, score float64
	target        int
	action        int32
	ruledOut      exclusion
}

func (c *candidate) job() job { return job{int(c.action), c.target} }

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

// add appends a candidate. It sets the fields in place, as copying a struct that was just built stalls the processor.
func (t *thought) add(action, target int, weight, score float64, ruledOut exclusion) {
	t.candidates = append(t.candidates, candidate{})
	c := &t.candidates[len(t.candidates)-1]
	c.weight, c.score, c.target, c.action, c.ruledOut = weight, score, target, int32(action), ruledOut
}

// scoreActions adds the candidates of every action to the thought.
func (r *Runner[A]) scoreActions() {
	actions, t := r.reasoner.actions, &r.last
	for index := range actions {
		a, weight := &actions[index], 1.0
		if a.Weight != nil {
			weight = a.Weight(r.agent)
		}
		switch {
		case weight > 0 && weight <= limit && a.Targets == nil:
			r.score(a, noTarget, weight)
		case weight > 0 && weight <= limit:
			r.scoreTargets(a, weight)
		case weight == 0:
			t.add(index, noTarget, weight, 0, zeroWeight)
		default:
			t.reportf("utility: action %q: Weight is %v, not from 0 to %v", a.Name, weight, limit)
			t.add(index, noTarget, weight, 0, badWeight)
		}
	}
}

func (r *Runner[A]) scoreTargets(a *action[A], weight float64) {
	// The result is copied, as the game may return a slice of its own, which must not be lent to another action.
	r.targets = append(r.targets[:0], a.Targets(r.agent, r.targets[:0])...)
	if len(r.targets) == 0 {
		r.last.add(a.index, noTarget, weight, 0, noTargets)
	}
	for _, target := range r.targets {
		if target >= 0 {
			r.score(a, target, weight)
			continue
		}
		r.last.reportf("utility: action %q: target %d is negative", a.Name, target)
		r.last.add(a.index, target, weight, 0, badTarget)
	}
}

// score adds the candidate of an action and a target.
// Products that feed sums are wrapped in float64() so that no CPU fuses them.
func (r *Runner[A]) score(a *action[A], target int, weight float64) {
	t := &r.last
	if len(r.failures) > 0 && r.failedLately(job{a.index, target}) {
		t.add(a.index, target, weight, 0, failedLately)
		return
	}
	product, sum := 1.0, 0.0
	for i := range a.Considerations {
		k := &a.Considerations[i]
		input := k.Input(r.agent, target)
		t.inputs = append(t.inputs, input)
		x := input
		if k.From != 0 || k.To != 1 { // this test and the next save the usual case a division and a call
			x = (input - k.From) / (k.To - k.From)
		}
		x = kernel.Clamp01(x)
		if k.Curve.shape != linear {
			x = k.Curve.At(x)
		}
		switch {
		case math.IsNaN(input):
			t.reportf("utility: action %q: consideration %q: Input is NaN for target %d", a.Name, k.Name, target)
			t.add(a.index, target, weight, 0, badInput)
			return
		case k.MeanWeight > 0:
			sum += float64(k.MeanWeight * x)
		case x == 0:
			t.add(a.index, target, weight, 0, vetoed)
			return
		case a.compensation == 0: // it is the only factor
			product = x
		default:
			product *= x + float64(x*(1-x)*a.compensation)
		}
	}
	if a.meanWeight > 0 {
		product *= sum / a.meanWeight
	}
	score, ruledOut := float64(weight*product), eligible
	if score <= r.reasoner.options.Threshold && !r.staysEligible(job{a.index, target}, score) {
		ruledOut = tooLow
	}
	t.add(a.index, target, weight, score, ruledOut)
}

// staysEligible reports whether a job whose score is not above the threshold may go on.
func (r *Runner[A]) staysEligible(j job, score float64) bool {
	options := &r.reasoner.options
	return j == r.running && score > 0 && (r.committed() || score+options.Momentum > options.Threshold)
}

// noise returns the factor of a scored candidate's score, in the last think.
func (r *Runner[A]) noise(c *candidate) float64 {
	return 1 + float64(r.reasoner.options.Noise*jitter(r.noiseSeed, c.job()))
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
