package jsondoc_test

// The expected messages are those of section 10 of docs/spec.md, and the limits on text those of section 3.

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/jsondoc"
)

const mebibyte = 1 << 20

func parse(t *testing.T, text string) jsondoc.Node {
	t.Helper()
	root, err := jsondoc.Parse("save", []byte(text), mebibyte)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

// padded returns an empty object in that many bytes.
func padded(size int) string { return strings.Repeat(" ", size-2) + "{}" }

func TestParseReadsValues(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       any
	}{
		{"every type", `{"a": [1, "b", true, null, {}]}`, map[string]any{"a": []any{1.0, "b", true, nil, map[string]any{}}}},
		{"byte-order mark", "\ufeff[]", []any{}},
		{"one key in two objects", `{"a": {"a": 1.0}}`, map[string]any{"a": map[string]any{"a": 1.0}}},
		{"too large for a double", `[1e999, -1e999]`, []any{math.Inf(1), math.Inf(-1)}},
		{"at the limit of size", padded(mebibyte), map[string]any{}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := parse(t, c.text).Value; !reflect.DeepEqual(got, c.want) {
				t.Errorf("got %#v, want %#v", got, c.want)
			}
		})
	}
	parse(t, nested(200))
}

// The spec leaves the wording free here, but asks for one problem, with its line where there is one.
func TestParseRefusesBadText(t *testing.T) {
	for _, c := range []struct{ name, text, place, cause string }{
		{"a byte too large", padded(mebibyte + 1), "save: ", "1 MiB"},
		{"too large with its byte-order mark", "\ufeff" + padded(mebibyte-2), "save: ", "1 MiB"},
		{"UTF-16", "\xff\xfe{\x00}\x00", "save: ", "UTF-8"},
		{"too deep", nested(201), "save: line 1, column 201: ", "200"},
		{"repeated key", "{\"a\": 1,\n\"a\": 2}", "save: line 2,", `"a"`},
		{"repeated key, escaped", `{"a": 1, "\u0061": 2}`, "save: line 1,", `"a"`},
		{"last comma", "[1,\n]", "save: line 2, column 1: ", "comma"},
		{"comment", "{\n  // why\n}", "save: line 2, column 3: ", "comments"},
		{"columns count characters", `["é" 1]`, "save: line 1, column 6: ", "not JSON"},
		{"two documents", "{}\n{}", "save: line 2, column 1: ", "not JSON"},
		{"nothing", "", "save: line 1, column 1: ", "not JSON"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := jsondoc.Parse("save", []byte(c.text), mebibyte)
			if err == nil {
				t.Fatal("the text was accepted")
			}
			got := err.Error()
			if !strings.HasPrefix(got, c.place) || !strings.Contains(got, c.cause) || strings.Contains(got, "\n") {
				t.Errorf("got %q, want one line that starts %q and has %q", got, c.place, c.cause)
			}
		})
	}
}

// readers are ways to read a document, by name.
var readers = map[string]func(jsondoc.Node){
	"text":     func(n jsondoc.Node) { n.Text() },
	"bool":     func(n jsondoc.Node) { n.Bool() },
	"number":   func(n jsondoc.Node) { n.Number(-1e9, 1e9) },
	"clock":    func(n jsondoc.Node) { n.Number(0, 1e24) },
	"count":    func(n jsondoc.Node) { n.Whole(0, 1e15) },
	"uint32":   func(n jsondoc.Node) { n.Uint32() },
	"key":      func(n jsondoc.Node) { n.Key("a").Text() },
	"optional": func(n jsondoc.Node) { n.Key("a").Or("").Text() },
	"object":   func(n jsondoc.Node) { n.Object("name", "gene") },
	"name":     func(n jsondoc.Node) { n.NewName([]string{"hide"}) },
	"choice":   func(n jsondoc.Node) { n.Choice("verb", []string{"hide"}) },
	"genome":   func(n jsondoc.Node) { n.Genome() },
	"known":    func(n jsondoc.Node) { n.GenomeOf([]string{"greed"}) },
	"brain":    func(n jsondoc.Node) { n.Versioned("brain") },
	"profile":  func(n jsondoc.Node) { n.Versioned("") },
	"source": func(n jsondoc.Node) {
		n.Variant([]string{"gene", "sensor", "signal"}, jsondoc.Keys{Known: []string{"scale"}})
	},
	"path": func(n jsondoc.Node) {
		for _, action := range n.Key("actions").List(1, 2) {
			action.Key("gene").Text()
		}
	},
	"ids": func(n jsondoc.Node) {
		taken := map[int64]bool{}
		for _, id := range n.Key("ids").Items() {
			id.NewID(1, 9, taken)
		}
	},
	"stop": func(n jsondoc.Node) {
		n.Key("a").Text()
		n.Key("b").Stop("is deeper than %d nodes", 64)
		n.Key("c").Text()
	},
}

func TestProblemsAreWordedAndOrderedAsSpecified(t *testing.T) {
	const notAName = " is not a name: use a letter, then letters, digits or _, up to 64 in all"
	const oneSource = "save: must have exactly one of gene, sensor, signal"
	longest := strings.Repeat("a", 64)
	for _, c := range []struct{ reader, text, want string }{
		{"text", `""`, ""},
		{"text", `null`, "save: must be text, not null"},
		{"text", `true`, "save: must be text, not true"},
		{"text", `[]`, "save: must be text, not a list"},
		{"bool", `0`, "save: must be true or false, not a number"},
		{"bool", `{}`, "save: must be true or false, not an object"},
		{"number", `"0,14"`, `save: must be a number, not the text "0,14"`},
		{"object", `false`, "save: must be an object, not false"},

		{"key", `{}`, "a: is missing"},
		{"optional", `{}`, ""},
		{"optional", `{"a": null}`, "a: must be text, not null"},
		{"object", `{"zzz": 1, "name": 1, "gen": 1}`, "save: unknown key \"gen\"; did you mean \"gene\"?\nsave: unknown key \"zzz\""},

		{"number", `-1e9`, ""},
		{"number", `1e9`, ""},
		{"number", `-1000000000.5`, "save: must be from -1000000000 to 1000000000"},
		{"clock", `1e999`, "save: must be from 0 to 1e24"},
		{"count", `1.0`, ""},
		{"count", `0.5`, "save: must be a whole number from 0 to 1000000000000000"},
		{"uint32", `4294967295`, ""},
		{"uint32", `4294967296`, "save: must be a whole number from 0 to 4294967295"},
		{"uint32", `-1`, "save: must be a whole number from 0 to 4294967295"},

		{"path", `{"actions": [{"gene": "a"}, {}]}`, "actions[1].gene: is missing"},
		{"path", `{"actions": []}`, "actions: must have from 1 to 2 items"},
		{"path", `{"actions": [{}, {}, {}]}`, "actions: must have from 1 to 2 items"},
		{"path", `{"actions": {}}`, "actions: must be a list, not an object"},

		{"name", `"Hide_2"`, ""},
		{"name", `"` + longest + `"`, ""},
		{"name", `"` + longest + `b"`, `save: "` + longest + `"` + notAName},
		{"name", `""`, `save: ""` + notAName},
		{"name", `"_a"`, `save: "_a"` + notAName},
		{"name", `"é"`, `save: "é"` + notAName},
		{"name", `"a\n"`, `save: "a\n"` + notAName},
		{"name", `"hide"`, `save: "hide" is already taken`},
		{"ids", `{"ids": [7, 8, 7]}`, "ids[2]: 7 is already taken"},
		{"choice", `"hide"`, ""},
		{"choice", `"1 + 1"`, `save: unknown verb "1 + 1"`},

		{"genome", `{"b": 1, "a": 0}`, ""},
		{"genome", `{}`, "save: has no genes"},
		{"genome", `{"b": 2, "1": 2, "a": null}`, `save: "1"` + notAName + "\na: must be a number, not null\nb: must be from 0 to 1"},
		{"known", `{"gred": 2}`, `save: unknown gene "gred"; did you mean "greed"?`},

		{"source", `{"sensor": "a", "scale": 1}`, ""},
		{"source", `{"gene": "a", "signal": "b"}`, oneSource},
		{"source", `{"scale": 1, "other": 1}`, "save: unknown key \"other\"\n" + oneSource},

		{"brain", `{"format": 1, "kind": "brain"}`, ""},
		{"brain", `{"format": 2, "kind": "pool", "other": 1}`, "format: only format 1 can be read"},
		{"brain", `{"format": 1, "kind": "pool", "other": 1}`, `kind: must be "brain", not "pool"`},
		{"brain", `{"other": 1}`, "save: unknown key \"other\"\nformat: is missing\nkind: is missing"},
		{"profile", `{"format": "1"}`, `format: must be a number, not the text "1"`},
		{"profile", `{"format": 1, "kind": "brain"}`, `save: unknown key "kind"`},

		{"stop", `{}`, "a: is missing\nb: is deeper than 64 nodes"},
	} {
		root := parse(t, c.text)
		readers[c.reader](root)
		got := ""
		if err := root.Err(); err != nil {
			got = err.Error()
		}
		if got != c.want || root.Sound() != (c.want == "") {
			t.Errorf("%s of %s: sound is %v, with\n%s\nwant\n%s", c.reader, c.text, root.Sound(), got, c.want)
		}
	}
}

func TestHints(t *testing.T) {
	for _, c := range []struct {
		name, text string
		known      []string
		hint       string
	}{
		{"a letter left out", "agression", []string{"caution", "aggression"}, "aggression"},
		{"two letters added", "greedyy", []string{"greed"}, "greed"},
		{"a swap is two edits", "cuation", []string{"caution"}, "caution"},
		{"three edits are too many", "cautxyz", []string{"caution"}, ""},
		{"ASCII case is ignored", "GREED", []string{"greed"}, "greed"},
		{"other case is not", "\u212a", []string{"k"}, ""}, // the Kelvin sign, whose lower case is k
		{"the nearest wins", "hides", []string{"aide", "hide"}, "hide"},
		{"id order breaks a tie", "bat", []string{"cat", "Rat", "hat"}, "Rat"},
		{"as many edits as letters", "ab", []string{"xy"}, ""},
		{"fewer edits than letters", "ab", []string{"ay"}, "ay"},
	} {
		want := `unknown gene "` + c.text + `"`
		if c.hint != "" {
			want += `; did you mean "` + c.hint + `"?`
		}
		if got := jsondoc.Unknown("gene", c.text, c.known); got != want {
			t.Errorf("%s: got %s, want %s", c.name, got, want)
		}
	}
}

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"a\"\\\t":               `"a\"\\\t"`,
		"<&>":                   `"<&>"`,
		strings.Repeat("é", 65): `"` + strings.Repeat("é", 64) + `"`,
	} {
		if got := jsondoc.Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNumbersFromCodeAreRefusedInPlaceUnlessFinite(t *testing.T) {
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0.25} {
		for _, object := range []map[string]any{{"a": jsondoc.Number(x)}, jsondoc.Numbers(map[string]float64{"a": x})} {
			root := jsondoc.Read("genome", object)
			got := root.Genome()["a"]
			err := root.Err()
			switch {
			case x == 0.25 && (err != nil || got != x):
				t.Errorf("%v was read as %v, with error %v", x, got, err)
			case x != 0.25 && (err == nil || !strings.HasPrefix(err.Error(), "a: must be")):
				t.Errorf("%v gave error %v", x, err)
			}
		}
	}
}
