package labcmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/lab/sweep"
)

// numberNames lists what --vary can name, for a command's help.
func numberNames(l *lab.Lab) string {
	return "  a path in the profile   temperature, signals.threat.base, actions.cover.bias, actions.cover.smell.scale\n" +
		"  genome.GENE             that gene in every agent\n" +
		"  world.NUMBER            one of the numbers that `" + l.Program + " world WORLD` lists\n"
}

func sweepCommand(l *lab.Lab) *cobra.Command {
	request := lab.Request{Sweep: new(sweep.Sweep)}
	command := &cobra.Command{
		Use: "sweep [WORLD] [-- GAME...]", Short: "Score a profile over ranges of its numbers, or the world's",
		Long: "Plays a profile at every combination of the ranges, and writes a report with curves, a heat map and CSV files.\n" +
			"With no --vary it sweeps the temperature. A range is NAME=A,B,C, NAME=FROM:TO:COUNT or NAME=true,false, where NAME is\n" +
			numberNames(l) + takesGame + resumes,
		Example: "  " + l.Program + " sweep --profile mine.json -- node game.js\n" +
			"  " + l.Program + " sweep corridor --vary temperature=0.05:0.5:4 --vary world.cover=0,1,2",
	}
	ranges := command.Flags().StringArray("vary", nil, "vary a number over a `RANGE`; repeat for a grid")
	command.Flags().IntVar(&request.Runs, "runs", 100, "play `N` episodes at each setting")
	seedFlag(command, &request.Seed)
	games, files := newGameFlags(l, command), newSetupFlags(command, true).withProfile(command)
	run, out := runnerFlags(command).withShard(), outFlag(command, "out/sweep", "write the report into `DIR`")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return games.with(args, *out, func(g *game.Game) (err error) {
			request.Setup, err = files.load(g)
			if err != nil {
				return err
			}
			request.Ranges, err = sweepRanges(g, request.Profile, *ranges)
			if err != nil {
				return err
			}
			if g.Outside() {
				request.Game = g
			}
			_, err = run.report(l, *out, request)
			return err
		})
	}
	return command
}

func sweepRanges(g *game.Game, profile []byte, texts []string) (ranges []sweep.Range, err error) {
	for _, text := range texts {
		r, err := sweep.ParseRange(text)
		if err != nil {
			return nil, fmt.Errorf("--vary %w", err)
		}
		ranges = append(ranges, r)
	}
	if len(ranges) > 0 {
		return ranges, nil
	}
	program, err := g.Compile(profile)
	if err != nil {
		return nil, err
	}
	return []sweep.Range{sweep.Temperatures(program.Temperature)}, nil
}
