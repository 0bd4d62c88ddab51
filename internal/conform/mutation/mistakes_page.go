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
	"Fixed checks and vectors alone catch %d. One test of generated\n" +
	"cases alone catches %d on every seed: the small cases of the mistake's first method, or the test named in its row.\n\n" +
	"Each mistake is an edited copy of gump.js. " +
	"All are model-written: those that name a test with knowledge of it, and the rest from the specification alone.\n" +
	"A mistake that is missed gets a new test, so this share flatters the harness. " +
	"On faults that it had never met, it caught [78 of 80](blind.md).\n" +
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
		generated := fmt.Sprint(len(c.CasesNeeded))
		if c.Family != "" {
			generated += ", by " + c.Family
		}
		cause := strings.TrimSuffix(c.Cause, ",")
		fmt.Fprintf(&out, "| %s | %s | %s | %d | %s | %s | %s |\n",
			c.Name, cell(cause), c.Section, c.Caught, cell(c.Check), generated, median)
	}
	return out.String(), always == len(catches)
}

// cell keeps text from acting as Markdown in a table.
var cell = strings.NewReplacer("|", `\|`, "*", `\*`, "<", "&lt;", "`", "\\`", "$", `\$`, "_", `\_`, "[", `\[`).Replace
