package authoring

import (
	"errors"
	"strings"
	"testing"
)

func TestCounts(t *testing.T) {
	const states = `var s = []State{{Name: "a"}, {Name: "b", Ways: []Way{{To: "a"}}}}`
	const machine = "package a\n" + states + "\n"
	for name, c := range map[string]struct {
		file, before, after string
		nodes, lines        change
	}{
		"the same": {
			file:   "a.go",
			before: machine,
			after:  "package b\n\n" + states + "\n",
		},
		"a state and a way": {
			file:   "a.go",
			before: machine,
			after: `package a
var s = []State{{Name: "a"}, {Name: "b", Ways: []Way{{To: "a"}, {To: "c"}}},
{Name: "c"}}
`,
			nodes: change{added: 2, altered: 1},
			lines: change{added: 1, altered: 1},
		},
		"only an inner node": {
			file:   "a.go",
			before: machine,
			after:  strings.Replace(machine, `To: "a"`, `To: "b"`, 1),
			nodes:  change{altered: 1},
			lines:  change{altered: 1},
		},
		"a branch": {
			file:   "a.json",
			before: `{"selector": [{"verb": "a"}]}`,
			after:  `{"selector": [{"verb": "b"}, {"verb": "a"}]}`,
			nodes:  change{added: 1, altered: 1},
			lines:  change{altered: 1},
		},
		"an action": {
			file:   "a.json",
			before: `{"format": 1, "actions": [{"name": "a"}]}`,
			after:  `{"format": 1, "actions": [{"name": "b"}, {"name": "a"}]}`,
			nodes:  change{added: 1},
			lines:  change{altered: 1},
		},
	} {
		t.Run(name, func(t *testing.T) {
			before, beforeErr := nodes(c.file, c.before)
			after, afterErr := nodes(c.file, c.after)
			if err := errors.Join(beforeErr, afterErr); err != nil {
				t.Fatal(err)
			}
			if got := compare(before, after); got != c.nodes {
				t.Errorf("nodes: got %+v, want %+v", got, c.nodes)
			}
			if got := compare(lines(c.before), lines(c.after)); got != c.lines {
				t.Errorf("lines: got %+v, want %+v", got, c.lines)
			}
		})
	}
}
