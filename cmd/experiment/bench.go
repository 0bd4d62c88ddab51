package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/bench"
	"github.com/gailab/gailab/internal/cli"
)

func benchCommand() *cobra.Command {
	var options bench.Options
	command := &cobra.Command{
		Use:   "bench",
		Short: "Measure the runtimes' speed against each other and their peers",
		Long: "Measures the runtimes, the recorder and the toolkit against their peers.\n" +
			"Writes benchmarks.md, bench.json and benchmarks/.\n" +
			"Run it with nothing else running; it needs about 2 GB. " +
			"A peer that is not installed is skipped, and a missed target is no error.",
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.BoolVar(&options.Quick, "quick", false, "use fewer rounds, and leave out the toolkit")
	flags.StringVar(&options.Source, "source", ".", "the checkout `DIR` that has the peers' npm packages and the toolkit's benchmarks")
	out := flags.String("out", "out", "write the results into `DIR`")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if *out == "" {
			return errors.New("--out needs a folder")
		}
		if info, err := os.Stat(options.Source); err != nil || !info.IsDir() {
			return fmt.Errorf("--source: %q is not a folder", options.Source)
		}
		update, finish := cli.Progress("benchmarks")
		options.Progress = update
		ratios, err := bench.Run(command.Context(), *out, options)
		finish()
		if err != nil {
			return err
		}
		defer cli.Printf("\nReport: %s\n", filepath.Join(*out, "benchmarks.md"))
		return printRatios(ratios)
	}
	return command
}

func printRatios(ratios []bench.Ratio) error {
	var table cli.Table
	for _, r := range ratios {
		detail := r.Skipped
		if detail == "" {
			detail = fmt.Sprintf("%.2f (%.2f to %.2f), target: %s", r.Value, r.Low, r.High, r.Bound())
		}
		table.Row(r.Name, r.Verdict(), detail)
	}
	return table.Print()
}
