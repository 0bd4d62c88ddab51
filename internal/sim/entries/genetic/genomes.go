package genetic

import (
	"math/rand/v2"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/sim/arena"
)

// genomes spaces each gene evenly about its mean and shuffles it among the
// agents, so that even a small side has the intended mix of temperaments.
func (d design) genomes(values arena.Values) arena.Genomes {
	spread := values["spread"]
	means := gai.Genome{}
	for _, n := range d.means {
		means[n.Name] = values[n.Name]
	}
	return func(r *rand.Rand, genes []string, n int) []gai.Genome {
		genomes := make([]gai.Genome, n)
		for i := range genomes {
			genomes[i] = make(gai.Genome, len(genes))
		}
		for _, id := range genes {
			mean, tuned := means[id]
			if !tuned {
				mean = 0.5
			}
			for i, rank := range r.Perm(n) {
				place := float64(2*rank+1-n) / float64(n) // evenly spaced between -1 and 1
				genomes[i][id] = kernel.Clamp01(mean + float64(spread*place))
			}
		}
		return genomes
	}
}
