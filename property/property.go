// Package property states the laws of GAI, and tests any port against them with
// gopter. A law needs no second runtime to compare with: it says what must be
// true of a port's own answers, with the bound that floating point really allows.
//
// Package conformance runs each law as a test named "law/...". To run them from a
// Go test of your own, call Test.
package property

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/handshake"
	"github.com/gailab/gailab/internal/wire"
)

// A Law is a statement about every request of one method that the
// specification accepts.
type Law struct {
	// Name is "area/what-holds".
	Name string
	// Section is the number of the part of docs/spec.md that the law follows from.
	Section string
	// Statement is the law in a sentence or two.
	Statement string
	// Methods are those that the law calls. A case is the params of the first.
	Methods []string
	// Contract is the contract that a port needs for the law, or 0 if any will do.
	Contract int

	// generate makes the params of one case.
	generate func(*cases.Gen) wire.Object
	// holds judges a case. It must cope with any well-formed params that the
	// specification accepts, as shrinking leaves the generator's range.
	holds func(t *trial, params wire.Object) error
}

// Laws returns the laws that hold for every port, those about kernels first.
func Laws() []Law { return LawsUnder(wire.Contract) }

// LawsUnder returns the laws for a port of the given contract: those of Laws, and then those that later contracts add.
func LawsUnder(contract int) []Law {
	return slices.DeleteFunc(slices.Concat(lawGroups...), func(l Law) bool { return l.Contract > contract })
}

// Options adjust a run. The zero value is ready to use.
type Options struct {
	// Seed chooses the cases.
	Seed uint64
	// Cases is how many to try; 0 means 100. First is the index of the first.
	Cases, First int
	// Tolerance widens each numeric bound, for a port that is not bit-exact.
	Tolerance float64
	// ShrinkTime limits the search for a smaller counterexample; 0 means 2 s, and less means no search.
	ShrinkTime time.Duration
}

// A Violation is a case for which a law does not hold.
type Violation struct {
	// Law is the name of the law.
	Law string
	// Index is that of the case that failed, and Params is that case, shrunk.
	Index  int
	Params json.RawMessage
	// Err says what went wrong. It wraps the port's error, if there was one.
	Err error
}

func (v *Violation) Error() string {
	return fmt.Sprintf("law %s: %v\nparams: %s", v.Law, v.Err, v.Params)
}

func (v *Violation) Unwrap() error { return v.Err }

// Check tries generated cases on a port. It returns nil if the law holds for
// all, a *Violation if not, and ctx's error if that ends first.
// A law with a Contract first asks the port for that contract, and returns an error if the port lacks it.
func (l Law) Check(ctx context.Context, p port.Port, options Options) error {
	ctx, err := l.greet(ctx, p)
	if err != nil {
		return err
	}

	// gopter calls holds for new cases until one fails, and then for smaller copies of that
	// one. The first failure sets all of these, and gives judging the deadline for shrinking.
	var violation *Violation
	var shrinker *cases.Shrinker
	judging := ctx
	cancel := context.CancelFunc(func() {})
	defer func() { cancel() }()

	index := options.First - 1
	generator := func(*gopter.GenParameters) *gopter.GenResult {
		index++
		generated := l.generate(cases.New(options.Seed, l.Name, index))
		return gopter.NewGenResult(generated, func(params any) gopter.Shrink {
			next := shrinker.Candidates(wire.At[wire.Object](params))
			return func() (any, bool) { return next() }
		})
	}
	holds := func(params wire.Object) bool {
		err := l.judge(judging, p, params, options.Tolerance)
		switch {
		case err == nil || judging.Err() != nil:
			return true
		case violation == nil:
			judging, cancel = context.WithTimeout(ctx, cmp.Or(options.ShrinkTime, 2*time.Second))
			shrinker = cases.NewShrinker(judging, l.Methods[0])
		case failureKind(err) != failureKind(violation.Err):
			return true
		}
		violation = &Violation{Law: l.Name, Index: index, Params: wire.Encode(params), Err: err}
		return false
	}

	// One worker and parameters of its own make a run repeatable.
	parameters := gopter.DefaultTestParametersWithSeed(int64(options.Seed))
	parameters.MinSuccessfulTests = cmp.Or(max(options.Cases, 0), 100)
	parameters.Workers = 1
	result := prop.ForAll(holds, generator).Check(parameters)
	switch {
	case violation != nil:
		return violation
	case ctx.Err() != nil:
		return ctx.Err()
	case !result.Passed():
		return fmt.Errorf("law %s could not be tried: %w", l.Name, result.Error)
	}
	return nil
}

// greet puts the port under the law's contract, unless ctx says that the caller has done so.
func (l Law) greet(ctx context.Context, p port.Port) (context.Context, error) {
	if wire.ContractOf(ctx) >= l.Contract {
		return ctx, nil
	}
	if _, err := handshake.Greet(ctx, p, l.Contract); err != nil {
		return ctx, fmt.Errorf("law %s needs a port of contract %d: %w", l.Name, l.Contract, err)
	}
	return wire.WithContract(ctx, l.Contract), nil
}

// failureKind tells apart the failures that shrinking must not slip between.
func failureKind(err error) string {
	var fault *port.Fault
	var reply *port.Error
	switch {
	case errors.As(err, &fault):
		return string(fault.Kind)
	case errors.As(err, &reply):
		return "error"
	}
	return "answer"
}

// Holds tries one case, such as a Violation's, and returns nil if the law holds for it.
func (l Law) Holds(ctx context.Context, p port.Port, params json.RawMessage, tolerance float64) error {
	decoded, err := wire.Decode(params)
	if err != nil || !cases.WellFormed(l.Methods[0], decoded) {
		return fmt.Errorf("law %s: the case is not the params of a %s request", l.Name, l.Methods[0])
	}
	ctx, err = l.greet(ctx, p)
	if err != nil {
		return err
	}
	return l.judge(ctx, p, decoded, tolerance)
}

func (l Law) judge(ctx context.Context, p port.Port, params wire.Object, tolerance float64) error {
	if cases.AnswerUnder(max(l.Contract, wire.Contract), l.Methods[0], params) == nil {
		return nil // the specification refuses it, so no law speaks of it
	}
	t := &trial{ctx: ctx, port: p, tolerance: tolerance}
	verdict := l.holds(t, params)
	return cmp.Or(t.failed, verdict)
}

// Test checks every law of the port's contract, each as a subtest.
// A port that does not answer hello is given the laws of contract 1.
func Test(t *testing.T, p port.Port, options Options) {
	t.Helper()
	contract := wire.Contract
	if hello, err := handshake.Agree(t.Context(), p); err == nil {
		contract = hello.Contract
	}
	for _, law := range LawsUnder(contract) {
		t.Run(law.Name, func(t *testing.T) {
			if err := law.Check(wire.WithContract(t.Context(), contract), p, options); err != nil {
				t.Errorf("%s\n%v", law.Statement, err)
			}
		})
	}
}
