package fsm_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gailab/gailab/npc/fsm"
)

func TestCompileListsEveryProblem(t *testing.T) {
	_, err := fsm.Compile(
		[]state{{}, {Name: "a", Cooldown: -1}, {Name: "a"}, noted("b", 3, 2), noted("c", 0, math.NaN())},
		[]transition{
			{From: from("x", "a", "a"), To: "y", Chance: math.NaN()},
			{To: "a"},
			{From: from("a"), To: "b", AfterDuration: true, Chance: 2},
		})
	expectError(t, err,
		"state 0: Name is missing", `state "a": the name is repeated`, `state "a": Cooldown is -1`,
		`state "b": Duration is 3 to 2`, `state "c": Duration is 0 to NaN`, `state "b": it has a Duration, but no`,
		`transition 0 (to "y"): To names the unknown state "y"`, `From names the unknown state "x"`, `From repeats "a"`,
		"Chance is NaN", "Chance is 2", `transition 1 (to "a"): it needs When`, `"a" has no Duration`)
	_, err = fsm.Compile(nil, []transition{{To: "a", AfterDuration: true}})
	expectError(t, err, "states: there are none")
}

func TestMisuseIsAnError(t *testing.T) {
	m := ambient(t, noted)
	r, c := start(t, m, 1)
	for _, dt := range []float64{-1, math.NaN(), math.Inf(1)} {
		expectError(t, r.Tick(dt), "dt is")
	}
	c.expect(t, "")
	expectError(t, r.Tick(1e9), "too many changes")

	_, err := m.NewRunner(c, nil)
	expectError(t, err, "generator is nil")
	_, err = new(machine).NewRunner(c, nil)
	expectError(t, err, "not made by Compile")
	var zero runner
	zero.Halt()
	expectError(t, zero.Tick(1), "not made by NewRunner")
}

func TestNamesStayText(t *testing.T) {
	for name, label := range map[string]string{
		`a"]; x -> y`: `"a\"]; x -> y"`,
		`\N\`:         `"\\N\\"`,
		"<b>&lt;é":    `"<b>&amp;lt;é"`,
		"a\nb\x1b":    `"\"a\\nb\\x1b\""`,
		"\xff":        `"\"\\xff\""`,
	} {
		m := compile(t, []state{{Name: name}}, transition{Name: name, From: from(name), To: name, When: always})
		if dot := m.Graphviz(); strings.Count(dot, "[label="+label) != 2 || strings.Count(dot, "\n") != 5 {
			t.Errorf("%q is drawn as\n%s", name, dot)
		}
		if text := m.String(); strings.Count(text, "\n") != 1 {
			t.Errorf("%q is printed as\n%s", name, text)
		}
	}
}
