package vector

import (
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// PickOne is kernel.Pick for a lone agent, with its actions side by side in the vectors. No score may be NaN, and none but
// kernel.Gated may be negative.
func PickOne(scores []float64, temperature, draw float64, probabilities []float64) int {
	if !UseAVX2 || len(scores) < Width || temperature == 0 {
		return kernel.Pick(scores, temperature, draw, probabilities)
	}
	// Such scores are in the order of their bits, whose comparison needs no branch.
	highestBits := int64(-1)
	for _, score := range scores {
		highestBits = max(highestBits, int64(math.Float64bits(score)))
	}
	weights := probabilities[:len(scores)]
	if highestBits < 0 {
		clear(weights)
		return -1
	}
	highest := math.Float64frombits(uint64(highestBits))
	for i, score := range scores {
		weights[i] = (score - highest) / temperature
	}
	Exp(weights)
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	// The running sum never falls, so the pick is the count of sums within the threshold.
	threshold := draw * total
	sum, passed := 0.0, 0
	for i, weight := range weights {
		sum += weight
		if sum <= threshold {
			passed++
		}
		probabilities[i] = weight / total
	}
	return passed
}
