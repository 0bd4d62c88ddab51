// Package adapter answers the port protocol (section 9 of docs/spec.md) with
// the Go runtimes. It drives the loop through the public API of gai or of
// gai/swarm, as a game does.
//
// The answers of Go are those against which every port is judged. The rest of
// the harness reaches it directly or as port.Go, and "conformance serve" offers it
// and Swarm as a process.
package adapter

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/wire"
)

type object = wire.Object

// A method reads params and returns a result. Any error is a refusal.
type method func(contract int, params json.RawMessage) (object, error)

var methods = map[string]method{
	"echo":    kernelMethod(echo),
	"exp":     kernelMethod(scalar.answerExp),
	"hash":    kernelMethod(hash),
	"random":  kernelMethod(random),
	"score":   kernelMethod(scalar.answerScore),
	"order":   kernelMethod(order),
	"pick":    kernelMethod(scalar.answerPick),
	"signal":  kernelMethod(scalar.answerSignal),
	"fitness": kernelMethod(fitness),
	"breed":   kernelMethod(breed),
	"preset":  kernelMethod(preset),
	"label":   label,
	"profile": loopMethod(profile),
	"tree":    loopMethod(runTree),
	"brain":   brains.traceMethod("brain"),
	"squad":   brains.traceMethod("squad"),
	"pool":    brains.traceMethod("pool"),
	"save":    loopMethod(brains.save),
	"resume":  loopMethod(brains.resume),
}

// A Runtime answers the protocol's methods.
type Runtime struct {
	name    string
	methods map[string]method
}

// Go is the runtime of package gai.
var Go = Runtime{"gai (Go)", methods}

// Session returns a port's handler, which follows the contract that its last hello agreed. It serves one goroutine.
func (rt Runtime) Session() wire.Handler {
	contract := wire.Contract
	return func(name string, params json.RawMessage) (json.RawMessage, *wire.Error) {
		if name == "hello" {
			contract = min(wire.NamedContract(params), wire.LatestContract)
		}
		return rt.Answer(contract, name, params)
	}
}

// Answer answers one request under a contract. It is safe for concurrent use.
func (rt Runtime) Answer(contract int, name string, params json.RawMessage) (json.RawMessage, *wire.Error) {
	if name == "hello" {
		return encode(object{"contract": contract, "name": rt.name, "methods": slices.Sorted(maps.Keys(rt.methods))})
	}
	answer, ok := rt.methods[name]
	if !ok {
		return nil, &wire.Error{Code: wire.CodeUnknownMethod, Message: fmt.Sprintf("unknown method %q", name)}
	}
	result, err := answer(contract, params)
	if err != nil {
		return nil, refusal(err)
	}
	return encode(result)
}

func encode(result object) (json.RawMessage, *wire.Error) {
	text, err := json.Marshal(result)
	if err != nil { // params beyond the protocol's bounds overflowed
		return nil, refusal(err)
	}
	return text, nil
}

func refusal(err error) *wire.Error { return &wire.Error{Code: wire.CodeRefused, Message: err.Error()} }

// kernelMethod wraps a function whose result is dropped if it found a problem in its params.
func kernelMethod(answer func(jsondoc.Node) object) method {
	return func(_ int, params json.RawMessage) (object, error) {
		decoded, err := wire.Decode(params)
		if err != nil {
			return nil, err
		}
		root := jsondoc.Read("params", decoded)
		return answer(root), root.Err()
	}
}

// loopMethod wraps a function that takes its params as a request.
func loopMethod(answer func(*request) (object, error)) method {
	return func(contract int, params json.RawMessage) (object, error) {
		var r request
		if err := json.Unmarshal(params, &r); err != nil {
			return nil, err
		}
		if contract > wire.Contract {
			return answer(&r)
		}
		if err := r.refuseFormat2(); err != nil {
			return nil, err
		}
		result, err := answer(&r)
		if err != nil {
			return nil, err
		}
		return result, r.refuseFormat2Tree()
	}
}
