package findings

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/google/go-cmp/cmp"
)

// rightlyFound is all that our own profiles may have. Those of the worlds, the entries and the claims have nothing.
var rightlyFound = []string{}

var (
	// Manuals, examples, samples, worlds, entries and claims have profiles to learn from. Tests have bad ones on purpose.
	withProfiles = regexp.MustCompile(`\.md$|^(examples|experiments|gai|internal/(bench|claims|sim)|ports/csharp/Samples~)/`)
	withBadOnes  = regexp.MustCompile(`_test\.go$|\.test\.js$|^docs/check\.md$|^reports/`)
	formatKey    = regexp.MustCompile(`\{\s*("\$schema": "[^"]*",\s*)?"?format"?: [12],`)
	undefined    = regexp.MustCompile(`ReferenceError: (\w+) is not defined`)
)

// literal returns the bracketed text with which some text starts.
func literal(text string) string {
	depth := 0
	for i, letter := range text {
		depth += count(letter == '{' || letter == '[') - count(letter == '}' || letter == ']')
		if depth == 0 {
			return text[:i+1]
		}
	}
	return text
}

// asJSON evaluates a literal of JSON, JavaScript or Python. It looks in the file for other literals that it names.
func asJSON(source, file string) (string, error) {
	const usual = "var True = true, False = false, hold = true; " // hold is a parameter in one example
	script := usual + "JSON.stringify(" + source + ")"
	for {
		value, err := goja.New().RunString(script)
		if err == nil {
			return value.String(), nil
		}
		name := undefined.FindStringSubmatch(err.Error())
		if name == nil {
			return "", err
		}
		at := regexp.MustCompile(`\b` + name[1] + ` = [{\[]`).FindStringIndex(file)
		if at == nil {
			return "", err
		}
		script = "var " + name[1] + " = " + literal(file[at[1]-1:]) + ";" + script
	}
}

func ourFiles(t *testing.T, clone fs.FS) (names []string) {
	err := fs.WalkDir(clone, ".", func(name string, entry fs.DirEntry, err error) error {
		isSource := slices.Contains([]string{".md", ".json", ".go", ".js", ".py"}, path.Ext(name))
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", ".tools", "node_modules", "out", "bin", "dist"}, entry.Name()) {
			return fs.SkipDir
		}
		if isSource && withProfiles.MatchString(name) && !withBadOnes.MatchString(name) {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestOurProfilesAreQuiet(t *testing.T) {
	clone, got, checked := os.DirFS("../../.."), []string{}, map[string]bool{}
	for _, name := range ourFiles(t, clone) {
		text, err := fs.ReadFile(clone, name)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(name, "csharp") {
			text = bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
		}
		for _, at := range formatKey.FindAllIndex(text, -1) {
			source := literal(string(text[at[0]:]))
			if !strings.Contains(source, "actions") {
				continue
			}
			var found []Finding
			profile, err := asJSON(source, string(text))
			if err == nil {
				found, err = find(t, profile, nil)
			}
			if err != nil { // it is built by code, or shows an error message
				t.Logf("%s has a profile that was not checked: %v", name, err)
				continue
			}
			checked[name] = true
			for _, f := range found {
				t.Logf("%s: %v", name, f)
				got = append(got, fmt.Sprintf("%s: %s at %s", name, f.Level, f.Place))
			}
		}
	}
	if diff := cmp.Diff(rightlyFound, got); diff != "" {
		t.Error(diff)
	}
	for _, name := range []string{
		"skills.md", "docs/spec.md", "docs/api-go.md", "docs/api-js.md", "docs/api-python.md", "docs/games.md",
		"examples/src/trees/mine.js", "examples/games/mesa/profile.json", "experiments/meadow/main.go",
		"ports/csharp/Samples~/Guards/guard.json", "ports/csharp/README.md",
		"internal/sim/worlds/market/profile.json", "internal/sim/entries/genetic/colony.json", "internal/claims/authoring/base/gai.json",
	} {
		if !checked[name] {
			t.Errorf("no profile of %s was checked", name)
		}
	}
	t.Logf("%d files have profiles that were checked", len(checked))
}
