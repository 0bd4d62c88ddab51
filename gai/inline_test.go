package gai_test

import (
	"os/exec"
	"strings"
	"testing"
)

// Our own benchmarks import the internal packages, so they stay fast even when a game's build does not.
func TestAGameInlinesTheEnginesSmallFunctions(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("it needs the go command")
	}
	for _, importer := range []string{"brain", "runner"} {
		notes, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-m", "./testdata/importers/"+importer).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, notes)
		}
		for _, function := range []string{"engine.(*State).record", "kernel.StepClampedSignal", "tape.(*Writer).Fold"} {
			if !strings.Contains(string(notes), "inlining call to "+function) {
				t.Errorf("package %s does not inline %s", importer, function)
			}
		}
	}
}
