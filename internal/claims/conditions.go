package claims

import (
	"github.com/gailab/gailab/internal/evidence/study"
)

// unjudged is the rule of an effect, which is reported and has nothing to meet.
var unjudged study.Rule

// level is a condition on a measure's mean in one arm. If it fails, it is tried along the series in scan.
func level(label string, m study.Measure, cell study.Cell, rule study.Rule, scan ...string) study.Condition {
	return study.Condition{Label: label, Measure: m.Key, Cell: cell, Rule: rule, Scan: scan}
}

// difference is like level, for the measure in one arm minus that in another.
func difference(label string, m study.Measure, cell, less study.Cell, rule study.Rule, scan ...string) study.Condition {
	return study.Condition{Label: label, Measure: m.Key, Cell: cell, Less: &less, Rule: rule, Scan: scan}
}

func part(statement string, conditions ...study.Condition) study.Part {
	return study.Part{Statement: statement, Conditions: conditions}
}

// headline puts an effect in the report's first table.
func headline(c study.Condition) study.Condition {
	c.Headline = true
	return c
}
