package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/conform/portreport"
	"github.com/gailab/gailab/internal/conform/recording"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/textfile"
	"github.com/gailab/gailab/internal/wire"
)

const maxReplayFailuresShown = 5

func replayCommand() *cobra.Command {
	var t target
	command := &cobra.Command{
		Use:   "replay FILE [-- PORT COMMAND...]",
		Short: "Put a saved counterexample or a file of vectors to a port, or check a game's recording",
		Long: "Puts a saved counterexample, or a file of vectors, to a port.\n" +
			"A game's recording needs no port: it is run again in Go, and the first tick that differs is reported.",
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
		file, err := os.Open(args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		contents := bufio.NewReader(file)
		if start, _ := contents.Peek(64); recording.Is(start) { // a failed read is met again below
			if command.Flags().NFlag() > 0 || command.ArgsLenAtDash() >= 0 {
				return fmt.Errorf("%s: is a recording, which is run again in Go; it takes no port and no flag", args[0])
			}
			return replayRecording(args[0], contents)
		}
		cases, err := readCases(args[0], contents)
		if err != nil {
			return err
		}
		return replay(command, &t, cases)
	}
	return command
}

// readCases reads a case at a time, so that a large file of something else is refused at its start.
func readCases(path string, file io.Reader) (cases []conformance.Case, err error) {
	err = jsondoc.Each("case", textfile.Decode(file), wire.MaxCase, func(text []byte) error {
		one, err := conformance.ReadCases(text)
		cases = append(cases, one...)
		return errors.Unwrap(err) // without its line number, which counts from this case
	})
	if err == nil && len(cases) == 0 {
		err = errors.New("holds no case, and is no recording; a recorder writes its last second only when it is flushed")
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
