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
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/trials"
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
	world    *arena.World
	brains   *arena.GAI
	workers  int
	pool     *gai.Pool
	founders []gai.Genome
	history
}

// Run breeds, and writes the results into dir. If it is cut short, the same call goes on
// from the last whole generation.
func Run(
	ctx context.Context, dir, program string, world *arena.World, e Evolution, options trials.Options,
) (outcome Outcome, err error) {
	b, err := begin(world, e, cmp.Or(options.Workers, runtime.GOMAXPROCS(0)))
	if err := cmp.Or(err, page.CheckFolder(dir, kind)); err != nil {
		return outcome, err
	}
	folder, err := trials.Open(dir)
	if err != nil {
		return outcome, err
	}
	defer folder.Close()
	identity, _ := json.Marshal(e) // its numbers have been checked
	job := trials.Job{
		Name: "evolve", Identity: string(identity), Arms: 1, Runs: e.Generations, Width: e.Population * len(world.Weights),
	}
	if err := b.live(ctx, folder, job, options); err != nil {
		return outcome, err
	}
	outcome.Floored = b.floored()
	outcome.Gain, err = b.test(ctx)
	if err != nil {
		return outcome, err
	}
	write := func(stage string) error { return page.WriteFiles(stage, b.files(program, outcome)) }
	if err := folder.Publish(write, page.Earlier(dir)...); err != nil {
		return outcome, err
	}
	return outcome, folder.Forget(job)
}

func begin(world *arena.World, e Evolution, workers int) (b *breeding, err error) {
	if err := e.check(); err != nil {
		return nil, err
	}
	b = &breeding{Evolution: e, world: world, workers: workers}
	b.brains, err = world.LoadGAI(e.Profile, engine.Ablation{})
	if err != nil {
		return nil, err
	}
	r := arena.Stream(e.Seed, 0)
	for _, given := range e.Dealt()(r, b.brains.Genes, e.Population) {
		founder := b.brains.Defaults()
		maps.Copy(founder, given)
		b.founders = append(b.founders, founder)
	}
	b.pool, err = population.NewPool(r.Uint32(), e.Weights, e.Breeding, b.founders)
	return b, err
}

// live journals what each generation earned. Breeding is seeded, so replaying that restores the pool.
func (b *breeding) live(ctx context.Context, folder *trials.Folder, job trials.Job, options trials.Options) (err error) {
	journal, err := folder.Journal(job, func(row trials.Row) error {
		if row.Run != len(b.generations) {
			return nil // a line has been deleted, and the generations from there on are played again
		}
		return b.advance(row.Values)
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, journal.Close()) }()
	resumed := len(b.generations)
	if resumed > 0 && options.Resumed != nil {
		options.Resumed(resumed, b.Generations)
	}
	for generation := resumed; generation < b.Generations; generation++ {
		earned, err := b.play(ctx, generation)
		if err != nil {
			return err
		}
		if err := cmp.Or(b.advance(earned), journal.Add(trials.Row{Run: generation, Values: earned})); err != nil {
			return err
		}
		if options.Progress != nil {
			options.Progress(float64(generation+1-resumed) / float64(b.Generations-resumed))
		}
	}
	return nil
}

// each does some episodes on the workers.
func (b *breeding) each(ctx context.Context, episodes int, do func(episode int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.workers)
	for episode := range episodes {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return do(episode)
		})
	}
	return group.Wait()
}

// play returns a generation's mean stats, by member and then by stat.
func (b *breeding) play(ctx context.Context, generation int) ([]float64, error) {
	genomes, names, episodes := population.Members(b.pool), b.world.Stats(), make([][]map[string]float64, b.Episodes)
	err := b.each(ctx, b.Episodes, func(episode int) (err error) {
		seed := trials.Seed("evolve %d %d %d", b.Seed, generation, episode) &^ 1 // test seeds are odd
		play := func(c arena.Controller) (*arena.Play, error) { return b.world.Run(seed, b.Numbers, c) }
		episodes[episode], err = population.Evaluate(b.brains, genomes, seed, play)
		return err
	})
	means := make([]float64, len(genomes)*len(names))
	for _, earned := range episodes {
		for member := range earned {
			for s, name := range names {
				means[member*len(names)+s] += earned[member][name] / float64(b.Episodes)
			}
		}
	}
	return means, err
}

// advance records a generation's stats, and breeds unless it is the last.
func (b *breeding) advance(means []float64) error {
	earned := make([]map[string]float64, b.Population)
	for member := range earned {
		earned[member] = map[string]float64{}
		for _, name := range b.world.Stats() {
			earned[member][name], means = means[0], means[1:]
		}
	}
	if err := population.Record(b.pool, earned); err != nil {
		return err
	}
	b.add(b.pool.Members(), b.Weights)
	if len(b.generations) == b.Generations {
		return nil
	}
	return b.pool.Breed()
}

func (b *breeding) test(ctx context.Context) (stats.Estimate, error) {
	gains, last := make([]float64, testEpisodes), population.Members(b.pool)
	err := b.each(ctx, testEpisodes, func(episode int) error {
		for _, genomes := range [][]gai.Genome{b.founders, last} {
			play, err := b.world.Run(tuner.TestSeed(b.Seed, episode), b.Numbers, b.brains.Controller(population.Drawn(genomes)))
			if err != nil {
				return err
			}
			gains[episode] = kernel.WeightedSum(b.Weights, play.MeanStats(0)) - gains[episode]
		}
		return nil
	})
	return stats.Mean(gains).Rounded(), err
}
