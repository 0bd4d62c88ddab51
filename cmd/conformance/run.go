package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/conform/portreport"
	"github.com/gailab/gailab/internal/textfile"
	"github.com/gailab/gailab/internal/wire"
)

// A selection is the flags that choose cases, which run and vectors share.
type selection struct {
	conformance.Options
	only string // the text of Options.Only
}

func (s *selection) addFlags(command *cobra.Command, contractHelp string) {
	flags := command.Flags()
	flags.Uint64Var(&s.Seed, "seed", 1, "seed `N` of the generated cases")
	flags.IntVar(&s.Cases, "cases", 0,
		fmt.Sprintf("generate `N` cases for each loop method, and 5N for each kernel (default %d)",
			conformance.DefaultCases))
	flags.IntVar(&s.Contract, "contract", 0, contractHelp)
	flags.StringVar(&s.only, "only", "", "only the tests whose names match the regular expression `PATTERN`")
}

func (s *selection) parse(command *cobra.Command) (err error) {
	if command.Flags().Changed("cases") && s.Cases < 1 {
		return errors.New("--cases must be 1 or more")
	}
	if command.Flags().Changed("contract") && (s.Contract < 1 || s.Contract > wire.LatestContract) {
		return fmt.Errorf("--contract must be from 1 to %d", wire.LatestContract)
	}
	if s.only != "" {
		s.Only, err = regexp.Compile(s.only)
		if err != nil {
			return fmt.Errorf("--only: %w", err)
		}
	}
	return nil
}

// runFlags is the command line of run.
type runFlags struct {
	selection
	target
	knownFailures, junit, json string // paths of files, or ""
	out                        string // the folder for counterexamples
}

func runCommand() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:   "run [flags] [-- PORT COMMAND...]",
		Short: "Check a port; with none named, check gump.js",
		Long: "Checks a port with named checks, generated cases and laws, against the Go runtime.\n" +
			"With no port named, it checks the built-in gump.js. See conformance --help for the protocol.",
		RunE: f.run,
	}
	f.selection.addFlags(command, "test under contract `N`, which the port must have (default: the highest that it has)")
	f.target.addFlags(command)
	flags := command.Flags()
	flags.DurationVar(&f.Duration, "duration", 0, "go on generating cases for this long, such as 30m, on all cores")
	flags.BoolVar(&f.FailFast, "fail-fast", false, "stop at the first failure")
	flags.BoolVar(&f.Partial, "partial", false, "leave out the methods that the port lacks, rather than fail")
	flags.Float64Var(&f.Tolerance, "tolerance", 0,
		"allow the relative error `R`, such as 1e-5 for float32; seeds and draws stay exact")
	flags.IntVar(&f.Workers, "workers", 0,
		"run `N` copies of the port (default: one program, or one for each core with --duration or under goja)")
	flags.StringVar(&f.knownFailures, "known-failures", "",
		"`FILE` of tests that are expected to fail, one name to a line")
	flags.StringVar(&f.junit, "junit", "", "write JUnit XML to `FILE`")
	flags.StringVar(&f.json, "json", "", "write the report as JSON to `FILE`")
	flags.StringVar(&f.out, "out", filepath.Join("out", "conformance"), "save counterexamples in `DIR`")
	return command
}

func (f *runFlags) run(command *cobra.Command, args []string) error {
	if err := f.prepare(command, args); err != nil {
		return err
	}
	stopTrace, err := f.startTrace()
	if err != nil {
		return err
	}
	update, finish := cli.Progress("checking")
	f.Progress = update
	report, err := conformance.Run(command.Context(), f.open, f.Options)
	finish()
	if err != nil {
		return errors.Join(inertError(err), stopTrace())
	}
	// The report is printed whatever else cannot be written.
	view, saveErr := f.saveFailures(report)
	fmt.Print(view.Text())
	if err := errors.Join(saveErr, f.writeForCI(view), stopTrace()); err != nil {
		return err
	}
	if !report.Conforms() {
		return cli.ErrFailed
	}
	return nil
}

// inertError makes an error that may quote a port safe to print.
func inertError(err error) error {
	return errors.New(strings.ReplaceAll(cli.Inert(err.Error()), "\n", "\n  | "))
}

// prepare checks the command line, and completes the Options from it.
func (f *runFlags) prepare(command *cobra.Command, args []string) error {
	args, err := f.target.parse(command, args)
	if err != nil {
		return err
	}
	if len(args) > 0 {
		return fmt.Errorf("put the port's command after --, as in: conformance run -- %s", strings.Join(args, " "))
	}
	if err := f.selection.parse(command); err != nil {
		return err
	}
	f.SameMessages = f.isReference()
	if f.Workers == 0 && f.tracePath == "" && (f.Duration > 0 || f.argv == nil) {
		f.Workers = runtime.GOMAXPROCS(0)
	}
	if f.knownFailures != "" {
		f.KnownFailures, err = readNames(f.knownFailures)
	}
	return err
}

const maxKnownFailuresBytes = 16 << 20

// readNames reads one name from each line, less any comment from # on.
func readNames(path string) (names []string, err error) {
	text, err := textfile.Read(path, maxKnownFailuresBytes)
	for line := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		name, _, _ := strings.Cut(line, "#")
		name = strings.TrimSpace(name)
		if name != "" {
			names = append(names, name)
		}
	}
	return names, err
}

// saveFailures writes each counterexample, and the list of all failed tests.
func (f *runFlags) saveFailures(report *conformance.Report) (portreport.View, error) {
	view := portreport.View{Report: report, Replays: make([]string, len(report.Failures))}
	list := filepath.Join(f.out, "failed.txt")
	// An earlier run's list is brought up to date, unless it may be the one being read.
	_, err := os.Stat(list)
	refreshList := err == nil && f.knownFailures == ""
	if len(report.Failures) == 0 && !refreshList {
		return view, nil
	}
	for i, failure := range report.Failures {
		path := filepath.Join(f.out, strings.ReplaceAll(failure.Case.Test, "/", "-")+".json")
		if err := writeJSON(path, failure.Case); err != nil {
			return view, err
		}
		view.Replays[i] = f.replayCommand(path)
	}
	failed := "# The tests that failed, in the form that --known-failures reads. Format 1.\n"
	for _, t := range report.Tests {
		if t.Outcome == conformance.Failed || t.Outcome == conformance.KnownFailure {
			failed += t.Name + "\n"
		}
	}
	return view, writeFile(list, []byte(failed))
}

func (f *runFlags) writeForCI(view portreport.View) error {
	var errs []error
	if f.json != "" {
		errs = append(errs, writeJSON(f.json, view.Report))
	}
	return errors.Join(append(errs, view.ForCI().Write(f.junit))...)
}

func writeJSON(path string, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return writeFile(path, append(text, '\n'))
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
