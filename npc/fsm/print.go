package fsm

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// String lists the states, each with its ways out in the order they are tried.
func (m *Machine[A]) String() string {
	var lines []string
	for i, s := range m.states {
		lines = append(lines, s.label())
		for _, t := range s.exits {
			if !t.holds(i) {
				lines = append(lines, fmt.Sprintf("  -> %s: %s", printable(t.To), t.label()))
			}
		}
	}
	return strings.Join(lines, "\n")
}

// Graphviz returns the machine in the DOT language. The first state has a
// double border, and transitions from any state share one dashed node.
func (m *Machine[A]) Graphviz() string {
	var b strings.Builder
	b.WriteString("digraph {\n  node [shape=box, style=rounded];\n")
	for i, s := range m.states {
		border := ""
		if i == 0 {
			border = ", peripheries=2"
		}
		fmt.Fprintf(&b, "  s%d [label=%s%s];\n", i, quoteDOT(s.label()), border)
	}
	anyNode := "  any [label=\"any state\", style=dashed];\n"
	for _, t := range m.transitions {
		label := quoteDOT(t.label())
		if len(t.from) == 0 {
			fmt.Fprintf(&b, "%s  any -> s%d [label=%s];\n", anyNode, t.to, label)
			anyNode = ""
		}
		for _, from := range t.from {
			fmt.Fprintf(&b, "  s%d -> s%d [label=%s];\n", from, t.to, label)
		}
	}
	b.WriteString("}\n")
	return b.String()
}

func (s *state[A]) label() string {
	text := printable(s.Name)
	if d := s.Duration; d.Min < d.Max {
		text += fmt.Sprintf(", %v to %v s", d.Min, d.Max)
	} else if d.Max > 0 {
		text += fmt.Sprintf(", %v s", d.Max)
	}
	if s.Cooldown > 0 {
		text += fmt.Sprintf(", cooldown %v s", s.Cooldown)
	}
	return text
}

func (t *transition[A]) label() string {
	if t.Priority == 0 {
		return t.trigger()
	}
	return fmt.Sprintf("%s, priority %d", t.trigger(), t.Priority)
}

// trigger describes what makes t due.
func (t *transition[A]) trigger() string {
	var parts []string
	if t.Name != "" {
		parts = append(parts, printable(t.Name))
	} else if t.When != nil {
		parts = append(parts, "a condition")
	}
	if t.AfterDuration {
		parts = append(parts, "time is up")
	}
	if t.Chance > 0 {
		parts = append(parts, fmt.Sprintf("chance %v a second", t.Chance))
	}
	return strings.Join(parts, ", ")
}

// printable quotes a name if it would break a line or drive a terminal.
func printable(name string) string {
	if !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// quoteDOT quotes printable text. Graphviz reads both backslash escapes and HTML
// entities in a label.
func quoteDOT(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`).Replace(text) + `"`
}
