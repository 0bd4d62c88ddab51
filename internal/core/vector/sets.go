package vector

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
)

// The functions here work on the members of a set, in which element i of a
// column is bit i%64 of word i/64. No member may lie beyond the column's end.

const wordBits = 64

// StepSignals moves each member's signal toward its target, by its factor.
func StepSignals(values, targets, factors []float64, set []uint64) {
	targets, factors = targets[:len(values)], factors[:len(values)]
	done := vectored(len(values), wordBits) / wordBits
	if done > 0 {
		signalsAVX2(values, targets, factors, set[:done])
	}
	for w := done; w < len(set); w++ {
		for rest := set[w]; rest != 0; rest &= rest - 1 {
			i := w*wordBits + bits.TrailingZeros64(rest)
			values[i] = kernel.StepSignal(values[i], targets[i], factors[i])
		}
	}
}

// StepRisingSignals is StepSignals, with other factors for the signals that are rising.
func StepRisingSignals(values, targets, factors, riseFactors []float64, set []uint64) {
	targets, factors, riseFactors = targets[:len(values)], factors[:len(values)], riseFactors[:len(values)]
	done := vectored(len(values), wordBits) / wordBits
	if done > 0 {
		risingSignalsAVX2(values, targets, factors, riseFactors, set[:done])
	}
	for w := done; w < len(set); w++ {
		for rest := set[w]; rest != 0; rest &= rest - 1 {
			i := w*wordBits + bits.TrailingZeros64(rest)
			factor := factors[i]
			if kernel.Rising(values[i], targets[i]) {
				factor = riseFactors[i]
			}
			values[i] = kernel.StepSignal(values[i], targets[i], factor)
		}
	}
}

// CountDown takes dt from each member's value, and keeps in the set those now at 0 or below.
func CountDown(values []float64, dt float64, set []uint64) {
	done := vectored(len(values), wordBits) / wordBits
	if done > 0 {
		countDownAVX2(values, dt, set[:done])
	}
	for w := done; w < len(set); w++ {
		var kept uint64
		for rest := set[w]; rest != 0; rest &= rest - 1 {
			i := w*wordBits + bits.TrailingZeros64(rest)
			values[i] -= dt
			kept |= lowestIf(values[i] <= 0, rest)
		}
		set[w] = kept
	}
}

// KeepAbove keeps in the set the members whose value is above the bound.
func KeepAbove(values []float64, bound float64, set []uint64) {
	done := vectored(len(values), wordBits) / wordBits
	if done > 0 {
		aboveAVX2(values, bound, set[:done])
	}
	keepScaledAbove(values, 1, bound, set, done)
}

// KeepBelow keeps in the set the members whose value is below the bound.
func KeepBelow(values []float64, bound float64, set []uint64) {
	done := vectored(len(values), wordBits) / wordBits
	if done > 0 {
		belowAVX2(values, bound, set[:done])
	}
	keepScaledAbove(values, -1, -bound, set, done)
}

// keepScaledAbove keeps the members for which sign * value is above the bound, from firstWord on.
func keepScaledAbove(values []float64, sign, bound float64, set []uint64, firstWord int) {
	for w := firstWord; w < len(set); w++ {
		var kept uint64
		for rest := set[w]; rest != 0; rest &= rest - 1 {
			i := w*wordBits + bits.TrailingZeros64(rest)
			kept |= lowestIf(sign*values[i] > bound, rest)
		}
		set[w] = kept
	}
}

// KeepReached keeps in the set the members whose value is at or above their own bound.
func KeepReached(values, bounds []float64, set []uint64) {
	bounds = bounds[:len(values)]
	done := vectored(len(values), wordBits) / wordBits
	if done > 0 {
		reachedAVX2(values, bounds, set[:done])
	}
	for w := done; w < len(set); w++ {
		var kept uint64
		for rest := set[w]; rest != 0; rest &= rest - 1 {
			i := w*wordBits + bits.TrailingZeros64(rest)
			kept |= lowestIf(values[i] >= bounds[i], rest)
		}
		set[w] = kept
	}
}

// lowestIf returns the lowest set bit of word if keep is true, and compiles to no branch.
func lowestIf(keep bool, word uint64) uint64 {
	lowest := word & -word
	if !keep {
		lowest = 0
	}
	return lowest
}

// HasNaN reports whether any value is NaN.
func HasNaN(values []float64) bool {
	done := vectored(len(values), 2*Width)
	return (done > 0 && hasNaNAVX2(values[:done])) || slices.ContainsFunc(values[done:], math.IsNaN)
}

// Indexes lists the members in rising order, adding first to each. It may
// write to all of buffer, which must have 64 elements for each word of the set.
func Indexes(buffer []int32, set []uint64, first int32) []int32 {
	buffer = buffer[:len(set)*wordBits]
	if UseAVX2 && len(set) > 0 {
		return buffer[:indexesAVX2(buffer, set, first)]
	}
	n := 0
	for w, rest := range set {
		for ; rest != 0; rest &= rest - 1 {
			buffer[n] = first + int32(w*wordBits+bits.TrailingZeros64(rest))
			n++
		}
	}
	return buffer[:n]
}
