package port

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gailab/gailab/internal/child"
	"github.com/gailab/gailab/internal/wire"
)

// exitGrace is how long a process has to exit by itself once its input has ended.
const exitGrace = time.Second

// Process returns a program that speaks the protocol on stdin and stdout. The
// first Call starts it, with no shell, and says hello. If it asks for numbers
// as bits, Call translates both ways.
func Process(argv []string, options Options) Port {
	return &processPort{argv: slices.Clone(argv), options: options}
}

type processPort struct {
	argv    []string
	options Options

	process *child.Process  // nil until started, and after a fault
	lines   *bufio.Scanner  // of its stdout
	hello   json.RawMessage // the result of its hello
	bits    bool            // it asked for numbers as bits (9.2)
	lastID  int             // of requests; it goes on rising after a restart
}

func (p *processPort) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if p.process == nil {
		if err := p.start(ctx); err != nil {
			return nil, err
		}
	}
	if method == "hello" {
		return p.hello, nil
	}
	timed, cancel := withHangTimeout(ctx, p.options.timeoutFor(ctx, method, params))
	defer cancel()
	if p.bits {
		params = wire.ToBits(params)
	}
	reply, err := p.exchange(timed, method, params, p.readReply)
	if err != nil {
		return nil, err
	}
	return outcome(reply.Result, reply.Error)
}

// start runs the program and says hello.
func (p *processPort) start(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if len(p.argv) == 0 {
		return &Fault{Kind: Crash, Cause: "the port's command is empty"}
	}
	process, err := child.Start(p.argv)
	if err != nil {
		return &Fault{Kind: Crash, Cause: fmt.Sprintf("cannot run %q: %v", p.argv[0], err)}
	}
	p.process = process
	p.lines = wire.Lines(process.Stdout)
	p.bits = false
	return p.sayHello(ctx)
}

// sayHello keeps the result of hello, or else stops the process and says what went wrong.
func (p *processPort) sayHello(ctx context.Context) error {
	process := p.process
	// Ending a silent port's input shows whether its reply was sitting in a buffer.
	limit := p.options.startTimeout()
	endInput := time.AfterFunc(limit, func() { process.Stdin.Close() })
	timed, cancel := withHangTimeout(ctx, limit+exitGrace)
	defer cancel()
	chatter := ""
	hello := wire.Encode(wire.Object{"contract": float64(wire.Contract)})
	reply, err := p.exchange(timed, "hello", hello, func() (wire.Reply, error) { return p.readHello(&chatter) })
	late := !endInput.Stop()
	switch {
	case ctx.Err() != nil:
		_ = p.Close()
		return context.Cause(ctx)
	case late && err == nil:
		return p.fail(Hang, fmt.Sprintf("the reply to hello came only when stdin was closed, after %v: "+
			"read one line at a time; write a newline and flush stdout after each reply", limit))
	case late:
		cause := fmt.Sprintf("the port gave no reply to hello in %v: flush stdout after each reply, "+
			"or raise the timeout if it starts slowly%s", limit, chatter)
		return &Fault{Kind: Hang, Cause: cause, Stderr: process.Stderr()}
	case err != nil:
		if fault := new(Fault); errors.As(err, &fault) && fault.Kind == Crash {
			fault.Cause += chatter
		}
		return err
	case reply.Error != nil:
		return p.fail(Protocol, "hello was answered with "+(*Error)(reply.Error).Error())
	}
	result, _ := wire.Decode(reply.Result) // the caller judges its shape
	p.hello = wire.FromBits(reply.Result)
	p.bits = result["numbers"] == "bits"
	return nil
}

// exchange sends a request and reads its reply. On any failure it stops the process.
func (p *processPort) exchange(
	ctx context.Context, method string, params json.RawMessage, read func() (wire.Reply, error),
) (wire.Reply, error) {
	p.lastID++
	line, err := wire.Request(p.lastID, method, params)
	if err != nil {
		return wire.Reply{}, err
	}
	process := p.process
	// Killing the process is what unblocks the write and the read when ctx ends.
	cancelKill := context.AfterFunc(ctx, func() { process.Stop(0) })
	p.options.trace(">", line)
	// If the write fails the process has gone, and the read will tell how.
	_, _ = process.Stdin.Write(append(line, '\n'))
	reply, err := read()
	killed := !cancelKill()

	switch {
	case killed:
		stopped := p.fail(Hang, context.Cause(ctx).Error())
		if timeout := new(Fault); errors.As(context.Cause(ctx), &timeout) {
			return reply, stopped
		}
		return reply, context.Cause(ctx)
	case errors.Is(err, errOutputEnded):
		process.Stop(exitGrace)
		return reply, p.fail(Crash, fmt.Sprintf("the port ended (%s) without a reply to %s", process.Status(), method))
	case err != nil:
		return reply, p.fail(Protocol, err.Error())
	}
	return reply, nil
}

// fail kills the process, so that the next Call starts it again, and returns the Fault.
func (p *processPort) fail(kind FaultKind, cause string) *Fault {
	process := p.process
	p.process = nil
	process.Stop(0)
	return &Fault{Kind: kind, Cause: cause, Stderr: process.Stderr()}
}

var errOutputEnded = errors.New("the output ended")

// readLine returns the next line that is not blank.
func (p *processPort) readLine() ([]byte, error) {
	for p.lines.Scan() {
		if line := wire.Trim(p.lines.Bytes()); len(line) > 0 {
			p.options.trace("<", line)
			return line, nil
		}
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("the port wrote an endless line, over %d MiB: end each reply with a newline",
			wire.MaxLine>>20)
	}
	return nil, errOutputEnded
}

func (p *processPort) readReply() (wire.Reply, error) {
	line, err := p.readLine()
	if err != nil {
		return wire.Reply{}, err
	}
	if p.bits {
		line = wire.FromBits(line)
	}
	return parseReply(line, p.lastID)
}

// readHello passes over a build tool's chatter, and describes its last line.
func (p *processPort) readHello(chatter *string) (wire.Reply, error) {
	for {
		line, err := p.readLine()
		if err != nil {
			return wire.Reply{}, err
		}
		if reply, found := findReply(line); found {
			return parseReply(wire.FromBits(reply), p.lastID)
		}
		*chatter = "; the last line on its stdout was " + excerpt(line)
	}
}

func (p *processPort) Close() error {
	if p.process != nil {
		p.process.Stop(exitGrace)
		p.process = nil
	}
	return nil
}
