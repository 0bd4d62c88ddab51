package conformance

import (
	"bytes"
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
	contract int // under which it is asked
	method   string
	params   json.RawMessage
	// A check's own expectation is held on top of the Go runtime's answer.
	pattern    json.RawMessage
	mustRefuse bool
	// stored, if set, stands in for the Go runtime's answer.
	stored *answer
	// before is sent first. A port that keeps state may fail only after it.
	before []request
	// law, if set, judges the case instead.
	law *property.Law
}

// An answer is a result, or else an error reply.
type answer struct {
	result json.RawMessage
	err    *wire.Error
}

// with returns the question with other params, and without what was expected of its own.
func (q question) with(params wire.Object) question {
	return question{contract: q.contract, method: q.method, params: wire.Encode(params), law: q.law}
}

// isWellFormed is false for the few generated cases that suit only another contract. Those are all of resume.
func (q question) isWellFormed() bool {
	if q.method != "resume" || q.contract == wire.Contract {
		return true
	}
	params, _ := wire.Decode(q.params) // our own JSON
	return cases.WellFormedUnder(q.contract, q.method, params)
}

func (q question) goAnswer() answer {
	if q.method == "hello" {
		return answer{result: wire.Hello(min(wire.NamedContract(q.params), wire.LatestContract))}
	}
	result, err := adapter.Go.Answer(q.contract, q.method, q.params)
	return answer{result, err}
}

// spareBytes is how much longer than the right answer a port's is still kept.
const spareBytes = 32 << 10

// portAnswer returns an error if the port gave no answer at all. An answer far
// longer than the right one is not kept, so that no port can fill our memory.
func portAnswer(ctx context.Context, p *session, q question, want answer) (answer, error) {
	result, err := p.Call(wire.ExpectReply(wire.WithContract(ctx, q.contract), len(want.result)), q.method, q.params)
	if reply := new(port.Error); errors.As(err, &reply) {
		return answer{err: &wire.Error{Code: reply.Code, Message: abridge(reply.Message, spareBytes)}}, nil
	}
	if q.method == "hello" && err == nil {
		result = contractAlone(q.params, result)
	}
	if len(result) > 4*len(want.result)+spareBytes {
		result = wire.Encode(fmt.Sprintf("a result of %d bytes", len(result)))
	}
	return answer{result: result}, err
}

// value returns the decoded result, or nil for an error reply.
func (a answer) value() (value any) {
	if a.err != nil {
		return nil
	}
	if err := json.Unmarshal(a.result, &value); err != nil {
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
	wrongAnswer     flaw = "gives a wrong answer"
	wronglyAccepted flaw = "accepts what it must refuse"
	wronglyRefused  flaw = "refuses what it must accept"
	wrongError      flaw = "gives an unexpected error"
	crashes         flaw = "crashes the port"
	hangs           flaw = "hangs the port"
	garbles         flaw = "gets something that is not its reply"
)

// A finding is a question that the port answered wrongly.
type finding struct {
	question
	index     int       // of the case in its test
	earlier   []request // what the same process had been sent before it
	flaw      flaw
	want, got answer
	// At most one of these is set.
	difference *compare.Difference // between two results
	fault      *port.Fault         // the port gave no answer
	violation  error               // of a law
}

// kind is what shrinking must keep: the flaw, or for a wrong result the field that is wrong.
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

// ask returns nil if the port answers rightly. tooClose is true if, under a tolerance, the
// answer could be compared only in part. The result means nothing if ctx has ended.
func (j judge) ask(ctx context.Context, p *session, q question) (found *finding, tooClose bool) {
	if q.method == "" {
		return nil, false
	}
	ctx = wire.WithContract(ctx, q.contract)
	sendAll(ctx, p, q.before)
	if q.law != nil {
		return lawFinding(q, q.law.Holds(ctx, p, q.params, j.tolerance)), false
	}
	f := &finding{question: q}
	if q.stored != nil {
		f.want = *q.stored
	} else {
		f.want = q.goAnswer()
	}
	var err error
	f.got, err = portAnswer(ctx, p, q, f.want)
	if err != nil {
		f.setFault(err)
		return f, false
	}
	tooClose = j.compare(f)
	if f.flaw == "" && j.tolerance == 0 {
		f.holdToCheck()
	}
	if f.flaw == "" {
		return nil, tooClose
	}
	return f, false
}

// compare sets the finding's flaw if its two answers differ.
func (j judge) compare(f *finding) (tooClose bool) {
	want, got := f.want, f.got
	expectedCode := wire.CodeRefused
	if want.err != nil {
		expectedCode = want.err.Code
	}
	switch {
	case got.err != nil && got.err.Code != expectedCode:
		f.flaw = wrongError
	case got.err != nil && want.err != nil:
		if j.sameMessages && got.err.Message != want.err.Message && refusesADocument(f.question) {
			f.flaw = wrongError
		}
	case got.err != nil:
		f.flaw = wronglyRefused
	case want.err != nil:
		f.flaw = wronglyAccepted
	case !bytes.Equal(want.result, got.result):
		f.difference = compare.Exact(want.value(), got.value())
		if f.difference != nil {
			f.flaw = wrongAnswer
		}
	}
	if j.tolerance > 0 && f.flaw != "" && f.flaw != wrongError {
		return j.applyTolerance(f)
	}
	return false
}

// refusesADocument reports whether a refused request is refused for its genome,
// profile or save. Section 10 words those errors, and not those of a step.
func refusesADocument(q question) bool {
	if q.method != "resume" {
		return cases.Lookup(q.method).ChecksDocument
	}
	params, _ := wire.Decode(q.params) // our own JSON
	return cases.AnswerUnder(q.contract, q.method, wire.With(params, "steps", wire.List{})) == nil
}

// applyTolerance clears the finding's flaw if it is within the tolerance.
func (j judge) applyTolerance(f *finding) (tooClose bool) {
	result := wire.At[wire.Object](f.got.value())
	if result == nil && f.got.err == nil {
		return false
	}
	params, _ := wire.Decode(f.params)
	want := wire.At[wire.Object](f.want.value())
	difference, tooClose := compare.Approximate(f.method, params, want, result, j.tolerance)
	if difference == nil {
		f.flaw = ""
	} else if f.flaw == wrongAnswer {
		f.difference = difference
	}
	return tooClose
}

// breaksRule reports whether the port's answer is against a law or a check's own expectation. If not, it differs
// from the Go runtime's in something that the test's rule does not speak of.
func (f *finding) breaksRule() bool {
	own := finding{question: f.question, got: f.got}
	own.holdToCheck()
	return f.fault == nil && (f.violation != nil || own.flaw != "")
}

// holdToCheck catches the port and the Go runtime being wrong in the same way.
func (f *finding) holdToCheck() {
	switch {
	case f.mustRefuse && f.got.err == nil:
		f.flaw = wronglyAccepted
		f.want = answer{err: &wire.Error{Code: wire.CodeRefused}}
	case f.pattern == nil:
	case f.got.err != nil:
		f.flaw = wronglyRefused
		f.want = answer{result: f.pattern}
	default:
		f.difference = compare.Pattern(answer{result: f.pattern}.value(), f.got.value())
		if f.difference != nil {
			f.flaw = wrongAnswer
		}
	}
}

var flawOfFault = map[port.FaultKind]flaw{port.Crash: crashes, port.Hang: hangs, port.Protocol: garbles}

// setFault records that the port gave no answer. An error that is not a Fault counts as a crash.
func (f *finding) setFault(err error) {
	if !errors.As(err, &f.fault) {
		f.fault = &port.Fault{Kind: port.Crash, Cause: err.Error()}
	}
	f.flaw = flawOfFault[f.fault.Kind]
}

// lawFinding turns the error of a law into a finding. It returns nil if the law held.
func lawFinding(q question, err error) *finding {
	if err == nil {
		return nil
	}
	f := &finding{question: q, flaw: wrongAnswer, want: q.goAnswer()}
	if fault := new(port.Fault); errors.As(err, &fault) {
		f.setFault(err)
		return f
	}
	f.violation = err
	if port.IsRefusal(err) {
		f.flaw = wronglyRefused
	}
	return f
}
