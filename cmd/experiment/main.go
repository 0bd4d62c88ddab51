// Experiment tests the claims of GAI's overview, and writes a report.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/experiments"
	"github.com/gailab/gailab/internal/cli"
)

func main() { os.Exit(cli.Execute(rootCommand())) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "experiment",
		Long: "Tests the claims of GAI's overview, and writes a report.\n\n" +
			"Exit status: 0 fine, even if a claim is not reproduced; 2 bad usage or input; 130 interrupted.",
	}
	root.AddCommand(runCommand(), &cobra.Command{
		Use: "list", Short: "List the claims", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return printTable(experiments.List()) },
	})
	return root
}

func runCommand() *cobra.Command {
	var options experiments.Options
	command := &cobra.Command{
		Use:   "run [ID...]",
		Short: "Test the claims named, or all, and write the report",
		Long: "Tests the claims named, or all, and writes index.html, README.md, results.json, figures/ and data/.\n" +
			"If it is interrupted, the same command goes on from the trials that were finished.",
	}
	flags := command.Flags()
	flags.BoolVar(&options.Quick, "quick", false, "use fewer runs, on other seeds")
	flags.Uint64Var(&options.Seed, "seed", 1, "seed `N`, from which every run's seed is derived")
	flags.IntVar(&options.Workers, "workers", 0, "run `N` trials at once (default: one for each core); the report is the same")
	out := flags.String("out", "out", "write the report into `DIR`")
	command.RunE = func(command *cobra.Command, ids []string) error {
		if flags.Changed("workers") && options.Workers < 1 {
			return errors.New("--workers must be 1 or more")
		}
		if *out == "" {
			return errors.New("--out needs a folder")
		}
		update, finish := cli.Progress("trials")
		options.IDs, options.Progress = ids, update
		summaries, err := experiments.Run(command.Context(), *out, options)
		finish()
		if err != nil {
			return err
		}
		defer fmt.Println("\nReport:", filepath.Join(*out, "index.html"))
		return printTable(summaries)
	}
	return command
}

func printTable(summaries []experiments.Summary) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.DiscardEmptyColumns)
	for _, s := range summaries {
		fmt.Fprintf(table, "%s\v%s\v%s\n", s.ID, s.Verdict, s.Title)
	}
	return table.Flush()
}
