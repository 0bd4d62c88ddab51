package port

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/internal/wire/client"
)

// Process returns a program that speaks the protocol on stdin and stdout. The
// first Call starts it, with no shell, and says hello. If it asks for numbers
// as bits, Call translates both ways.
func Process(argv []string, options Options) Port {
	return &processPort{client: client.Client{Argv: slices.Clone(argv), Noun: "port", Trace: options.trace}, options: options}
}

type processPort struct {
	client  client.Client
	options Options

	hello json.RawMessage // the result of its hello
	bits  bool            // it asked for numbers as bits (9.2)
}

func (p *processPort) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if !p.client.Running() {
		if err := p.start(ctx); err != nil {
			return nil, exported(err)
		}
	}
	if method == "hello" {
		return p.hello, nil
	}
	limit := p.options.timeoutFor(ctx, method, params)
	if p.bits {
		params = wire.ToBits(params)
	}
	reply, err := p.client.Call(ctx, limit, method, params)
	if err != nil {
		return nil, exported(err)
	}
	return outcome(reply.Result, reply.Error)
}

// start runs the program and says hello, whose reply may already have its numbers as bits.
func (p *processPort) start(ctx context.Context) (err error) {
	p.client.Rewrite = func(line []byte) []byte { return wire.FromBits(line) }
	p.hello, err = p.client.Start(ctx, p.options.startTimeout(), wire.Encode(wire.Object{"contract": float64(wire.Contract)}))
	result, _ := wire.Decode(p.hello) // the caller judges its shape
	p.bits = result["numbers"] == "bits"
	if !p.bits {
		p.client.Rewrite = nil
	}
	return err
}

// exported turns the client's fault into this package's, and passes any other error on.
func exported(err error) error {
	if fault, isFault := errors.AsType[*client.Fault](err); isFault {
		return &Fault{Kind: FaultKind(fault.Kind), Cause: fault.Cause, Stderr: fault.Stderr}
	}
	return err
}

func (p *processPort) Close() error {
	p.client.Close()
	return nil
}
