package conformance

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/checks"
	"github.com/gailab/gailab/internal/conform/wide"
	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/property"
)

// A stage is a part of a run. Cheap and basic tests come first, so that a fault
// is met soon, and in its simplest form.
type stage int

const (
	echoStage stage = iota
	kernelStage
	loopStage
	wideStage
	slowStage
)

// caseCost is roughly how long one case of each stage takes, for Progress.
var caseCost = map[stage]int{echoStage: 1, kernelStage: 1, loopStage: 15, wideStage: 30, slowStage: 10000}

// How many cases a generated test gets in a default run.
const (
	loopCases      = DefaultCases
	kernelCases    = 5 * loopCases
	kernelLawCases = 100
	loopLawCases   = 20
)

// A test is a named source of cases: fixed ones, generated ones or a law's.
type test struct {
	name     string   // such as "check/exp/zero" or "fuzz/brain"
	method   string   // under which it is reported
	needs    []string // the methods that a port must have to take it
	stage    stage
	contract int    // the only one that it is run under, or 0 for all
	section  string // of docs/spec.md
	rule     string // the sentence that a check or a law tests

	fixed    []checks.Check // the cases of a check or of a method's vectors
	exchange *question      // the one case of a test of hello
	law      *property.Law
	family   *wide.Family
	perRun   int // generated cases in a default run; 0 for a fixed test
}

// unknownMethod stands for every method that the protocol lacks.
const unknownMethod = "noSuchMethod"

// allTests lists the tests by method, in the order of cases.Methods.
var allTests = sync.OnceValue(func() []*test {
	var tests []*test
	for _, check := range checks.All() {
		tests = append(tests, checkTest(check))
	}
	vectors := map[string][]checks.Check{}
	for _, vector := range checks.Vectors() {
		vectors[vector.Method] = append(vectors[vector.Method], vector)
	}
	for _, m := range cases.Methods {
		if len(vectors[m.Name]) > 0 {
			t := newTest("vector/"+m.Name, m.Name)
			t.fixed = vectors[m.Name]
			tests = append(tests, t)
		}
		tests = append(tests, fuzzTest(m))
	}
	for _, family := range wide.Families() {
		tests = append(tests, familyTest(family))
	}
	for _, law := range property.LawsUnder(wire.LatestContract) {
		tests = append(tests, lawTest(law))
	}
	slices.SortStableFunc(tests, func(a, b *test) int { return byMethod(a.method, b.method) })
	return append(append(tests, helloTests()...), &test{
		name:    "check/protocol/unknown-method",
		method:  unknownMethod,
		stage:   kernelStage,
		section: "9.1",
		rule:    "An unknown method gets error -32601.",
		fixed:   []checks.Check{{Method: unknownMethod, Params: "{}"}},
	})
})

// testsUnder lists the tests of a port that follows a contract.
func testsUnder(contract int) []*test {
	return slices.DeleteFunc(slices.Clone(allTests()), func(t *test) bool { return t.contract != 0 && t.contract != contract })
}

func checkTest(check checks.Check) *test {
	t := newTest("check/"+check.Name, check.Method)
	t.fixed = []checks.Check{check}
	t.section = check.Section
	t.rule = check.Says
	t.contract = check.Contract
	params, _ := wire.Decode([]byte(check.Params)) // package checks tests its own JSON
	if of := wire.At[string](params, "of"); of != "" {
		t.needs = append(t.needs, of)
	}
	if wire.At[float64](params, "count") >= 1e6 && check.Want != "" {
		t.stage = slowStage
	}
	return t
}

func fuzzTest(m cases.Method) *test {
	t := newTest("fuzz/"+m.Name, m.Name)
	t.perRun = loopCases
	if m.Kernel {
		t.perRun = kernelCases
	}
	return t
}

func familyTest(family wide.Family) *test {
	t := newTest(family.Name, family.Method)
	t.family = &family
	t.perRun = family.Cases
	t.contract = family.Contract
	if family.Slow {
		t.stage = slowStage
	} else if !family.Small {
		t.stage = wideStage
	}
	return t
}

// lawTest puts a law under the last of the methods that it calls.
func lawTest(law property.Law) *test {
	t := newTest("law/"+law.Name, slices.MaxFunc(law.Methods, byMethod))
	t.law = &law
	t.needs = law.Methods
	t.section = law.Section
	t.rule = law.Statement
	t.contract = law.Contract
	t.perRun = kernelLawCases
	if t.stage == loopStage {
		t.perRun = loopLawCases
	}
	return t
}

func byMethod(a, b string) int { return cases.Index(a) - cases.Index(b) }

func newTest(name, method string) *test {
	t := &test{
		name:    name,
		method:  method,
		needs:   []string{method},
		stage:   loopStage,
		section: cases.Lookup(method).Section,
	}
	if method == "echo" {
		t.stage = echoStage
	} else if cases.Lookup(method).Kernel {
		t.stage = kernelStage
	}
	return t
}

// size returns how many cases a test has in a run of that many Options.Cases.
func (t *test) size(perLoop int) int {
	if t.exchange != nil {
		return 1
	}
	if t.isFixed() {
		return len(t.fixed)
	}
	return int((int64(perLoop)*int64(t.perRun) + DefaultCases - 1) / DefaultCases)
}

// startOf returns the index of a generated test's first case in a round.
func (t *test) startOf(round int) int { return t.size(round * DefaultCases / defaultRounds) }

// question returns the case at an index of a test that is not a law.
func (t *test) question(seed uint64, index int) question {
	if t.exchange != nil {
		return *t.exchange
	}
	if t.isFixed() {
		check := t.fixed[index]
		q := question{method: t.method, params: json.RawMessage(check.Params)}
		if check.Want != "" {
			q.pattern = json.RawMessage(check.Want)
		}
		q.mustRefuse = check.Want == ""
		return q
	}
	if t.family != nil {
		return question{method: t.method, params: wire.Encode(t.family.Case(seed, index))}
	}
	return question{method: t.method, params: wire.Encode(cases.Lookup(t.method).Case(seed, index))}
}

func (t *test) isFixed() bool { return t.perRun == 0 }

func (t *test) isCheck() bool { return strings.HasPrefix(t.name, "check/") }
