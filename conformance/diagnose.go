package conformance

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/conform/mistakes"
	"github.com/gailab/gailab/internal/wire"
)

// How many more cases are put to a suspect before it is named.
const (
	kernelWitnesses = 200
	loopWitnesses   = 20
)

// mostSuspectBytes is the longest params that are put to suspects, which run slowly.
const mostSuspectBytes = 8 << 10

// A suspect is gump.js with a known mistake in it.
type suspect struct {
	mistakes.Mistake
	port *session
}

// gives reports whether the mistake yields the very answer that the port gave.
func (s *suspect) gives(ctx context.Context, f *finding) bool {
	if f.law != nil || f.fault != nil || len(f.params) > mostSuspectBytes || ctx.Err() != nil {
		return false
	}
	theirs, err := portAnswer(ctx, s.port, f.question, f.want)
	return err == nil && theirs.sameAs(f.got)
}

// findSuspect returns the known mistake that best matches the port, or nil. If passed is not nil,
// the mistake must get that case right, as the port did.
func (r *run) findSuspect(ctx context.Context, p *session, f, passed *finding) *suspect {
	if f.fault != nil || len(f.params) > mostSuspectBytes {
		return nil
	}
	unedited := &suspect{port: sessionOf(port.Reference(port.Options{}))}
	if unedited.gives(ctx, f) {
		return nil // every suspect inherits this answer from gump.js
	}
	var best *suspect
	var witnesses []*finding
	mostAgreed := -1
	for _, mistake := range mistakes.All() {
		if !slices.Contains(mistake.Methods, f.method) || ctx.Err() != nil {
			continue
		}
		source, err := mistake.Source()
		s := &suspect{mistake, sessionOf(mistakes.Port(source, 0))}
		if err != nil || !s.gives(ctx, f) || passed != nil && !s.gives(ctx, passed) {
			continue
		}
		if witnesses == nil {
			witnesses = r.witnesses(ctx, p, f.method, f.contract)
		}
		// One answer can match by chance, above all a last bit. So the port must
		// also share most of the suspect's wrong answers on other cases.
		agreed, shared, unshared := s.compareWith(ctx, witnesses)
		if shared >= 4*unshared && agreed > mostAgreed {
			best, mostAgreed = s, agreed
		}
		if mostAgreed == len(witnesses) {
			break
		}
	}
	return best
}

// compareWith counts the witnesses on which the suspect and the port agree. It also splits
// the suspect's wrong answers into those that the port shares and those that it does not.
func (s *suspect) compareWith(ctx context.Context, witnesses []*finding) (agreed, shared, unshared int) {
	for _, w := range witnesses {
		theirs, err := portAnswer(ctx, s.port, w.question, w.want)
		agrees := err == nil && theirs.sameAs(w.got)
		isWrong := err != nil || !theirs.sameAs(w.want)
		if agrees {
			agreed++
		}
		switch {
		case isWrong && agrees:
			shared++
		case isWrong:
			unshared++
		}
	}
	return agreed, shared, unshared
}

// witnesses returns the port's answers, right or wrong, to some cases of a method.
func (r *run) witnesses(ctx context.Context, p *session, method string, contract int) []*finding {
	m := cases.Lookup(method)
	n := loopWitnesses
	if m.Kernel {
		n = kernelWitnesses
	}
	witnesses := []*finding{}
	for index := range n {
		params := m.Case(r.Seed, index)
		if contract > wire.Contract && !m.Kernel {
			params = cases.New(r.Seed, method, index).Case2(method)
		}
		q := r.fit(question{contract: contract, method: method, params: wire.Encode(params)})
		if q.method == "" {
			continue
		}
		want := q.goAnswer()
		got, err := portAnswer(ctx, p, q, want)
		if err != nil {
			break
		}
		witnesses = append(witnesses, &finding{question: q, want: want, got: got})
	}
	return witnesses
}

// echoCause names what a port's JSON layer does to numbers.
func (r *run) echoCause(ctx context.Context, p *session) string {
	const useBits = `, or answer hello with "numbers": "bits" (spec 9.2)`
	sent := wire.List{0.03125, 1.0 / 3, 0.1 + 0x1p-56, math.Pi * 1e5, 2e-4 / 3, 1 - 0x1p-53}
	echo := question{contract: r.hello.Contract, method: "echo", params: wire.Encode(wire.Object{"values": sent})}
	reply, _ := portAnswer(ctx, p, echo, answer{})
	got := wire.At[wire.List](reply.value(), "values")
	explainedBy := func(f func(float64) float64) bool { return compare.Exact(wire.MapNumbers(sent, f), got) == nil }
	printed := func(format byte, digits int) func(float64) float64 {
		return func(x float64) float64 {
			x, _ = strconv.ParseFloat(strconv.FormatFloat(x, format, digits, 64), 64)
			return x
		}
	}
	switch first := wire.At[any](got, 0); {
	case len(got) == 0:
		return ""
	case len(got) > len(sent):
		return "numbers are printed with a decimal comma; use the invariant locale"
	case first == 3125.0:
		return "the decimal point is read as a thousands separator, as under a locale with a decimal comma; " +
			"use the invariant locale"
	case wire.At[string](first) != "":
		return "numbers are written as strings; write them bare" + useBits
	case explainedBy(func(x float64) float64 { return x }):
		return "some numbers are misread or misprinted; use a JSON library that round-trips every double" + useBits
	}
	for digits := 1; digits <= 17; digits++ {
		if explainedBy(printed('g', digits)) {
			return fmt.Sprintf("numbers are printed with %d digits; print 17, or the shortest form that round-trips%s",
				digits, useBits)
		}
		if explainedBy(printed('f', digits)) {
			return fmt.Sprintf("numbers are printed with %d decimal places; print 17 significant digits%s",
				digits, useBits)
		}
	}
	toFloat32 := func(x float64) float64 { return float64(float32(x)) }
	sameAsFloat32 := compare.Exact(wire.MapNumbers(sent, toFloat32), wire.MapNumbers(got, toFloat32)) == nil
	lastRoundedUp := wire.At[float64](got, len(got)-1) == 1
	if sameAsFloat32 && lastRoundedUp {
		return "numbers pass through float32; use doubles, or run with --tolerance"
	}
	return "numbers lose bits; use a JSON library that round-trips every double" + useBits
}
