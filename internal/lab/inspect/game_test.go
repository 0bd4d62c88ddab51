package inspect_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
)

const story = "../../../gai/testdata/recording/story.gairec"

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// guard decides in every tick, and its signals read noise and enemy in each. Nothing reads food, and only attack's target reads ammo.
const guard = `{"format": 2, "cadence": 0, "temperature": 0.3,
 "signals": [{"name": "alarm", "sensor": "noise", "base": 1, "gene": "caution", "gain": 1},
             {"name": "dread", "sensor": "enemy", "base": 2, "gene": "caution", "gain": 1}],
 "actions": [
  {"name": "patrol", "gene": "discipline", "demand": {"sensor": "noise"}, "tree": {"sequence": [{"verb": "look"}, {"wait": 0.3}]}},
  {"name": "attack", "gene": "aggression", "gate": {"sensor": "enemy", "above": 0.4}, "target": "ammo", "smell": {"signal": "alarm"},
   "tree": {"verb": "strike"}},
  {"name": "rest", "gene": "patience", "tree": {"verb": "recover"}}]}`

// edited returns a profile in which the first of each pair of texts, which must be there, has become the second.
func edited(profile string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(profile, pairs[i]) {
			panic("the profile lacks " + pairs[i])
		}
		profile = strings.Replace(profile, pairs[i], pairs[i+1], 1)
	}
	return profile
}

// A game is recorded as it goes. Its readings and its verbs' results follow from the frame alone, so no pick changes them.
type game struct {
	frame    int
	brains   []*gai.Brain[int]
	profile  *gai.Profile[int]
	recorder *gai.Recorder
	file     bytes.Buffer
	onVerb   func()
}

func newGame(profile string, agents int) *game {
	g := &game{onVerb: func() {}}
	g.recorder = gai.NewRecorder(&g.file)
	bindings := tree.Bindings[int]{Sensors: map[string]func(int) float64{}, Verbs: map[string]func(int, tree.Call) tree.Status{}}
	for _, name := range sensors {
		bindings.Sensors[name] = func(id int) float64 { return g.reading(name, id) }
	}
	for i, name := range []string{"look", "move", "recover", "shout", "strike"} {
		bindings.Verbs[name] = func(id int, _ tree.Call) tree.Status {
			g.onVerb()
			return [...]tree.Status{tree.Success, tree.Success, tree.Failure, tree.Running}[min(3, (g.frame*7+id+i)%23)]
		}
	}
	g.profile = must(gai.Load([]byte(profile), bindings))
	for id := range agents {
		g.join(fmt.Sprint("guard ", id+1))
	}
	return g
}

var sensors = []string{"noise", "enemy", "ammo", "food", "danger", "scent", "energy"}

func (g *game) reading(sensor string, id int) float64 {
	wave := 0.5 + 0.5*math.Sin(float64(g.frame)/float64(3*len(sensor)+int(sensor[0]%7))+float64(id))
	if sensor == "ammo" {
		return math.Floor(5 * wave)
	}
	return wave
}

func (g *game) join(name string) *gai.Brain[int] {
	id := len(g.brains)
	genome := gai.Genome{"aggression": 0.6, "discipline": 0.3 + 0.1*float64(id%5), "teamwork": 0.8}
	brain := must(g.profile.NewBrain(id, genome, uint32(id)))
	check(brain.Record(g.recorder, name))
	g.brains = append(g.brains, brain)
	return brain
}

// play ticks some brains, or else all, and returns the intent of each after each tick.
func (g *game) play(frames int, dt float64, brains ...*gai.Brain[int]) (intents []string) {
	if brains == nil {
		brains = g.brains
	}
	for range frames {
		g.frame++
		for _, brain := range brains {
			check(brain.Tick(dt))
			action, target := brain.Intent()
			intents = append(intents, fmt.Sprint(action, " ", target))
		}
	}
	return intents
}

func (g *game) recording() []byte {
	check(g.recorder.Flush())
	return g.file.Bytes()
}

// tenMinutes records 20 of the benchmarks' standard agent at 60 Hz, with their places. Its readings use every bit, so they pack badly.
func tenMinutes(tb testing.TB) []byte {
	tb.Helper()
	g := newGame(string(must(os.ReadFile("../../bench/peers/standard.json"))), 20)
	for range 10 * 60 * 60 {
		g.play(1, 1.0/60)
		for id, brain := range g.brains {
			brain.RecordPlace(100*g.reading("food", id), 60*g.reading("scent", 2*id))
		}
	}
	return g.recording()
}
