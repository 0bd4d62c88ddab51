package evolve

import (
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/sim/population"
)

// A history is a summary of each generation so far.
type history struct {
	generations []generation
	ancestries  map[int64]population.Ancestry // of the last generation, by id
	// best is the genome that scored highest in the last generation.
	best gai.Genome
}

type generation struct {
	best, mean, worst float64 // scores
	// floored is the share whose fitness is 0, which breeding cannot tell apart.
	floored, diversity float64
	ancestry           population.Ancestry
	genes              gai.Genome // means
}

func (h *history) add(members []gai.PoolMember, weights map[string]float64) {
	before := h.ancestries
	h.ancestries = map[int64]population.Ancestry{}
	var founding, ancestries []population.Ancestry
	if before == nil {
		founding = population.Founding(len(members))
	}
	g := generation{genes: gai.Genome{}}
	var scores []float64
	var genomes []gai.Genome
	for i, m := range members {
		ancestry, survived := before[m.ID]
		if before == nil {
			ancestry = founding[i]
		} else if !survived {
			ancestry = population.Mix(before[m.Parents[0]], before[m.Parents[1]])
		}
		h.ancestries[m.ID], ancestries = ancestry, append(ancestries, ancestry)
		scores, genomes = append(scores, kernel.WeightedSum(weights, m.Stats)), append(genomes, m.Genome)
		if m.Fitness == 0 {
			g.floored += 1 / float64(len(members))
		}
	}
	for id := range genomes[0] {
		g.genes[id] = stats.Average(population.Gene(genomes, id))
	}
	g.best, g.mean, g.worst = slices.Max(scores), stats.Average(scores), slices.Min(scores)
	g.diversity, g.ancestry = population.Diversity(genomes), population.Mix(ancestries...)
	h.generations, h.best = append(h.generations, g), genomes[slices.Index(scores, g.best)]
}

func (h *history) last() generation { return h.generations[len(h.generations)-1] }
