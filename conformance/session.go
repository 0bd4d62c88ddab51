package conformance

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/handshake"
	"github.com/gailab/gailab/internal/wire"
)

// mostRemembered bounds the bytes of params that a session keeps. A default run sends fewer.
const mostRemembered = 64 << 20

// A request is what was sent to a port.
type request struct {
	method string
	params json.RawMessage
}

// A session is a port that remembers what its process has been sent, and can start a fresh one.
// It makes each request under the contract of its context, and says hello first if that is a change.
type session struct {
	port.Port
	open func() port.Port
	sent []request
	size int // of the params in sent
	// ended is set after a fault, as the next request then goes to a new process.
	ended bool
	// contract is the one that the port follows, or 0 if that is in doubt.
	contract int
}

func newSession(open func() port.Port) *session {
	return &session{Port: open(), open: open, contract: wire.Contract}
}

// sessionOf returns a session that has only one port.
func sessionOf(p port.Port) *session { return newSession(func() port.Port { return p }) }

func (s *session) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if s.ended {
		s.sent, s.size, s.ended = nil, 0, false
	}
	if method != "hello" {
		if err := s.follow(ctx, max(wire.ContractOf(ctx), wire.Contract)); err != nil {
			return nil, err
		}
		s.remember(request{method, params})
	}
	result, err := s.Port.Call(ctx, method, params)
	_, s.ended = errors.AsType[*port.Fault](err)
	_, isReply := errors.AsType[*port.Error](err)
	switch {
	case method == "hello" && err == nil:
		s.contract = wire.NamedContract(result)
	case method == "hello" || err != nil && !isReply && s.contract != wire.Contract:
		s.contract = 0 // a port that starts again may have forgotten
	}
	return result, err
}

// follow makes the port follow a contract. Any failure is a Fault, so that it cannot pass for the refusal of a request.
func (s *session) follow(ctx context.Context, contract int) error {
	if s.contract == contract {
		return nil
	}
	_, err := handshake.Greet(ctx, s, contract)
	if _, isFault := errors.AsType[*port.Fault](err); err == nil || isFault || ctx.Err() != nil {
		return err
	}
	return &port.Fault{Kind: port.Protocol, Cause: "hello: " + abridge(err.Error(), 600)}
}

// Close closes whichever port is the latest.
func (s *session) Close() error { return s.Port.Close() }

func (s *session) remember(r request) {
	s.sent = append(s.sent, r)
	s.size += len(r.params)
	for s.size > mostRemembered {
		s.size -= len(s.sent[0].params)
		s.sent = s.sent[1:]
	}
}

// beforeLast returns the requests that came before the latest.
func (s *session) beforeLast() []request { return slices.Clip(s.sent[:max(0, len(s.sent)-1)]) }

// restart replaces the port with a fresh one, unless open always gives the same.
func (s *session) restart(ctx context.Context, contract int) error {
	fresh := s.open()
	if !reflect.ValueOf(fresh).Comparable() || fresh != s.Port {
		_ = s.Port.Close() // nothing more is wanted of it
		s.Port = fresh
	}
	s.ended = true
	_, err := handshake.Greet(ctx, s, contract)
	return err
}
