package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/conform/portreport"
)

const maxReplayFailuresShown = 5

func replayCommand() *cobra.Command {
	var t target
	command := &cobra.Command{
		Use:   "replay FILE [-- PORT COMMAND...]",
		Short: "Put a saved counterexample, or a file of vectors, to a port",
	}
	t.addFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		args, err := t.parse(command, args)
		if err != nil {
			return err
		}
		if len(args) != 1 {
			return errors.New("replay takes one file, and then -- and the port's command")
		}
		text, err := cli.ReadText(args[0])
		if err != nil {
			return err
		}
		cases, err := conformance.ReadCases(text)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		return replay(command, &t, cases)
	}
	return command
}

func replay(command *cobra.Command, t *target, cases []conformance.Case) error {
	stopTrace, err := t.startTrace()
	if err != nil {
		return err
	}
	p := t.open()
	failures, judged, err := conformance.Replay(command.Context(), p, cases)
	for _, failure := range failures[:min(len(failures), maxReplayFailuresShown)] {
		fmt.Println(portreport.Inert(portreport.FailureText(failure, "")))
	}
	err = errors.Join(err, p.Close(), stopTrace())
	if err != nil {
		return inertError(err)
	}
	fmt.Printf("Cases: %d passed, %d failed, %d not run.\n", judged-len(failures), len(failures), len(cases)-judged)
	if len(failures) > 0 {
		return cli.ErrFailed
	}
	return nil
}
