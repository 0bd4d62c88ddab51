// Package cli holds what the two commands share: exit statuses, interrupts, rules for flags,
// progress, and printing that keeps users' text inert.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gailab/gailab/internal/wire"
)

// ErrFailed makes a command exit with status 1 once it has printed its own result.
var ErrFailed = errors.New("failed")

// Execute runs a command until it ends or is interrupted, and returns the exit
// status: 0 if all is well, 1 for ErrFailed, 2 for any other error, and 130
// after an interrupt.
func Execute(root *cobra.Command) int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	// If tidying up takes long, another interrupt ends the program at once.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.CompletionOptions.DisableDefaultCmd = true
	root.Version = version()
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	err := refuseRepeatedFlags(root, os.Args[1:])
	if err == nil {
		err = root.ExecuteContext(ctx)
	}
	switch {
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, Inert(root.Name()+": interrupted"))
		return 130
	case err == nil:
		return 0
	case errors.Is(err, ErrFailed):
		return 1
	default:
		fmt.Fprintln(os.Stderr, Inert(root.Name()+": "+err.Error()))
		return 2
	}
}

// refuseRepeatedFlags returns an error if a flag that holds one value is given twice, as the first would be lost.
// A switch may be repeated, if it says the same.
func refuseRepeatedFlags(root *cobra.Command, args []string) (refusal error) {
	command, args, _ := root.Find(args) // cobra reports any other fault itself
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.AddFlagSet(command.Flags())
	given := map[string]string{}
	_ = flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		earlier, isRepeat := given[flag.Name]
		given[flag.Name] = value
		_, isList := flag.Value.(pflag.SliceValue)
		isList = isList || flag.Value.Type() == "stringArray"
		isSameSwitch := flag.Value.Type() == "bool" && value == earlier
		if isRepeat && !isList && !isSameSwitch {
			refusal = fmt.Errorf("--%s takes one value, and is given twice: %q and %q", flag.Name, earlier, value)
		}
		return refusal
	})
	return refusal
}

func version() string {
	build := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok {
		build = info.Main.Version
	}
	return fmt.Sprintf("%s, contract %d", build, wire.LatestContract)
}
