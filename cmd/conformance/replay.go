package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/conform/portreport"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/textfile"
	"github.com/gailab/gailab/internal/wire"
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
		cases, err := readCases(args[0])
		if err != nil {
			return err
		}
		return replay(command, &t, cases)
	}
	return command
}

// readCases reads a case at a time, so that a large file of something else is refused at its start.
func readCases(path string) (cases []conformance.Case, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	err = jsondoc.Each("case", textfile.Decode(file), wire.MaxCase, func(text []byte) error {
		one, err := conformance.ReadCases(text)
		cases = append(cases, one...)
		return errors.Unwrap(err) // without its line number, which counts from this case
	})
	if err == nil && len(cases) == 0 {
		err = errors.New("holds no case")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return cases, nil
}

func replay(command *cobra.Command, t *target, cases []conformance.Case) error {
	stopTrace, err := t.startTrace()
	if err != nil {
		return err
	}
	p := t.open()
	failures, judged, err := conformance.Replay(command.Context(), p, cases)
	for _, failure := range failures[:min(len(failures), maxReplayFailuresShown)] {
		fmt.Println(cli.Inert(portreport.FailureText(failure, "")))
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
