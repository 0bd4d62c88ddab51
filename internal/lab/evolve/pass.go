package evolve

import (
	"context"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
)

// In a pass every genome plays once, on one seed. That takes several episodes if a side is smaller than the population.

// trialsInPass is the number of an outside game's episodes in a pass, so that each is kept as it ends.
// A Go world does not say how many agents it has, so its whole pass is one trial.
func (b *breeding) trialsInPass() int {
	if !b.game.Outside() {
		return 1
	}
	return (b.Population + b.game.Agents - 1) / b.game.Agents
}

// playPasses returns a row for each pass of a generation: what the genomes earned, by member and then by stat.
func (b *breeding) playPasses(ctx context.Context, rounds *trials.Rounds, generation int) ([][]float64, error) {
	genomes, each := population.Members(b.pool), b.trialsInPass()
	seedOf := func(pass int) uint64 { return trials.Seed("evolve %d %d %d", b.Seed, generation, pass) &^ 1 } // test seeds are odd
	if each == 1 {
		return rounds.Next(ctx, b.Episodes, func(pass int) ([]float64, error) {
			earned, err := population.Earn(genomes, seedOf(pass), b.player(seedOf(pass)))
			return b.row(earned), err
		})
	}
	episodes, err := rounds.Next(ctx, b.Episodes*each, func(trial int) ([]float64, error) {
		seed := seedOf(trial / each)
		agents, err := b.player(seed)(population.Side(genomes, seed, trial%each*b.game.Agents))
		return b.row(agents), err
	})
	if err != nil {
		return nil, err
	}
	var passes [][]float64
	for pass := range b.Episodes {
		passes = append(passes, b.join(genomes, seedOf(pass), episodes[pass*each:]))
	}
	return passes, nil
}

func (b *breeding) player(seed uint64) func(arena.Genomes) ([]map[string]float64, error) {
	return func(side arena.Genomes) ([]map[string]float64, error) {
		outcome, err := b.game.Play(seed, b.with(side))
		return outcome.Stats, err
	}
}

// join makes a pass's row from those of its episodes, which come first among episodes.
func (b *breeding) join(genomes []gai.Genome, seed uint64, episodes [][]float64) []float64 {
	earned, _ := population.Earn(genomes, seed, func(arena.Genomes) ([]map[string]float64, error) { // which cannot fail
		agents := b.statsIn(episodes[0], b.game.Agents)
		episodes = episodes[1:]
		return agents, nil
	})
	return b.row(earned)
}

// row lays out the stats of members or agents, one after another.
func (b *breeding) row(all []map[string]float64) []float64 {
	row, names := make([]float64, b.width), b.game.Stats()
	for i, own := range all {
		for s, name := range names {
			row[i*len(names)+s] = own[name]
		}
	}
	return row
}

// statsIn undoes row.
func (b *breeding) statsIn(row []float64, count int) []map[string]float64 {
	all, names := make([]map[string]float64, count), b.game.Stats()
	for i := range all {
		all[i] = map[string]float64{}
		for s, name := range names {
			all[i][name] = row[i*len(names)+s]
		}
	}
	return all
}
