package conformance_test

import (
	"slices"
	"testing"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/conform/handshake"
	"github.com/gailab/gailab/internal/wire"
)

// agree fails the test unless the reference and the Go runtime give the same result, or both refuse.
func agree(t *testing.T, reference port.Port, method string, params wire.Object) {
	request := wire.Encode(params)
	answer := func(p port.Port) wire.Object {
		if _, err := handshake.Greet(t.Context(), p, wire.LatestContract); err != nil {
			t.Fatal(err)
		}
		text, err := p.Call(t.Context(), method, request)
		if port.IsRefusal(err) {
			return wire.Object{"refused": true}
		} else if err != nil {
			t.Fatalf("%s %s: %v", method, request, err)
		}
		result, _ := wire.Decode(text)
		return result
	}
	if d := compare.Exact(answer(port.Go()), answer(reference)); d != nil {
		t.Fatalf("%s %s\n%v: Go gives %v, and gump.js %v", method, request, d.Path, d.Want, d.Got)
	}
}

// casesOf returns a method's case of each contract, as far as a port of contract 2 may be sent it.
func casesOf(m cases.Method, seed uint64, index int) []wire.Object {
	both := []wire.Object{m.Case(seed, index), cases.New(seed, m.Name, index).Case2(m.Name)}
	return slices.DeleteFunc(both, func(params wire.Object) bool { return !cases.WellFormedUnder(wire.LatestContract, m.Name, params) })
}

// FuzzGenerated searches the seeds of the generators.
func FuzzGenerated(f *testing.F) {
	for method := range cases.Methods {
		f.Add(uint8(method), uint64(1), uint16(40))
	}
	reference := port.Reference(patient)
	f.Fuzz(func(t *testing.T, method uint8, seed uint64, index uint16) {
		m := cases.Methods[int(method)%len(cases.Methods)]
		for _, params := range casesOf(m, seed, int(index)) {
			agree(t, reference, m.Name, params)
		}
	})
}

// FuzzRequests mutates the text of generated cases, to reach what no generator makes.
func FuzzRequests(f *testing.F) {
	for method, m := range cases.Methods {
		for index := range 5 {
			for _, params := range casesOf(m, 1, index) {
				f.Add(uint8(method), []byte(wire.Encode(params)))
			}
		}
	}
	reference := port.Reference(patient)
	f.Fuzz(func(t *testing.T, method uint8, text []byte) {
		name := cases.Methods[int(method)%len(cases.Methods)].Name
		if params, err := wire.Decode(text); err == nil && cases.WellFormedUnder(wire.LatestContract, name, params) {
			agree(t, reference, name, params)
		}
	})
}

func TestSavesCrossBetweenRuntimes(t *testing.T) {
	runtimes := []port.Port{port.Go(), port.Reference(patient)}
	for _, p := range runtimes {
		if _, err := handshake.Greet(t.Context(), p, wire.LatestContract); err != nil {
			t.Fatal(err)
		}
	}
	for index := range 120 {
		kind := []string{"brain", "squad", "pool"}[index%3]
		saver, resumer := runtimes[index%2], runtimes[1-index%2]
		whole := cases.New(1, "crossing", index).Params(kind)
		if index >= 60 {
			whole = cases.New(1, "crossing", index).Params2(kind)
		}
		at := index % len(wire.At[wire.List](whole, "steps"))
		call := func(p port.Port, method string, params wire.Object) wire.Object {
			text, err := p.Call(t.Context(), method, wire.Encode(params))
			if err != nil {
				t.Fatalf("%s of case %d: %v", method, index, err)
			}
			result, _ := wire.Decode(text)
			return result
		}
		earlier, later := cases.Split(kind, whole, at)
		later["save"] = call(saver, "save", earlier)["save"]
		unbroken := wire.At[wire.List](call(saver, kind, whole), "trace")
		resumed := call(resumer, "resume", later)["trace"]
		if d := compare.Exact(unbroken[at:], resumed); d != nil {
			t.Errorf("case %d, resumed at step %d: %+v", index, at, d)
		}
	}
}
