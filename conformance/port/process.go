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
// as bits, Call translates both ways. It follows contract 1 until a Call of hello
// asks for another, and is asked for that one again whenever it has to be restarted.
func Process(argv []string, options Options) Port {
	return &processPort{
		client:  client.Client{Argv: slices.Clone(argv), Noun: "port", Trace: options.trace},
		options: options,
		asked:   wire.Contract,
	}
}

type processPort struct {
	client  client.Client
	options Options

	asked int             // the contract that the last good hello asked for
	hello json.RawMessage // the result of that hello
	bits  bool            // it asked for numbers as bits (9.2)
}

func (p *processPort) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	contract := p.asked
	if method == "hello" {
		contract = wire.NamedContract(params)
	}
	// A port of contract 1 may expect only one hello, so none is sent that would change nothing.
	isAgreed := contract == p.asked || contract == wire.NamedContract(p.hello) && contract < p.asked
	if !p.client.Running() || !isAgreed {
		if err := p.greet(ctx, contract); err != nil {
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

// greet says hello, after starting the program if need be. The reply may already have its numbers as bits.
func (p *processPort) greet(ctx context.Context, contract int) (err error) {
	p.client.Rewrite = func(line []byte) []byte { return wire.FromBits(line) }
	if p.client.Running() {
		p.hello, err = p.client.Hello(ctx, p.options.timeout(), wire.Hello(contract))
	} else {
		p.hello, err = p.client.Start(ctx, p.options.startTimeout(), wire.Hello(contract))
	}
	if err == nil {
		p.asked = contract
	}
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
