// Package evolve breeds a population in a world under a user's weights, and reports how that went.
// It is the logic of `experiment evolve`. Package trials keeps its journal, and package page writes its report.
package evolve

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
	"github.com/gailab/gailab/internal/sim/tuner"
)

const (
	maxPopulation  = 1000
	maxGenerations = 10_000
	maxEpisodes    = 1000
	// testEpisodes is how many fresh episodes the first and last generations are compared on.
	testEpisodes = 40
)

// An Evolution is all that decides the results. The setup's genomes, if it has any, are the founders.
type Evolution struct {
	arena.Setup
	gai.Breeding
	Population, Generations int
	// Episodes is how many times each genome plays in a generation.
	Episodes int
	Seed     uint64
}

func (e Evolution) check() error {
	within := func(name string, n, least, most int) error {
		if n < least || n > most {
			return fmt.Errorf("%s: must be from %d to %d, not %d", name, least, most, n)
		}
		return nil
	}
	if e.Population > 1 && e.CullPercent > 0 && e.Population*e.CullPercent < 100 {
		return fmt.Errorf("cull: %d%% of %d genomes is none, so no child would be born", e.CullPercent, e.Population)
	}
	return errors.Join(within("population", e.Population, max(2, len(e.Genomes)), maxPopulation),
		within("generations", e.Generations, 2, maxGenerations), within("episodes", e.Episodes, 1, maxEpisodes))
}

// A breeding is an evolution under way.
type breeding struct {
	Evolution
	game     *game.Game
	entrant  game.Entrant
	width    int      // of a journal's row
	inPool   []string // what the pool calls each of the game's stats
	pool     *gai.Pool
	founders []gai.Genome
	history
}

// Run breeds, and writes the results into dir. If it is cut short, the same call goes on from the trials that were finished.
func Run(ctx context.Context, dir, program string, g *game.Game, e Evolution, options trials.Options) (outcome Outcome, err error) {
	b, err := begin(g, e)
	if err := cmp.Or(err, page.CheckFolder(dir, kind, PoolFile, BestFile)); err != nil {
		return outcome, err
	}
	if err := g.Probe(e.Seed, b.entrant, false); err != nil {
		return outcome, err
	}
	identity, _ := json.Marshal([]any{e, g}) // their numbers have been checked
	count := e.Generations*e.Episodes*b.trialsInPass() + 2*testEpisodes
	job := trials.Job{Name: "evolve", Identity: string(identity), Runs: count, Width: b.width}
	err = page.InRounds(dir, job, options, func(rounds *trials.Rounds) (page.Files, error) {
		// Breeding is seeded, so going through the journal's rows again restores the pool.
		for generation := range e.Generations {
			if err := b.live(ctx, rounds, generation); err != nil {
				return nil, err
			}
		}
		outcome, err = b.test(ctx, rounds)
		return b.files(program, outcome), err
	})
	return outcome, err
}

func begin(g *game.Game, e Evolution) (b *breeding, err error) {
	if err := e.check(); err != nil {
		return nil, err
	}
	b = &breeding{Evolution: e, game: g, inPool: PoolNames(g.Stats())}
	b.entrant, err = g.Enter(e.Setup, nil)
	if err != nil {
		return nil, err
	}
	b.width = max(e.Population*len(g.Weights), 1+len(b.entrant.Actions))
	program, err := g.Compile(e.Profile)
	if err != nil {
		return nil, err
	}
	r := arena.Stream(e.Seed, 0)
	for _, given := range e.Dealt()(r, program.Genes, e.Population) {
		founder := arena.Defaults(program)
		maps.Copy(founder, given)
		b.founders = append(b.founders, founder)
	}
	b.pool, err = population.NewPool(r.Uint32(), b.poolWeights(), e.Breeding, b.founders)
	return b, err
}

func (b *breeding) poolWeights() map[string]float64 {
	weights := map[string]float64{}
	for s, name := range b.game.Stats() {
		if weight, counts := b.Weights[name]; counts {
			weights[b.inPool[s]] = weight
		}
	}
	return weights
}

func (b *breeding) with(genomes arena.Genomes) game.Entrant {
	entrant := b.entrant
	entrant.Genomes = genomes
	return entrant
}

// live plays a generation, records its stats, and breeds unless it is the last.
func (b *breeding) live(ctx context.Context, rounds *trials.Rounds, generation int) error {
	rows, err := b.playPasses(ctx, rounds, generation)
	if err != nil {
		return fmt.Errorf("generation %d: %w", generation, err)
	}
	earned := make([]map[string]float64, b.Population)
	for member := range earned {
		earned[member] = map[string]float64{}
		for _, row := range rows {
			for s, name := range b.inPool {
				earned[member][name] += row[member*len(b.inPool)+s] / float64(b.Episodes)
			}
		}
	}
	if err := population.Record(b.pool, earned); err != nil {
		return err
	}
	b.add(b.pool.Members(), b.poolWeights())
	if generation == b.Generations-1 {
		return nil
	}
	return b.pool.Breed()
}

// test plays the first and the last generation on fresh seeds.
func (b *breeding) test(ctx context.Context, rounds *trials.Rounds) (Outcome, error) {
	generations, actions := [][]gai.Genome{b.founders, population.Members(b.pool)}, b.game.Seen(b.entrant)
	measures := append([]study.Measure{game.Score}, game.Shares(actions)...)
	rows, err := rounds.Next(ctx, 2*testEpisodes, func(trial int) ([]float64, error) {
		measured, err := b.game.Measure(tuner.TestSeed(b.Seed, trial/2), b.with(population.Drawn(generations[trial%2])), b.Weights)
		row := make([]float64, b.width)
		for i, m := range measures {
			row[i] = measured[m.Key]
		}
		return row, err
	})
	if err != nil {
		return Outcome{}, err
	}
	values := [2]map[string][]float64{{}, {}} // by generation, measure and episode
	for trial, row := range rows {
		for i, m := range measures {
			values[trial%2][m.Key] = append(values[trial%2][m.Key], row[i])
		}
	}
	share := func(key string, generation int) stats.Estimate { return study.Mean(values[generation][key]) }
	return Outcome{
		Gain:    study.Mean(study.Minus(values[1][game.Score.Key], values[0][game.Score.Key])),
		Floored: b.floored(), Shares: game.ShareTable(actions, []string{"founders", "last generation"}, share),
	}, nil
}
