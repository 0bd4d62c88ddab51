package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Entropy returns the entropy in bits of the shares that counts make, or 0 if there are none.
func Entropy(counts []float64) float64 {
	total := Sum(counts)
	if total == 0 {
		return 0
	}
	shares := make([]float64, len(counts))
	for i, count := range counts {
		shares[i] = count / total
	}
	return max(0, stat.Entropy(shares)/math.Ln2)
}

// TotalVariation returns the distance, from 0 to 1, between two distributions.
func TotalVariation(p, q []float64) float64 {
	sum := 0.0
	for i := range p {
		sum += math.Abs(p[i] - q[i])
	}
	return sum / 2
}

// DivisionOfLabour returns I(agent; task) / H(task), after Gorelick and others (2004),
// from counts by agent and task. It is undefined, and ok is false, if only one task was done.
func DivisionOfLabour(counts [][]float64) (division float64, ok bool) {
	tasks, within := make([]float64, len(counts[0])), 0.0
	for _, agent := range counts {
		floats.Add(tasks, agent)
		within += float64(Sum(agent) * Entropy(agent))
	}
	overall := Entropy(tasks)
	if overall == 0 {
		return 0, false
	}
	return 1 - within/Sum(tasks)/overall, true
}

// ExcessDivision is DivisionOfLabour less what it would be if the same acts were
// shuffled among the agents. That removes its upward bias in small samples.
func ExcessDivision(counts [][]float64, r *rand.Rand) (excess float64, ok bool) {
	division, ok := DivisionOfLabour(counts)
	var acts []int
	for _, agent := range counts {
		for task, count := range agent {
			acts = append(acts, slices.Repeat([]int{task}, int(count))...)
		}
	}
	r.Shuffle(len(acts), func(i, j int) { acts[i], acts[j] = acts[j], acts[i] })
	shuffled := make([][]float64, len(counts))
	for i, agent := range counts {
		shuffled[i] = make([]float64, len(agent))
		for range int(Sum(agent)) {
			shuffled[i][acts[0]]++
			acts = acts[1:]
		}
	}
	null, _ := DivisionOfLabour(shuffled)
	return division - null, ok
}
