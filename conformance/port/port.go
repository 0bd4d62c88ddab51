// Package port puts any GAI runtime behind one interface: the Go runtime in
// this process, a JavaScript module under goja, or another program.
//
// Packages conformance and property send their requests to a Port. The methods
// and their params are in section 9 of docs/spec.md.
package port

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/internal/wire/client"
)

// A Port answers the requests of the port protocol, one at a time.
type Port interface {
	// Call sends one request and returns its result, in which every number is
	// a JSON number. An error reply is an *Error. If the port gave no answer,
	// the error is a *Fault, or else that of ctx.
	Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error)
	// Close releases the port, and ends any process that it started.
	Close() error
}

// The JSON-RPC error codes that the protocol gives a meaning.
const (
	CodeUnknownMethod = wire.CodeUnknownMethod
	CodeRefused       = wire.CodeRefused
)

// An Error is a port's JSON-RPC error reply.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return fmt.Sprintf("error %d: %s", e.Code, e.Message) }

// IsRefusal reports whether err is a port's refusal of the params.
func IsRefusal(err error) bool {
	var reply *Error
	return errors.As(err, &reply) && reply.Code == CodeRefused
}

// A FaultKind is a way to give no answer.
type FaultKind string

// The kinds of Fault.
const (
	Crash    FaultKind = "crash"
	Hang     FaultKind = "hang"
	Protocol FaultKind = "protocol" // it wrote something that is not the reply
)

// A Fault is a port's failure to answer. The port has been stopped, and its
// next Call starts it again.
type Fault struct {
	Kind FaultKind
	// Cause says what happened, and often how to mend it.
	Cause string
	// Stderr is the end of what a process wrote there.
	Stderr string
}

func (f *Fault) Error() string { return (&client.Fault{Cause: f.Cause, Stderr: f.Stderr}).Error() }

// DefaultTimeout is the time allowed for a reply.
const DefaultTimeout = 5 * time.Second

// Options adjust a port that runs someone's code. The zero value is ready to use.
type Options struct {
	// Timeout is the time allowed for each reply; 0 means DefaultTimeout.
	// Starting up may take four times as long, and ten seconds more.
	Timeout time.Duration
	// Trace, if set, gets one Write for each line sent ("> ") or received ("< ").
	Trace io.Writer
}

func (o Options) timeout() time.Duration      { return cmp.Or(o.Timeout, DefaultTimeout) }
func (o Options) startTimeout() time.Duration { return wire.TimeToStart(o.timeout()) }

func (o Options) timeoutFor(ctx context.Context, method string, params json.RawMessage) time.Duration {
	return wire.TimeAllowed(ctx, o.timeout(), method, params)
}

func (o Options) trace(direction string, line []byte) {
	if o.Trace != nil {
		fmt.Fprintf(o.Trace, "%s %s\n", direction, line)
	}
}

// withHangTimeout returns a context that ends with a Hang once the time is up.
func withHangTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	hang := &Fault{Kind: Hang, Cause: fmt.Sprintf("the port gave no reply in %v", limit)}
	return context.WithTimeoutCause(ctx, limit, hang)
}

// outcome returns a reply's result or error.
func outcome(result json.RawMessage, refusal *wire.Error) (json.RawMessage, error) {
	if refusal != nil {
		return nil, (*Error)(refusal)
	}
	return result, nil
}

// Go returns the Go runtime, against which other ports are judged. Like any port, it follows
// contract 1 until a hello asks for more. It is safe for concurrent use.
func Go() Port { return new(goPort) }

type goPort struct {
	agreed atomic.Int32 // the contract of the last hello, or 0
}

func (p *goPort) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// The harness's word comes first, as workers may share one value, and a wrapper may make one for each call.
	contract := cmp.Or(wire.ContractOf(ctx), int(p.agreed.Load()), wire.Contract)
	if method == "hello" {
		contract = min(wire.NamedContract(params), wire.LatestContract)
		p.agreed.Store(int32(contract))
	}
	return outcome(adapter.Go.Answer(contract, method, params))
}

func (*goPort) Close() error { return nil }
