package mutation

import (
	"fmt"
	"slices"
	"strings"
)

const mistakesIntro = "# Detection power: realistic mistakes\n\n" +
	"The default run catches **%d of %d** porting mistakes on every one of seeds 1 to %d. " +
	"%d of the mistakes are in kernels, and count as\n" +
	"caught only if the kernels' own tests catch them, as under `--partial`. " +
	"Fixed checks and vectors alone catch %d. The generated\n" +
	"cases of a mistake's first method alone catch %d on every seed.\n\n" +
	"Each mistake is an edited copy of gump.js. " +
	"They were written from the specification, without sight of the harness's tests.\n" +
	"But a mistake that is missed gets a new check, " +
	"so expect a lower share for faults that the harness has never met.\n" +
	"To make this page: `conformance mutants`.\n\n" +
	"| mistake | what it is | spec | seeds caught | first fixed test to catch it " +
	"| seeds caught by generated cases alone | median cases needed |\n" +
	"|---|---|---|---|---|---|---|\n"

// MistakesPage returns the catches as Markdown, and whether every mistake was caught on every seed.
func MistakesPage(catches []Catch) (page string, complete bool) {
	count := func(holds func(Catch) bool) (n int) {
		for _, c := range catches {
			if holds(c) {
				n++
			}
		}
		return n
	}
	always := count(func(c Catch) bool { return c.Caught == Seeds })
	kernels := count(func(c Catch) bool { return isKernel(c.Methods[0]) })
	byCheck := count(func(c Catch) bool { return c.Check != "" })
	byCases := count(func(c Catch) bool { return len(c.CasesNeeded) == Seeds })

	var out strings.Builder
	fmt.Fprintf(&out, mistakesIntro, always, len(catches), Seeds, kernels, byCheck, byCases)
	for _, c := range catches {
		median := "-"
		if n := len(c.CasesNeeded); n > 0 {
			median = fmt.Sprint(slices.Sorted(slices.Values(c.CasesNeeded))[n/2])
		}
		cause := strings.TrimSuffix(c.Cause, ",")
		fmt.Fprintf(&out, "| %s | %s | %s | %d | %s | %d | %s |\n",
			c.Name, cell(cause), c.Section, c.Caught, cell(c.Check), len(c.CasesNeeded), median)
	}
	return out.String(), always == len(catches)
}

// cell keeps text from acting as Markdown in a table.
var cell = strings.NewReplacer("|", `\|`, "*", `\*`, "<", "&lt;", "`", "\\`", "$", `\$`, "_", `\_`, "[", `\[`).Replace
