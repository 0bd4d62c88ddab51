package mistakes

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/jsvm"
	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/reference"
)

// Port runs an edited copy of gump.js under goja. A timeout of 0 is the default.
func Port(source string, timeout time.Duration) port.Port {
	compile := func() (*jsvm.Module, error) { return jsvm.CompileReference(reference.Adapter, source) }
	return &editedPort{compile: sync.OnceValues(compile), timeout: cmp.Or(timeout, port.DefaultTimeout)}
}

type editedPort struct {
	compile func() (*jsvm.Module, error)
	timeout time.Duration
	vm      *jsvm.VM // nil until started, and after a fault
}

func (p *editedPort) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if err := p.start(ctx); err != nil {
		return nil, crash(ctx, "the script would not load: ", err)
	}
	limit := wire.TimeAllowed(ctx, p.timeout, method, params)
	hang := &port.Fault{Kind: port.Hang, Cause: fmt.Sprintf("the port gave no reply in %v", limit)}
	ctx, cancel := context.WithTimeoutCause(ctx, limit, hang)
	defer cancel()
	reply, err := p.vm.Handle(ctx, method, params)
	if err != nil {
		p.vm = nil
		return nil, crash(ctx, "the script threw: ", err)
	}
	if reply.Error != nil {
		return nil, (*port.Error)(reply.Error)
	}
	return reply.Result, nil
}

// crash returns the cause of ctx's end if it has ended, and otherwise a Crash.
func crash(ctx context.Context, what string, err error) error {
	if cause := context.Cause(ctx); cause != nil {
		return cause
	}
	return &port.Fault{Kind: port.Crash, Cause: what + err.Error()}
}

func (p *editedPort) start(ctx context.Context) error {
	if p.vm != nil {
		return nil
	}
	module, err := p.compile()
	if err != nil {
		return err
	}
	p.vm, err = module.Start(ctx)
	return err
}

func (p *editedPort) Close() error {
	p.vm = nil
	return nil
}
