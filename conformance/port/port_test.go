package port

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Start-up, and the request for a million draws, get four times the timeout plus 10 s.
func TestTimeAllowed(t *testing.T) {
	for _, c := range []struct{ timeout, reply, start time.Duration }{
		{0, 5 * time.Second, 30 * time.Second},
		{time.Second, time.Second, 14 * time.Second},
	} {
		options := Options{Timeout: c.timeout}
		reply := options.timeoutFor(t.Context(), "random", []byte(`{"seed":1,"count":3}`))
		million := options.timeoutFor(t.Context(), "random", []byte(`{"seed":1,"count":1000000}`))
		if start := options.startTimeout(); reply != c.reply || start != c.start || million != c.start {
			t.Errorf("%+v: got %v for a reply, %v to start and %v for a million draws", c, reply, start, million)
		}
	}
}

// The exchanges are those of section 9.1.
func TestBuiltInPorts(t *testing.T) {
	for name, p := range map[string]Port{"Go": Go(), "gump.js": Reference(patient)} {
		t.Run(name, func(t *testing.T) {
			defer p.Close()
			if got := mustCall(t, p, "order", []byte(`{"teamwork":0}`)); got != `{"strength":0.35}` {
				t.Errorf("order gave %s", got)
			}
			if _, err := p.Call(t.Context(), "exp", []byte(`{"x":1}`)); !IsRefusal(err) {
				t.Errorf("exp of 1 gave %v, want a refusal", err)
			}
			_, err := p.Call(t.Context(), "unknown", []byte(`{}`))
			if reply := new(Error); !errors.As(err, &reply) || reply.Code != -32601 {
				t.Errorf("an unknown method gave %v, want error -32601", err)
			}
		})
	}
}

func TestGoHeedsItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Go().Call(ctx, "order", []byte(`{"teamwork":0}`)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func openModule(t *testing.T, source string, options Options) Port {
	t.Helper()
	path := filepath.Join(t.TempDir(), "port.js")
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	p := Module(path, options)
	t.Cleanup(func() { p.Close() })
	return p
}

func TestModuleFaults(t *testing.T) {
	handle := func(body string) string { return "export function handle() { " + body + " }" }
	for _, c := range []struct {
		name, source string
		options      Options
		kind         FaultKind
		says         string
	}{
		{"a syntax error", "export function {", patient, Crash, "would not load"},
		{"no handle", "export const other = 1;", patient, Crash, "handle(method, params)"},
		{"an error with no code", handle(`throw new Error("boom");`), patient, Crash, "boom"},
		{"a promise", handle("return Promise.resolve({});"), patient, Crash, "promise"},
		{"endless recursion", handle("return handle();"), patient, Crash, "stack overflow"},
		{"an endless loop", handle("for (;;);"), Options{Timeout: 50 * time.Millisecond}, Hang, "50ms"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := openModule(t, c.source, c.options).Call(t.Context(), "echo", []byte(`{}`))
			wantFault(t, err, c.kind, c.says)
		})
	}
}

func TestAModuleIsRestartedAfterAFaultAndNotAfterARefusal(t *testing.T) {
	p := openModule(t, `let calls = 0;
		export function handle(method, { code }) {
			calls++;
			if (method === "throw") throw Object.assign(new Error("no"), { code });
			return calls;
		}`, patient)
	if _, err := p.Call(t.Context(), "throw", []byte(`{"code":-32602}`)); !IsRefusal(err) {
		t.Fatalf("got %v, want a refusal", err)
	}
	if calls := mustCall(t, p, "count", []byte(`{}`)); calls != "2" {
		t.Errorf("after a refusal the count of calls is %s, want 2", calls)
	}
	_, err := p.Call(t.Context(), "throw", []byte(`{}`))
	wantFault(t, err, Crash, "no")
	if calls := mustCall(t, p, "count", []byte(`{}`)); calls != "1" {
		t.Errorf("after a fault the count of calls is %s, want 1", calls)
	}
}
