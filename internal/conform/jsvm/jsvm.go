// Package jsvm runs an ES module that exports handle(method, params) under goja.
// Packages port and mistakes wrap it as a port.
package jsvm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/dop251/goja"
	"github.com/evanw/esbuild/pkg/api"

	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/wire"
)

const (
	maxCallDepth   = 5000
	maxModuleBytes = 256 << 20
)

// A Module is compiled and not yet run. It is safe for concurrent use.
type Module struct{ program *goja.Program }

// CompileFile compiles the module at a path, with all that it imports.
func CompileFile(path string) (*Module, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxModuleBytes { // esbuild reports any other trouble
		return nil, fmt.Errorf("%s: %w", path, jsondoc.TooLarge(maxModuleBytes))
	}
	return compile(path, api.BuildOptions{EntryPoints: []string{path}})
}

// CompileReference compiles an adapter whose one import is the given runtime.
func CompileReference(adapter, runtime string) (*Module, error) {
	embedded := api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: "gump.js", Namespace: "embedded"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
			return api.OnLoadResult{Contents: &runtime}, nil
		})
	}}
	return compile("gump.js", api.BuildOptions{
		Stdin:   &api.StdinOptions{Contents: adapter, Sourcefile: "adapter.js"},
		Plugins: []api.Plugin{embedded},
	})
}

// compile turns modules into one script, as goja cannot parse import and export.
func compile(name string, options api.BuildOptions) (*Module, error) {
	options.Bundle = true
	options.Format = api.FormatIIFE
	options.GlobalName = "exported" // where the bridge looks for handle
	options.Target = api.ES2022
	options.LogLevel = api.LogLevelSilent
	options.Banner = map[string]string{"js": `"use strict";`} // as every ES module is
	built := api.Build(options)
	if len(built.Errors) > 0 {
		messages := api.FormatMessages(built.Errors[:1], api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return nil, errors.New(strings.TrimSpace(messages[0]))
	}
	program, err := goja.Compile(name, string(built.OutputFiles[0].Contents), true)
	return &Module{program}, err
}

var (
	// A module's logging is dropped, as a process's stderr is.
	prelude = goja.MustCompile("prelude", `var console = new Proxy({}, { get: () => () => {} });`, true)
	// The bridge turns handle's return value, or its refusal, into a reply.
	bridge = goja.MustCompile("bridge", `(() => {
		if (typeof exported?.handle !== "function") throw new Error("the module does not export handle(method, params)");
		return (method, params) => {
			try {
				const result = exported.handle(method, JSON.parse(params)) ?? null;
				if (result instanceof Promise) throw new Error("handle must return its result, not a promise");
				return JSON.stringify({ result });
			} catch (error) {
				if (!Number.isInteger(error?.code)) throw error;
				return JSON.stringify({ error: { code: error.code, message: String(error.message) } });
			}
		};
	})()`, true)
)

// A VM is a running module. It serves one goroutine at a time.
type VM struct {
	runtime *goja.Runtime
	handle  goja.Callable
}

// Start runs the module's top level in a new VM.
func (m *Module) Start(ctx context.Context) (*VM, error) {
	vm := &VM{runtime: goja.New()}
	vm.runtime.SetMaxCallStackSize(maxCallDepth)
	var last goja.Value
	for _, program := range []*goja.Program{prelude, m.program, bridge} {
		var err error
		last, err = vm.run(ctx, func() (goja.Value, error) { return vm.runtime.RunProgram(program) })
		if err != nil {
			return nil, err
		}
	}
	vm.handle, _ = goja.AssertFunction(last) // the bridge's value is a function
	return vm, nil
}

// Handle answers one request. It returns an error if the script throws anything
// but a coded error, or if ctx ends; the VM must not be used after that.
func (vm *VM) Handle(ctx context.Context, method string, params json.RawMessage) (wire.Reply, error) {
	var reply wire.Reply
	text, err := vm.run(ctx, func() (goja.Value, error) {
		return vm.handle(goja.Undefined(), vm.runtime.ToValue(method), vm.runtime.ToValue(string(params)))
	})
	if err != nil {
		return reply, err
	}
	err = json.Unmarshal([]byte(text.String()), &reply)
	return reply, err
}

// run calls a script, interrupts it if ctx ends, and turns a panic into an error.
func (vm *VM) run(ctx context.Context, script func() (goja.Value, error)) (value goja.Value, err error) {
	stop := context.AfterFunc(ctx, func() { vm.runtime.Interrupt(nil) })
	defer func() {
		if failure := recover(); failure != nil { // goja panics on some absurd allocations
			err = fmt.Errorf("%v", failure)
		}
		if interrupted := !stop(); interrupted {
			err = context.Cause(ctx)
		}
	}()
	value, err = script()
	if overflow := new(goja.StackOverflowError); errors.As(err, &overflow) {
		err = errors.New("stack overflow") // its own text is the whole stack
	}
	return value, err
}
