// Package population lets genomes earn their stats in a world, and describes what breeding makes of them.
// Its callers play the episodes with Earn or Evaluate, Record the stats in a gai.Pool, and let the pool breed.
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

// shuffleStream keeps the shuffle of genomes apart from the streams of a world and its controllers.
const shuffleStream = 1 << 40

// Founders returns random genomes with all of a profile's genes.
func Founders(g *arena.GAI, r *rand.Rand, size int) []gai.Genome {
	return arena.RandomGenomes(r, g.Genes, size)
}

// Evaluate is Earn in a Go world. play runs one episode with the controller that it is given.
func Evaluate(
	g *arena.GAI, genomes []gai.Genome, seed uint64, play func(arena.Controller) (*arena.Play, error),
) ([]map[string]float64, error) {
	return Earn(genomes, seed, func(side arena.Genomes) ([]map[string]float64, error) {
		episode, err := play(g.Controller(side))
		if err != nil {
			return nil, err
		}
		return episode.AgentStats(0), nil
	})
}

// Earn returns each genome's mean stats, in the order of the genomes. The side's agents take the
// shuffled genomes in turn: some twice if the side is larger, and over several episodes if it is smaller.
// play runs one episode with the genomes that it is given, and returns each agent's stats.
func Earn(genomes []gai.Genome, seed uint64, play func(arena.Genomes) ([]map[string]float64, error)) ([]map[string]float64, error) {
	order := arena.Stream(seed, shuffleStream).Perm(len(genomes))
	totals := make([]map[string]float64, len(genomes))
	counts := make([]float64, len(genomes)) // of the agents that played each genome
	for played := 0; played < len(genomes); {
		agents, err := play(inTurn(genomes, order, played))
		if err != nil {
			return nil, err
		}
		for agent, earned := range agents {
			i := order[(played+agent)%len(order)]
			counts[i]++
			if totals[i] == nil {
				totals[i] = map[string]float64{}
			}
			for name, amount := range earned {
				totals[i][name] += amount
			}
		}
		played += len(agents)
	}
	for i := range totals {
		for name := range totals[i] {
			totals[i][name] /= counts[i]
		}
	}
	return totals, nil
}

// Side returns the genomes that Earn gives to play, once so many agents have played.
func Side(genomes []gai.Genome, seed uint64, played int) arena.Genomes {
	return inTurn(genomes, arena.Stream(seed, shuffleStream).Perm(len(genomes)), played)
}

func inTurn(genomes []gai.Genome, order []int, played int) arena.Genomes {
	return func(_ *rand.Rand, _ []string, n int) []gai.Genome {
		side := make([]gai.Genome, n)
		for agent := range side {
			side[agent] = genomes[order[(played+agent)%len(order)]]
		}
		return side
	}
}

// Drawn gives a side a random sample of a population, with no genome twice until all have been used.
func Drawn(genomes []gai.Genome) arena.Genomes {
	return func(r *rand.Rand, _ []string, n int) []gai.Genome {
		order := r.Perm(len(genomes))
		side := make([]gai.Genome, n)
		for agent := range side {
			side[agent] = genomes[order[agent%len(order)]]
		}
		return side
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
