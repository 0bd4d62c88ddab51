// Package cli holds what the two commands share: exit statuses, interrupts,
// progress and reading users' files.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintf(os.Stderr, "%s: interrupted\n", root.Name())
		return 130
	case errors.Is(err, ErrFailed):
		return 1
	default:
		fmt.Fprintf(os.Stderr, "%s: %v\n", root.Name(), err)
		return 2
	}
}

func version() string {
	build := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok {
		build = info.Main.Version
	}
	return fmt.Sprintf("%s, contract %d", build, wire.Contract)
}

// ReadText returns a user's file as UTF-8, heeding a UTF-8 or UTF-16 byte-order mark.
func ReadText(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text, err
}
