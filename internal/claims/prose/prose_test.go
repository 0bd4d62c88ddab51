package prose

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gailab/gailab/internal/evidence/study"
)

func load(archive string, values Values) Text {
	return Load(fstest.MapFS{"a.txt": {Data: []byte(archive)}}, "a.txt", values)
}

func TestASectionIsUnwrappedAndFilled(t *testing.T) {
	const archive = "A comment.\n-- a --\n{{.runs}} runs at\n  T = {{.t}},\n\nfor {{percent .share}}.\n\n-- b --\nMore.\n"
	for _, lineBreak := range []string{"\n", "\r\n"} {
		text := load(strings.ReplaceAll(archive, "\n", lineBreak), Values{"runs": 30, "t": 0.14, "share": 0.1})
		if got, want := text.Section("a"), "30 runs at T = 0.14, for 10%."; got != want {
			t.Errorf("with lines ending in %q: got %q, want %q", lineBreak, got, want)
		}
	}
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	first := load("-- figure a --\n{{.x}} {{.y}}\n", Values{"x": 1, "y": 2})
	second := first.With(Values{"y": 3})
	if first.Caption("a") != "1 2" || second.Caption("a") != "1 3" {
		t.Errorf("got %q and %q", first.Caption("a"), second.Caption("a"))
	}
}

func TestDescribeFillsAClaim(t *testing.T) {
	text := load("-- title --\na\n-- statement --\nb\n-- setup --\nc\n-- limits --\nd\n", nil)
	claim := text.Describe(study.Claim{ID: "id"})
	if got := fmt.Sprint([]string{claim.ID, claim.Title, claim.Statement, claim.Setup, claim.Limits}); got != "[id a b c d]" {
		t.Errorf("got %s", got)
	}
}

func TestAMistakePanicsAndIsNamed(t *testing.T) {
	for _, c := range []struct {
		name, want string
		do         func()
	}{
		{"missing file", "not exist", func() { Load(fstest.MapFS{}, "a.txt", nil) }},
		{"missing section", `no section "b"`, func() { load("-- a --\nx\n", nil).Section("b") }},
		{"missing value", `key "runs"`, func() { load("-- a --\n{{.runs}}\n", nil).Section("a") }},
		{"missing argument", `key "runs"`, func() { load("-- a --\n{{print .runs}}\n", nil).Section("a") }},
		{"nil value", `"runs" is nil`, func() { load("-- a --\n{{.runs}}\n", Values{"runs": nil}) }},
		{"empty section", `"a" is empty`, func() { load("-- a --\n\n", nil) }},
		{"repeated section", `"a" is repeated`, func() { load("-- a --\nx\n-- a --\ny\n", nil) }},
		{"malformed section", "unclosed action", func() { load("-- a --\n{{.runs\n", nil) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			defer func() {
				got := fmt.Sprint(recover())
				if !strings.Contains(got, "a.txt") || !strings.Contains(got, c.want) {
					t.Errorf("got the panic %q, want one with a.txt and %q", got, c.want)
				}
			}()
			c.do()
		})
	}
}
