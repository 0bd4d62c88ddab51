package conformance_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/conform/handshake"
	"github.com/gailab/gailab/internal/wire"
)

// A portFunc is a port of a user's own.
type portFunc func(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error)

func (f portFunc) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	return f(ctx, method, params)
}

func (portFunc) Close() error { return nil }

// handling returns a port that knows only what it has been sent.
func handling(handle wire.Handler) portFunc {
	return func(_ context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
		result, refusal := handle(method, params)
		if refusal != nil {
			return nil, (*port.Error)(refusal)
		}
		return result, nil
	}
}

// saying returns a port whose hello names one contract, and which then follows another.
func saying(says, follows func(asked int) int) func() port.Port {
	return func() port.Port {
		contract := wire.Contract
		return handling(func(method string, params json.RawMessage) (json.RawMessage, *wire.Error) {
			if method != "hello" {
				return adapter.Go.Answer(contract, method, params)
			}
			contract = follows(wire.NamedContract(params))
			return adapter.Go.Answer(says(wire.NamedContract(params)), method, params)
		})
	}
}

func TestAPortIsTestedUnderTheContractThatItHas(t *testing.T) {
	upTo := func(own int) func(int) int { return func(asked int) int { return min(asked, own) } }
	repeats, always2 := func(asked int) int { return asked }, func(int) int { return 2 }
	delegate := portFunc(func(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
		return port.Go().Call(ctx, method, params)
	})
	for name, c := range map[string]struct {
		open     func() port.Port
		contract int
		failing  string // the first test to fail
	}{
		"contract 1":                 {saying(upTo(1), upTo(1)), 1, ""},
		"contract 1, repeating":      {saying(repeats, upTo(1)), 1, ""},
		"contract 2":                 {saying(upTo(2), upTo(2)), 2, ""},
		"contract 3":                 {saying(upTo(3), upTo(2)), 2, ""},
		"a fresh port.Go each time":  {func() port.Port { return delegate }, 2, ""},
		"contract 2, repeating":      {saying(repeats, upTo(2)), 2, "check/protocol/hello-asks-for-more"},
		"always says 2":              {saying(always2, always2), 2, "check/protocol/hello-asks-for-less"},
		"says 1, and stays at 2":     {saying(upTo(2), always2), 2, "check/protocol/hello-1-profile"},
		"says 2, and has only the 1": {saying(upTo(2), upTo(1)), 2, "fuzz/profile/contract-2"},
	} {
		t.Run(name, func(t *testing.T) {
			report := run(t, c.open, conformance.Options{Seed: 1, Cases: 20, Only: only("hello|^fuzz/profile")})
			failing := ""
			if len(report.Failures) > 0 {
				failing = report.Failures[0].Tests[0]
			}
			if report.Contract != c.contract || failing != c.failing || report.Conforms() != (c.failing == "") {
				t.Errorf("contract %d, verdict %s, first failure %q", report.Contract, report.Verdict, failing)
			}
		})
	}
}

// The sum is of what commit 37b4642 sends.
func TestContract1GetsTheReleasedCases(t *testing.T) {
	const released = "0c3da2176fdb17b22e40e93102fdaaf1ab114a1fa944bd33e9aafc201dcd8f9d"
	sum := sha256.New()
	for c := range conformance.Vectors(conformance.Options{Seed: 1, Cases: 30, Only: only("^(fuzz|mix|edge|size)/")}) {
		sum.Write(append(c.Request, '\n'))
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)); got != released {
		t.Errorf("got %s", got)
	}
}

func TestTheStoredCaseOfContract2Replays(t *testing.T) {
	text, err := os.ReadFile("testdata/contract-2-format-3.json")
	if err != nil {
		t.Fatal(err)
	}
	stored, err := conformance.ReadCases(text)
	if err != nil {
		t.Fatal(err)
	}
	// Without its contract, the same request is refused.
	unnamed := stored[0]
	unnamed.Format, unnamed.Contract = 1, 0
	mixed := []conformance.Case{stored[0], unnamed, stored[0]}
	failures, judged, err := conformance.Replay(t.Context(), handling(adapter.Go.Session()), mixed)
	if err != nil || judged != 3 || len(failures) != 1 || failures[0].Case.Contract != 0 {
		t.Errorf("%v, %d judged, %+v", err, judged, failures)
	}
	for _, contract := range []string{"3", "1.5", "-1"} {
		if _, err := conformance.ReadCases([]byte(strings.Replace(string(text), `"contract": 2`, `"contract": `+contract, 1))); err == nil {
			t.Errorf("contract %s is read", contract)
		}
	}
}

func TestAPortThatForgetsAfterACrashIsGreetedAgain(t *testing.T) {
	open := func() port.Port {
		inner := handling(adapter.Go.Session())
		return portFunc(func(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
			if method == "order" {
				inner = handling(adapter.Go.Session())
				return nil, &port.Fault{Kind: port.Crash, Cause: "boom"}
			}
			return inner(ctx, method, params)
		})
	}
	options := conformance.Options{Cases: 20, Only: only("^fuzz/(order|profile/.*)$"), KnownFailures: []string{"fuzz/order"}}
	wantVerdict(t, run(t, open, options), conformance.Exact)
}

func TestAScriptKeepsItsContractAfterARestart(t *testing.T) {
	p := port.Reference(patient)
	if _, err := handshake.Greet(t.Context(), p, 2); err != nil {
		t.Fatal(err)
	}
	_ = p.Close()
	if _, err := p.Call(t.Context(), "profile", []byte(handshake.Format2Profile)); err != nil {
		t.Error(err)
	}
}

func TestAPatchedSaveShrinksWithItsShapes(t *testing.T) {
	open := tamper("resume", func(params, result wire.Object) {
		keptProgress := len(wire.At[wire.List](params, "save", "nodes")) > 0 && len(wire.At[wire.List](result, "save", "nodes")) > 0
		isPatched := wire.At[any](params, "save", "profile") != wire.At[any](result, "save", "profile")
		if keptProgress && isPatched && len(wire.At[wire.List](params, "steps")) == 0 {
			wire.At[wire.Object](result, "save")["nodes"] = wire.List{}
		}
	})
	f := run(t, open, conformance.Options{Seed: 1, Only: only("^mix/resume/patched-brain$")}).Failures[0]
	request, _ := wire.Decode(f.Case.Request)
	if profile := wire.Encode(wire.At[any](request, "params", "profile")); f.Case.Contract != 2 || len(profile) > 150 {
		t.Errorf("contract %d, profile %s", f.Case.Contract, profile)
	}
}
