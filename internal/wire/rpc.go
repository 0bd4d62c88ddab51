package wire

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/gailab/gailab/internal/jsondoc"
)

// MaxLine bounds one message. The longest honest one, a million draws, is about 20 MB.
const MaxLine = 32 << 20

// MaxCase bounds a saved request with its reply, however they are indented.
const MaxCase = 8 * MaxLine

// The JSON-RPC error codes.
const (
	CodeParse          = -32700
	CodeInvalidRequest = -32600
	CodeUnknownMethod  = -32601
	CodeRefused        = -32602
	CodeInternal       = -32603
)

// An Error is the error member of a reply.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// A Reply is one line from a port.
type Reply struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *Error          `json:"error,omitempty"`
}

// Request returns the line, without its end, that asks for a method.
func Request(id int, method string, params json.RawMessage) ([]byte, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, params); err != nil {
		return nil, fmt.Errorf("params of %s: %w", method, err)
	}
	return CompactRequest(id, method, compact.Bytes()), nil
}

// CompactRequest is Request for params that are known to be JSON on one line.
func CompactRequest(id int, method string, params []byte) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":%s,"params":%s}`, id, Encode(method), params)
}

// Lines returns a scanner of messages of at most MaxLine bytes.
func Lines(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), MaxLine)
	return lines
}

// Trim removes white space and a byte-order mark from around a line.
func Trim(line []byte) []byte { return bytes.Trim(line, " \t\r\ufeff") }

// A Handler answers one request.
type Handler func(method string, params json.RawMessage) (json.RawMessage, *Error)

// Serve answers each line of in on out, until in ends.
func Serve(in io.Reader, out io.Writer, handle Handler) error {
	lines, replies := Lines(in), json.NewEncoder(out)
	for lines.Scan() {
		line := Trim(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		reply, wanted := answer(line, handle)
		if !wanted {
			continue
		}
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
	return lines.Err()
}

// answer returns the reply to one line, or false for a notification, which has no id and gets no reply.
func answer(line []byte, handle Handler) (Reply, bool) {
	if !json.Valid(line) {
		return Reply{JSONRPC: "2.0", Error: &Error{Code: CodeParse, Message: jsondoc.CheckSyntax(line).Error()}}, true
	}
	var r request
	if problem := r.read(line); problem != "" {
		return Reply{JSONRPC: "2.0", ID: r.ID, Error: &Error{Code: CodeInvalidRequest, Message: problem}}, true
	}
	if r.ID == nil {
		return Reply{}, false
	}
	if r.Params == nil {
		r.Params = json.RawMessage("{}")
	}
	result, failure := handle(r.Method.(string), r.Params)
	return Reply{JSONRPC: "2.0", ID: r.ID, Result: result, Error: failure}, true
}

// A request is one line to a port. Its "jsonrpc" may be left out.
type request struct {
	JSONRPC, Method any
	ID, Params      json.RawMessage
}

// read fills the request from JSON, and says why it is not a valid one, or returns "".
func (r *request) read(line []byte) string {
	startsWith := func(value []byte, characters string) bool { return bytes.IndexAny(value, characters) == 0 }
	if !startsWith(line, "{") || json.Unmarshal(line, r) != nil {
		return "a request must be one object"
	}
	_, hasMethod := r.Method.(string)
	switch {
	case startsWith(r.ID, "{[tf"):
		r.ID = nil
		return "id must be text, a number or null"
	case r.JSONRPC != nil && r.JSONRPC != "2.0":
		return `jsonrpc must be "2.0"`
	case !hasMethod:
		return "method must be text"
	case r.Params != nil && !startsWith(r.Params, "{[n"):
		return "params must be an object"
	}
	return ""
}
