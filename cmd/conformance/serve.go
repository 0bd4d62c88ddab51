package main

import (
	"context"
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
		ctx := command.Context()
		var handle wire.Handler
		switch {
		case *swarm:
			handle = adapter.Swarm.Session()
		case *reference:
			handle = handlerOf(ctx, port.Reference(port.Options{Timeout: time.Hour})) // the client keeps the time
		default:
			handle = handlerOf(ctx, port.Go())
		}
		done := make(chan error, 1)
		go func() { done <- wire.Serve(os.Stdin, os.Stdout, handle) }() // a read of stdin cannot be interrupted
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return command
}

// handlerOf answers requests with a port. If the port gives no answer, the reply is an internal error.
func handlerOf(ctx context.Context, p port.Port) wire.Handler {
	return func(method string, params json.RawMessage) (json.RawMessage, *wire.Error) {
		result, err := p.Call(ctx, method, params)
		if reply := new(port.Error); errors.As(err, &reply) {
			return nil, (*wire.Error)(reply)
		}
		if err != nil {
			return nil, &wire.Error{Code: wire.CodeInternal, Message: err.Error()}
		}
		return result, nil
	}
}
