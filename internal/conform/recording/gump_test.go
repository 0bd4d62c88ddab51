package recording_test

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/jsvm"
	"github.com/gailab/gailab/internal/conform/mistakes"
	"github.com/gailab/gailab/internal/conform/recording"
	"github.com/gailab/gailab/internal/wire"
	"github.com/gailab/gailab/reference"
)

//go:embed testdata/game.js
var generatedGame string

// Under goja, a mistake has this many games, of this many frames, in which to show.
const gamesPerMistake, framesPerGame = 8, 100

// gumpGame returns the settings of a generated game. Every other one may use format 2, and reload.
func gumpGame(index, frames int) wire.Object {
	g := cases.NewSwarm(1, "recording", index)
	generate := g.Params
	if index%2 == 1 {
		generate = g.Params2
	}
	params := generate("brain")
	params["seed"], params["frames"] = float64(index), float64(frames)
	return params
}

// gumpRecorder returns a function that plays a game under goja, on a copy of gump.js, and returns its recording.
func gumpRecorder(t *testing.T, gump string) func(game wire.Object) []byte {
	vm := must(must(jsvm.CompileReference(generatedGame, gump)).Start(t.Context()))
	return func(game wire.Object) []byte {
		var pieces [][]byte
		check(json.Unmarshal(must(vm.Handle(t.Context(), "play", wire.Encode(game))).Result, &pieces))
		return slices.Concat(pieces...)
	}
}

func TestGumpsGeneratedGamesAgreeWithGo(t *testing.T) {
	t.Parallel()
	games := []wire.Object{gumpGame(gamesPerMistake, 1000), wire.With(gumpGame(gamesPerMistake+1, 1000), "seconds", 60.0)}
	for i := range gamesPerMistake { // so that a difference in one of these is a mistake's doing
		games = append(games, gumpGame(i, framesPerGame))
	}
	record := gumpRecorder(t, reference.Gump)
	var ticks, decisions, threw int
	for _, game := range games {
		summary, err := recording.Replay(record(game), recording.Observer{})
		if err != nil || summary.First != nil || summary.Cut {
			t.Errorf("game %v: error %v, difference %+v, cut %v", game["seed"], err, summary.First, summary.Cut)
		}
		ticks, decisions, threw = ticks+summary.Ticks, decisions+summary.Decisions, threw+summary.Threw
	}
	if ticks < 5000 || decisions < 1000 || threw == 0 {
		t.Errorf("the games had only %d ticks, %d decisions and %d exceptions", ticks, decisions, threw)
	}
}

func TestMistakesAreCaughtFromARecordingAlone(t *testing.T) {
	all := mistakes.All()
	for _, name := range []string{
		"exp/platform", "score/fused", "signal/rearranged", "pick/reciprocal-total", "cadence/drifts",
		"readings/not-kept", "think/gate-not-watched", "act/old-tree-not-halted", "tree/always-reactive", "cooling/starts-on-failure",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := all[slices.IndexFunc(all, func(m mistakes.Mistake) bool { return m.Name == name })]
			record := gumpRecorder(t, must(m.Source()))
			for i := range gamesPerMistake {
				if must(recording.Replay(record(gumpGame(i, framesPerGame)), recording.Observer{})).First != nil {
					return
				}
			}
			t.Error("Go agrees with every recording")
		})
	}
}

func TestGumpsTestsHaveTheStoredStory(t *testing.T) {
	for _, name := range []string{"story.json", "story.gairec"} {
		if !bytes.Equal(must(os.ReadFile("../../../reference/testdata/"+name)), must(os.ReadFile(storyFolder+name))) {
			t.Errorf("reference/testdata/%s is not a copy of the one in gai/testdata/recording", name)
		}
	}
}
