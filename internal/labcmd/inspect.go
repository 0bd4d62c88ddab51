package labcmd

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/inspect"
	"github.com/gailab/gailab/internal/lab/inspect/whatif"
)

// inspectFlags hold the paths of an inspection's files. Those of the profile and the JSON may be "".
type inspectFlags struct{ recording, profile, json, page string }

func inspectCommand(l *lab.Lab) *cobra.Command {
	var f inspectFlags
	command := &cobra.Command{
		Use: "inspect RECORDING", Short: "Write a page that shows why each agent of a recorded game acted",
		Long: "Runs a recording again, and writes one HTML file with each agent's actions, decisions and trees (docs/inspect.md).\n" +
			"With --profile it also finds the recorded decisions that another profile would have changed.\n" +
			"Each is taken from its recorded state and draw: the world's response is not simulated.",
		Example: "  " + l.Program + " inspect bug.gairec\n  " + l.Program + " inspect bug.gairec --profile fixed.json --json what-if.json",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return fmt.Errorf("inspect needs the file of one recording; see %s --help", command.CommandPath())
			}
			return nil
		},
	}
	command.Flags().Var((*folder)(&f.profile), "profile", "find the decisions that the profile in `FILE` would have changed")
	command.Flags().Var((*folder)(&f.json), "json", "write the counts of decisions and of changes as JSON into `FILE`")
	out := pageFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		name := filepath.Base(args[0])
		f.recording, f.page = args[0], pagePath(*out, "inspect-"+strings.TrimSuffix(name, filepath.Ext(name)))
		inputs := map[string]string{f.recording: "the recording", f.profile: "the profile"}
		err := checkOutputs(inputs, output{"--out", f.page, inspect.PageFile}, output{"--json", f.json, inspect.ResultFile})
		if err != nil {
			return err
		}
		return f.inspect(command.Context())
	}
	return command
}

func (f *inspectFlags) inspect(ctx context.Context) error {
	var other *inspect.Other
	err := readFile(f.profile, engine.MaxProfileBytes, func(text []byte) (err error) {
		other = &inspect.Other{Name: filepath.Base(f.profile)}
		other.Profile, err = whatif.Read(text)
		return err
	})
	if err != nil {
		return err
	}
	file, err := os.ReadFile(f.recording)
	if err != nil {
		return err
	}
	page := inspect.New(filepath.Base(f.recording), "s")
	report, err := page.AddRecording(file, other)
	if err != nil {
		return inFile(f.recording, err)
	}
	page.Facts = []string{report.Contents()}
	err = page.Write(ctx, f.page)
	if err == nil && f.json != "" {
		err = inspect.WriteResult(f.json, report.WhatIf)
	}
	if err != nil {
		return err
	}
	printFacts(page.Facts, report.Warnings)
	if other != nil {
		printWhatIf(other.Name, report.WhatIf)
	}
	cli.Printf("Page: %s\n", f.page)
	return nil
}

func printFacts(facts, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(os.Stderr, cli.Inert("warning: "+warning))
	}
	cli.Printf("%s\n", strings.Join(facts, "\n"))
}

func printWhatIf(profile string, result whatif.Result) {
	const mostRows = 10 // of each kind; the page and the JSON have all
	var table cli.Table
	row := func(count int, what fmt.Stringer, first whatif.Place) {
		table.Row(fmt.Sprint("  ", count), what.String(), fmt.Sprintf("first for %s at %.6g s", first.Agent, first.Time))
	}
	table.Row(result.Summary(profile))
	for _, line := range result.Breakdown(profile) {
		table.Row(line)
	}
	if len(result.Profiles) > 1 && result.Unchanged < result.Decisions {
		table.Row("In all profiles together:")
	}
	for _, change := range result.Changes[:min(len(result.Changes), mostRows)] {
		row(change.Count, change, change.First)
	}
	for _, need := range result.Needs[:min(len(result.Needs), mostRows)] {
		row(need.Count, need, need.First)
	}
	if len(result.Changes) > mostRows || len(result.Needs) > mostRows {
		table.Row("  and more, on the page")
	}
	for _, warning := range result.Warnings() {
		table.Row(warning)
	}
	fmt.Print(table.String())
}
