package client

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/wire"
)

// replyKey matches a key that only a reply to hello has: in UTF-8, in a Python dict that was printed, or in UTF-16.
var replyKey = regexp.MustCompile(`"(jsonrpc|contract|lab)"\s*:|'result': \{|j\x00s\x00o\x00n\x00r\x00p\x00c`)

const logToStderr = "stdout is for replies alone; log to stderr"

// findReply returns the part of a line that is meant as the reply to hello. Chatter
// with no newline of its own runs into it, and may hold braces too.
func findReply(line []byte) (reply []byte, found bool) {
	if !replyKey.Match(line) {
		return nil, false
	}
	const mostBraces = 16
	rest := line
	for range mostBraces {
		brace := bytes.IndexByte(rest, '{')
		if brace < 0 {
			break
		}
		rest = rest[brace:]
		if json.Valid(rest) {
			var keys struct{ JSONRPC, Result json.RawMessage }
			_ = json.Unmarshal(rest, &keys) // any object fits
			return rest, keys.JSONRPC != nil || keys.Result != nil
		}
		rest = rest[1:]
	}
	return line, true // it is broken, and parseReply will say how
}

// parseReply reads the reply to the request with an id, or says why the line is not one. The noun names its writer.
func parseReply(noun string, line []byte, id int) (wire.Reply, error) {
	var reply struct {
		wire.Reply
		Error *struct {
			Code    float64 // may be written -32602.0
			Message json.RawMessage
		} `json:"error"`
	}
	notAReply := func(cause string) (wire.Reply, error) {
		return wire.Reply{}, fmt.Errorf("the %s wrote a line that is not a reply (%s): %s", noun, cause, excerpt(line))
	}
	if err := json.Unmarshal(line, &reply); err != nil {
		return notAReply(syntaxCause(line, err))
	}
	if reply.Error != nil {
		message := string(reply.Error.Message)
		_ = json.Unmarshal(reply.Error.Message, &message) // anything but text stays as written
		reply.Reply.Error = &wire.Error{Code: int(reply.Error.Code), Message: message}
	}
	hasResult := reply.Result != nil && (reply.Error == nil || string(reply.Result) != "null")
	switch {
	case reply.JSONRPC != "2.0" && reply.Result == nil && reply.Error == nil:
		return notAReply(`it lacks "jsonrpc":"2.0"; ` + logToStderr)
	case reply.JSONRPC != "2.0":
		return notAReply(`it lacks "jsonrpc":"2.0"`)
	case hasResult && reply.Error != nil:
		return notAReply("it has both a result and an error")
	case !hasResult && reply.Error == nil:
		return notAReply("it has neither a result nor an error")
	}
	if err := checkID(reply.ID, id); err != nil {
		return wire.Reply{}, fmt.Errorf("%w: %s", err, excerpt(line))
	}
	return reply.Reply, nil
}

// checkID returns an error unless a reply's id is the request's.
func checkID(text json.RawMessage, want int) error {
	var got float64
	err := json.Unmarshal(text, &got)
	switch {
	case err == nil && want > 1 && got == float64(want-1):
		return errors.New("the reply has the wrong id, that of the request before, which may have been answered twice")
	case got != float64(want):
		return fmt.Errorf("the reply has the wrong id, where the request's was %d", want)
	}
	return nil
}

var (
	decimalComma = regexp.MustCompile(`:\s*-?\d+,\d|\d,0\d`)
	nonFinite    = regexp.MustCompile(`(?i)("[^"]{0,64}"\s*)?[:,\[]\s*[-+]?(nan|inf\w*)`)
)

// syntaxCause guesses why a line, which must not be empty, is not a JSON object.
func syntaxCause(line []byte, err error) string {
	switch {
	case bytes.IndexByte(line, 0) >= 0:
		return "it holds NUL bytes, as UTF-16 does; write UTF-8"
	case line[0] == '"' || string(line) == "{":
		return "write each reply on one line, with no indenting"
	case line[0] != '{':
		return logToStderr
	case bytes.HasPrefix(line, []byte("{'")):
		return "JSON takes double quotes; " + logToStderr
	case decimalComma.Match(line):
		return "a number has a decimal comma; use the invariant locale"
	case nonFinite.Match(line):
		return "JSON has no NaN or infinity, as in " + excerpt(nonFinite.Find(line))
	case !json.Valid(line):
		return jsondoc.CheckSyntax(line).Error()
	}
	if wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err); isWrongType && strings.HasPrefix(wrong.Field, "error") {
		return `its error must be an object, as in {"code": -32603, "message": "..."}`
	}
	return err.Error()
}

// excerpt quotes the start of a line.
func excerpt(line []byte) string {
	const most = 160
	if len(line) > most {
		return fmt.Sprintf("%#q...", line[:most])
	}
	return fmt.Sprintf("%#q", line)
}
