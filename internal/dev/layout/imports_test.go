package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A group is some folders, with all that is below them.
type group struct {
	name    string
	folders []string
	// standalone is true for code that goes into users' games, which may use only the standard library and x/sys.
	standalone bool
}

// groups are in order: each may import itself and those before it. docs/architecture.md draws the same.
var groups = []group{
	{name: "the JSON reader", folders: []string{"internal/jsondoc"}, standalone: true},
	{name: "plumbing", folders: []string{"internal/cli", "internal/child", "internal/textfile", "internal/wire"}},
	{name: "core", folders: []string{"internal/core"}, standalone: true},
	{name: "the runtime", folders: []string{"gai", "reference"}, standalone: true},
	{name: "the toolkit", folders: []string{"npc"}},
	{name: "the harness", folders: []string{"internal/conform", "conformance", "property"}},
	{name: "evidence", folders: []string{"internal/evidence"}},
	{name: "sim", folders: []string{"internal/sim"}},
	{name: "lab", folders: []string{"internal/lab"}},
	{name: "claims", folders: []string{"internal/claims"}},
	{name: "labcmd", folders: []string{"internal/labcmd"}},
	{name: "bench", folders: []string{"internal/bench"}},
	{name: "dev", folders: []string{"internal/dev"}},
	{name: "the programs", folders: []string{"cmd", "experiments", "examples", "reports"}},
}

// ours are our own worlds and entries, which the lab must not know.
var ours = []string{"internal/sim/worlds", "internal/sim/entries"}

func within(folder string, parents ...string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool { return strings.HasPrefix(folder+"/", parent+"/") })
}

func rank(folder string) int {
	return slices.IndexFunc(groups, func(g group) bool { return within(folder, g.folders...) })
}

// checkImport returns why a package may not have an import, or nil if it may.
func checkImport(folder, imported string) error {
	from := rank(folder)
	if from < 0 {
		return fmt.Errorf("%s is in no group", folder)
	}
	target, inModule := strings.CutPrefix(imported, module)
	if !inModule {
		host, _, _ := strings.Cut(imported, "/")
		if groups[from].standalone && strings.Contains(host, ".") && !within(imported, "golang.org/x/sys") {
			return fmt.Errorf("%s goes into users' games, and may not depend on %s", groups[from].name, imported)
		}
		return nil
	}
	to := rank(target)
	switch {
	case to < 0:
		return fmt.Errorf("%s is in no group", target)
	case to > from:
		return fmt.Errorf("%s may not import %s, which is in %s", groups[from].name, target, groups[to].name)
	case groups[from].standalone && !groups[to].standalone:
		return fmt.Errorf("%s goes into users' games, and may not depend on %s", groups[from].name, target)
	case within(folder, "internal/lab") && within(target, ours...):
		return fmt.Errorf("the lab must work for any world, and may not import %s", target)
	}
	return nil
}

// Tests may import anything, and so may the generator of the assembly, which is in no build.
func TestImportsRunOneWay(t *testing.T) {
	for _, file := range sources(t) {
		if file.isTest() || file.folder() == "internal/core/vector/generate" {
			continue
		}
		for _, imported := range file.imports() {
			if err := checkImport(file.folder(), imported); err != nil {
				t.Errorf("%s: %v", file.name, err)
			}
		}
	}
}

func TestAWrongImportIsRefused(t *testing.T) {
	for _, c := range []struct {
		folder, imported string
		allowed          bool
	}{
		{"internal/lab", module + "internal/sim/arena", true},
		{"internal/lab", module + "internal/claims", false},
		{"internal/lab/sweep", module + "internal/sim/worlds/colony", false},
		{"internal/labcmd", module + "internal/claims/contest", true},
		{"internal/evidence/page", module + "internal/sim/arena", false},
		{"internal/core/engine", module + "gai", false},
		{"internal/core/engine", module + "internal/wire", false},
		{"internal/core/vector", "golang.org/x/sys/cpu", true},
		{"gai", "github.com/spf13/cobra", false},
		{"internal/newcomer", "fmt", false},
	} {
		if err := checkImport(c.folder, c.imported); (err == nil) != c.allowed {
			t.Errorf("%s importing %s: got %v, want allowed = %v", c.folder, c.imported, err, c.allowed)
		}
	}
}
