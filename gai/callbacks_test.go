package gai_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
)

// A throwScenario is the test of section 5.7 that every runtime shares.
type throwScenario struct {
	Results map[string]string
	Sensors []string
	Steps   []map[string]float64
	Profile json.RawMessage
}

// A fragile agent notes each call of the game, and panics in those from the first to the last.
type fragile struct {
	calls       []string
	first, last int
	readings    map[string]float64
}

func (f *fragile) called(name string) {
	f.calls = append(f.calls, name)
	if len(f.calls) >= f.first && len(f.calls) <= f.last {
		panic(name)
	}
}

func (s throwScenario) load() *gai.Profile[*fragile] {
	game := tree.Bindings[*fragile]{
		Sensors: map[string]func(*fragile) float64{},
		Verbs:   map[string]func(*fragile, tree.Call) tree.Status{},
		Halts:   map[string]func(*fragile, int){},
	}
	for _, name := range s.Sensors {
		game.Sensors[name] = func(f *fragile) float64 { f.called(name + "?"); return f.readings[name] }
	}
	for name, result := range s.Results {
		game.Halts[name] = func(f *fragile, _ int) { f.called("-" + name) }
		game.Verbs[name] = func(f *fragile, c tree.Call) tree.Status {
			f.called(map[bool]string{true: "+"}[c.First] + name)
			return map[string]tree.Status{"running": tree.Running, "success": tree.Success}[result]
		}
	}
	return must(gai.Load(s.Profile, game))
}

func recovered(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

type brainSave struct {
	Asked          bool
	Status         string
	Intent, Active struct{ Action string }
	Nodes          []struct{ Node int }
}

func readSave(t *testing.T, text []byte) (save brainSave) {
	t.Helper()
	check(t, json.Unmarshal(text, &save))
	return save
}

func TestWhicheverCallPanicsTheBrainCanBeSavedResumedAndHalted(t *testing.T) {
	var scenario throwScenario
	check(t, json.Unmarshal(must(os.ReadFile("../reference/testdata/throws.json")), &scenario))
	profile := scenario.load()
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("../reference/testdata/throws.txt")))), "\n")
	for i, want := range lines {
		nth := i + 1
		agent := &fragile{first: nth, last: nth}
		brain := must(profile.NewBrain(agent, must(gai.Preset("grunt")), 0))
		thrown := recovered(func() {
			for _, agent.readings = range scenario.Steps {
				check(t, brain.Tick(0.25))
			}
		})
		text := must(brain.Save())
		twin := &fragile{readings: agent.readings}
		check(t, must(profile.Resume(twin, text)).Tick(0.25))

		agent.last = 1000
		thrownByHalt := recovered(brain.Halt)
		halts := agent.calls[nth:]
		if (thrownByHalt != nil) != (len(halts) > 0) {
			t.Errorf("call %d: Halt told %v, and gave %v", nth, halts, thrownByHalt)
		}
		if got := fmt.Sprint(readSave(t, must(brain.Save()))); got != "{true idle {} {} []}" {
			t.Errorf("call %d: Halt left %s", nth, got)
		}
		save := readSave(t, text)
		var nodes []string
		for _, n := range save.Nodes {
			nodes = append(nodes, fmt.Sprint(n.Node))
		}
		got := fmt.Sprintf("%s asked=%v nodes=%s halt=%s tick=%s",
			thrown, save.Asked, strings.Join(nodes, ","), strings.Join(halts, ","), strings.Join(twin.calls, ","))
		if got != want {
			t.Errorf("call %d:\ngot  %s\nwant %s", nth, got, want)
		}
	}
}

func TestASensorMayChangeTheSquad(t *testing.T) {
	var squad gai.Squad[int]
	var log []string
	var change func() error
	profile := must(gai.Load(
		[]byte(`{"format": 1, "actions": [{"name": "go", "gene": "greed", "gate": {"sensor": "sense"}}]}`),
		tree.Bindings[int]{
			Sensors: map[string]func(int) float64{"sense": func(id int) float64 {
				log = append(log, fmt.Sprint("?", id))
				if id == 0 {
					check(t, change())
				}
				return 1
			}},
			Verbs: map[string]func(int, tree.Call) tree.Status{"go": func(id int, _ tree.Call) tree.Status {
				log = append(log, fmt.Sprint(id))
				return tree.Running
			}},
		}))
	join := func(id int) error { return squad.Join(id, must(profile.NewBrain(id, gai.Genome{"greed": 1}, 0))) }
	for _, c := range []struct {
		change      func(int) error
		id          int
		want, order string
	}{
		{squad.Leave, 0, "?0 ?1 ?2 1 2", "go"},
		{squad.Leave, 1, "?0 ?2 0 2", "go"},
		{squad.Leave, 2, "?0 ?1 0 1", "go"},
		{squad.Kill, 0, "?0 ?1 ?2 1 2", ""},
		{squad.Kill, 1, "?0 ?2 0 2", "go"},
		{join, 3, "?0 ?1 ?2 0 1 2", "go"},
	} {
		squad, log = gai.Squad[int]{}, nil
		change = func() error { return c.change(c.id) }
		for id := range 3 {
			check(t, join(id))
		}
		check(t, squad.Tick(1))
		var follower struct{ Order string }
		members := squad.Members()
		check(t, json.Unmarshal(must(members[min(2, len(members)-1)].Brain.Save()), &follower))
		if got := strings.Join(log, " "); got != c.want || follower.Order != c.order {
			t.Errorf("got %q under the order %q, want %q under %q", got, follower.Order, c.want, c.order)
		}
	}
}
