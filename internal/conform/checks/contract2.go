package checks

import (
	"fmt"
	"slices"
	"strings"
)

// contract2Checks returns the checks of section 11, in the order of its parts.
func contract2Checks() []Check {
	return slices.Concat(
		format2Checks(), curveChecks(), productChecks(), anyChecks(), riseChecks(), coolingChecks(),
		namedTreeChecks(), namedTreeLimitChecks(), format2FingerprintChecks(), format2SaveChecks(),
		patchedSaveChecks(), reloadChecks(), poolGeneChecks(),
	)
}

// contract2 starts a group of checks that need contract 2.
func contract2(method string) *group { return &group{method: method, contract: 2} }

// edited returns a text with changes: a part of it, what replaces that part, and so on.
func edited(text string, changes ...string) string {
	for pair := range slices.Chunk(changes, 2) {
		if !strings.Contains(text, pair[0]) {
			panic("checks: change to a part that the text lacks: " + pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

// asFormat2 changes the format of a profile or a save, and nothing else.
func asFormat2(document string) string { return edited(document, `"format":1`, `"format":2`) }

// format2Of is profileOf in format 2.
func format2Of(fields string, actions ...string) string {
	return asFormat2(profileOf(fields, actions...))
}

// brain2Of is brainOf in format 2.
func brain2Of(fields string, actions ...string) string {
	return brainWith(format2Of(fields, actions...), plainGenome)
}

// actionWith is an action of the gene chaos, with more fields.
func actionWith(name, fields string) string {
	return fmt.Sprintf(`{"name":%q,"gene":"chaos",%s}`, name, fields)
}

// A fault is a variant that must be refused, with the message of sections 10 and 11.9.
type fault struct{ name, json, message string }

// refuseFaults adds a refusal for each fault, put in place of the template's %s.
func (g *group) refuseFaults(section, says, template string, faults []fault) {
	for _, f := range faults {
		g.refuse(section, f.name, says, fmt.Sprintf(template, f.json))
		g.checks[len(g.checks)-1].Message = f.message
	}
}

// lines is the message that lists these problems.
func lines(problems ...string) string { return strings.Join(problems, "\n") }

// dropped is the field that lists what a resume or a reload has dropped.
func dropped(texts ...string) string { return `"dropped":` + quotedList(texts...) }

func quotedList(texts ...string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = `"` + text + `"`
	}
	return list(quoted...)
}
