package labcmd

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/evolve"
	"github.com/gailab/gailab/internal/lab/sweep"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
)

func sweepCommand(l *lab.Lab) *cobra.Command {
	request := lab.Request{Sweep: new(sweep.Sweep)}
	command := &cobra.Command{
		Use: "sweep WORLD", Short: "Score a profile over ranges of its numbers, or the world's",
		Long: "Plays a profile at every combination of the ranges, and writes a report with curves, a heat map and CSV files.\n" +
			"With no --vary it sweeps the temperature. A range is NAME=A,B,C or NAME=FROM:TO:COUNT, where NAME is\n" +
			"  a path in the profile   temperature, signals.threat.base, actions.cover.bias, actions.cover.smell.scale\n" +
			"  genome.GENE             that gene in every agent\n" +
			"  world.NUMBER            one of the numbers that `" + l.Program + " world WORLD` lists\n" + resumes,
		Example: "  " + l.Program + " sweep corridor --profile mine.json\n" +
			"  " + l.Program + " sweep corridor --vary temperature=0.05:0.5:4 --vary world.cover=0,1,2",
	}
	ranges := command.Flags().StringArray("vary", nil, "vary a number over a `RANGE`; repeat for a grid")
	command.Flags().IntVar(&request.Runs, "runs", 100, "play `N` episodes at each setting")
	seedFlag(command, &request.Seed)
	files, run := newSetupFlags(command, true), runnerFlags(command).withShard()
	out := outFlag(command, "out/sweep", "write the report into `DIR`")
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		_, request.Setup, err = files.load(l, args[0])
		if err != nil {
			return err
		}
		for _, text := range *ranges {
			r, err := sweep.ParseRange(text)
			if err != nil {
				return fmt.Errorf("--vary %w", err)
			}
			request.Ranges = append(request.Ranges, r)
		}
		if len(*ranges) == 0 {
			request.Ranges = []sweep.Range{sweep.Temperatures}
		}
		return run.report(l, *out, request)
	}
	return command
}

func evolveCommand(l *lab.Lab) *cobra.Command {
	e := evolve.Evolution{Breeding: gai.DefaultBreeding()}
	command := &cobra.Command{
		Use: "evolve WORLD", Short: "Breed genomes for a profile, under your fitness weights",
		Long: "Breeds a population by GAI's rules, and writes its genomes and a page with its fitness, diversity and lineage.\n" +
			"The founders are random, or those of --genome and --pool. " +
			"A pool also brings its weights and rules, unless flags give others.\n" + resumes,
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
	files, run := newSetupFlags(command, true), runnerFlags(command)
	out := outFlag(command, "out/evolve", "write the results into `DIR`")
	command.RunE = func(_ *cobra.Command, args []string) error {
		world, setup, err := files.load(l, args[0])
		if err != nil {
			return err
		}
		e.Setup = setup
		if !flags.Changed("population") {
			e.Population = max(e.Population, len(setup.Genomes))
		}
		if files.pool != "" {
			if err := breedOn(&e, files.poolSave, world, flags.Changed); err != nil {
				return inFile(files.pool, err)
			}
		}
		var outcome evolve.Outcome
		err = run.do("generations", func(options trials.Options) (err error) {
			outcome, err = evolve.Run(command.Context(), *out, l.Program, world, e, options)
			return err
		})
		if err != nil {
			return err
		}
		cli.Printf("%s\n\nGenomes: %s and %s\nReport: %s\n", outcome,
			filepath.Join(*out, evolve.PoolFile), filepath.Join(*out, evolve.BestFile), filepath.Join(*out, "index.html"))
		return nil
	}
	return command
}

// breedOn takes from a pool's save, which has been checked, each setting whose flag was not given.
func breedOn(e *evolve.Evolution, save []byte, world *arena.World, given func(flag string) bool) error {
	var pool struct {
		gai.Breeding
		Weights json.RawMessage
	}
	err := jsondoc.Decode(save, &pool)
	for flag, take := range map[string]func(){
		"cull": func() { e.CullPercent = pool.CullPercent }, "parents": func() { e.Parents = pool.Parents },
		"rate": func() { e.Rate = pool.Rate }, "step": func() { e.Step = pool.Step },
		"weights": func() { e.Weights, err = readWeights(pool.Weights, world.Stats()) },
	} {
		if err == nil && !given(flag) {
			take()
		}
	}
	return err
}
