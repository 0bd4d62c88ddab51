package layout

import (
	"go/ast"
	"go/token"
	"slices"
	"testing"
)

func TestEveryPackageSaysWhatItIsFor(t *testing.T) {
	described := map[string]bool{}
	for _, file := range sources(t) {
		if !file.isTest() {
			described[file.folder()] = described[file.folder()] || file.Doc != nil
		}
	}
	for folder, has := range described {
		if !has {
			t.Errorf("%s has no package comment", folder)
		}
	}
}

// An init function is the only way for one package to hand another a value at start-up.
func TestNoPackageHasAnInitFunction(t *testing.T) {
	for _, file := range sources(t) {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Name.Name == "init" && function.Recv == nil {
				t.Errorf("%s has an init function", file.name)
			}
		}
	}
}

// onlyDeclares reports whether the first statement of a header is absent, declares, or sets nothing but err.
func onlyDeclares(first ast.Stmt) bool {
	assignment, ok := first.(*ast.AssignStmt)
	if !ok {
		return first == nil
	}
	name, _ := assignment.Lhs[0].(*ast.Ident)
	return assignment.Tok == token.DEFINE || len(assignment.Lhs) == 1 && name != nil && name.Name == "err"
}

// hiddenEffects returns the places where the header of an if, for or switch changes something outside it.
func hiddenEffects(file source) (places []string) {
	ast.Inspect(file.File, func(node ast.Node) bool {
		var first ast.Stmt
		switch statement := node.(type) {
		case *ast.IfStmt:
			first = statement.Init
		case *ast.ForStmt:
			first = statement.Init
		case *ast.SwitchStmt:
			first = statement.Init
		}
		if !onlyDeclares(first) {
			places = append(places, file.positions.Position(first.Pos()).String())
		}
		return true
	})
	return places
}

func TestNoHeaderHidesAnEffect(t *testing.T) {
	for _, file := range sources(t) {
		for _, place := range hiddenEffects(file) {
			t.Errorf("%s: move the effect to a line of its own", place)
		}
	}
}

func TestHiddenEffectsAreFound(t *testing.T) {
	file := parse(t, "a.go", []byte(`package a
func f() {
if err := g(); err != nil {}
if known = append(known, id); id == wanted {}
if n++; n > 1 {}
for g(); ; {}
}`))
	want := []string{"a.go:4:4", "a.go:5:4", "a.go:6:5"}
	if got := hiddenEffects(file); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
