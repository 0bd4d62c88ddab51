package machines

import (
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// loggedKit returns a kit for one agent, whose verbs write to a log. "walk" never ends, and "fire" takes one frame.
func loggedKit(log *[]string) *Kit {
	game := tree.Bindings[*arena.Agent]{
		Verbs: map[string]func(*arena.Agent, tree.Call) tree.Status{
			"walk": func(*arena.Agent, tree.Call) tree.Status {
				*log = append(*log, "walk")
				return tree.Running
			},
			"fire": func(_ *arena.Agent, call tree.Call) tree.Status {
				if !call.First {
					return tree.Success
				}
				*log = append(*log, "fire")
				return tree.Running
			},
		},
		Halts: map[string]func(*arena.Agent, int){"walk": func(*arena.Agent, int) { *log = append(*log, "halt") }},
	}
	return NewKit(arena.Side{Game: game, Agents: []*arena.Agent{{}}, Rand: arena.Stream(0, 0)})
}

func playFrames(t *testing.T, k *Kit, frames int, states []State, transitions []Transition) {
	t.Helper()
	team, err := k.Team(states, transitions)
	if err != nil {
		t.Fatal(err)
	}
	for range frames {
		if err := team.Tick(1); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAStateIsReenteredThroughAHubWithNoFrameLost(t *testing.T) {
	var log []string
	k := loggedKit(&log)
	states := []State{{Name: "hub"}, {Name: "fire", Enter: k.Run("fire")}, {Name: "walk", Enter: k.Run("walk")}}
	playFrames(t, k, 3, states, inOrder([]Transition{
		{From: []string{"hub"}, To: "fire", When: always},
		{From: []string{"hub"}, To: "walk", When: always},
		{From: []string{"fire"}, To: "hub", When: Ended},
	}))
	if want := []string{"fire", "fire", "fire"}; !slices.Equal(log, want) {
		t.Errorf("got %v, want %v", log, want)
	}
}

func TestATimedChangeHaltsTheVerbAndRunsOneAFrame(t *testing.T) {
	var log []string
	k := loggedKit(&log)
	states := []State{{Name: "walk", Enter: k.Run("walk"), Duration: exactly(1.5)}, {Name: "fire", Enter: k.Run("fire")}}
	playFrames(t, k, 2, states, []Transition{{To: "fire", AfterDuration: true}})
	if want := []string{"walk", "halt", "fire"}; !slices.Equal(log, want) {
		t.Errorf("got %v, want %v", log, want)
	}
}

func TestUnknownNamesAreReported(t *testing.T) {
	k := loggedKit(new([]string))
	_, err := k.Team([]State{{Name: "fly", Enter: k.Run("fly")}}, []Transition{{To: "fly", When: k.Is("wings")}})
	for _, want := range []string{`unknown verb "fly"`, `unknown sensor "wings"`} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
