package port

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/gailab/gailab/internal/conform/jsvm"
	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/reference"
)

var compileReference = sync.OnceValues(func() (*jsvm.Module, error) {
	return jsvm.CompileReference(reference.Adapter, reference.Gump)
})

// Reference returns the embedded gump.js, running under goja.
func Reference(options Options) Port { return &scriptPort{compile: compileReference, options: options} }

// Module returns the ES module at a path, running under goja. The module exports
// handle(method, params), which returns the result, or throws an Error whose
// code is that of the error reply. It is loaded by the first Call.
func Module(path string, options Options) Port {
	compile := func() (*jsvm.Module, error) { return jsvm.CompileFile(path) }
	return &scriptPort{compile: sync.OnceValues(compile), options: options}
}

// A scriptPort is a JavaScript module under goja.
type scriptPort struct {
	compile func() (*jsvm.Module, error)
	options Options
	vm      *jsvm.VM        // nil until started, and after a fault
	lastID  int             // of requests, which only the trace shows
	hello   json.RawMessage // the params of the last good hello, which a restart repeats
}

func (p *scriptPort) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	isRestart := p.vm == nil
	if err := p.start(ctx); err != nil {
		return nil, err
	}
	if isRestart && method != "hello" && wire.NamedContract(p.hello) > wire.Contract {
		if _, err := p.handle(ctx, "hello", p.hello); err != nil {
			return nil, err
		}
	}
	result, err := p.handle(ctx, method, params)
	if method == "hello" && err == nil {
		p.hello = slices.Clone(params)
	}
	return result, err
}

func (p *scriptPort) handle(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	p.lastID++
	if p.options.Trace != nil {
		line, _ := wire.Request(p.lastID, method, params)
		p.options.trace(">", line)
	}
	timed, cancel := withHangTimeout(ctx, p.options.timeoutFor(ctx, method, params))
	defer cancel()
	reply, err := p.vm.Handle(timed, method, params)
	if err != nil {
		p.vm = nil
		return nil, scriptFault(timed, "the script threw: ", err)
	}
	if p.options.Trace != nil {
		reply.JSONRPC = "2.0"
		reply.ID = wire.Encode(float64(p.lastID))
		line, _ := json.Marshal(reply)
		p.options.trace("<", line)
	}
	return outcome(reply.Result, reply.Error)
}

func (p *scriptPort) start(ctx context.Context) error {
	if p.vm != nil {
		return nil
	}
	timed, cancel := withHangTimeout(ctx, p.options.startTimeout())
	defer cancel()
	module, err := p.compile()
	if err == nil {
		p.vm, err = module.Start(timed)
	}
	if err != nil {
		return scriptFault(timed, "the script would not load: ", err)
	}
	return nil
}

// scriptFault returns the cause of ctx's end, which is a Hang if the time ran out, and otherwise a Crash.
func scriptFault(ctx context.Context, what string, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return &Fault{Kind: Crash, Cause: what + err.Error()}
}

func (p *scriptPort) Close() error {
	p.vm = nil
	return nil
}
