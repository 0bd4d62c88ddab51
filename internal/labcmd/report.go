package labcmd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/claims/contest"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab"
)

const resumes = "If it is interrupted, the same command goes on from the work that was finished."

func listCommand(l *lab.Lab) *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the claims", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			var table cli.Table
			for _, claim := range l.Claims(false) {
				table.Row(claim.ID, claim.Title)
			}
			return table.Print()
		},
	}
}

func runCommand(l *lab.Lab) *cobra.Command {
	var request lab.Request
	command := &cobra.Command{
		Use: "run [ID...]", Short: "Test the claims named, or all, and write the report",
		Long: "Tests the claims named, or all, and writes index.html, README.md, results.json, figures/ and data/.\n" + resumes,
	}
	command.Flags().BoolVar(&request.Quick, "quick", false, "use fewer and shorter runs, on other seeds")
	seedFlag(command, &request.Seed)
	run, out := runnerFlags(command).withShard(), outFlag(command, "out", "write the report into `DIR`")
	gate := gateFlag(command)
	command.RunE = func(_ *cobra.Command, ids []string) error {
		if gate.on && command.Flags().Changed("shard") {
			return errors.New("a shard reaches no verdict; give --require-reproduced to merge")
		}
		request.IDs = ids
		results, err := run.report(l, *out, request)
		if err != nil {
			return err
		}
		return gate.check(results)
	}
	return command
}

// A claimGate makes a report a test for CI.
type claimGate struct{ on bool }

func gateFlag(command *cobra.Command) *claimGate {
	gate := new(claimGate)
	command.Flags().BoolVar(&gate.on, "require-reproduced", false, "exit with 1 unless every claim that has rules is reproduced")
	return gate
}

func (g *claimGate) check(results []*study.Result) (err error) {
	if !g.on {
		return nil
	}
	judged := slices.DeleteFunc(slices.Clone(results), func(r *study.Result) bool { return r.Verdict == study.Measured })
	if len(judged) == 0 {
		cli.Printf("Nothing is shown to hold: none of these claims has a rule.\n")
		return cli.ErrFailed
	}
	for _, r := range judged {
		if r.Verdict != study.Reproduced {
			cli.Printf("Not shown to hold: %s is %s.\n", r.ID, r.Verdict)
			err = cli.ErrFailed
		}
	}
	return err
}

func mergeCommand(l *lab.Lab) *cobra.Command {
	command := &cobra.Command{
		Use: "merge DIR...", Short: "Join the shards of a run or a sweep into its report", Args: cobra.MinimumNArgs(1),
		Long: "Writes the same bytes as one unsharded run would, from the folders of all its shards.\n" +
			"It names any shard that is missing, doubled, unfinished or from another run, and changes none.",
	}
	out := outFlag(command, "out", "write the report into `DIR`")
	gate := gateFlag(command)
	command.RunE = func(_ *cobra.Command, shards []string) error {
		results, err := l.Merge(command.Context(), shards, *out)
		if err != nil {
			return err
		}
		if err := printResults(results, *out); err != nil {
			return err
		}
		return gate.check(results)
	}
	return command
}

func verifyCommand(l *lab.Lab) *cobra.Command {
	command := &cobra.Command{
		Use: "verify [ID...]", Short: "Run claims again, and compare them with a stored report",
		Long: "Runs the claims named, or all in the report, with the report's own seed, and compares every number and file.\n" +
			"For a report from another architecture it compares verdicts and intervals. It exits with 1 if anything differs.",
	}
	usual, usage := "out", "the report in `DIR`"
	if l.BuiltInReport != nil {
		usual, usage = "reports", usage+"; if there is no reports folder, the default is the results built into the program"
	}
	against := command.Flags().String("against", usual, usage)
	sample := command.Flags().Bool("sample", false, "run only the first run of every setting: a fast check that nothing has moved")
	run := runnerFlags(command)
	command.RunE = func(_ *cobra.Command, ids []string) error {
		report, name := os.DirFS(*against), *against
		_, err := os.Stat(*against)
		if errors.Is(err, fs.ErrNotExist) && !command.Flags().Changed("against") && l.BuiltInReport != nil {
			report, name = l.BuiltInReport, "the results built in"
		}
		verifier, err := l.Verifier(report)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		verify, checks := verifier.Verify, []lab.Check(nil)
		if *sample {
			verify = verifier.Sample
		}
		err = run.do("trials", func(options trials.Options) (err error) {
			checks, err = verify(command.Context(), ids, options)
			return err
		})
		if err != nil {
			return err
		}
		if !verifier.Exact() {
			name += ", from another architecture, by verdicts and intervals"
		}
		return printChecks(name, checks)
	}
	return command
}

func printChecks(name string, checks []lab.Check) (err error) {
	cli.Printf("Compared with %s:\n", name)
	for _, check := range checks {
		if len(check.Differences) == 0 {
			cli.Printf("same     %s\n", check.ID)
			continue
		}
		err = cli.ErrFailed
		cli.Printf("differs  %s\n", check.ID)
		for _, difference := range check.Differences {
			cli.Printf("           %s\n", difference)
		}
	}
	return err
}

// TuneCommand returns the command that tunes our contestants.
func TuneCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "tune [WORLD|CONTESTANT...]", Short: "Tune the contest's entries (make tune)",
		Long: "Makes the tuning runs of the worlds and contestants named, or all, and writes their winners.\n" +
			"The program tests the winners that it was built with, from internal/claims/contest/tuned.\n" + resumes,
	}
	run, out := runnerFlags(command), outFlag(command, "out/tuned", "write the winners into `DIR`")
	command.RunE = func(_ *cobra.Command, names []string) error {
		err := run.do("tuning runs", func(options trials.Options) error {
			return contest.Tune(command.Context(), *out, names, options)
		})
		if err == nil {
			cli.Printf("Winners: %s\n", *out)
		}
		return err
	}
	return command
}
