// Package population lets genomes earn their stats in a world, and describes what breeding makes of them.
package population

import (
	"math/rand/v2"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/sim/arena"
)

// Size is the number of genomes in a population, unless a user chooses.
const Size = 20

// dealStream keeps the shuffle of genomes apart from the streams of a world and its controllers.
const dealStream = 1 << 40

// Founders returns random genomes with all of a profile's genes.
func Founders(g *arena.GAI, r *rand.Rand, size int) []gai.Genome {
	return arena.RandomGenomes(r, g.Genes, size)
}

// Evaluate returns each genome's mean stats. The genomes are shuffled and dealt to the
// side's agents: round and round if the side is larger, and over several episodes if it is smaller.
func Evaluate(g *arena.GAI, genomes []gai.Genome, seed uint64, play func(arena.Controller) (*arena.Play, error)) ([]map[string]float64, error) {
	order := arena.Stream(seed, dealStream).Perm(len(genomes))
	totals, counts := make([]map[string]float64, len(genomes)), make([]float64, len(genomes))
	for dealt := 0; dealt < len(genomes); {
		holder := func(agent int) int { return order[(dealt+agent)%len(order)] }
		episode, err := play(g.Controller(func(_ *rand.Rand, _ []string, n int) []gai.Genome {
			hand := make([]gai.Genome, n)
			for agent := range hand {
				hand[agent] = genomes[holder(agent)]
			}
			return hand
		}))
		if err != nil {
			return nil, err
		}
		for agent, player := range episode.Sides[0] {
			i := holder(agent)
			if counts[i]++; totals[i] == nil {
				totals[i] = map[string]float64{}
			}
			for name, amount := range player.Body.Stats() {
				totals[i][name] += amount
			}
		}
		dealt += len(episode.Sides[0])
	}
	for i := range totals {
		for name := range totals[i] {
			totals[i][name] /= counts[i]
		}
	}
	return totals, nil
}

// Drawn gives a side a random hand from a population, with no genome twice until all are out.
func Drawn(genomes []gai.Genome) arena.Genomes {
	return func(r *rand.Rand, _ []string, n int) []gai.Genome {
		hand, order := make([]gai.Genome, n), r.Perm(len(genomes))
		for agent := range hand {
			hand[agent] = genomes[order[agent%len(order)]]
		}
		return hand
	}
}

// Diversity returns the standard deviation of a gene among the genomes, averaged over the genes.
func Diversity(genomes []gai.Genome) float64 {
	var deviations []float64
	for _, id := range kernel.IDs(genomes[0]) {
		deviations = append(deviations, stats.Deviation(Gene(genomes, id)))
	}
	return stats.Average(deviations)
}

// Gene returns one gene of each genome.
func Gene(genomes []gai.Genome, id string) []float64 {
	values := make([]float64, len(genomes))
	for i, genome := range genomes {
		values[i] = genome[id]
	}
	return values
}

// An Ancestry is the share of one genome's descent that is from each founder.
type Ancestry []float64

// Founding returns the ancestries of the founders themselves.
func Founding(size int) []Ancestry {
	all := make([]Ancestry, size)
	for i := range all {
		all[i] = make(Ancestry, size)
		all[i][i] = 1
	}
	return all
}

// Mix returns the mean of ancestries: a child's from its parents', or a population's from its members'.
func Mix(ancestries ...Ancestry) Ancestry {
	mixed := make(Ancestry, len(ancestries[0]))
	for _, ancestry := range ancestries {
		for founder, share := range ancestry {
			mixed[founder] += share / float64(len(ancestries))
		}
	}
	return mixed
}

// Founders returns how many founders with equal shares the ancestry amounts to.
func (a Ancestry) Founders() float64 {
	squares := 0.0
	for _, share := range a {
		squares += float64(share * share)
	}
	return 1 / squares
}

// Members returns a pool's genomes, in its order.
func Members(pool *gai.Pool) []gai.Genome {
	var genomes []gai.Genome
	for _, member := range pool.Members() {
		genomes = append(genomes, member.Genome)
	}
	return genomes
}

// NewPool returns a pool of the genomes.
func NewPool(seed uint32, weights map[string]float64, breeding gai.Breeding, genomes []gai.Genome) (*gai.Pool, error) {
	pool, err := gai.NewPool(seed, weights, breeding)
	for i := 0; err == nil && i < len(genomes); i++ {
		_, err = pool.Add(genomes[i])
	}
	return pool, err
}

// Record gives each member of a pool, in its order, the stats that it earned.
func Record(pool *gai.Pool, earned []map[string]float64) error {
	for i, member := range pool.Members() {
		if err := pool.Record(member.ID, earned[i]); err != nil {
			return err
		}
	}
	return nil
}
