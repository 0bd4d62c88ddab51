package port

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const fakePortArg = "fake-port"

// TestMain makes the test binary a port program, if that is its first argument.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == fakePortArg {
		serveFake(os.Args[2])
		return
	}
	m.Run()
}

// serveFake writes the given text for hello, and for "say" the text in the params. In either, $ID
// stands for the request's id and $PID for the process's. Other methods do what their names say.
func serveFake(hello string) {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		var request struct {
			ID     int
			Method string
			Params struct{ Text string }
		}
		_ = json.Unmarshal(lines.Bytes(), &request)
		text := request.Params.Text
		if request.Method == "hello" {
			text = hello
		}
		switch {
		case request.Method == "crash" || text == "crash":
			fmt.Fprintln(os.Stderr, "boom")
			os.Exit(3)
		case request.Method == "hang" || text == "hang":
			time.Sleep(time.Minute)
		}
		fmt.Println(strings.NewReplacer("$ID", fmt.Sprint(request.ID), "$PID", fmt.Sprint(os.Getpid())).Replace(text))
	}
}

// rpc is a JSON-RPC 2.0 message with these other members.
func rpc(members string) string { return `{"jsonrpc":"2.0",` + members + `}` }

func result(value string) string { return rpc(`"id":$ID,"result":` + value) }

var (
	plainHello = result(`{"contract":1,"name":"$PID","methods":[]}`)
	bitsHello  = result(`{"contract":1,"name":"$PID","methods":[],"numbers":"bits"}`)
	// patient allows for a machine that is busy with other tests.
	patient = Options{Timeout: time.Minute}
)

func openFake(t *testing.T, hello string, options Options) Port {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	p := Process([]string{self, fakePortArg, hello}, options)
	t.Cleanup(func() { p.Close() })
	return p
}

// say returns the params that make the fake port write some text.
func say(text string) json.RawMessage {
	params, _ := json.Marshal(map[string]string{"text": text})
	return params
}

func mustCall(t *testing.T, p Port, method string, params json.RawMessage) string {
	t.Helper()
	got, err := p.Call(t.Context(), method, params)
	if err != nil {
		t.Fatalf("%s: %v", method, err)
	}
	return string(got)
}

// greeting returns the result of hello, which differs from one process of the fake port to the next.
func greeting(t *testing.T, p Port) string {
	t.Helper()
	return mustCall(t, p, "hello", []byte(`{"contract":1}`))
}

func wantFault(t *testing.T, err error, kind FaultKind, says string) {
	t.Helper()
	var fault *Fault
	if !errors.As(err, &fault) || fault.Kind != kind || !strings.Contains(err.Error(), says) || IsRefusal(err) {
		t.Fatalf("got %#v, want a %s that says %q", err, kind, says)
	}
}

func TestProcessBearsUntidyOutput(t *testing.T) {
	t.Parallel()
	p := openFake(t, "\ufeffCompiling...\r\n\r\nRunning "+plainHello+"\r", patient)
	for _, text := range []string{result(`{"a":1}`), "\r\n\n" + result(`{"a":1}`) + "\r"} {
		if got := mustCall(t, p, "say", say(text)); got != `{"a":1}` {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestAnErrorReplyLeavesTheProcessRunning(t *testing.T) {
	t.Parallel()
	p := openFake(t, plainHello, patient)
	before := greeting(t, p)
	for code, isRefusal := range map[int]bool{-32602: true, -32601: false, -32603: false} {
		line := rpc(fmt.Sprintf(`"id":$ID,"error":{"code":%d,"message":"no"}`, code))
		_, err := p.Call(t.Context(), "say", say(line))
		var reply *Error
		if !errors.As(err, &reply) || *reply != (Error{code, "no"}) || IsRefusal(err) != isRefusal {
			t.Errorf("code %d gave %#v", code, err)
		}
	}
	if greeting(t, p) != before {
		t.Error("the port was restarted")
	}
}

func TestAFaultRestartsTheProcess(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, method, text string
		options            Options
		kind               FaultKind
		says               string
	}{
		{"an exit gives its status", "crash", "", patient, Crash, "exit status 3"},
		{"an exit gives its stderr", "crash", "", patient, Crash, "boom"},
		{"no reply", "hang", "", Options{Timeout: 50 * time.Millisecond}, Hang, "50ms"},
		{"chatter after hello", "say", "debug: here\n" + result("{}"), patient, Protocol, "debug: here"},
		{"another id", "say", rpc(`"id":99,"result":{}`), patient, Protocol, "wrong id"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			p := openFake(t, plainHello, c.options)
			before := greeting(t, p)
			_, err := p.Call(t.Context(), c.method, say(c.text))
			wantFault(t, err, c.kind, c.says)
			if greeting(t, p) == before {
				t.Error("the port was not restarted")
			}
		})
	}
}

func TestAProcessThatWillNotStart(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name string
		port Port
		kind FaultKind
		says string
	}{
		{"no command", Process(nil, patient), Crash, "empty"},
		{"no such program", Process([]string{filepath.Join(t.TempDir(), "missing")}, patient), Crash, "missing"},
		{"an exit before hello", openFake(t, "crash", patient), Crash, "boom"},
		{"hello refused", openFake(t, rpc(`"id":$ID,"error":{"code":-32601}`), patient), Protocol, "-32601"},
		{"hello with no version", openFake(t, `{"id":$ID,"result":{"contract":1}}`, patient), Protocol, "jsonrpc"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := c.port.Call(t.Context(), "say", say(result("{}")))
			wantFault(t, err, c.kind, c.says)
		})
	}
}

func TestTheCallersDeadlineIsNoFault(t *testing.T) {
	t.Parallel()
	running := openFake(t, plainHello, patient)
	greeting(t, running)
	for name, p := range map[string]Port{"starting": openFake(t, "hang", patient), "running": running} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		_, err := p.Call(ctx, "hang", say(""))
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %#v, want the context's error", name, err)
		}
	}
}

// Section 9.2.
func TestNumbersAsBits(t *testing.T) {
	t.Parallel()
	const numbers = `[0.5,3,-2147483647,2147483648]`
	for _, c := range []struct{ name, hello, sent, reply, want string }{
		{
			"asked for", bitsHello, `["0x3fe0000000000000",3,-2147483647,"0x41e0000000000000"]`,
			`["0x3fd0000000000000","0xBFF8000000000000",0.75]`, `[0.25,-1.5,0.75]`,
		},
		{"not asked for", plainHello, numbers, `["0x3fd0000000000000"]`, `["0x3fd0000000000000"]`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			var trace strings.Builder
			p := openFake(t, c.hello, Options{Timeout: patient.Timeout, Trace: &trace})
			params := fmt.Appendf(nil, `{"values":%s,"text":%q}`, numbers, result(c.reply))
			if got := mustCall(t, p, "say", params); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if !strings.Contains(trace.String(), `"values":`+c.sent) {
				t.Errorf("the values were not sent as %s:\n%s", c.sent, &trace)
			}
		})
	}
}

func TestHelloComesFirstAndOnce(t *testing.T) {
	t.Parallel()
	var trace strings.Builder
	p := openFake(t, result("{}"), Options{Timeout: patient.Timeout, Trace: &trace})
	reply := rpc(`"id":2,"result":{}`)
	mustCall(t, p, "say", fmt.Appendf(nil, "{\n\"text\": %q\n}", reply))
	greeting(t, p)
	want := "> " + rpc(`"id":1,"method":"hello","params":{"contract":1}`) + "\n" +
		"< " + rpc(`"id":1,"result":{}`) + "\n" +
		"> " + rpc(fmt.Sprintf(`"id":2,"method":"say","params":{"text":%q}`, reply)) + "\n" +
		"< " + reply + "\n"
	if trace.String() != want {
		t.Errorf("got\n%swant\n%s", &trace, want)
	}
}
