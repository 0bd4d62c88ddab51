// Package handshake says hello to a port, and finds out which contract it has (section 11.8 of docs/spec.md).
//
// A port of contract 1 may have been written when there was no other. So it may refuse a hello for
// contract 2, die of it, or repeat the number that it was asked for. Each of these counts as contract 1.
package handshake

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/internal/wire/client"
)

// FarContract is one that no port has.
const FarContract = 1000

// A Greeting is a port's answer to hello.
type Greeting struct {
	Contract int
	Name     string
	Methods  []string
}

// Agree leaves a port greeted under the highest contract that it and the harness have.
func Agree(ctx context.Context, p port.Port) (Greeting, error) {
	hello, err := ask(ctx, p, wire.LatestContract)
	switch {
	case ctx.Err() != nil || doesNotFlush(err):
		return hello, errors.Join(err, ctx.Err())
	case err == nil && hello.Contract == wire.Contract:
		return hello, nil
	case err == nil && hello.Contract == wire.LatestContract && (knowsItsOwn(ctx, p) || readsFormat2(ctx, p)):
		return Greet(ctx, p, wire.LatestContract)
	}
	return Greet(ctx, p, wire.Contract)
}

// Greet asks for a contract, and returns an error unless the port agrees to it.
func Greet(ctx context.Context, p port.Port, contract int) (Greeting, error) {
	hello, err := ask(ctx, p, contract)
	if err == nil && hello.Contract != contract {
		err = fmt.Errorf("it speaks contract %d, and was asked for contract %d", hello.Contract, contract)
	}
	return hello, err
}

func ask(ctx context.Context, p port.Port, contract int) (Greeting, error) {
	result, err := p.Call(ctx, "hello", wire.Hello(contract))
	if err != nil {
		return Greeting{}, err
	}
	var hello struct {
		Greeting
		Contract *float64 // may be written 1.0
	}
	err = json.Unmarshal(result, &hello)
	if err != nil || hello.Contract == nil || hello.Methods == nil || *hello.Contract != float64(int32(*hello.Contract)) {
		return Greeting{}, fmt.Errorf(`hello must give {"contract": %d, "name": text, "methods": [text]}, not %.200s`, contract, result)
	}
	return Greeting{int(*hello.Contract), hello.Name, hello.Methods}, nil
}

// doesNotFlush reports whether the port kept its reply in a buffer. Asking again would only double the wait.
func doesNotFlush(err error) bool {
	fault, isFault := errors.AsType[*port.Fault](err)
	return isFault && strings.HasPrefix(fault.Cause, client.LateHello)
}

// knowsItsOwn reports whether the port names a contract of its own, and does not just repeat the one asked for.
func knowsItsOwn(ctx context.Context, p port.Port) bool {
	hello, err := ask(ctx, p, FarContract)
	return err == nil && hello.Contract != FarContract
}

// Format2Profile is the params of a profile request that contract 2 accepts, and contract 1 refuses.
const Format2Profile = `{"profile":{"format":2,"actions":[{"name":"hide","gene":"caution","cooldown":8}]},"sensors":[],"verbs":["hide"]}`

// readsFormat2 reports whether the port shows contract 2 by its deeds, whatever is wrong with its hello.
func readsFormat2(ctx context.Context, p port.Port) bool {
	if _, err := Greet(ctx, p, wire.LatestContract); err != nil {
		return false
	}
	fingerprint := func(result json.RawMessage) any {
		fields, _ := wire.Decode(result)
		return wire.At[float64](fields, "fingerprint")
	}
	params := json.RawMessage(Format2Profile)
	want, _ := adapter.Go.Answer(wire.LatestContract, "profile", params)
	got, _ := p.Call(wire.WithContract(ctx, wire.LatestContract), "profile", params)
	return fingerprint(got) == fingerprint(want)
}
