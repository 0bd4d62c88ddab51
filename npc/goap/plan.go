package goap

import (
	"fmt"
	"strings"
	"unicode"
)

// A Plan is a sequence of actions that reaches a goal.
type Plan struct {
	Goal  string
	Steps []Step
	// Cost is the sum of the costs of the steps.
	Cost float64
}

// A Step is an action in a plan, with what it cost when the plan was made.
type Step struct {
	Action string
	Cost   float64
}

func (p *Plan) reset(goal string) { *p = Plan{Goal: goal, Steps: p.Steps[:0]} }

// String returns the plan as a line, such as "warm (cost 5): get axe -> chop".
func (p Plan) String() string {
	if p.Goal == "" {
		return "no plan"
	}
	names := make([]string, len(p.Steps))
	for i, step := range p.Steps {
		names[i] = step.Action
	}
	steps := strings.Join(names, " -> ")
	if len(names) == 0 {
		steps = "already met"
	}
	return printable(fmt.Sprintf("%s (cost %g): %s", p.Goal, p.Cost, steps))
}

// Graphviz returns the plan in the DOT language, in which names are only ever text.
func (p Plan) Graphviz() string {
	var b strings.Builder
	b.WriteString("digraph plan {\n\trankdir=LR;\n")
	for i, step := range p.Steps {
		fmt.Fprintf(&b, "\tn%d [shape=box, label=\"%s\\ncost %g\"];\n", i, escapeDOT(step.Action), step.Cost)
		fmt.Fprintf(&b, "\tn%d -> n%d;\n", i, i+1)
	}
	if p.Goal != "" {
		fmt.Fprintf(&b, "\tn%d [shape=ellipse, label=\"%s\\ntotal %g\"];\n", len(p.Steps), escapeDOT(p.Goal), p.Cost)
	}
	b.WriteString("}\n")
	return b.String()
}

// escapeDOT also escapes ampersands, as Graphviz reads HTML entities in labels.
func escapeDOT(name string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(printable(name))
}

// printable turns control characters into spaces, and mends bad UTF-8.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
