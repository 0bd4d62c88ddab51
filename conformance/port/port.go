// Package port puts any GAI runtime behind one interface: the Go runtime in
// this process, a JavaScript module under goja, or another program.
//
// The methods and their params are in section 9 of docs/spec.md.
package port

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// Contract is the version of the specification that this package speaks.
const Contract = 1

// A Port answers the requests of the port protocol, one at a time.
type Port interface {
	// Call sends one request and returns its result, in which every number is
	// a JSON number. An error reply is an *Error. Any other error means that
	// the port gave no answer: it crashed, hung or broke the protocol.
	Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error)
	// Close releases the port, and ends any process that it started.
	Close() error
}

// The JSON-RPC error codes that the protocol gives a meaning.
const (
	CodeUnknownMethod = -32601
	CodeRefused       = -32602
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
