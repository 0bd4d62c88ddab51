package client

import (
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/wire"
)

// rpc is a JSON-RPC 2.0 message with these other members.
func rpc(members string) string { return `{"jsonrpc":"2.0",` + members + `}` }

func TestParseReplyReadsAResultOrAnError(t *testing.T) {
	for _, c := range []struct {
		name, line, result string
		err                wire.Error
	}{
		{name: "a result", line: rpc(`"id":7,"result":{"a":1}`), result: `{"a":1}`},
		{name: "keys in any order", line: `{ "result": {}, "id": 7, "jsonrpc": "2.0" }`, result: `{}`},
		{name: "7.0 is 7", line: rpc(`"id":7.0,"result":{}`), result: `{}`},
		{name: "a null error", line: rpc(`"id":7,"result":{},"error":null`), result: `{}`},
		{name: "a refusal", line: rpc(`"id":7,"error":{"code":-32602,"message":"no"}`), err: wire.Error{Code: -32602, Message: "no"}},
		{name: "a code as a double", line: rpc(`"id":7,"error":{"code":-32601.0}`), err: wire.Error{Code: -32601}},
		{name: "a null result", line: rpc(`"id":7,"result":null,"error":{"code":1}`), err: wire.Error{Code: 1}},
		{name: "a list as message", line: rpc(`"id":7,"error":{"code":1,"message":[2]}`), err: wire.Error{Code: 1, Message: "[2]"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			reply, err := parseReply("port", []byte(c.line), 7)
			switch {
			case err != nil:
				t.Fatal(err)
			case c.result != "":
				if reply.Error != nil || string(reply.Result) != c.result {
					t.Errorf("got %s and %v, want the result %s", reply.Result, reply.Error, c.result)
				}
			case reply.Error == nil || *reply.Error != c.err:
				t.Errorf("got %v, want %v", reply.Error, c.err)
			}
		})
	}
}

func TestParseReplySaysWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ name, line, hint string }{
		{"no version", `{"id":7,"result":{}}`, `"jsonrpc":"2.0"`},
		{"another version", `{"jsonrpc":"1.0","id":7,"result":{}}`, `"jsonrpc":"2.0"`},
		{"result and error", rpc(`"id":7,"result":{},"error":{"code":1}`), "both"},
		{"no result or error", rpc(`"id":7`), "neither"},
		{"no id", rpc(`"result":{}`), "wrong id"},
		{"an id as text", rpc(`"id":"7","result":{}`), "wrong id"},
		{"a later id", rpc(`"id":8,"result":{}`), "was 7"},
		{"the id before", rpc(`"id":6,"result":{}`), "answered twice"},
		{"logging", "debug: here", "stderr"},
		{"logging in JSON", `{"level":"info"}`, "stderr"},
		{"a printed dict", `{'id': 7}`, "double quotes"},
		{"an error as text", rpc(`"id":7,"error":"no level"`), "must be an object"},
		{"indenting", "{", "one line"},
		{"UTF-16", "{\x00}\x00", "UTF-8"},
		{"a decimal comma", rpc(`"id":7,"result":{"strength":0,35}`), "decimal comma"},
		{"NaN", rpc(`"id":7,"result":{"value":NaN}`), "no NaN or infinity, as in `\"value\":NaN`"},
		{"an infinity", rpc(`"id":7,"result":{"values":[-Infinity]}`), "no NaN or infinity"},
		{"cut short", `{"jsonrpc":"2.0","id":7,"res`, "not a reply"},
		{"a long line", strings.Repeat("x", 1<<16), "..."},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := parseReply("port", []byte(c.line), 7)
			if err == nil || !strings.Contains(err.Error(), c.hint) || len(err.Error()) > 400 {
				t.Errorf("got %.500v, want a short error that says %q", err, c.hint)
			}
		})
	}
}

// A build tool's chatter may come before the reply to hello.
func TestFindReply(t *testing.T) {
	hello := rpc(`"id":1,"result":{"contract":1}`)
	for _, c := range []struct{ name, line, want string }{
		{"the reply alone", hello, hello},
		{"chatter", "Compiling...", ""},
		{"chatter in JSON", `{"reason":"build-finished"}`, ""},
		{"chatter that names a jsonrpc library", `{"deps":{"jsonrpc":1}}`, ""},
		{"chatter on the same line", "Running {port} " + hello, hello},
		{"a reply with no version", `{"id":1,"result":{"contract":1}}`, `{"id":1,"result":{"contract":1}}`},
		{"a broken reply", `{"jsonrpc":"2.0",`, `{"jsonrpc":"2.0",`},
	} {
		reply, found := findReply([]byte(c.line))
		if found != (c.want != "") || found && string(reply) != c.want {
			t.Errorf("%s: got %q, found = %v; want %q", c.name, reply, found, c.want)
		}
	}
}
