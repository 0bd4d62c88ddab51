package mutation

import (
	_ "embed"
	"fmt"
	"strings"
)

// Target is the share of mechanical mutants that must be caught.
const Target = 0.95

//go:embed equivalent.txt
var equivalentText string

// equivalents returns the reason for each mutant's key. In the file, a line that
// starts with "# " is the reason for the keys under it.
func equivalents() map[string]string {
	reasons := map[string]string{}
	reason := ""
	for line := range strings.Lines(equivalentText) {
		line = strings.TrimSpace(line)
		if text, isReason := strings.CutPrefix(line, "# "); isReason {
			reason = text
		} else if line != "" {
			reasons[line] = reason
		}
	}
	return reasons
}

const mechanicalIntro = "# Detection power: mechanical mutants\n\n" +
	"Each of %d mutants changes one operator, comparison, number or boolean of gump.js. " +
	"The default run's checks and small generated cases, on seed 1, catch **%s** of them. " +
	"With gump.js's own tests, for what the protocol cannot reach, **%s** are caught, " +
	"which is %s of those that are not equivalent. The target is %.0f%%. " +
	"To make this page: `conformance mutants --mechanical reference`.\n\n" +
	"| fate | mutants | share |\n|---|---|---|\n"

// MechanicalPage returns the outcomes as Markdown, and whether every mutant was caught or shown to be equivalent.
func MechanicalPage(outcomes []Outcome) (page string, complete bool) {
	var fates [Survived + 1]int
	var uncaught strings.Builder
	for _, o := range outcomes {
		fates[o.Fate]++
		if o.Fate < Equivalent {
			continue
		}
		reason := "**survived**"
		if o.Fate == Equivalent {
			reason = cell(o.Reason)
		}
		fmt.Fprintf(&uncaught, "| %d | `` %s `` | %s |\n", o.Line, strings.ReplaceAll(o.Key, "|", `\|`), reason)
	}
	all := len(outcomes)
	share := func(n, of int) string { return fmt.Sprintf("%.1f%%", 100*float64(n)/float64(of)) }
	byRun := fates[Answer] + fates[Message]
	caught := all - fates[Equivalent] - fates[Survived]
	var out strings.Builder
	fmt.Fprintf(&out, mechanicalIntro,
		all, share(byRun, all), share(caught, all), share(caught, all-fates[Equivalent]), 100*Target)
	for fate, text := range []string{
		Answer:     "caught by a wrong answer, a crash or a hang, as any port would be",
		Message:    "caught by an error message, which the run compares for gump.js alone",
		UnitTest:   "caught only by gump.js's own tests",
		Equivalent: "equivalent, for the reason given below",
		Survived:   "survived",
	} {
		fmt.Fprintf(&out, "| %s | %d | %s |\n", text, fates[fate], share(fates[fate], all))
	}
	fmt.Fprintf(&out, "\n## Not caught\n\n| line | change | why it makes no difference |\n|---|---|---|\n%s", &uncaught)
	return out.String(), fates[Survived] == 0
}
