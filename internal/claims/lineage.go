package claims

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
)

const (
	lineageRuns = 20
	// sameLineage is the margin, in scaled score, of a control that compares breeding with itself.
	sameLineage = 0.15
)

// A breeder is the overview's breeding of a profile's genomes, with what an arm changes.
type breeder struct {
	playing
	kernel.Breeding
	nudgeTheBest, noBlending bool
	// rank, if set, changes the fitnesses before they are used.
	rank func(fitness []float64, r *rand.Rand)
	// express, if set, gives the genome that an agent plays with.
	express func(gai.Genome) gai.Genome
}

func overviewBreeder(world *arena.World) breeder {
	return breeder{playing: playing{world: world}, Breeding: kernel.DefaultBreeding}
}

func byLot(fitness []float64, r *rand.Rand) {
	for i := range fitness {
		fitness[i] = r.Float64()
	}
}

func worstFirst(fitness []float64, _ *rand.Rand) {
	for i := range fitness {
		fitness[i] = -fitness[i]
	}
}

// A lineage is a population being bred. One seed gives all arms the same founders and episodes.
type lineage struct {
	breeder
	brains     *arena.GAI
	members    []gai.Genome
	ancestries []population.Ancestry
	stream     kernel.Stream
	seeds, lot *rand.Rand
}

func (b breeder) found(seed uint64) (*lineage, error) {
	brains, err := b.load()
	if err != nil {
		return nil, err
	}
	l := &lineage{
		breeder: b, brains: brains, members: population.Founders(brains, arena.Stream(seed, genomeStream), population.Size),
		ancestries: population.Founding(population.Size), seeds: arena.Stream(seed, worldStream), lot: arena.Stream(seed, controlStream),
		stream: kernel.Stream(arena.Stream(seed, breedingStream).Uint32()),
	}
	if b.reseeded {
		l.stream = kernel.Stream(l.lot.Uint32())
	}
	return l, nil
}

func (l *lineage) expressed() []gai.Genome {
	genomes := slices.Clone(l.members)
	for i := 0; l.express != nil && i < len(genomes); i++ {
		genomes[i] = l.express(genomes[i])
	}
	return genomes
}

// breed plays and breeds some generations in the world with the given numbers, and returns their members' mean score.
func (l *lineage) breed(generations int, numbers arena.Values) (float64, error) {
	var scores ratio
	for range generations {
		seed := l.seeds.Uint64()
		earned, err := population.Evaluate(l.brains, l.expressed(), seed, func(c arena.Controller) (*arena.Play, error) { return l.world.Run(seed, numbers, c) })
		if err != nil {
			return 0, err
		}
		fitness := make([]float64, len(earned))
		for i := range earned {
			fitness[i] = kernel.Fitness(l.world.Weights, earned[i])
			scores.add(kernel.WeightedSum(l.world.Weights, earned[i]))
		}
		if l.rank != nil {
			l.rank(fitness, l.lot)
		}
		l.replace(fitness)
	}
	return scores.sum / scores.count, nil
}

// drifted returns what a copy of the lineage becomes if it is bred by lot, which needs no episodes.
func (l *lineage) drifted(generations int) *lineage {
	fork, fitness := *l, make([]float64, len(l.members))
	fork.members, fork.ancestries = slices.Clone(l.members), slices.Clone(l.ancestries)
	for range generations {
		byLot(fitness, l.lot)
		fork.replace(fitness)
	}
	return &fork
}

func (l *lineage) replace(fitness []float64) {
	genomes, ancestries := make([]kernel.Genome, len(l.members)), slices.Clone(l.ancestries)
	for i, member := range l.members {
		genomes[i] = member
	}
	for i, next := range l.Generation(genomes, fitness, &l.stream) {
		if l.noBlending && len(next.From) > 1 {
			next = kernel.Offspring{Genome: maps.Clone(genomes[next.From[0]]), From: next.From[:1]}
			l.Nudge(next.Genome, &l.stream)
		}
		if l.nudgeTheBest && i == 0 {
			l.Nudge(next.Genome, &l.stream)
		}
		l.members[i], l.ancestries[i] = next.Genome, population.Mix(ancestries[next.From[0]], ancestries[next.From[len(next.From)-1]])
	}
}

func (l *lineage) controller() arena.Controller {
	return l.brains.Controller(population.Drawn(l.expressed()))
}
