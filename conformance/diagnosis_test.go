package conformance_test

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/wire"
)

func TestAFailureOfSizeIsShrunkToItsThreshold(t *testing.T) {
	for name, want := range map[string]string{
		"size/open-mask":            "fails with 33 actions and passes with 32; a 32-bit mask?",
		"size/sort-stable-to-16":    "fails with 17 genomes to breed and passes with 16; a sort that is stable only for short lists?",
		"size/args-of-8":            "fails with 9 arguments of a verb and passes with 8; a fixed buffer?",
		"size/halt-stack":           "fails with 33 levels in a tree and passes with 32; a fixed stack?",
		"rare/decisions-in-32-bits": "fails with save.decisions = 2147483647 and passes with 2147483646; a signed 32-bit integer?",
	} {
		t.Run(name, func(t *testing.T) {
			mistake, open := faulty(t, name)
			f := run(t, open, conformance.Options{Seed: 1, Only: only("^" + mistake.Family + "$")}).Failures[0]
			if !strings.Contains(f.Cause, want) || len(f.Case.Request) > 4000 {
				t.Errorf("cause %q, for %d bytes: %.1500s", f.Cause, len(f.Case.Request), f.Case.Request)
			}
		})
	}
}

// A leakyPort is the Go runtime, but remembers an order strength of 1 and gives it again for a teamwork of 0.
type leakyPort struct {
	port.Port
	remembered json.RawMessage
}

func openLeaky() port.Port { return &leakyPort{Port: port.Go()} }

func (p *leakyPort) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	result, err := p.Port.Call(ctx, method, params)
	switch {
	case string(result) == `{"strength":1}`:
		p.remembered = result
	case string(result) == `{"strength":0.35}` && p.remembered != nil:
		return p.remembered, nil
	}
	return result, err
}

func wantOnlyTheLeakyPortToFail(t *testing.T, text []byte) {
	t.Helper()
	cases, err := conformance.ReadCases(text)
	if err != nil {
		t.Fatal(err)
	}
	for p, want := range map[port.Port]int{openLeaky(): 1, port.Go(): 0} {
		if failures, _, err := conformance.Replay(t.Context(), p, cases); err != nil || len(failures) != want {
			t.Errorf("replay on %T: %v, %v", p, failures, err)
		}
	}
}

func TestALeakIsSavedWithTheEarlierRequestThatMatters(t *testing.T) {
	report := run(t, openLeaky, conformance.Options{Seed: 1, Only: only("^(fuzz|vector)/(order|score)$")})
	f := report.Failures[0]
	if len(report.Failures) != 1 || !strings.Contains(f.Cause, "passes in a fresh process") || f.Case.Format != 2 ||
		len(f.Case.Before) != 1 || !strings.Contains(string(f.Case.Before[0]), `{"teamwork":1}`) {
		t.Fatalf("%d failures, the first being %+v", len(report.Failures), f)
	}
	text, err := json.Marshal(f.Case)
	if err != nil {
		t.Fatal(err)
	}
	wantOnlyTheLeakyPortToFail(t, text)
}

func TestTheStoredSequenceReplays(t *testing.T) {
	text, err := os.ReadFile("testdata/sequence-format-2.json")
	if err != nil {
		t.Fatal(err)
	}
	wantOnlyTheLeakyPortToFail(t, text)
}

func TestARuleIsShownOnlyIfItIsBroken(t *testing.T) {
	const check = "^check/brain/salt-seeds-both-streams$"
	beside := tamper("brain", func(_, result wire.Object) { wire.At[wire.Object](result, "trace", 0)["nanReadings"] = 9.0 })
	if f := run(t, beside, conformance.Options{Only: only(check)}).Failures[0]; f.Rule != "" || f.Section != "5.2" {
		t.Errorf("a fault beside the rule: %+v", f)
	}
	against := tamper("hash", func(_, result wire.Object) { result["seed"] = 1.0 })
	if f := run(t, against, conformance.Options{Only: only("^check/hash/worked-example$")}).Failures[0]; f.Rule == "" {
		t.Errorf("a fault against the rule: %+v", f)
	}
}

func TestUlpsAreGivenOnlyForCloseNumbers(t *testing.T) {
	for factor, wantUlps := range map[float64]bool{1 + 0x1p-50: true, 1.001: false} {
		open := tamper("order", func(_, result wire.Object) { result["strength"] = wire.At[float64](result, "strength") * factor })
		if f := run(t, open, conformance.Options{Only: only("^fuzz/order$")}).Failures[0]; (f.Ulps > 0) != wantUlps {
			t.Errorf("off by a factor of %v: %d ulps", factor, f.Ulps)
		}
	}
}

func TestAKnownFailureOfAMethodExcusesItsWideTests(t *testing.T) {
	open := tamper("hash", func(params, result wire.Object) {
		if len(wire.At[wire.Object](params, "genome")) > 10 {
			result["seed"] = 0.0
		}
	})
	options := conformance.Options{Only: only("^(fuzz|size)/hash"), KnownFailures: []string{"fuzz/hash"}}
	wantVerdict(t, run(t, open, options), conformance.Exact) // size/hash/genes fails, and size/hash/names passes
	options.KnownFailures = []string{"size/hash/genes"}
	wantVerdict(t, run(t, open, options), conformance.Fails)
}

// A tiredPort is the Go runtime, but hangs from its third request for an order on.
type tiredPort struct {
	port.Port
	orders int
}

func (p *tiredPort) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if method == "order" {
		p.orders++
	}
	if p.orders >= 3 {
		p.orders = 0 // it is restarted
		return nil, &port.Fault{Kind: port.Hang, Cause: "no reply"}
	}
	return p.Port.Call(ctx, method, params)
}

func TestAHangThatNeedsEarlierRequestsIsSavedWithThem(t *testing.T) {
	open := func() port.Port { return &tiredPort{Port: port.Go()} }
	if f := run(t, open, conformance.Options{Only: only("^fuzz/order$")}).Failures[0]; len(f.Case.Before) != 2 {
		t.Errorf("%+v", f)
	}
}
