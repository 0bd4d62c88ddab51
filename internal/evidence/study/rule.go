package study

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gailab/gailab/internal/evidence/stats"
)

// A Rule is an open range that a value is claimed to be in.
type Rule struct {
	low, high float64
	never     bool
}

// Above claims more than x.
func Above(x float64) Rule { return Rule{low: x, high: math.Inf(1)} }

// Below claims less than x.
func Below(x float64) Rule { return Rule{low: math.Inf(-1), high: x} }

// Within claims less than margin in size.
func Within(margin float64) Rule { return Rule{low: -margin, high: margin} }

// Between claims more than low and less than high. Either may be infinite.
func Between(low, high float64) Rule { return Rule{low: low, high: high} }

// Never claims that a binary measure is always 0. One run refutes it, and it
// holds once there are enough runs to put the share below the bound.
func Never(bound float64) Rule { return Rule{low: math.Inf(-1), high: bound, never: true} }

func (r Rule) String() string {
	switch {
	case r == Rule{}:
		return ""
	case r.never:
		return "in no run, and below " + Number(r.high)
	case math.IsInf(r.high, 1):
		return "above " + Number(r.low)
	case math.IsInf(r.low, -1):
		return "below " + Number(r.high)
	case r.low != -r.high:
		return "between " + Number(r.low) + " and " + Number(r.high)
	}
	return fmt.Sprintf("within ±%s", Number(r.high))
}

// Number writes a setting or a threshold in its shortest form.
func Number(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// judge says whether an interval is wholly inside the rule's range, wholly outside it, or neither.
func (r Rule) judge(e stats.Estimate) Verdict {
	switch {
	case r == Rule{}:
		return Measured
	case e.N < MinRuns:
		return Inconclusive
	case e.High <= r.low || e.Low >= r.high || r.never && e.Value > 0:
		return NotReproduced
	case e.Low > r.low && e.High < r.high:
		return Reproduced
	}
	return Inconclusive
}
