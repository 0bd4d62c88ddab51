package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/conform/mistakes"
	"github.com/gailab/gailab/internal/conform/mutation"
)

func mutantsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mutants",
		Short: "Measure what the harness detects, on faulty copies of gump.js",
		Long: "Runs the harness on gump.js with each known porting mistake in it, on ten seeds, and prints a Markdown table.\n" +
			"It exits with 1 if any is missed.",
		Args: cobra.NoArgs,
	}
	folder := command.Flags().String("mechanical", "", "instead, change each operator and constant of the gump.js in `DIR`, a clone's reference folder; needs Node")
	only := command.Flags().String("only", "", "only the mutants whose names match the regular expression `PATTERN`")
	command.RunE = func(command *cobra.Command, _ []string) error {
		pattern, err := regexp.Compile(*only)
		if err != nil {
			return fmt.Errorf("--only: %w", err)
		}
		update, finish := cli.Progress("mutants")
		page, complete, err := measure(command.Context(), *folder, pattern, update)
		if finish(); err != nil {
			return err
		}
		if fmt.Print(page); !complete {
			return cli.ErrFailed
		}
		return nil
	}
	return command
}

func measure(ctx context.Context, folder string, only *regexp.Regexp, progress func(float64)) (page string, complete bool, err error) {
	tried := 0
	if folder != "" {
		var outcomes []mutation.Outcome
		outcomes, err = mutation.Mechanical(ctx, folder, only, progress)
		tried = len(outcomes)
		page, complete = mutation.MechanicalPage(outcomes)
	} else {
		var catches []mutation.Catch
		list := slices.DeleteFunc(mistakes.All(), func(m mistakes.Mistake) bool { return !only.MatchString(m.Name) })
		if catches, err = mutation.Mistakes(ctx, list, progress); err == nil {
			tried = len(catches)
			page, complete = mutation.MistakesPage(catches)
		}
	}
	if err == nil && tried == 0 {
		err = fmt.Errorf("no mutant's name matches %q", only)
	}
	return page, complete, err
}
