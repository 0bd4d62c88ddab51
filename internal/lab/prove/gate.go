package prove

import (
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
)

// A Condition is a list of clauses, and passes if each has a test that passes. None of its tests is an any.
type Condition [][]engine.Test

// ConditionOf returns the condition that all of some tests of a program pass.
func ConditionOf(p *engine.Program, tests ...engine.Test) (c Condition) {
	for _, t := range tests {
		if t.Origin == engine.FromAny {
			c = append(c, p.Anys[t.Index])
		} else {
			c = append(c, []engine.Test{t})
		}
	}
	return c
}

// A gate is a compiled Condition. A test holds if all its comparisons do.
type (
	gate   []clause
	clause []test
	test   []*comparison
)

// A comparison says that a variable is strictly above a bound, or strictly below it.
type comparison struct {
	variable int // or none, if a constant stands in its place
	above    bool
	bound    *value
	// less and more are the variable and the bound, in the order that makes the comparison less < more.
	less, more *value
}

func (m *Model) gate(c Condition) (g gate) {
	for _, tests := range c {
		var options clause
		for _, t := range tests {
			options = append(options, m.test(t))
		}
		g = append(g, options)
	}
	return g
}

func (m *Model) test(t engine.Test) (result test) {
	variable := m.variable(t.Source)
	source := newValue(everything, factor{variable: variable, scale: 1})
	if t.Above.Origin != engine.Absent {
		bound := m.value(t.Above, everything)
		result = append(result, &comparison{variable: variable, above: true, bound: &bound, less: &bound, more: &source})
	}
	if t.Below.Origin != engine.Absent {
		bound := m.value(t.Below, everything)
		result = append(result, &comparison{variable: variable, bound: &bound, less: &source, more: &bound})
	}
	return result
}

func (c *comparison) holdsAt(point []float64) bool { return c.less.at(point) < c.more.at(point) }

func (g gate) openAt(point []float64) bool {
	passes := func(t test) bool {
		return !slices.ContainsFunc(t, func(c *comparison) bool { return !c.holdsAt(point) })
	}
	return !slices.ContainsFunc(g, func(options clause) bool { return !slices.ContainsFunc(options, passes) })
}

// A truth says whether something holds at the points of a box. Its order makes min an "and", and max an "or".
type truth uint8

const (
	never truth = iota
	maybe
	always
)

func truthOf(holds bool) truth {
	if holds {
		return always
	}
	return never
}

// bySpans judges a comparison with no help from a box's assumptions.
func (c *comparison) bySpans(spans []span) truth {
	less, more := c.less.over(spans), c.more.over(spans)
	switch {
	case less.hi < more.lo:
		return always
	case less.lo >= more.hi || c.bound.factors[0].variable == c.variable && c.more.neverAbove(c.less, spans):
		return never
	}
	return maybe
}

func (c *comparison) in(b *box) truth {
	if result := c.bySpans(b.spans); result != maybe {
		return result
	}
	for _, known := range b.assumed {
		switch {
		case known.holds && c.less.neverAbove(known.less, b.spans) && known.more.neverAbove(c.more, b.spans):
			return always
		case known.holds && c.more.neverAbove(known.less, b.spans) && known.more.neverAbove(c.less, b.spans):
			return never
		case !known.holds && c.more.neverAbove(known.more, b.spans) && known.less.neverAbove(c.less, b.spans):
			return never
		}
	}
	return maybe
}

// in judges a gate, and appends to open the comparisons on which it still hangs.
func (g gate) in(b *box, open []*comparison) (truth, []*comparison) {
	result, gateStart := always, len(open)
	for _, options := range g {
		ofClause, clauseStart := never, len(open)
		for _, t := range options {
			ofTest, testStart := always, len(open)
			for _, c := range t {
				holds := c.in(b)
				ofTest = min(ofTest, holds)
				if holds == maybe {
					open = append(open, c)
				}
			}
			if ofTest == never {
				open = open[:testStart]
			}
			ofClause = max(ofClause, ofTest)
		}
		switch ofClause {
		case never:
			return never, open[:gateStart]
		case always:
			open = open[:clauseStart]
		}
		result = min(result, ofClause)
	}
	return result, open
}
