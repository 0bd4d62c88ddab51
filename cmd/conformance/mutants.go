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
		Long: "Runs the harness on gump.js with each known porting mistake in it, on ten seeds, " +
			"and prints a Markdown table.\n" +
			"It exits with 1 if any is missed.",
		Args: cobra.NoArgs,
	}
	folder := command.Flags().String("mechanical", "",
		"instead, change each operator and constant of the gump.js in `DIR`, a clone's reference folder; needs Node")
	only := command.Flags().String("only", "", "only the mutants whose names match the regular expression `PATTERN`")
	command.RunE = func(command *cobra.Command, _ []string) error {
		pattern, err := regexp.Compile(*only)
		if err != nil {
			return fmt.Errorf("--only: %w", err)
		}
		update, finish := cli.Progress("mutants")
		var found measurement
		if *folder != "" {
			found, err = measureMechanical(command.Context(), *folder, pattern, update)
		} else {
			found, err = measureMistakes(command.Context(), pattern, update)
		}
		finish()
		if err != nil {
			return err
		}
		if found.tried == 0 {
			return fmt.Errorf("no mutant's name matches %q", pattern)
		}
		fmt.Print(found.page)
		if !found.complete {
			return cli.ErrFailed
		}
		return nil
	}
	return command
}

// A measurement is how the harness did on some mutants.
type measurement struct {
	tried    int
	page     string // Markdown
	complete bool   // none was missed
}

func measureMechanical(ctx context.Context, dir string, only *regexp.Regexp, progress func(float64)) (measurement, error) {
	outcomes, err := mutation.Mechanical(ctx, dir, only, progress)
	if err != nil {
		return measurement{}, err
	}
	page, complete := mutation.MechanicalPage(outcomes)
	return measurement{tried: len(outcomes), page: page, complete: complete}, nil
}

func measureMistakes(ctx context.Context, only *regexp.Regexp, progress func(float64)) (measurement, error) {
	list := slices.DeleteFunc(mistakes.All(), func(m mistakes.Mistake) bool { return !only.MatchString(m.Name) })
	catches, err := mutation.Mistakes(ctx, list, progress)
	if err != nil {
		return measurement{}, err
	}
	page, complete := mutation.MistakesPage(catches)
	return measurement{tried: len(catches), page: page, complete: complete}, nil
}
