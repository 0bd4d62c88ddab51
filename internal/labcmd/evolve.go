package labcmd

import (
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/evolve"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/population"
)

func evolveCommand(l *lab.Lab) *cobra.Command {
	e := evolve.Evolution{Breeding: gai.DefaultBreeding()}
	command := &cobra.Command{
		Use: "evolve [WORLD] [-- GAME...]", Short: "Breed genomes for a profile, under your fitness weights",
		Long: "Breeds a population by GAI's rules, and writes its genomes and a page with its fitness, diversity and lineage.\n" +
			"The founders are random, or those of --genome and --pool. " +
			"A pool also brings its weights and rules, unless flags give others.\n" + takesGame + resumes,
		Example: "  " + l.Program + " evolve corridor --profile mine.json --weights weights.json",
	}
	flags := command.Flags()
	flags.IntVar(&e.Population, "population", population.Size, "breed `N` genomes, or as many as are given if that is more")
	flags.IntVar(&e.Generations, "generations", 50, "for `N` generations")
	flags.IntVar(&e.Episodes, "episodes", 4, "each genome plays `N` episodes a generation")
	flags.IntVar(&e.CullPercent, "cull", e.CullPercent, "replace the worst `PERCENT` with children")
	flags.IntVar(&e.Parents, "parents", e.Parents, "breed from the best `N`")
	flags.Float64Var(&e.Rate, "rate", e.Rate, "nudge a gene with this `CHANCE`")
	flags.Float64Var(&e.Step, "step", e.Step, "and by at most this `AMOUNT`")
	seedFlag(command, &e.Seed)
	games, files := newGameFlags(l, command), newSetupFlags(command, true).withProfile(command)
	run, out := runnerFlags(command), outFlag(command, "out/evolve", "write the results into `DIR`")
	breed := func(g *game.Game) (err error) {
		e.Setup, err = files.load(g)
		if err != nil {
			return err
		}
		if !flags.Changed("population") {
			e.Population = max(e.Population, len(e.Genomes))
		}
		if files.pool != "" {
			if err := breedOn(&e, files.poolSave, g, flags.Changed); err != nil {
				return inFile(files.pool, err)
			}
		}
		var outcome evolve.Outcome
		err = run.do("trials", func(options trials.Options) (err error) {
			outcome, err = evolve.Run(command.Context(), *out, l.Program, g, e, options)
			return err
		})
		if err != nil {
			return err
		}
		cli.Printf("%s\n\n%sGenomes: %s and %s\nReport: %s\n", outcome, tablesText(outcome.Shares),
			filepath.Join(*out, evolve.PoolFile), filepath.Join(*out, evolve.BestFile), filepath.Join(*out, "index.html"))
		return nil
	}
	command.RunE = func(_ *cobra.Command, args []string) error { return games.with(args, *out, breed) }
	return command
}

// breedOn takes from a pool's save, which has been checked, each setting whose flag was not given.
func breedOn(e *evolve.Evolution, save []byte, g *game.Game, given func(flag string) bool) error {
	var pool struct {
		gai.Breeding
		Weights json.RawMessage
	}
	err := jsondoc.Decode(save, &pool)
	for flag, take := range map[string]func(){
		"cull": func() { e.CullPercent = pool.CullPercent }, "parents": func() { e.Parents = pool.Parents },
		"rate": func() { e.Rate = pool.Rate }, "step": func() { e.Step = pool.Step },
		"weights": func() { e.Weights, err = poolWeights(pool.Weights, g.Stats()) },
	} {
		if err == nil && !given(flag) {
			take()
		}
	}
	return err
}

// poolWeights reads a pool's weights, and returns them under the game's names for its stats.
func poolWeights(text []byte, stats []string) (map[string]float64, error) {
	names, weights := evolve.PoolNames(stats), map[string]float64{}
	inPool, err := readWeights(text, names)
	for name, weight := range inPool {
		weights[stats[slices.Index(names, name)]] = weight
	}
	return weights, err
}
