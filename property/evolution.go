package property

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

var evolutionLaws = []Law{
	{
		Name: "evolution/fitness-is-positive-part", Section: "2.8", Methods: []string{"fitness"},
		Statement: "Of the fitnesses under some weights and under their negatives, one is 0, " +
			"and the difference is the weighted sum of the stats.",
		generate: anyCase("fitness"), holds: fitnessIsPositivePart,
	},
	{
		Name: "evolution/keeps-best-and-shape", Section: "2.9", Methods: []string{"breed"},
		Statement: "Breeding gives as many genomes as it took, with the same genes, each from 0 to 1, " +
			"and the first of the fittest comes first, unchanged.",
		generate: anyCase("breed"), holds: keepsBestAndShape,
	},
	{
		Name: "evolution/stays-near-parents", Section: "2.9", Methods: []string{"breed"},
		Statement: "A survivor keeps its genes and a child's lie between those of two of the top ranks, " +
			"but for a nudge of at most step, and none at rate 0.",
		generate: anyCase("breed"), holds: staysNearParents,
	},
}

// Rounding is symmetric, so negating the weights negates the sum exactly. Both
// the port's sum and the one here are within n roundings of the sum of sizes,
// and an inexact port rounds the two factors as well.
func fitnessIsPositivePart(t *trial, params object) error {
	fitness := func(weights any) float64 {
		return ask[struct{ Fitness float64 }](t, "fitness", wire.With(params, "weights", weights)).Fitness
	}
	weights := wire.At[object](params, "weights")
	var want, size float64
	for _, id := range slices.Sorted(maps.Keys(weights)) {
		term := number(weights, id) * number(params, "stats", id)
		want += term
		size += math.Abs(term)
	}
	plus := fitness(weights)
	minus := fitness(wire.MapNumbers(weights, func(x float64) float64 { return -x }))
	if min(plus, minus) != 0 || !near(plus-minus, want, size*t.roundings(2*float64(len(weights))+2)+t.underflow()) {
		return fmt.Errorf("the fitness is %v, and %v with the weights negated, for a weighted sum of %v",
			plus, minus, want)
	}
	return nil
}

// breed returns a port's genomes, which must be as many as it was given, with the same genes.
func (t *trial) breed(params object) []object {
	given := items[object](params, "genomes")
	bred := sized(t, "genomes", ask[struct{ Genomes []object }](t, "breed", params).Genomes, len(given))
	bothNumbers := func(_, value any) bool { // the given genes are known to be numbers
		_, is := value.(float64)
		return is
	}
	for rank, genome := range bred {
		if !maps.EqualFunc(given[0], genome, bothNumbers) {
			t.fail(fmt.Errorf("rank %d is %s, which is not a genome with the genes given", rank, brief(genome)))
		}
	}
	return bred
}

// ranked returns the genomes from the fittest down, or nil if the port may honestly rank them otherwise.
func (t *trial) ranked(params object) []object {
	genomes, fitness := items[object](params, "genomes"), items[float64](params, "fitness")
	order := make([]int, len(genomes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(fitness[b], fitness[a]) })
	for rank := 1; rank < len(order); rank++ {
		if t.confuses(fitness[order[rank-1]], fitness[order[rank]]) {
			return nil
		}
	}
	return mapped(order, func(i int) object { return genomes[i] })
}

// culledOf returns how many of n genomes a breed or a pool culls.
func culledOf(params object, n int) int {
	return min(n-1, n*int(numberOr(params, "cullPercent", 30))/100)
}

// between reports whether each gene lies between those of a and b, give or take slack.
func between(genome, a, b object, slack float64) bool {
	for id := range a {
		if x, y := number(a, id), number(b, id); !within(number(genome, id), min(x, y), max(x, y), slack) {
			return false
		}
	}
	return true
}

func keepsBestAndShape(t *trial, params object) error {
	bred := t.breed(params)
	for rank, genome := range bred {
		for _, id := range slices.Sorted(maps.Keys(genome)) {
			if !within(number(genome, id), 0, 1, 0) {
				return fmt.Errorf("rank %d has %s = %v", rank, id, genome[id])
			}
		}
	}
	if ranked := t.ranked(params); ranked != nil && !between(bred[0], ranked[0], ranked[0], t.tolerance) {
		return fmt.Errorf("rank 0 is %s, not the fittest, %s", brief(bred[0]), brief(ranked[0]))
	}
	return nil
}

// A blend rounds 3 times, a nudge twice, and the comparison here once. A clamp
// only moves a gene back towards its parents.
func staysNearParents(t *trial, params object) error {
	ranked := t.ranked(params)
	if ranked == nil {
		return nil
	}
	survivors := len(ranked) - culledOf(params, len(ranked))
	parents := ranked[:int(min(numberOr(params, "parents", 5), float64(survivors)))]
	for _, rate := range []float64{0, numberOr(params, "rate", 0.25)} {
		nudge := 0.0
		if rate > 0 {
			nudge = numberOr(params, "step", 0.15)
		}
		slack := nudge + t.roundings(6)
		for rank, genome := range t.breed(wire.With(params, "rate", rate)) {
			if rank < survivors && !between(genome, ranked[rank], ranked[rank], slack) {
				return fmt.Errorf("at rate %v, survivor %d went from %s to %s, further than %v",
					rate, rank, brief(ranked[rank]), brief(genome), nudge)
			}
			if rank >= survivors && !betweenSomePair(genome, parents, slack) {
				return fmt.Errorf("at rate %v, child %d is %s, not within %v of a blend of two of the top %d",
					rate, rank, brief(genome), nudge, len(parents))
			}
		}
	}
	return nil
}

func betweenSomePair(child object, parents []object, slack float64) bool {
	for i, a := range parents {
		if slices.ContainsFunc(parents[i:], func(b object) bool { return between(child, a, b, slack) }) {
			return true
		}
	}
	return false
}
