package wire

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// Contract is the version of the specification.
const Contract = 1

// MaxLine bounds one message. The longest honest one, a million draws, is about 20 MB.
const MaxLine = 32 << 20

// The JSON-RPC error codes.
const (
	CodeParse         = -32700
	CodeUnknownMethod = -32601
	CodeRefused       = -32602
	CodeInternal      = -32603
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
	line := bytes.NewBuffer(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":%s,"params":`, id, Encode(method)))
	if err := json.Compact(line, params); err != nil {
		return nil, fmt.Errorf("params of %s: %w", method, err)
	}
	return append(line.Bytes(), '}'), nil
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
	var request struct {
		ID     json.RawMessage
		Method string
		Params json.RawMessage
	}
	if err := json.Unmarshal(line, &request); err != nil {
		return Reply{JSONRPC: "2.0", Error: &Error{Code: CodeParse, Message: err.Error()}}, true
	}
	if request.ID == nil {
		return Reply{}, false
	}
	if request.Params == nil {
		request.Params = json.RawMessage("{}")
	}
	result, failure := handle(request.Method, request.Params)
	return Reply{JSONRPC: "2.0", ID: request.ID, Result: result, Error: failure}, true
}
