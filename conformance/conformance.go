// Package conformance checks that a port computes what docs/spec.md says. It
// runs named checks, compares generated cases with the Go runtime bit for bit,
// and tests the laws of package property. It then shrinks what failed, and
// names the likely cause.
//
// Run is the way in, and command conformance is its command line. A run lists its
// tests (tests.go), shares their cases among workers (schedule.go), judges each
// answer (judge.go), groups the failures (explain.go), shrinks them (shrink.go), looks for
// their causes (leak.go, threshold.go, diagnose.go), and returns a Report.
package conformance

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/wire"
)

// DefaultCases is Options.Cases for a default run.
const DefaultCases = 300

// Options adjust a run. The zero value is a default run with seed 0.
type Options struct {
	// Seed chooses the generated cases.
	Seed uint64
	// Cases is the number generated for each loop method; 0 means DefaultCases.
	// Kernels get five times as many, and the other tests keep in proportion. A longer run extends a shorter one.
	Cases int
	// Duration, if set, generates cases until it has passed, or until Cases if that is set too.
	Duration time.Duration
	// Only, if set, selects tests by name.
	Only *regexp.Regexp
	// FailFast stops at the first failure.
	FailFast bool
	// Partial leaves out the methods that the port lacks, which otherwise fail it.
	Partial bool
	// Tolerance is the relative error allowed to a port that is not bit-exact.
	Tolerance float64
	// KnownFailures names the tests that are expected to fail. The name fuzz/METHOD
	// also excuses the method's mix, edge, size and time tests, if they fail.
	KnownFailures []string
	// SameMessages also holds the port to the error messages of section 10.
	SameMessages bool
	// Workers is how many copies of the port run at once; 0 means one.
	Workers int
	// Progress, if set, is told the share of the run that is done, from one goroutine at a time.
	Progress func(share float64)
	// Contract, if set, is the version of the specification to test the port under, which it must have.
	// Otherwise that is the highest that it has.
	Contract int
}

// Run checks the port that open returns, calling open once for each worker, and again
// whenever a failure has to be tried on a fresh port. It
// returns an error only if the options are bad or the port would not start. If
// ctx ends, the report holds what was known by then.
func Run(ctx context.Context, open func() port.Port, options Options) (*Report, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	if len(options.choose(allTests())) == 0 {
		return nil, fmt.Errorf("no test's name matches %q; names look like check/exp/zero, vector/pick and fuzz/brain",
			options.Only)
	}
	first := newSession(open)
	defer first.Close()
	hello, err := options.agree(ctx, first)
	if err != nil {
		return nil, err
	}
	tests := testsUnder(hello.Contract)
	selected := options.choose(tests)
	if len(selected) == 0 {
		return nil, fmt.Errorf("the tests whose names match %q are not run under contract %d", options.Only, hello.Contract)
	}
	r := newRun(options, hello, selected)
	r.execute(ctx, first, open)
	if options.Contract != 0 {
		tests = allTests() // a known failure of another contract is not stale
	}
	report := r.report(ctx, tests)
	report.Failures = r.explain(ctx, first)
	return report, nil
}

func (o Options) check() error {
	switch {
	case o.Cases < 0 || o.Cases > 1e8:
		return errors.New("cases must be from 1 to 100000000")
	case o.Contract < 0 || o.Contract > wire.LatestContract:
		return fmt.Errorf("the contract must be from 1 to %d", wire.LatestContract)
	case o.Duration < 0:
		return errors.New("the duration must not be negative")
	case o.Workers < 0:
		return errors.New("workers must not be negative")
	case o.Workers > maxWorkers():
		return fmt.Errorf("workers must be at most %d on this machine, as each runs a copy of the port", maxWorkers())
	}
	return checkTolerance(o.Tolerance)
}

func maxWorkers() int { return max(256, 4*runtime.NumCPU()) }

// checkTolerance refuses a tolerance under which a wrong formula would pass.
func checkTolerance(tolerance float64) error {
	if math.IsNaN(tolerance) || tolerance < 0 || tolerance > 0.01 {
		return errors.New("the tolerance must be from 0 to 0.01; float32 needs about 1e-5")
	}
	return nil
}

// choose returns the tests that Only selects, after the echo tests, which every run needs.
func (o Options) choose(tests []*test) []*test {
	if !slices.ContainsFunc(tests, o.selects) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(tests), func(t *test) bool { return t.stage != echoStage && !o.selects(t) })
}

// selects leaves out, under a tolerance, the tests that are built on close calls and long sums.
func (o Options) selects(t *test) bool {
	if o.Tolerance > 0 && t.family != nil && !t.family.Approximable {
		return false
	}
	return o.Only == nil || o.Only.MatchString(t.name)
}

// abridge cuts text to about that many characters.
func abridge(text string, most int) string {
	for offset := range text {
		most--
		if most < 0 {
			return text[:offset] + "..."
		}
	}
	return text
}
