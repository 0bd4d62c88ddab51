package conformance

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/wire"
)

// describe puts the finding into words. It leaves Rule, Cause and Tests to the caller.
func (f *finding) describe(testName string, tolerance float64) Failure {
	failure := Failure{
		Summary: f.method + " " + string(f.flaw),
		Section: sectionOf(f),
		Case:    f.toCase(testName, tolerance),
	}
	switch {
	case f.fault != nil:
		failure.Got = f.fault.Error()
	case f.violation != nil:
		failure.Summary = f.method + " breaks a law"
		failure.Got = abridge(f.violation.Error(), 600)
	case f.difference != nil:
		failure.setDifference(f.difference)
	default:
		failure.Expected = f.want.String()
		failure.Got = f.got.String()
	}
	return failure
}

// mostUlps is the distance up to which two numbers are close enough for rounding to be the cause.
const mostUlps = 1 << 16

func (f *Failure) setDifference(d *compare.Difference) {
	f.Field = abridge(d.Path.String(), 200)
	f.Expected = show(d.Want)
	f.Got = show(d.Got)
	if step := d.Path.Step(); step >= 0 && d.Path[0] != "save" {
		f.Step = &step
	}
	// Between two whole numbers, such as seeds, a distance in ulps says nothing.
	isWhole := func(x float64) bool { return x == float64(int64(x)) }
	if want, got, ok := d.Numbers(); ok && (!isWhole(want) || !isWhole(got)) {
		if ulps := compare.Ulps(want, got); ulps <= mostUlps {
			f.Ulps = ulps
		}
	}
}

func (a answer) String() string {
	if a.err != nil {
		return abridge(fmt.Sprintf("error %d: %s", a.err.Code, a.err.Message), 600)
	}
	return abridge(string(a.result), 200)
}

// show returns the start of a value's JSON.
func show(value any) string {
	if _, absent := value.(compare.Absent); absent {
		return "nothing"
	}
	return abridge(string(wire.Encode(value)), 200)
}

// fieldSections gives the section that defines a field of a loop method's result.
var fieldSections = map[string]string{
	"signals": "2.7", "decision": "5.3", "actions": "5.5", "score": "2.4", "probability": "2.6", "action": "5.5",
	"events": "4", "status": "4", "reads": "5.2", "nanReadings": "5.2", "leader": "6.2", "fitness": "2.8",
	"dropped": "11.7",
}

// sectionOf returns the part of docs/spec.md to read about a finding.
func sectionOf(f *finding) string {
	switch {
	case f.method == "hello":
		return "11.8"
	case f.fault != nil || f.method == unknownMethod:
		return "9.1"
	case f.difference != nil && f.method == "resume" && wire.At[string](wire.List(f.difference.Path), 0) == "dropped":
		return "11.6"
	case f.difference != nil && f.difference.Path.Step() >= 0 && f.difference.Path[0] == "trace":
		for _, key := range slices.Backward(f.difference.Path.Keys()) {
			if section, ok := fieldSections[key]; ok {
				return section
			}
		}
	}
	if f.contract > wire.Contract {
		return "11"
	}
	return cases.Lookup(f.method).Section
}
