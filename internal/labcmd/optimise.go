package labcmd

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/lab/optimise"
)

func optimiseCommand(l *lab.Lab) *cobra.Command {
	var task optimise.Task
	command := &cobra.Command{
		Use: "optimise [WORLD] [-- GAME...]", Aliases: []string{"optimize"}, Short: "Tune up to 40 numbers within a budget of episodes",
		Long: "Searches for the numbers that score best, and writes profile.json. It then tests that against the starting profile\n" +
			"on fresh seeds, outside the budget, and shows which numbers mattered. A range is NAME=FROM:TO, where NAME is\n" +
			numberNames(l) + takesGame + resumes,
		Example: "  " + l.Program + " optimise --vary temperature=0.02:1 --vary actions.hide.bias=0:3 --budget 3000 -- node game.js",
	}
	flags := command.Flags()
	ranges := flags.StringArray("vary", nil, "tune a number within a `RANGE`; repeat for more")
	flags.IntVar(&task.Budget, "budget", 0, "let the search play so many `EPISODES`")
	flags.IntVar(&task.Runs, "runs", 0, "test the answer on `N` fresh seeds (default: a tenth of the budget, from 100 to 500)")
	seedFlag(command, &task.Seed)
	games, files := newGameFlags(l, command), newSetupFlags(command, true).withProfile(command)
	run, out := runnerFlags(command), outFlag(command, "out/optimise", "write the results into `DIR`")
	tune := func(g *game.Game) (err error) {
		task.Setup, err = files.load(g)
		if err != nil {
			return err
		}
		task.Text = files.profileText
		var result *optimise.Result
		err = run.do("episodes", func(options trials.Options) (err error) {
			result, err = optimise.Run(command.Context(), *out, l.Program, g, task, options)
			return err
		})
		if err != nil {
			return err
		}
		cli.Printf("%s%s\nProfile: %s\nReport: %s\n", tablesText(result.Tables()...), strings.Join(result.Sentences(), "\n"),
			filepath.Join(*out, optimise.ProfileFile), filepath.Join(*out, "index.html"))
		return nil
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		for _, text := range *ranges {
			r, err := optimise.ParseRange(text)
			if err != nil {
				return fmt.Errorf("--vary %s: %w", text, err)
			}
			task.Ranges = append(task.Ranges, r)
		}
		if !flags.Changed("runs") {
			task.Runs = optimise.UsualRuns(task.Budget)
		}
		return games.with(args, *out, tune)
	}
	return command
}
