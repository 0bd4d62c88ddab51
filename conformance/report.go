package conformance

import (
	"context"
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
)

// A Verdict sums up a run.
type Verdict string

// The verdicts.
const (
	// Exact means that every test that ran agreed to the bit, known failures aside.
	Exact Verdict = "exact"
	// Approximate is Exact, within the tolerance.
	Approximate Verdict = "approximate"
	Fails       Verdict = "fails"
	// Incomplete means that nothing failed, but the run was cut short.
	Incomplete Verdict = "incomplete"
)

// An Outcome is how one test ended.
type Outcome string

// The outcomes.
const (
	Passed       Outcome = "passed"
	Failed       Outcome = "failed"
	KnownFailure Outcome = "known-failure"
	// UnexpectedPass is a test that passed though it is listed as a known failure.
	UnexpectedPass Outcome = "unexpected-pass"
	// LeftOut is a test of a method that the port lacks.
	LeftOut Outcome = "left-out"
	// NotRun is a test that the run stopped before finishing.
	NotRun Outcome = "not-run"
)

// A Report is the result of a run. It marshals to the JSON of --json.
type Report struct {
	// Format is that of this JSON, and Contract the version of the specification that the port was tested under.
	Format   int `json:"format"`
	Contract int `json:"contract"`
	// Port is the name in the port's hello.
	Port string `json:"port"`
	// Seed, Tolerance and Partial are those of the run's Options.
	Seed      uint64  `json:"seed"`
	Tolerance float64 `json:"tolerance"`
	Partial   bool    `json:"partial"`
	Verdict   Verdict `json:"verdict"`
	// Stopped says why the run ended early, if it did.
	Stopped string `json:"stopped,omitempty"`
	// MissingMethods are needed by the selected tests, and not in the port's hello.
	MissingMethods []string `json:"missingMethods"`
	// StaleEntries are known failures that name no test that the port can run.
	StaleEntries []string `json:"staleEntries"`
	// Failures holds one counterexample for each cause, kernels first.
	Failures []Failure `json:"failures"`
	// Tests holds every selected test, by method.
	Tests []Test `json:"tests"`
}

// Conforms reports whether the verdict is Exact or Approximate.
func (r *Report) Conforms() bool { return r.Verdict == Exact || r.Verdict == Approximate }

// A Test is the result of one named check, or of one method's vectors, generated
// cases or law. It stops at its first failing case.
type Test struct {
	Name    string  `json:"name"`
	Method  string  `json:"method"`
	Outcome Outcome `json:"outcome"`
	// Cases counts those that were judged, and TooClose those of them that were
	// compared only in part under the tolerance.
	Cases    int `json:"cases"`
	TooClose int `json:"tooClose,omitempty"`
}

// A Failure is a counterexample, and the tests that it stands for.
type Failure struct {
	// Summary is one line, such as "hash gives a wrong answer".
	Summary string `json:"summary"`
	// Section is the number of the part of docs/spec.md to read.
	Section string `json:"section"`
	// Rule is the sentence that a check or law tests, if the counterexample breaks it.
	Rule string `json:"rule,omitempty"`
	Case Case   `json:"case"`
	// Field is the first place that differs, and Step the index of its step, if it has one.
	Field string `json:"field,omitempty"`
	Step  *int   `json:"step,omitempty"`
	// Expected and Got are for people to read. Ulps is how many doubles apart they are, if they are close.
	Expected string `json:"expected,omitempty"`
	Got      string `json:"got"`
	Ulps     uint64 `json:"ulps,omitempty"`
	// Cause is the likely one: a known mistake that gives the port's answers, a size or number
	// at which the failure starts, or state that is kept between requests.
	Cause string `json:"cause,omitempty"`
	// Tests failed for this cause. Downstream failed too, and build on the method that did.
	Tests      []string `json:"tests"`
	Downstream []string `json:"downstream,omitempty"`
}

// report returns the run's Report, without its Failures. A known failure may name any of all the tests.
func (r *run) report(ctx context.Context, all []*test) *Report {
	report := &Report{
		Format:         1,
		Contract:       r.hello.Contract,
		Port:           r.hello.Name,
		Seed:           r.Seed,
		Tolerance:      r.Tolerance,
		Partial:        r.Partial,
		Stopped:        r.stopped,
		MissingMethods: r.missingMethods(),
		StaleEntries:   r.staleEntries(all),
	}
	if ctx.Err() != nil {
		report.Stopped = "interrupted"
	}
	count := map[Outcome]int{}
	for _, t := range r.tests {
		outcome := r.outcome(t)
		count[outcome]++
		report.Tests = append(report.Tests, Test{
			Name:     t.name,
			Method:   t.method,
			Outcome:  outcome,
			Cases:    t.judged,
			TooClose: t.tooClose,
		})
	}
	checkedSomething := slices.ContainsFunc(r.tests, func(t *tally) bool {
		return t.judged > 0 && len(t.needs) > 0 && r.selects(t.test)
	})
	lacksMethods := len(report.MissingMethods) > 0 && !r.Partial
	switch {
	case count[Failed] > 0 || count[UnexpectedPass] > 0 || len(report.StaleEntries) > 0 || lacksMethods:
		report.Verdict = Fails
	case count[NotRun] > 0 || report.Stopped != "":
		report.Verdict = Incomplete
	case !checkedSomething:
		report.Verdict = Incomplete
		report.Stopped = "the port has none of the methods to be checked"
	case r.Tolerance > 0:
		report.Verdict = Approximate
	default:
		report.Verdict = Exact
	}
	return report
}

func (r *run) missingMethods() []string {
	missing := []string{} // JSON must show [], not null
	for _, m := range cases.Methods {
		needs := func(t *tally) bool { return slices.Contains(t.needs, m.Name) }
		if !r.has(m.Name) && slices.ContainsFunc(r.tests, needs) {
			missing = append(missing, m.Name)
		}
	}
	return missing
}

func (r *run) staleEntries(all []*test) []string {
	stale := []string{}
	for _, name := range r.KnownFailures {
		if !slices.ContainsFunc(all, func(t *test) bool { return t.name == name && r.has(t.needs...) }) {
			stale = append(stale, name)
		}
	}
	return stale
}

func (r *run) outcome(t *tally) Outcome {
	switch {
	case !r.has(t.needs...):
		return LeftOut
	case t.finding != nil && t.known:
		return KnownFailure
	case t.finding != nil:
		return Failed
	case t.judged < t.required:
		return NotRun
	case t.listed:
		return UnexpectedPass
	}
	return Passed
}
