//go:build manuals

package manuals

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A reader follows one manual from the top, in a copy of the clone, with both commands installed.
type reader struct {
	*testing.T
	dir string
	env []string
}

func (r reader) write(name, text string) {
	r.Helper()
	name = filepath.Join(r.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o777); err != nil {
		r.Fatal(err)
	}
}

func (r reader) shell(script string) {
	r.Helper()
	command := exec.CommandContext(r.Context(), "bash", "-euo", "pipefail", "-c", script)
	command.Dir, command.Env = r.dir, r.env
	if out, err := command.CombinedOutput(); err != nil {
		r.Errorf("%s\n%v\n%s", script, err, out[max(0, len(out)-3000):])
	}
}

// CI makes the targets itself, or they take hours, so here make only has to know them.
const dryMake = `make() { command make --dry-run "$@"; }` + "\n"

func (r reader) block(language, name, text string) {
	r.Helper()
	switch language {
	case "sh":
		if name != "cluster" && name != "games" { // the scripts of those names in .ci run these blocks
			r.shell(dryMake + text)
		}
	case "go":
		r.write("snippet/main.go", text)
		r.shell("go run ./snippet")
	case "js":
		// reference/pack.sh tests the package as installed.
		r.write("reference/snippet.js", strings.ReplaceAll(text, `"gai-lab-gump"`, `"./gump.js"`))
		r.shell("node reference/snippet.js")
	case "json":
		if !json.Valid([]byte(text)) {
			r.Errorf("this is not JSON:\n%s", text)
		}
	case "python": // a later command runs it
	case "csharp": // ports/csharp/check.sh compiles those of the C# manuals
		if !strings.Contains(r.Name(), "csharp") {
			r.Error("a csharp block here would not be compiled")
		}
	case "text", "yaml":
	default:
		r.Errorf("a block of %q would not be tested:\n%s", language, text)
	}
	if strings.Contains(name, ".") {
		r.write(name, text)
	}
}

var inlineCommand = regexp.MustCompile("`((?:experiment|conformance|make) [^`]+)`")

// mentions checks the commands in running text, which lack their files, for their names and flags.
func (r reader) mentions(text string) {
	for _, match := range inlineCommand.FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
		words := strings.Fields(match[1])
		if words[0] == "make" {
			r.shell(dryMake + match[1])
			continue
		}
		check := fmt.Sprintf("help=$(%s %s --help); grep -q '%[1]s %[2]s' <<< \"$help\"", words[0], words[1])
		for _, word := range words[2:] {
			if strings.HasPrefix(word, "--") {
				check += "; grep -q -e '" + word + "' <<< \"$help\""
			}
		}
		r.shell(check)
	}
}

func TestEveryCommandRunsAndEverySnippetCompiles(t *testing.T) {
	tools := t.TempDir()
	// With -trimpath every copy of the clone shares one build cache.
	env := append(os.Environ(), "GOBIN="+tools, "PATH="+tools+string(filepath.ListSeparator)+os.Getenv("PATH"), "GOFLAGS=-trimpath")
	reader{t, clone, env}.shell("go install ./cmd/...")
	for _, name := range files(t) {
		if path.Ext(name) != ".md" || strings.HasPrefix(name, "reports/") || strings.Contains(name, "testdata/") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			r, text := reader{t, filepath.Join(t.TempDir(), "gailab"), env}, read(t, name)
			for _, file := range files(t) {
				r.write(file, read(t, file))
			}
			r.write("my-port", "#!/bin/sh\nexec conformance serve\n")
			for _, match := range fence.FindAllStringSubmatch(text, -1) {
				r.block(match[1], match[2], match[3])
			}
			r.mentions(text)
		})
	}
}
