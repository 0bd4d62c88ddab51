package authoring

import "testing"

func TestCounts(t *testing.T) {
	const machine = "package a\nvar s = []State{{Name: \"a\"}, {Name: \"b\", Ways: []Way{{To: \"a\"}}}}\n"
	for name, c := range map[string]struct {
		file, before, after string
		nodes, lines        change
	}{
		"the same":           {"a.go", machine, "package b\n\n" + machine[10:], change{}, change{}},
		"a state and a way":  {"a.go", machine, "package a\nvar s = []State{{Name: \"a\"}, {Name: \"b\", Ways: []Way{{To: \"a\"}, {To: \"c\"}}},\n{Name: \"c\"}}\n", change{2, 1}, change{1, 1}},
		"only an inner node": {"a.go", machine, "package a\nvar s = []State{{Name: \"a\"}, {Name: \"b\", Ways: []Way{{To: \"b\"}}}}\n", change{0, 1}, change{0, 1}},
		"a branch":           {"a.json", `{"selector": [{"verb": "a"}]}`, `{"selector": [{"verb": "b"}, {"verb": "a"}]}`, change{1, 1}, change{0, 1}},
		"an action":          {"a.json", `{"format": 1, "actions": [{"name": "a"}]}`, `{"format": 1, "actions": [{"name": "b"}, {"name": "a"}]}`, change{1, 0}, change{0, 1}},
	} {
		before, err := nodes(c.file, c.before)
		after, afterErr := nodes(c.file, c.after)
		if err != nil || afterErr != nil || compare(before, after) != c.nodes || compare(lines(c.before), lines(c.after)) != c.lines {
			t.Errorf("%s: nodes %v, lines %v, errors %v %v", name, compare(before, after), compare(lines(c.before), lines(c.after)), err, afterErr)
		}
	}
}
