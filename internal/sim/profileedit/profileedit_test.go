package profileedit

import (
	"strings"
	"testing"
)

// sample is in the form that Apply writes, so that a test can give its result as a replacement.
const sample = `{"actions":[{"bias":1,"name":"hide","smell":{"scale":2}},{"hold":3,"name":"run"}],` +
	`"genes":[{"default":0.5,"id":"wit","name":"Quick wit"}],"name":"Guard","temperature":0.14}`

func TestEditsChangeOnlyWhatTheyName(t *testing.T) {
	for name, c := range map[string]struct {
		edits    []Edit
		from, to string
	}{
		"no edit":             {},
		"a key of the root":   {[]Edit{Set("temperature", 0.5)}, `0.14`, `0.5`},
		"a key that is new":   {[]Edit{Set("actions.run.bias", 4)}, `{"hold"`, `{"bias":4,"hold"`},
		"an item by name":     {[]Edit{Set("actions.hide.smell.scale", -1)}, `"scale":2`, `"scale":-1`},
		"an item by index":    {[]Edit{Set("actions.1.hold", 0)}, `"hold":3`, `"hold":0`},
		"an item by id":       {[]Edit{Set("genes.wit.default", 1)}, `"default":0.5`, `"default":1`},
		"the later edit wins": {[]Edit{Set("actions.run.hold", 7), Set("actions.1.hold", 8)}, `"hold":3`, `"hold":8`},
		"keys taken out":      {[]Edit{Without("smell", "hold")}, `,"smell":{"scale":2}},{"hold":3,`, `},{`},
	} {
		got, err := Apply([]byte(sample), c.edits...)
		if want := strings.Replace(sample, c.from, c.to, 1); err != nil || string(got) != want {
			t.Errorf("%s: got %s, %v\nwant %s", name, got, err, want)
		}
	}
}

func TestSetNamesTheStepThatIsWrong(t *testing.T) {
	for path, want := range map[string]string{
		"actions.hied.bias":       `actions.hied: unknown key "hied"; did you mean "hide"? (there are hide, run)`,
		"actions.2.bias":          `actions.2: unknown key "2" (there are hide, run)`,
		"genes.Quick wit.default": `genes.Quick wit: unknown key "Quick wit" (there are wit)`,
		"actions.run.smell.scale": `actions.run.smell: unknown key "smell" (there are hold, name)`,
		"temperature.low":         `temperature.low: the value before "low" has nothing inside it`,
		"name":                    `name: is not a number`,
		"actions":                 `actions: is not a number`,
		"actions.hide.smell":      `actions.hide.smell: is not a number; name one inside it, such as its scale or offset`,
	} {
		if _, err := Apply([]byte(sample), Set(path, 1)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v\nwant %s", path, err, want)
		}
	}
}

func TestLayoutDoesNotChangeTheResult(t *testing.T) {
	got, err := Apply([]byte("\ufeff{\r\n  \"temperature\": 1.0,\r\n  \"format\": 1e0\r\n}\r\n"))
	if want := `{"format":1,"temperature":1}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestTitle(t *testing.T) {
	for text, want := range map[string]string{sample: "profile “Guard”", `{}`: "profile", `{"name": ""}`: "profile"} {
		if got := Title([]byte(text)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestRewriteChangesOnlyTheNumber(t *testing.T) {
	for _, c := range []struct{ text, path, want string }{
		{` {"b": 1e0, "a": [ 7 , {"name":"x\"", "k" : 2} ]}`, "a.1.k", ` {"b": 1e0, "a": [ 7 , {"name":"x\"", "k" : 0.5} ]}`},
		{`{"a":[7, 8]}`, "a.0", `{"a":[0.5, 8]}`},
		{`{"\u0061":{"gene":"x"}}`, "a.scale", `{"\u0061":{"gene":"x","scale":0.5}}`},
		{`{"a": {"gene": "x"}}`, "a.scale", `{"a": {"gene": "x", "scale": 0.5}}`},
		{"\ufeff{\r\n  \"z\": 1,\r\n  \"a\": 2\r\n}", "b", "{\r\n  \"z\": 1,\r\n  \"a\": 2,\r\n  \"b\": 0.5\r\n}"},
	} {
		if got, err := Rewrite([]byte(c.text), c.path, 0.5); err != nil || string(got) != c.want {
			t.Errorf("%s in %s: %s (%v)", c.path, c.text, got, err)
		}
	}
}
