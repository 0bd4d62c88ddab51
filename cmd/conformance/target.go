package main

import (
	"cmp"
	"errors"
	"os"
	"runtime"
	"sync"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/cli"
)

// A target is the port that the command line names: a program, a module, or gump.js.
type target struct {
	argv      []string // the program and its arguments, or nil
	module    string   // the path given to --js, or ""
	tracePath string
	options   port.Options
}

func (t *target) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&t.module, "js", "", "check the ES module in `FILE` under goja; it exports handle(method, params)")
	flags.DurationVar(&t.options.Timeout, "timeout", port.DefaultTimeout,
		"time allowed for each reply; start-up gets four times that, plus 10s")
	flags.StringVar(&t.tracePath, "trace", "", "record every line sent and received in `FILE`")
}

// parse takes the port's command from after the "--", and returns the arguments before it.
func (t *target) parse(command *cobra.Command, args []string) ([]string, error) {
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		t.argv = args[dash:]
		args = args[:dash]
		if len(t.argv) == 0 {
			return nil, errors.New("nothing follows --; put the port's command there")
		}
	}
	switch {
	case t.argv != nil && t.module != "":
		return nil, errors.New("give --js or a command, not both")
	case command.Flags().Changed("js") && t.module == "":
		return nil, errors.New("--js needs the path of a module")
	case t.options.Timeout <= 0:
		return nil, errors.New("--timeout must be more than 0")
	}
	return args, nil
}

// startTrace opens the trace file, if one was asked for.
func (t *target) startTrace() (stop func() error, err error) {
	if t.tracePath == "" {
		return func() error { return nil }, nil
	}
	if err := writeFile(t.tracePath, nil); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(t.tracePath, os.O_WRONLY|os.O_APPEND, 0)
	trace := &traceFile{file: file}
	t.options.Trace = trace
	return func() error { return cmp.Or(trace.err, file.Close()) }, err
}

// A traceFile keeps its first failed write for the end of the run.
type traceFile struct {
	file *os.File
	once sync.Once
	err  error
}

func (t *traceFile) Write(line []byte) (int, error) {
	n, err := t.file.Write(line)
	if err != nil {
		t.once.Do(func() { t.err = err })
	}
	return n, err
}

func (t *target) isReference() bool { return t.argv == nil && t.module == "" }

func (t *target) open() port.Port {
	switch {
	case t.argv != nil:
		return port.Process(t.argv, t.options)
	case t.module != "":
		return port.Module(t.module, t.options)
	}
	return port.Reference(t.options)
}

// replayCommand returns the command line that puts a saved case to this port.
func (t *target) replayCommand(path string) string {
	words := []string{os.Args[0], "replay", path}
	if t.options.Timeout != port.DefaultTimeout {
		words = append(words, "--timeout", t.options.Timeout.String())
	}
	if t.module != "" {
		words = append(words, "--js", t.module)
	}
	if t.argv != nil {
		words = append(words, "--")
		words = append(words, t.argv...)
	}
	return cli.CommandLine(runtime.GOOS, words)
}
