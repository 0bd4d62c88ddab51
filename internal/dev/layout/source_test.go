package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/gailab/gailab/"

// notSource names the folders that hold none of the module's code.
var notSource = []string{".git", ".tools", "node_modules", "testdata", "out", "bin", "dist"}

// A source is one parsed Go file. Its name is its path from the root of the module.
type source struct {
	name      string
	positions *token.FileSet
	*ast.File
}

func parse(t *testing.T, name string, text []byte) source {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, text, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	return source{name, positions, file}
}

// sources returns every Go file of the module, whatever its build tags.
func sources(t *testing.T) (all []source) {
	t.Helper()
	root := os.DirFS("../../..")
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains(notSource, entry.Name()) {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" {
			return nil
		}
		text, err := fs.ReadFile(root, name)
		all = append(all, parse(t, name, text))
		return err
	})
	if err != nil || len(all) < 100 {
		t.Fatalf("found %d Go files: %v", len(all), err)
	}
	return all
}

func (s source) folder() string { return path.Dir(s.name) }
func (s source) isTest() bool   { return strings.HasSuffix(s.name, "_test.go") }

func (s source) imports() (paths []string) {
	for _, spec := range s.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // it parsed
		paths = append(paths, imported)
	}
	return paths
}
