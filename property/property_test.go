package property

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

var scale = flag.Int("scale", 1, "multiply the cases that honest ports are given, to find a bound that is too tight")

func scaled(n int) int { return n * *scale }

func everyLaw() []Law { return LawsUnder(wire.LatestContract) }

func isKernel(law Law) bool { return cases.Lookup(law.Methods[0]).Kernel }

// defaultCases is how many cases a default run of the harness gives a law.
func defaultCases(law Law) int {
	if isKernel(law) {
		return 100
	}
	return 20
}

func lawNamed(t *testing.T, name string) Law {
	t.Helper()
	i := slices.IndexFunc(everyLaw(), func(law Law) bool { return law.Name == name })
	if i < 0 {
		t.Fatalf("there is no law %s", name)
	}
	return everyLaw()[i]
}

func goRuntime(method string, params object, _ []byte) object { return cases.Answer(method, params) }

// audited returns a port that fails the test if it is sent a request that is not well-formed.
func audited(t *testing.T, answer fake) fake {
	return func(method string, params object, text []byte) object {
		if !cases.WellFormed(method, params) {
			t.Errorf("a %s request is not well-formed: %s", method, text)
		}
		return answer(method, params, text)
	}
}

func TestLawsAreDescribed(t *testing.T) {
	spec, err := os.ReadFile("../docs/spec.md")
	if err != nil {
		t.Fatal(err)
	}
	laws := everyLaw()
	name := regexp.MustCompile(`^[a-z]+/[a-z]+(-[a-z]+)*$`)
	for i, law := range laws {
		taken := slices.ContainsFunc(laws[:i], func(earlier Law) bool { return earlier.Name == law.Name })
		if !name.MatchString(law.Name) || taken {
			t.Errorf("the name %q is malformed or taken", law.Name)
		}
		if !strings.Contains(string(spec), "## "+law.Section+" ") {
			t.Errorf("%s: the specification has no section %q", law.Name, law.Section)
		}
		if !strings.HasSuffix(law.Statement, ".") {
			t.Errorf("%s: the statement %q is not a sentence", law.Name, law.Statement)
		}
		if i > 0 && isKernel(law) && !isKernel(laws[i-1]) {
			t.Errorf("%s is about a kernel, but follows %s", law.Name, laws[i-1].Name)
		}
	}
}

// A refusal is a violation, so this also shows that every request is accepted.
func TestLawsHoldForGo(t *testing.T) {
	for _, law := range everyLaw() {
		t.Run(law.Name, func(t *testing.T) {
			t.Parallel()
			called := map[string]bool{}
			calls := 0
			n := scaled(5 * defaultCases(law))
			counting := audited(t, func(method string, params object, text []byte) object {
				called[method] = true
				calls++
				return goRuntime(method, params, text)
			})
			if err := law.Check(t.Context(), counting, Options{Seed: 1, Cases: n}); err != nil {
				t.Fatal(err)
			}
			got, want := slices.Sorted(maps.Keys(called)), slices.Sorted(slices.Values(law.Methods))
			if !slices.Equal(got, want) {
				t.Errorf("it called %v, but lists %v", got, want)
			}
			if calls < n/2 {
				t.Errorf("it made only %d calls in %d cases", calls, n)
			}
		})
	}
}

func TestLawsHoldForReference(t *testing.T) {
	t.Parallel()
	reference := port.Reference(port.Options{})
	defer reference.Close()
	Test(t, reference, Options{Seed: 3, First: 20, Cases: scaled(5)})
}

func TestLawsHoldWhereShrinkingLeads(t *testing.T) {
	for _, law := range everyLaw() {
		t.Run(law.Name, func(t *testing.T) {
			t.Parallel()
			method := law.Methods[0]
			honest := audited(t, goRuntime)
			for index := range scaled(defaultCases(law) / 20) {
				g := cases.New(4, law.Name, index)
				cases.Shrink(t.Context(), method, law.generate(g), func(params object) bool {
					if err := law.Holds(t.Context(), honest, wire.Encode(params), 0); err != nil {
						t.Fatalf("%v\nparams: %s", err, wire.Encode(params))
					}
					return cases.Answer(method, params) != nil && g.Chance(0.7)
				})
			}
		})
	}
}

// Each law must fail when every result is damaged in one of these ways.
func TestResultThatLacksWhatALawNeedsFailsIt(t *testing.T) {
	damages := map[string]func(value any) any{
		"null":         func(any) any { return nil },
		"text":         func(any) any { return "NaN" },
		"empty list":   func(any) any { return list{} },
		"empty object": func(any) any { return object{} },
		"hollow": func(value any) any {
			return mapped(wire.At[list](value), func(any) any { return object{} })
		},
	}
	for name, damage := range damages {
		damaged := fake(func(method string, params object, _ []byte) object {
			result := cases.Answer(method, params)
			for key, value := range result {
				result[key] = damage(value)
			}
			return result
		})
		for _, law := range everyLaw() {
			var violation *Violation
			if err := law.Check(t.Context(), damaged, Options{Cases: 5, ShrinkTime: -1}); !errors.As(err, &violation) {
				t.Errorf("%s with %s results: got %v, want a violation", law.Name, name, err)
			}
		}
	}
}

func TestNoResultMakesALawPanic(t *testing.T) {
	for _, law := range everyLaw() {
		t.Run(law.Name, func(t *testing.T) {
			t.Parallel()
			for index := range scaled(30) {
				g := cases.New(5, law.Name, index)
				corrupting := audited(t, func(method string, params object, _ []byte) object {
					result := cases.Answer(method, params)
					var places [][]any
					wire.Walk(result, func(path []any, _ any) { places = append(places, slices.Clone(path)) })
					junk := cases.OneOf[any](g,
						nil, true, false, "", "x", -1.0, 0.0, 0.5, 99.0, 1e308, list{}, list{nil}, object{})
					return wire.At[object](wire.Replace(result, cases.OneOf(g, places...), junk))
				})
				params := wire.Encode(law.generate(g))
				_ = law.Holds(t.Context(), corrupting, params, cases.OneOf(g, 0, float32Tolerance))
			}
		})
	}
}

func TestViolationIsShrunkRepeatsAndReplays(t *testing.T) {
	for _, name := range []string{"softmax/gated-means-never", "tree/agents-are-independent"} {
		law, broken := lawNamed(t, name), breakers()[name]
		check := func(options Options) *Violation {
			var violation *Violation
			if err := law.Check(t.Context(), broken, options); !errors.As(err, &violation) {
				t.Fatalf("%s: got %v, want a violation", name, err)
			}
			return violation
		}
		options := Options{Seed: 6, First: 30, ShrinkTime: time.Minute}
		found := check(options)
		whole := wire.Encode(law.generate(cases.New(options.Seed, name, found.Index)))
		if 2*len(found.Params) > len(whole) {
			t.Errorf("%s: %s was only shrunk to %s", name, whole, found.Params)
		}
		options.First, options.Cases = found.Index, 1
		if again := check(options); again.Error() != found.Error() {
			t.Errorf("case %d gave\n%v\nand then\n%v", found.Index, found, again)
		}
		if err := law.Holds(t.Context(), broken, found.Params, 0); err == nil || err.Error() != found.Err.Error() {
			t.Errorf("%s: the replay gave %v, want %v", name, err, found.Err)
		}
		if err := law.Holds(t.Context(), port.Go(), found.Params, 0); err != nil {
			t.Errorf("%s: the case fails for the Go runtime: %v", name, err)
		}
	}
}

func TestRefusalIsAViolation(t *testing.T) {
	refuses := fake(func(string, object, []byte) object { return nil })
	for _, law := range everyLaw() {
		if err := law.Check(t.Context(), refuses, Options{ShrinkTime: -1}); !port.IsRefusal(err) {
			t.Errorf("%s: got %v, want the refusal", law.Name, err)
		}
	}
}

func TestInexactPoolMayHaveCulledAnotherMember(t *testing.T) {
	const start = `{"seed":1,"weights":{},"steps":[{"add":[{"a":0},{"a":1}]`
	refuses := fake(func(string, object, []byte) object { return nil })
	law := lawNamed(t, "pool/ids-are-never-reused")
	for _, c := range []struct {
		rest      string
		tolerance float64
		pardoned  bool
	}{
		{`,"breed":true},{"remove":[1]}]}`, float32Tolerance, true},
		{`,"breed":true},{"remove":[1]}]}`, 0, false},
		{`},{"remove":[1],"breed":true}]}`, float32Tolerance, false},
	} {
		if err := law.Holds(t.Context(), refuses, []byte(start+c.rest), c.tolerance); (err == nil) != c.pardoned {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestHoldsRejectsWhatIsNotACase(t *testing.T) {
	for _, text := range []string{``, `[]`, `{}`, `{"scores":[1],"draw":"0"}`} {
		if lawNamed(t, "softmax/sums-to-one").Holds(t.Context(), port.Go(), []byte(text), 0) == nil {
			t.Errorf("%q passed as a case", text)
		}
	}
}

// firstContract is the Go runtime as a port of contract 1.
type firstContract struct{ port.Port }

func (p firstContract) Call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if method == "hello" {
		params = wire.Hello(wire.Contract)
	}
	return p.Port.Call(ctx, method, params)
}

func TestPortOfContract1GetsOnlyItsOwnLaws(t *testing.T) {
	if got := len(Laws()); got != 40 {
		t.Errorf("contract 1 has %d laws, and was released with 40", got)
	}
	Test(t, firstContract{port.Go()}, Options{Cases: 1})
}

func TestLawOfContract2AsksForIt(t *testing.T) {
	law := lawNamed(t, "format/two-extends-one")
	params := wire.Encode(law.generate(cases.New(1, law.Name, 0)))
	if err := errors.Join(law.Check(t.Context(), port.Go(), Options{Cases: 1}), law.Holds(t.Context(), port.Go(), params, 0)); err != nil {
		t.Error(err)
	}
	err := law.Check(t.Context(), firstContract{port.Go()}, Options{})
	if _, isViolation := errors.AsType[*Violation](err); err == nil || isViolation || !strings.Contains(err.Error(), "contract 2") {
		t.Errorf("a port of contract 1 got %v, want an error that names contract 2", err)
	}
}

func TestCheckStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var violation *Violation
	err := everyLaw()[0].Check(ctx, port.Go(), Options{})
	if !errors.Is(err, context.Canceled) || errors.As(err, &violation) {
		t.Errorf("got %v, want the context's error", err)
	}
}
