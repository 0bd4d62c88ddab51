// Package portreport writes a conformance report for people and for CI. Any
// text in a report may come from the port, so each writer keeps it inert.
// Command conformance prints or saves what it returns.
package portreport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/wire"
)

const (
	maxStderrLines = 10
	maxNamed       = 3 // tests named in a list
)

// laterContract is said to a port that passes under contract 1.
const laterContract = "Contract 2 is optional, and was not tested. It adds curves, products, any, action cooldowns, rise, named trees,\n" +
	"and patches to a running game (docs/spec.md, section 11)."

// A View is a report, with the command that replays each of its failures.
type View struct {
	*conformance.Report
	// Replays holds a command for each of Failures, in order, or "" where the case could not be saved.
	Replays []string
}

// Text returns the report as a terminal shows it.
func (v View) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Port %s against the Go runtime, contract %d, seed %d\n\n",
		strconv.Quote(v.Port), v.Contract, v.Seed)
	if v.Stopped == "" || len(v.Failures) == 0 {
		out.WriteString(v.table() + "\n")
	}
	for i := range v.Failures {
		out.WriteString(v.failureText(i) + "\n")
	}
	for _, note := range v.notes() {
		out.WriteString(note + "\n")
	}
	out.WriteString(v.verdict() + "\n")
	return cli.Inert(out.String())
}

// table returns a row for each method. It counts the cases of checks, vectors and generated tests, but whole laws.
func (v View) table() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "method\tchecks\tvectors\tgenerated\tlaws\t\t")
	for _, tests := range byMethod(v.Tests) {
		counts := map[string]int{}
		outcomes := map[conformance.Outcome]int{}
		for _, t := range tests {
			outcomes[t.Outcome]++
			kind, _, _ := strings.Cut(t.Name, "/")
			if kind == "law" {
				counts[kind] += min(t.Cases, 1)
			} else {
				counts[kind] += t.Cases
			}
		}
		generated := counts["fuzz"] + counts["mix"] + counts["edge"] + counts["size"] + counts["time"]
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t\t%s\n",
			tests[0].Method, counts["check"], counts["vector"], generated, counts["law"], worst(outcomes))
	}
	table.Flush()
	return out.String()
}

// byMethod splits tests into runs that have the same method.
func byMethod(tests []conformance.Test) (runs [][]conformance.Test) {
	for i, t := range tests {
		if i == 0 || t.Method != tests[i-1].Method {
			runs = append(runs, nil)
		}
		last := len(runs) - 1
		runs[last] = append(runs[last], t)
	}
	return runs
}

// worst sums up a method's tests, given how many had each outcome.
func worst(outcomes map[conformance.Outcome]int) string {
	worstFirst := []conformance.Outcome{
		conformance.Failed, conformance.UnexpectedPass, conformance.NotRun, conformance.KnownFailure,
	}
	for _, outcome := range worstFirst {
		if outcomes[outcome] > 0 {
			return fmt.Sprintf("%d %s", outcomes[outcome], outcome)
		}
	}
	if outcomes[conformance.Passed] == 0 {
		return string(conformance.LeftOut)
	}
	return "ok"
}

func (v View) failureText(i int) string {
	return FailureText(v.Failures[i], v.Replays[i])
}

// FailureText returns a failure as a block of labelled lines, with its replay command if it has one.
func FailureText(f conformance.Failure, replay string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "FAIL: %s (docs/spec.md, section %s)\n", oneLine(f.Summary), f.Section)
	field := func(label, text string) {
		if text == "" {
			return
		}
		lines := strings.Split(text, "\n")
		if len(lines) > maxStderrLines+2 { // keep a fault's cause, the heading of its stderr, and the end of that
			lines = slices.Delete(lines, 2, len(lines)-maxStderrLines)
		}
		fmt.Fprintf(&out, "  %-9s %s\n", label+":", strings.Join(lines, "\n          | "))
	}
	field("rule", f.Rule)
	if f.Case.Contract > wire.Contract {
		field("first", "hello "+string(wire.Hello(f.Case.Contract)))
	}
	for _, earlier := range f.Case.Before[:min(len(f.Case.Before), maxNamed)] {
		field("before", request(earlier))
	}
	field("request", request(f.Case.Request))
	if f.Step != nil {
		f.Field += fmt.Sprintf(", at tick %d (counting from 0)", *f.Step)
	}
	if f.Ulps > 0 {
		f.Got += fmt.Sprintf("  (%s away)", cli.Counted(f.Ulps, "ulp"))
	}
	field("field", f.Field)
	field("expected", f.Expected)
	field("got", f.Got)
	field("cause", f.Cause)
	field("failed", list(f.Tests))
	if len(f.Downstream) > 0 {
		field("and so", list(f.Downstream))
	}
	field("replay", replay)
	return out.String()
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", `\n`) }

// list joins names, and only counts those past the first few.
func list(names []string) string {
	if len(names) <= maxNamed+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
}

func (v View) testNames(outcome conformance.Outcome) (names []string) {
	for _, t := range v.Tests {
		if t.Outcome == outcome {
			names = append(names, t.Name)
		}
	}
	return names
}

// problems returns what fails a run other than a counterexample, a sentence each.
func (v View) problems() (problems []string) {
	if len(v.MissingMethods) > 0 && !v.Partial {
		missing := strings.Join(v.MissingMethods, ", ")
		problems = append(problems, "The port lacks "+missing+". Use --partial to check only what it has.")
	}
	for _, name := range v.testNames(conformance.UnexpectedPass) {
		problems = append(problems, "Unexpected pass: remove "+name+" from the known failures.")
	}
	for _, name := range v.StaleEntries {
		problems = append(problems, fmt.Sprintf("Stale known failure: %q names no test that this port can run.", name))
	}
	if v.Stopped != "" {
		notRun := cli.Counted(len(v.testNames(conformance.NotRun)), "test")
		problems = append(problems, fmt.Sprintf("Stopped early, with %s not run: %s.", notRun, v.Stopped))
	}
	return problems
}

// notes returns the sentences that come before the verdict, the problems among them.
func (v View) notes() []string {
	var notes []string
	if len(v.MissingMethods) > 0 && v.Partial {
		notes = append(notes, "Left out, as the port lacks them: "+strings.Join(v.MissingMethods, ", ")+".")
	}
	if v.Contract < wire.LatestContract && v.Conforms() {
		notes = append(notes, laterContract)
	}
	tooClose := 0
	for _, t := range v.Tests {
		tooClose += t.TooClose
	}
	if tooClose > 0 {
		notes = append(notes, cli.Counted(tooClose, "case")+
			" came too close to a boundary to call, and had to be compared only up to there.")
	}
	return append(notes, v.problems()...)
}

// verdict returns the last line of a report.
func (v View) verdict() string {
	cases := 0
	for _, t := range v.Tests {
		cases += t.Cases
	}
	tally := fmt.Sprintf("%d passed, %d failed",
		len(v.testNames(conformance.Passed)), len(v.testNames(conformance.Failed)))
	shownIfAny := []conformance.Outcome{
		conformance.KnownFailure, conformance.UnexpectedPass, conformance.LeftOut, conformance.NotRun,
	}
	for _, outcome := range shownIfAny {
		if n := len(v.testNames(outcome)); n > 0 {
			tally += fmt.Sprintf(", %d %s", n, strings.ReplaceAll(string(outcome), "-", " "))
		}
	}
	return fmt.Sprintf("%s. Tests: %s; %s.", v.headline(), tally, cli.Counted(cases, "case"))
}

func (v View) headline() string {
	var headline string
	switch v.Verdict {
	case conformance.Exact:
		headline = "PASS: conforms, bit for bit"
	case conformance.Approximate:
		headline = fmt.Sprintf("PASS: approximate, within a tolerance of %g", v.Tolerance)
	case conformance.Fails:
		return "FAIL: does not conform"
	default:
		return "INCOMPLETE: no verdict"
	}
	if len(v.MissingMethods) > 0 {
		headline += ", in part"
	}
	if len(v.testNames(conformance.KnownFailure)) > 0 {
		headline += ", apart from known failures"
	}
	return headline
}
