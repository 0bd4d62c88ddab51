package conformance

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/property"
)

// A question is one request, and what to hold the answer to. The zero question asks nothing.
type question struct {
	method string
	params json.RawMessage
	// A check's own expectation is held on top of the Go runtime's answer.
	pattern    json.RawMessage
	mustRefuse bool
	// stored, if set, stands in for the Go runtime's answer.
	stored *answer
	// law, if set, judges the case instead.
	law *property.Law
}

// An answer is a result, or else an error reply.
type answer struct {
	result json.RawMessage
	err    *wire.Error
}

func goAnswer(method string, params json.RawMessage) answer {
	result, err := adapter.Handle(method, params)
	return answer{result, err}
}

// spareBytes is how much longer than the right answer a port's is still kept.
const spareBytes = 32 << 10

// portAnswer returns an error if the port gave no answer at all. An answer far
// longer than the right one is not kept, so that no port can fill our memory.
func portAnswer(ctx context.Context, p port.Port, q question, want answer) (answer, error) {
	result, err := p.Call(ctx, q.method, q.params)
	if reply := new(port.Error); errors.As(err, &reply) {
		return answer{err: &wire.Error{Code: reply.Code, Message: abridge(reply.Message, spareBytes)}}, nil
	}
	if len(result) > 4*len(want.result)+spareBytes {
		result = wire.Encode(fmt.Sprintf("a result of %d bytes", len(result)))
	}
	return answer{result: result}, err
}

// value returns the decoded result, or nil for an error reply.
func (a answer) value() (value any) {
	if a.err == nil && json.Unmarshal(a.result, &value) != nil {
		return string(a.result) // it holds a number too large for a double
	}
	return value
}

func (a answer) sameAs(b answer) bool {
	if a.err != nil || b.err != nil {
		return a.err != nil && b.err != nil && a.err.Code == b.err.Code
	}
	return bytes.Equal(a.result, b.result) || compare.Exact(a.value(), b.value()) == nil
}

// A flaw is a kind of failure. Its text completes a summary that starts with the method.
type flaw string

const (
	wrongAnswer  flaw = "gives a wrong answer"
	wronglyTaken flaw = "accepts what it must refuse"
	wronglyShut  flaw = "refuses what it must accept"
	wrongError   flaw = "gives an unexpected error"
	crashes      flaw = "crashes the port"
	hangs        flaw = "hangs the port"
	garbles      flaw = "gets something that is not its reply"
)

// A finding is a question that the port answered wrongly.
type finding struct {
	question
	index     int
	flaw      flaw
	want, got answer
	// At most one of these is set.
	difference *compare.Difference
	fault      *port.Fault
	violation  error
}

// kind is what shrinking must keep.
func (f *finding) kind() string {
	if f.difference == nil {
		return string(f.flaw)
	}
	keys := f.difference.Path.Keys()
	return strings.Join(keys[:min(len(keys), 4)], ".")
}

// A judge decides whether answers are right.
type judge struct {
	tolerance    float64
	sameMessages bool
}

// ask returns nil if the port answers rightly, and whether the tolerance cut the
// comparison short. The result means nothing if ctx has ended.
func (j judge) ask(ctx context.Context, p port.Port, q question) (found *finding, cut bool) {
	if q.method == "" {
		return nil, false
	}
	if q.law != nil {
		return lawFinding(q, q.law.Holds(ctx, p, q.params, j.tolerance)), false
	}
	f := &finding{question: q}
	if q.stored != nil {
		f.want = *q.stored
	} else {
		f.want = goAnswer(q.method, q.params)
	}
	var err error
	if f.got, err = portAnswer(ctx, p, q, f.want); err != nil {
		f.setFault(err)
		return f, false
	}
	if cut = j.compare(f); f.flaw == "" && j.tolerance == 0 {
		f.holdToCheck()
	}
	if f.flaw == "" {
		return nil, cut
	}
	return f, false
}

// compare sets the finding's flaw if its two answers differ.
func (j judge) compare(f *finding) (cut bool) {
	want, got := f.want, f.got
	switch {
	case got.err != nil && got.err.Code != cmp.Or(want.err, &wire.Error{Code: wire.CodeRefused}).Code:
		f.flaw = wrongError
	case got.err != nil && want.err != nil:
		if j.sameMessages && got.err.Message != want.err.Message && refusesADocument(f.question) {
			f.flaw = wrongError
		}
	case got.err != nil:
		f.flaw = wronglyShut
	case want.err != nil:
		f.flaw = wronglyTaken
	case !bytes.Equal(want.result, got.result):
		if f.difference = compare.Exact(want.value(), got.value()); f.difference != nil {
			f.flaw = wrongAnswer
		}
	}
	return j.tolerance > 0 && f.flaw != "" && f.flaw != wrongError && j.excuse(f)
}

// refusesADocument reports whether a refused request is refused for its genome,
// profile or save. Section 10 words those errors, and not those of a step.
func refusesADocument(q question) bool {
	if q.method != "resume" {
		return cases.Lookup(q.method).ChecksDocument
	}
	params, _ := wire.Decode(q.params) // our own JSON
	return cases.Answer(q.method, wire.With(params, "steps", wire.List{})) == nil
}

// excuse clears the finding's flaw if it is within the tolerance.
func (j judge) excuse(f *finding) (cut bool) {
	result := wire.At[wire.Object](f.got.value())
	if result == nil && f.got.err == nil {
		return false
	}
	params, _ := wire.Decode(f.params)
	difference, cut := compare.Approximate(f.method, params, wire.At[wire.Object](f.want.value()), result, j.tolerance)
	if difference == nil {
		f.flaw = ""
	} else if f.flaw == wrongAnswer {
		f.difference = difference
	}
	return cut
}

// holdToCheck catches the port and the Go runtime being wrong in the same way.
func (f *finding) holdToCheck() {
	switch {
	case f.mustRefuse && f.got.err == nil:
		f.flaw, f.want = wronglyTaken, answer{err: &wire.Error{Code: wire.CodeRefused}}
	case f.pattern == nil:
	case f.got.err != nil:
		f.flaw, f.want = wronglyShut, answer{result: f.pattern}
	default:
		if f.difference = compare.Pattern(answer{result: f.pattern}.value(), f.got.value()); f.difference != nil {
			f.flaw = wrongAnswer
		}
	}
}

func (f *finding) setFault(err error) {
	if !errors.As(err, &f.fault) {
		f.fault = &port.Fault{Kind: port.Crash, Cause: err.Error()}
	}
	f.flaw = map[port.FaultKind]flaw{port.Crash: crashes, port.Hang: hangs, port.Protocol: garbles}[f.fault.Kind]
}

// lawFinding returns nil if err is.
func lawFinding(q question, err error) *finding {
	if err == nil {
		return nil
	}
	f := &finding{question: q, flaw: wrongAnswer, want: goAnswer(q.method, q.params)}
	if fault := new(port.Fault); errors.As(err, &fault) {
		f.setFault(err)
	} else if f.violation = err; port.IsRefusal(err) {
		f.flaw = wronglyShut
	}
	return f
}

// describe puts the finding into words. It leaves Rule, Cause and Tests to the caller.
func (f *finding) describe(testName string, tolerance float64) Failure {
	failure := Failure{Summary: f.method + " " + string(f.flaw), Section: sectionOf(f), Case: f.toCase(testName, tolerance)}
	switch {
	case f.fault != nil:
		failure.Got = f.fault.Error()
	case f.violation != nil:
		failure.Summary, failure.Got = f.method+" breaks a law", abridge(f.violation.Error(), 600)
	case f.difference != nil:
		d := f.difference
		failure.Field, failure.Expected, failure.Got = abridge(d.Path.String(), 200), show(d.Want), show(d.Got)
		if step := d.Path.Step(); step >= 0 && d.Path[0] != "save" {
			failure.Step = &step
		}
		if want, got, ok := d.Numbers(); ok && (want != float64(int64(want)) || got != float64(int64(got))) {
			failure.Ulps = compare.Ulps(want, got)
		}
	default:
		failure.Expected, failure.Got = f.want.String(), f.got.String()
	}
	return failure
}

func (a answer) String() string {
	if a.err != nil {
		return abridge(fmt.Sprintf("error %d: %s", a.err.Code, a.err.Message), 600)
	}
	return abridge(string(a.result), 200)
}

func show(value any) string {
	if _, absent := value.(compare.Absent); absent {
		return "nothing"
	}
	return abridge(string(wire.Encode(value)), 200)
}
