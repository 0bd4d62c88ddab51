//go:build deep

package recording_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gailab/gailab/internal/conform/mistakes"
	"github.com/gailab/gailab/internal/conform/recording"
	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/reference"
)

const deepGames, deepFrames = 60, 150

// replayFromNode records the games under Node, on a copy of gump.js. It returns how many left a recording,
// and the first thing that Go finds wrong with one, or "".
func replayFromNode(t *testing.T, gump string, games wire.List) (recorded int, fault string) {
	folder := t.TempDir()
	check(os.CopyFS(folder, os.DirFS("testdata")))
	for name, text := range map[string]string{"gump.js": gump, "package.json": `{"type":"module"}`, "games": string(wire.Encode(games))} {
		check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	node := exec.CommandContext(t.Context(), "node", "record.js", "games")
	node.Dir = folder
	if output, err := node.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	files := must(filepath.Glob(filepath.Join(folder, "*.gairec")))
	for _, file := range files {
		summary, err := recording.Replay(must(os.ReadFile(file)), recording.Observer{})
		if err != nil {
			return len(files), "refused: " + err.Error()
		}
		if summary.First != nil {
			return len(files), summary.First.What
		}
	}
	return len(files), ""
}

// Run it with -v to see each mistake's fate.
func TestTheShareOfMistakesThatRecordingsCatch(t *testing.T) {
	var games wire.List
	for i := range deepGames {
		games = append(games, gumpGame(i, deepFrames))
	}
	if recorded, fault := replayFromNode(t, reference.Gump, games); recorded != deepGames || fault != "" {
		t.Fatalf("gump.js itself recorded %d games; %s", recorded, fault)
	}
	var caught, inBrains, caughtInBrains int
	for _, m := range mistakes.All() {
		_, fault := replayFromNode(t, must(m.Source()), games)
		showsInBrain := slices.Contains(m.Methods, "brain") || slices.Contains(m.Methods, "tree")
		t.Logf("%s (in a brain: %v): %.90s", m.Name, showsInBrain, cmp.Or(fault, "missed"))
		if showsInBrain {
			inBrains++
		}
		if fault != "" {
			caught++
		}
		if fault != "" && showsInBrain {
			caughtInBrains++
		}
	}
	t.Logf("caught %d of all %d mistakes, and %d of the %d that can show in a brain", caught, len(mistakes.All()), caughtInBrains, inBrains)
	if 2*caughtInBrains < inBrains {
		t.Error("recordings catch fewer than half of the mistakes that can show in a brain")
	}
}
