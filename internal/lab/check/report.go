package check

import (
	"fmt"
	"strings"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/cli/ci"
	"github.com/gailab/gailab/internal/lab/findings"
)

const title = "experiment check"

// Report returns what is printed, and what CI servers read. The check has failed if the report has Errors.
func (c *Check) Report(profilePath, expectationsPath string) ci.Report {
	report := ci.Report{Title: title, Subject: profilePath}
	found := c.addFindings(&report, profilePath)
	summary := fmt.Sprintf("%s, %s.", cli.Counted(len(report.Errors), "error"), cli.Counted(len(report.Warnings), "warning"))
	verdicts := c.addExpectations(&report, expectationsPath)
	if len(c.Expectations) > 0 {
		counts := map[Verdict]int{}
		for _, outcome := range c.Expectations {
			counts[outcome.Verdict]++
		}
		summary += fmt.Sprintf(" Expectations: %d proved, %d refuted, %d undecided.", counts[Proved], counts[Refuted], counts[Undecided])
	}
	for _, part := range []string{found, c.chancesText(), verdicts} {
		if part != "" {
			report.Text += part + "\n"
		}
	}
	report.Text += summary + "\n"
	report.Verdict = "**" + summary + "**"
	return report
}

// addFindings makes one test of all the findings, so that its name is the same in every run. It returns their text.
func (c *Check) addFindings(report *ci.Report, path string) string {
	var text strings.Builder
	for _, f := range c.Findings {
		note := ci.Annotation{File: path, Line: c.profile.lines.of(f.Place)}
		note.Message = fmt.Sprintf("%s:%d: %s: %s: %s", path, note.Line, f.Level, f.Place, f.Message)
		text.WriteString(note.Message + "\n")
		if f.Level == findings.Error {
			report.Errors = append(report.Errors, note)
		} else {
			report.Warnings = append(report.Warnings, note)
		}
	}
	test := ci.Case{Name: "the profile has no errors", Class: "findings"}
	if len(report.Errors) > 0 {
		test.Failure = &ci.Note{Message: report.Errors[0].Message, Text: text.String()}
	}
	report.Cases = append(report.Cases, test)
	return text.String()
}

// addExpectations makes a test of each expectation, and returns their text.
func (c *Check) addExpectations(report *ci.Report, path string) string {
	var text strings.Builder
	for i, outcome := range c.Expectations {
		heading := fmt.Sprintf("%s: %s", outcome.Verdict, strings.ReplaceAll(outcome.Name, "\n", `\n`))
		entry := heading + "\n  " + strings.ReplaceAll(outcome.Message, "\n", "\n  ") + "\n"
		text.WriteString(entry)
		test := ci.Case{Name: outcome.Name, Class: "expectations"}
		if outcome.Verdict != Proved {
			test.Failure = &ci.Note{Message: heading, Text: outcome.Message}
			line := c.expectations.lines.of(c.expectations.list[i].place)
			message := fmt.Sprintf("%s:%d: %s", path, line, entry)
			report.Errors = append(report.Errors, ci.Annotation{Message: message, File: path, Line: line})
		}
		report.Cases = append(report.Cases, test)
	}
	return text.String()
}

// UnfinishedReport returns the report of a check that an error has stopped, in a file if one is named.
func UnfinishedReport(err error, path string) ci.Report {
	first, _, _ := strings.Cut(err.Error(), "\n")
	return ci.Report{
		Title: title, Subject: "unfinished", Verdict: "**The check did not finish.**", Text: err.Error() + "\n",
		Cases:  []ci.Case{{Name: "the check finishes", Class: "check", Failure: &ci.Note{Message: first, Text: err.Error()}}},
		Errors: []ci.Annotation{{Message: err.Error(), File: path}},
	}
}
