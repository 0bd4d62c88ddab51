package claims

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gailab/gailab/internal/sim/worlds"
)

// worldsAndArms lists the worlds and the arms of every claim, quick and full.
func worldsAndArms() (lines []string) {
	for _, claim := range slices.Concat(All(true), All(false)) {
		lines = append(lines, fmt.Sprint(claim.ID, " is in ", claim.Worlds))
		for _, arm := range claim.Arms {
			lines = append(lines, fmt.Sprint(claim.ID, " has ", arm.Cell))
		}
	}
	return lines
}

func TestANewWorldChangesNoClaim(t *testing.T) {
	before := worldsAndArms()

	original := worlds.All
	t.Cleanup(func() { worlds.All = original })
	fourth := *worlds.Market
	fourth.Name = "fourth"
	worlds.All = append(slices.Clone(original), &fourth)

	if !slices.Contains(Lab().Worlds, &fourth) {
		t.Error("the lab lacks the new world")
	}
	if diff := cmp.Diff(before, worldsAndArms()); diff != "" {
		t.Errorf("the claims changed (-before +after):\n%s", diff)
	}
}

// A variable that copies worlds.All as the program starts would pass the test above, so this one reads the source.
func TestOnlyTheLabReadsTheListOfWorlds(t *testing.T) {
	var readers []string
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok && types.ExprString(selector) == "worlds.All" {
				readers = append(readers, name)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(readers, []string{"lab.go"}) {
		t.Errorf("worlds.All is read in %v, want only lab.go", readers)
	}
}
