package compare_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/wire"
)

// decode returns a JSON object, or nil, which stands for a refusal, if the text is empty.
func decode(t *testing.T, text string) wire.Object {
	t.Helper()
	if text == "" {
		return nil
	}
	value, err := wire.Decode([]byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return value
}

// describe returns "path: want, got", or "" for no difference.
func describe(d *compare.Difference) string {
	if d == nil {
		return ""
	}
	show := func(value any) string {
		if _, absent := value.(compare.Absent); absent {
			return "absent"
		}
		return string(wire.Encode(value))
	}
	return fmt.Sprintf("%v: %s, %s", d.Path, show(d.Want), show(d.Got))
}

type comparison struct{ name, want, got, difference string }

func checkAll(t *testing.T, find func(want, got any) *compare.Difference, table []comparison) {
	for _, c := range table {
		t.Run(c.name, func(t *testing.T) {
			if found := describe(find(decode(t, c.want), decode(t, c.got))); found != c.difference {
				t.Errorf("found %q, want %q", found, c.difference)
			}
		})
	}
}

// A result has exactly the keys shown, and its numbers agree to the bit (9.1).
func TestExact(t *testing.T) {
	checkAll(t, compare.Exact, []comparison{
		{"key order and spelling", `{"a":1,"b":[true,"x",null]}`, `{"b":[true,"x",null],"a":1.0}`, ""},
		{"sign of zero", `{"a":0}`, `{"a":-0.0}`, ""},
		{"last bit", `{"a":1}`, `{"a":1.0000000000000002}`, "a: 1, 1.0000000000000002"},
		{"text for a number", `{"a":1}`, `{"a":"1"}`, `a: 1, "1"`},
		{"object for a list", `{"a":[]}`, `{"a":{}}`, "a: [], {}"},
		{"list for a number", `{"a":1}`, `{"a":[1]}`, "a: 1, [1]"},
		{"missing key", `{"a":1}`, `{}`, "a: 1, absent"},
		{"extra key", `{}`, `{"a":1}`, "a: absent, 1"},
		{"null is not absent", `{}`, `{"a":null}`, "a: absent, null"},
		{"short list", `{"a":[1,2]}`, `{"a":[1]}`, "a[1]: 2, absent"},
		{"long list", `{"a":[1]}`, `{"a":[1,2]}`, "a[1]: absent, 2"},
		{"null item", `{"a":[null]}`, `{"a":[1]}`, "a[0]: null, 1"},
		{"first item that differs", `{"a":[1,2,3]}`, `{"a":[1,5]}`, "a[1]: 2, 5"},
	})
}

func TestExactPrefersTheCause(t *testing.T) {
	// decision is a step in which a brain scored two actions.
	decision := func(firstProbability, secondScore float64, action string) string {
		return fmt.Sprintf(`{"action":%q,"decision":{"actions":[{"probability":%v},{"score":%v}]}}`,
			action, firstProbability, secondScore)
	}
	trace := func(first, second string) string { return `{"trace":[` + first + `,` + second + `]}` }
	right := decision(0.5, 1, "a")
	checkAll(t, compare.Exact, []comparison{
		{"tau before values", `{"values":[1],"tau":1}`, `{"values":[2],"tau":2}`, "tau: 1, 2"},
		{"probabilities before the pick", `{"index":0,"probabilities":[1]}`, `{"index":1,"probabilities":[0]}`,
			"probabilities[0]: 1, 0"},
		{"trace before save", `{"save":1,"trace":[1]}`, `{"save":2,"trace":[2]}`, "trace[0]: 1, 2"},
		{"signals before the action", `{"action":"a","signals":[0]}`, `{"action":"b","signals":[1]}`,
			"signals[0]: 0, 1"},
		{"a later score before a probability", trace(right, right), trace(decision(0.25, 2, "a"), right),
			"trace[0].decision.actions[1].score: 1, 2"},
		{"a probability before the action", trace(right, right), trace(decision(0.25, 1, "b"), right),
			"trace[0].decision.actions[0].probability: 0.5, 0.25"},
		{"an earlier step first", trace(right, right), trace(decision(0.25, 1, "a"), decision(0.5, 2, "a")),
			"trace[0].decision.actions[0].probability: 0.5, 0.25"},
	})
}

func TestPattern(t *testing.T) {
	checkAll(t, compare.Pattern, []comparison{
		{"other keys are ignored", `{"a":{"b":1}}`, `{"a":{"b":1,"c":2},"d":3}`, ""},
		{"a named key must be there", `{"a":{}}`, `{}`, "a: {}, absent"},
		{"a named key must match", `{"a":{"b":1}}`, `{"a":{"b":2}}`, "a.b: 1, 2"},
		{"a null key may be absent", `{"a":null}`, `{}`, ""},
		{"a null key must be absent", `{"a":null}`, `{"a":0}`, "a: absent, 0"},
		{"a null item matches anything", `{"a":[null,2]}`, `{"a":[{"b":1},2]}`, ""},
		{"a null item must be there", `{"a":[null]}`, `{"a":[]}`, "a[0]: null, absent"},
		{"a list may not be longer", `{"a":[1]}`, `{"a":[1,2]}`, "a[1]: absent, 2"},
	})
}

func TestPath(t *testing.T) {
	for _, c := range []struct {
		path       compare.Path
		text, keys string
		step       int
	}{
		{nil, "result", "[]", -1},
		{compare.Path{"values", 3}, "values[3]", "[values]", -1},
		{compare.Path{"trace"}, "trace", "[trace]", -1},
		{compare.Path{"trace", 2, "signals", 0}, "trace[2].signals[0]", "[trace signals]", 2},
		{compare.Path{"save", "clock"}, "save.clock", "[save clock]", math.MaxInt},
	} {
		text, keys, step := c.path.String(), fmt.Sprint(c.path.Keys()), c.path.Step()
		if text != c.text || keys != c.keys || step != c.step {
			t.Errorf("got %s, %s and step %d; want %s, %s and step %d", text, keys, step, c.text, c.keys, c.step)
		}
	}
}

func TestUlps(t *testing.T) {
	for _, c := range []struct {
		a, b float64
		want uint64
	}{
		{0.1, 0.1, 0},
		{0, math.Copysign(0, -1), 0},
		{1, 1 + 0x1p-52, 1},
		{1 - 0x1p-53, 1 + 0x1p-52, 2}, // the doubles below 1 are twice as close
		{-0x1p-1074, 0x1p-1074, 2},
		{1, 2, 1 << 52},
		{-1, -4, 2 << 52},
	} {
		if there, back := compare.Ulps(c.a, c.b), compare.Ulps(c.b, c.a); there != c.want || back != c.want {
			t.Errorf("%v and %v are %d and %d ulps apart, want %d", c.a, c.b, there, back, c.want)
		}
	}
}
