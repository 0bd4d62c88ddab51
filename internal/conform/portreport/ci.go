package portreport

import (
	"slices"
	"strings"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/internal/cli/ci"
)

// ForCI returns the report for a CI server. What fails a run without failing a test is one more
// test case, and the first annotation, so that nothing looks green when the run is not.
func (v View) ForCI() ci.Report {
	report := ci.Report{Title: "GAI conformance", Subject: v.Port, Verdict: v.verdict(), Text: v.Text()}
	for _, t := range v.Tests {
		c := ci.Case{Name: t.Name, Class: t.Method}
		switch t.Outcome {
		case conformance.Passed:
		case conformance.Failed:
			c.Failure = v.failureNote(t.Name)
		case conformance.UnexpectedPass:
			c.Failure = &ci.Note{Message: "passed, but is listed as a known failure"}
		default:
			c.Skipped = &ci.Note{Message: string(t.Outcome)}
		}
		report.Cases = append(report.Cases, c)
	}
	if problems := v.problems(); len(problems) > 0 {
		failure := &ci.Note{Message: problems[0], Text: strings.Join(problems, "\n")}
		report.Cases = append(report.Cases, ci.Case{Name: "run", Class: "conformance", Failure: failure})
		report.Errors = append(report.Errors, ci.Annotation{Message: failure.Text})
	}
	for i := range v.Failures {
		report.Errors = append(report.Errors, ci.Annotation{Message: v.failureText(i)})
	}
	return report
}

func (v View) failureNote(test string) *ci.Note {
	i := slices.IndexFunc(v.Failures, func(f conformance.Failure) bool {
		return slices.Contains(f.Tests, test) || slices.Contains(f.Downstream, test)
	})
	return &ci.Note{Message: v.Failures[i].Summary, Text: v.failureText(i)}
}
