package kernel

import (
	"cmp"
	"maps"
	"slices"
)

// Fitness returns the weighted sum of stats, or 0 if that is negative.
func Fitness(weights, stats map[string]float64) float64 { return max(0, WeightedSum(weights, stats)) }

// WeightedSum is Fitness before its floor at zero, which experiments call a score.
func WeightedSum(weights, stats map[string]float64) float64 {
	sum := 0.0
	for _, id := range IDs(weights) {
		sum += float64(weights[id] * stats[id])
	}
	return sum
}

// Breeding holds the settings of the breeding rules.
type Breeding struct {
	CullPercent int     // the share of a generation that children replace, 0 to 100
	Parents     int     // how many of the fittest may have children
	Rate        float64 // the chance that a gene is nudged
	Step        float64 // the largest nudge
}

// DefaultBreeding holds the settings that apply where none are given.
var DefaultBreeding = Breeding{CullPercent: 30, Parents: 5, Rate: 0.25, Step: 0.15}

// An Offspring is a bred genome and where it came from.
type Offspring struct {
	Genome Genome
	// From indexes the given genomes: one for a survivor, two for a child.
	From []int
}

// Generation breeds one or more genomes with the same ids, and returns as
// many, in rank order.
func (b Breeding) Generation(genomes []Genome, fitness []float64, stream *Stream) []Offspring {
	n := len(genomes)
	ranks := rank(fitness)
	culled := min(n-1, int(int64(n)*int64(b.CullPercent)/100))
	survivors := n - culled
	next := make([]Offspring, n)
	for r, index := range ranks {
		if r < survivors {
			next[r] = Offspring{maps.Clone(genomes[index]), []int{index}}
		} else {
			next[r] = blend(genomes, ranks[:min(b.Parents, survivors)], stream)
		}
		if r > 0 { // the fittest is kept as it is
			b.Nudge(next[r].Genome, stream)
		}
	}
	return next
}

// Child breeds one child from the fittest of one or more genomes.
func (b Breeding) Child(genomes []Genome, fitness []float64, stream *Stream) Offspring {
	child := blend(genomes, rank(fitness)[:min(b.Parents, len(genomes))], stream)
	b.Nudge(child.Genome, stream)
	return child
}

// rank returns the indexes of fitness from highest to lowest, ties in order.
func rank(fitness []float64) []int {
	ranks := make([]int, len(fitness))
	for i := range ranks {
		ranks[i] = i
	}
	slices.SortStableFunc(ranks, func(a, b int) int { return cmp.Compare(fitness[b], fitness[a]) })
	return ranks
}

// blend draws two parents, which differ unless there is only one, and gives the
// child each gene at a random point between theirs.
func blend(genomes []Genome, parents []int, stream *Stream) Offspring {
	a := int(stream.Float64() * float64(len(parents)))
	b := a
	if len(parents) > 1 {
		b = int(stream.Float64() * float64(len(parents)-1))
		if b >= a {
			b++
		}
	}
	first, second := genomes[parents[a]], genomes[parents[b]]
	child := make(Genome, len(first))
	for _, id := range IDs(first) {
		child[id] = Clamp01(first[id] + float64((second[id]-first[id])*stream.Float64()))
	}
	return Offspring{child, []int{parents[a], parents[b]}}
}

// Nudge moves some of a genome's genes by a bounded step.
func (b Breeding) Nudge(genome Genome, stream *Stream) {
	for _, id := range IDs(genome) {
		if stream.Float64() < b.Rate {
			genome[id] = Clamp01(genome[id] + float64((float64(2*stream.Float64())-1)*b.Step))
		}
	}
}
