package conformance

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"github.com/gailab/gailab/conformance/port"
)

// mostRemembered bounds the bytes of params that a session keeps. A default run sends fewer.
const mostRemembered = 64 << 20

// A request is what was sent to a port.
type request struct {
	method string
	params json.RawMessage
}

// A session is a port that remembers what its process has been sent, and can start a fresh one.
type session struct {
	port.Port
	open func() port.Port
	sent []request
	size int // of the params in sent
	// ended is set after a fault, as the next request then goes to a new process.
	ended bool
}

func newSession(open func() port.Port) *session { return &session{Port: open(), open: open} }

func (s *session) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if s.ended {
		s.sent, s.size, s.ended = nil, 0, false
	}
	if method != "hello" {
		s.remember(request{method, params})
	}
	result, err := s.Port.Call(ctx, method, params)
	_, s.ended = errors.AsType[*port.Fault](err)
	return result, err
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
func (s *session) restart(ctx context.Context) error {
	fresh := s.open()
	if !reflect.ValueOf(fresh).Comparable() || fresh != s.Port {
		_ = s.Port.Close() // nothing more is wanted of it
		s.Port = fresh
	}
	s.ended = true
	_, err := greet(ctx, s)
	return err
}
