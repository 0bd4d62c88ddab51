package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestInert(t *testing.T) {
	for text, want := range map[string]string{
		"naïve 名前\nstd::vector":      "naïve 名前\nstd::vector",
		"\x1b[31m\r\u202e":           `\x1b[31m\r\u202e`,
		"::error::a\n  ::warning::b": ": :error::a\n  : :warning::b",
		"a\u3000b\u200d\n\u00a0::c":  "a\u3000b\u200d\n\u00a0: :c",
		"a ##[error] ##vso[task]":    "a ## [error] ## vso[task]",
	} {
		if got := Inert(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCommandLine(t *testing.T) {
	for _, c := range []struct{ goos, words, want string }{
		{"linux", "conformance|replay|out/a.json|--|./port", "conformance replay out/a.json -- ./port"},
		{"linux", "my tool|it's|$HOME", `'my tool' 'it'\''s' '$HOME'`},
		{"windows", `C:\bin\conformance.exe|replay|out\a.json|--|.\port.exe`, `C:\bin\conformance.exe replay out\a.json -- .\port.exe`},
		{"windows", `C:\My Tools\c.exe|it's|it’s|$x|a,b|@a|-Da.b=1`, `& 'C:\My Tools\c.exe' 'it''s' 'it’’s' '$x' 'a,b' '@a' '-Da.b=1'`},
	} {
		if got := CommandLine(c.goos, strings.Split(c.words, "|")); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestOnlyListsAndLikeSwitchesMayBeRepeated(t *testing.T) {
	for line, want := range map[string]string{
		"run --seed 1 --vary a --vary b --quick --quick": "<nil>",
		"run --seed 1 -- port --seed 2":                  "<nil>",
		"run --vary --seed --seed 1":                     "<nil>",
		"run --seed 1 colony --seed=2":                   `--seed takes one value, and is given twice: "1" and "2"`,
		"--seed 1 run --seed 1":                          `--seed takes one value, and is given twice: "1" and "1"`,
		"run --quick --quick=false":                      `--quick takes one value, and is given twice: "true" and "false"`,
	} {
		root, run := &cobra.Command{Use: "tool"}, &cobra.Command{Use: "run"}
		run.Flags().Int("seed", 0, "")
		run.Flags().StringArray("vary", nil, "")
		run.Flags().Bool("quick", false, "")
		root.AddCommand(run)
		if got := fmt.Sprint(refuseRepeatedFlags(root, strings.Fields(line))); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
