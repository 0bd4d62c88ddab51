package main

import (
	"encoding/json"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/wire"
)

func serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Be a port on stdin and stdout: the Go runtime, its swarm, or gump.js",
		Args:  cobra.NoArgs,
	}
	reference := command.Flags().Bool("reference", false, "serve gump.js under goja")
	swarm := command.Flags().Bool("swarm", false, "serve gai/swarm, with each scripted agent in a crowd")
	command.MarkFlagsMutuallyExclusive("reference", "swarm")
	command.RunE = func(command *cobra.Command, _ []string) error {
		ctx, p := command.Context(), port.Go()
		if *reference {
			p = port.Reference(port.Options{Timeout: time.Hour}) // the client keeps the time
		}
		done := make(chan error, 1)
		go func() { // a read of stdin cannot be interrupted
			done <- wire.Serve(os.Stdin, os.Stdout, func(method string, params json.RawMessage) (json.RawMessage, *wire.Error) {
				if *swarm {
					return adapter.HandleSwarm(method, params)
				}
				result, err := p.Call(ctx, method, params)
				if reply := new(port.Error); errors.As(err, &reply) {
					return nil, (*wire.Error)(reply)
				} else if err != nil {
					return nil, &wire.Error{Code: wire.CodeInternal, Message: err.Error()}
				}
				return result, nil
			})
		}()
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return command
}
