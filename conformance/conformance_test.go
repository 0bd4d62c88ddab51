package conformance_test

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/mistakes"
	"github.com/gailab/gailab/internal/wire"
)

// patient allows for a machine that is busy with other tests, or the race detector.
var patient = port.Options{Timeout: 2 * time.Minute}

func run(t testing.TB, open func() port.Port, options conformance.Options) *conformance.Report {
	t.Helper()
	report, err := conformance.Run(t.Context(), open, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantVerdict(t testing.TB, report *conformance.Report, want conformance.Verdict) {
	t.Helper()
	if report.Verdict != want {
		failures, _ := json.Marshal(report.Failures)
		t.Fatalf("verdict %s, want %s; stopped: %q; failures: %.3000s", report.Verdict, want, report.Stopped, failures)
	}
}

// faulty returns gump.js with a catalogued mistake or approximation in it.
func faulty(t testing.TB, name string) (mistakes.Mistake, func() port.Port) {
	t.Helper()
	all := slices.Concat(mistakes.All(), mistakes.Approximations())
	i := slices.IndexFunc(all, func(m mistakes.Mistake) bool { return m.Name == name })
	if i < 0 {
		t.Fatalf("no mistake is named %s", name)
	}
	source, err := all[i].Source()
	if err != nil {
		t.Fatal(err)
	}
	return all[i], func() port.Port { return mistakes.Port(source, patient.Timeout) }
}

// A tampered port is the Go runtime, with the results of one method changed.
type tampered struct {
	port.Port
	method string
	change func(params, result wire.Object)
}

func tamper(method string, change func(params, result wire.Object)) func() port.Port {
	return func() port.Port { return tampered{port.Go(), method, change} }
}

func (p tampered) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	text, err := p.Port.Call(ctx, method, params)
	if err != nil || method != p.method {
		return text, err
	}
	asked, _ := wire.Decode(params)
	result, _ := wire.Decode(text)
	p.change(asked, result)
	return wire.Encode(result), nil
}

func only(pattern string) *regexp.Regexp { return regexp.MustCompile(pattern) }

func TestGoConforms(t *testing.T) {
	report := run(t, port.Go, conformance.Options{Seed: 2, Workers: 2})
	wantVerdict(t, report, conformance.Exact)
	kinds := map[string]int{}
	for _, test := range report.Tests {
		kind, _, _ := strings.Cut(test.Name, "/")
		kinds[kind]++
	}
	if kinds["check"] < 58 || kinds["law"] < 25 || kinds["fuzz"] != 19+7 || report.Contract != 2 {
		t.Errorf("tests by kind: %v", kinds)
	}
}

func TestReferenceAgreesWithGoEvenInItsErrors(t *testing.T) {
	open := func() port.Port { return port.Reference(patient) }
	options := conformance.Options{Seed: 3, Cases: 90, Workers: 2, SameMessages: true}
	report := run(t, open, options)
	wantVerdict(t, report, conformance.Exact)
	if report.Contract != 2 {
		t.Errorf("tested under contract %d", report.Contract)
	}
	// These refuse documents, each case in its own way, so none may be left out.
	options.Cases, options.Only = 0, only("^edge/.*/(format-2|patched|limits)$")
	wantVerdict(t, run(t, open, options), conformance.Exact)
	options.Contract, options.Only = 1, only("^check/(profile|resume|messages)/")
	wantVerdict(t, run(t, open, options), conformance.Exact)
}

func TestAPlantedFaultGetsOneSmallCounterexampleAndItsCause(t *testing.T) {
	for name, test := range map[string]string{
		"hash/half-to-even": "^fuzz/(hash|tree)$", "exp/fdlibm": "^fuzz/exp$",
		"name/final-newline": "^check/(hash|fitness)/", "wait/counts-up": "^check/tree/",
		"product/stops-at-zero": "^size/tree/product$",
	} {
		t.Run(name, func(t *testing.T) {
			mistake, open := faulty(t, name)
			report := run(t, open, conformance.Options{Seed: 1, Only: only(test)})
			wantVerdict(t, report, conformance.Fails)
			f := report.Failures[0]
			namesTheMistake := strings.Contains(f.Cause, mistake.Cause) && f.Section == mistake.Section
			if len(report.Failures) != 1 || !namesTheMistake || len(f.Case.Request) > 400 {
				t.Fatalf("%d failures, the first being %+v", len(report.Failures), f)
			}
			for p, isRight := range map[port.Port]bool{open(): false, port.Go(): true} {
				failures, _, err := conformance.Replay(t.Context(), p, []conformance.Case{f.Case})
				if err != nil || (len(failures) == 0) != isRight {
					t.Errorf("replay on %T: %v, %v", p, failures, err)
				}
			}
		})
	}
}

func TestAnUnknownFaultIsShrunkAndNotBlamedOnAKnownOne(t *testing.T) {
	open := tamper("brain", func(_, result wire.Object) {
		if record := wire.At[wire.Object](result, "trace", 2); len(wire.At[wire.List](record, "signals")) > 0 {
			record["signals"].(wire.List)[0] = 0.123
		}
	})
	f := run(t, open, conformance.Options{Only: only("^fuzz/brain$")}).Failures[0]
	request, _ := wire.Decode(f.Case.Request)
	if f.Field != "trace[2].signals[0]" || *f.Step != 2 || f.Section != "2.7" || f.Cause != "" ||
		len(wire.At[wire.List](request, "params", "steps")) != 3 || len(f.Case.Request) > 420 {
		t.Errorf("%+v\n%s", f, f.Case.Request)
	}
}

func TestAFailureThatNeverComesBackIsToldSo(t *testing.T) {
	calls := 0
	open := tamper("order", func(_, result wire.Object) {
		calls++
		if calls == 100 {
			result["strength"] = 2.0
		}
	})
	f := run(t, open, conformance.Options{Only: only("^fuzz/order$")}).Failures[0]
	if !strings.Contains(f.Cause, "not deterministic") {
		t.Errorf("%+v", f)
	}
}

func TestWorkersDoNotChangeTheCounterexample(t *testing.T) {
	open := tamper("score", func(params, result wire.Object) {
		if gene := wire.At[float64](params, "gene"); gene > 0.61 && gene < 0.63 {
			result["score"] = -1.0
		}
	})
	options := conformance.Options{Seed: 5, Only: only("^fuzz/score$")}
	one := run(t, open, options)
	options.Workers = 4
	four := run(t, open, options)
	if diff := cmp.Diff(one.Failures, four.Failures); diff != "" || len(one.Failures) != 1 {
		t.Error(diff, one.Failures)
	}
}

func TestALongerRunExtendsAShorterOne(t *testing.T) {
	requests := func(seed uint64, n int) (all []string) {
		for c := range conformance.Vectors(conformance.Options{Seed: seed, Cases: n, Only: only("^fuzz/squad$")}) {
			all = append(all, string(c.Request))
		}
		return all
	}
	if short := requests(1, 10); !slices.Equal(short, requests(1, 40)[:10]) || slices.Equal(short, requests(2, 10)) {
		t.Error("cases must depend on the seed and the index alone")
	}
}

func TestDurationGoesBeyondTheDefaultCases(t *testing.T) {
	report := run(t, port.Go, conformance.Options{Duration: time.Hour, Cases: 700, Only: only("^fuzz/order$")})
	wantVerdict(t, report, conformance.Exact)
	if last := report.Tests[len(report.Tests)-1]; last.Cases != 3500 {
		t.Errorf("%+v", last)
	}
	brief := conformance.Options{Duration: time.Nanosecond, Only: only("order")}
	wantVerdict(t, run(t, port.Go, brief), conformance.Exact)
}

func TestAnInterruptedRunIsIncomplete(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	report, err := conformance.Run(ctx, tamper("pick", func(_, _ wire.Object) { cancel() }), conformance.Options{})
	if err != nil || report.Verdict != conformance.Incomplete || report.Tests[0].Outcome != conformance.Passed {
		t.Errorf("%v, verdict %s", err, report.Verdict)
	}
}

func TestToleranceAdmitsHonestEngines(t *testing.T) {
	tolerances := map[string]float64{"approximation/float32": 1e-5, "approximation/platform-exp": 1e-12}
	for name, tolerance := range tolerances {
		t.Run(name, func(t *testing.T) {
			_, open := faulty(t, name)
			options := conformance.Options{Seed: 1, Cases: 60, Workers: 2, Tolerance: tolerance}
			wantVerdict(t, run(t, open, options), conformance.Approximate)
			wantVerdict(t, run(t, open, conformance.Options{Only: only("^vector/(exp|pick)")}), conformance.Fails)
		})
	}
}

func TestToleranceExcusesNoWrongFormulaSeedOrPick(t *testing.T) {
	scale := func(key string, factor float64) func(_, result wire.Object) {
		return func(_, result wire.Object) {
			result[key] = wire.MapNumbers(result[key], func(x float64) float64 { return x * factor })
		}
	}
	for method, change := range map[string]func(params, result wire.Object){
		"score": scale("score", 1.001), "signal": scale("values", 0.999), "random": scale("draws", 1+1e-9),
		"hash": func(_, result wire.Object) { result["seed"] = max(wire.At[float64](result, "seed"), 1e6) + 1 },
		"pick": func(params, result wire.Object) { // as if the draw were 0.001 higher
			first := wire.At[float64](result, "probabilities", 0)
			draw := wire.At[float64](params, "draw")
			if result["index"] == 0.0 && first < 0.9 && draw > first-0.01 && draw < first-0.001 {
				result["index"] = 1.0
			}
		},
		"brain": func(_, result wire.Object) {
			if record := wire.At[wire.Object](result, "trace", 3); record != nil {
				record["action"] = ""
			}
		},
	} {
		t.Run(method, func(t *testing.T) {
			generated := only("^fuzz/" + method + "$")
			options := conformance.Options{Cases: 1500, Tolerance: 1e-5, Only: generated, FailFast: true}
			wantVerdict(t, run(t, tamper(method, change), options), conformance.Fails)
		})
	}
}
