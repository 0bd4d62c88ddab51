package checks

import (
	"fmt"
	"slices"
	"strings"
)

// accepted is the pattern that matches any result.
const accepted = `{}`

// A group collects the checks of one method, which also names their area.
type group struct {
	method   string
	contract int // of every check that is added
	checks   []Check
}

// check adds a check. Its arguments, like those of the other helpers, start with the fields Section, Name and Says.
func (g *group) check(section, name, says, params, want string) {
	g.checks = append(g.checks, Check{
		Name:    g.method + "/" + name,
		Section: section,
		Says:    says,
		Method:  g.method,
		Params:  oneLine.Replace(params),
		Want:    oneLine.Replace(want),

		Contract: g.contract,
	})
}

// onlyUnderContract1 marks the named check, whose request contract 2 reads in another way.
func (g *group) onlyUnderContract1(name string) {
	i := slices.IndexFunc(g.checks, func(c Check) bool { return c.Name == g.method+"/"+name })
	g.checks[i].Contract = 1
}

// oneLine undoes the layout of JSON that is written over several lines.
var oneLine = strings.NewReplacer("\n", "", "\t", "")

// refuse adds a check of params that a port must refuse.
func (g *group) refuse(section, name, says, params string) {
	g.check(section, "refuses-"+name, says, params, "")
}

// A variant is a piece of JSON, and the name of the check that it goes into.
type variant struct{ name, json string }

type namedVariants []variant

// refuseEach adds a refusal for each variant, put in place of the template's %s.
func (g *group) refuseEach(section, says, template string, variants namedVariants) {
	for _, v := range variants {
		g.refuse(section, v.name, says, fmt.Sprintf(template, v.json))
	}
}

// outside gives the cases that lie just outside either end of a range.
func outside(name, template, below, above string) namedVariants {
	return namedVariants{
		{name + "-too-low", fmt.Sprintf(template, below)},
		{name + "-too-high", fmt.Sprintf(template, above)},
	}
}

// The doubles next to the ends of ranges. In place of the one below 0, which
// is subnormal, stands a number that every JSON library can read.
const (
	belowZero  = "-1e-300"
	belowOne   = "0.9999999999999999"
	aboveOne   = "1.0000000000000002"
	above1e6   = "1000000.0000000001"
	above1e9   = "1000000000.0000001"
	maxUint32  = "4294967295"
	pastUint32 = "4294967296"
)

// longestName has 64 characters, of every kind that a name may have.
var longestName = "A" + strings.Repeat("z9_", 21)

// badNames gives each way in which text can fail to be a name, as JSON strings.
func badNames(role string) namedVariants {
	return namedVariants{
		{"empty-" + role, `""`},
		{role + "-with-digit-first", `"1a"`},
		{role + "-with-underscore-first", `"_a"`},
		{role + "-of-65-characters", `"` + longestName + `z"`},
		{role + "-with-final-newline", `"a\n"`},
		{role + "-with-non-ascii-letter", `"caf\u00e9"`},
		{role + "-with-space", `"a b"`},
	}
}

// badGenomes gives each way in which a genome can be bad.
func badGenomes() namedVariants {
	genomes := append(outside("gene", `{"a":%s}`, belowZero, aboveOne), variant{"empty-genome", `{}`})
	for _, id := range badNames("id") {
		genomes = append(genomes, variant{id.name, `{"a":0.5,` + id.json + `:0.5}`})
	}
	return genomes
}

const saysBadGenome = "A genome is refused if it is empty, if an id is not a name, or if a value is outside 0 to 1."

func object(fields ...string) string { return "{" + strings.Join(fields, ",") + "}" }

func list(items ...string) string { return "[" + strings.Join(items, ",") + "]" }

// repeated is a list of count copies of an item.
func repeated(count int, item string) string {
	return "[" + strings.Repeat(item+",", count-1) + item + "]"
}

// numbered is a list of count items, each the template with its index for %d.
func numbered(count int, template string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(template, i)
	}
	return list(items...)
}
