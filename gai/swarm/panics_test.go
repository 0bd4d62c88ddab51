package swarm_test

import (
	"encoding/json"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/swarm"
)

// A fragileGame plays the scenario of section 5.7. Each agent starts at another of its steps.
type fragileGame struct {
	Results map[string]string
	Sensors []string
	Steps   []map[string]float64
	Profile json.RawMessage

	lock    sync.Mutex
	step    int
	calls   int
	panics  func(call int) bool
	running map[int32][]string // the verbs that each agent has started, and not been told to halt
}

func (g *fragileGame) called() {
	g.calls++
	if g.panics(g.calls) {
		panic("the game's own value")
	}
}

func (g *fragileGame) bindings(t *testing.T) swarm.Bindings {
	game := swarm.Bindings{
		Sensors: map[string]func([]int32, []float64){},
		Verbs:   map[string]func(*swarm.Batch){},
		Halts:   map[string]func(_, _ []int32){},
	}
	for _, name := range g.Sensors {
		game.Sensors[name] = func(agents []int32, readings []float64) {
			g.lock.Lock()
			defer g.lock.Unlock()
			g.called()
			for i, id := range agents {
				readings[i] = g.Steps[(g.step+int(id))%len(g.Steps)][name]
			}
		}
	}
	for name, result := range g.Results {
		game.Verbs[name] = func(batch *swarm.Batch) {
			g.lock.Lock()
			defer g.lock.Unlock()
			g.called()
			for i, id := range batch.Agents {
				if batch.First(i) == slices.Contains(g.running[id], name) {
					t.Errorf("agent %d: %s has First = %v, and %v are running", id, name, batch.First(i), g.running[id])
				}
				if result == "success" {
					batch.Succeed(i)
				} else if batch.First(i) {
					g.running[id] = append(g.running[id], name)
				}
			}
		}
		game.Halts[name] = func(agents, _ []int32) {
			g.lock.Lock()
			defer g.lock.Unlock()
			for _, id := range agents {
				if !slices.Contains(g.running[id], name) {
					t.Errorf("agent %d: %s is halted, but is not running", id, name)
				}
				g.running[id] = slices.DeleteFunc(g.running[id], func(verb string) bool { return verb == name })
			}
			g.called()
		}
	}
	return game
}

func recovered(f func() error) (value any) {
	defer func() { value = recover() }()
	ok(f())
	return nil
}

// fragileFormat2 stands in for the scenario's profile, and reads sensors in each of the forms of format 2.
const fragileFormat2 = `{"format": 2, "temperature": 0,
	"signals": [{"name": "alarm", "sensor": "noise", "base": 1, "rise": 0, "gene": "caution", "gain": 1}],
	"actions": [
		{"name": "reload", "gene": "aggression", "gate": {"any": [{"sensor": "near"}, {"sensor": "enemy"}]},
		 "cooldown": {"product": [{"sensor": "amount"}, {"sensor": "hurt", "curve": [[0, 0.2], [1, 1]]}]},
		 "tree": {"parallel": [{"verb": "aim"}, {"verb": "reload"}], "need": 1}},
		{"name": "walk", "gene": "caution", "bias": 0.01}]}`

// survivePanic has the nth call of the game panic, and reports false if there are fewer calls.
// A profile, if one is given, replaces that of the scenario.
func survivePanic(t *testing.T, profile string, threads, nth int, goOn bool) bool {
	g := &fragileGame{panics: func(call int) bool { return call == nth }, running: map[int32][]string{}}
	ok(json.Unmarshal(must(os.ReadFile("../../reference/testdata/throws.json")), g))
	if profile != "" {
		g.Profile = []byte(profile)
	}
	flock, resumed := must(swarm.Load(g.Profile, g.bindings(t))), must(swarm.Load(g.Profile, g.bindings(t)))
	ok(flock.SetThreads(threads))
	ids := []int{0, 1, 2, 3, 1024, 1025, 2050, 3075}
	for _, id := range ids {
		ok(flock.Join(id, must(gai.Preset("grunt")), 0))
	}
	tick := func() error { return flock.Tick(0.25) }
	var thrown any
	for ; g.step < len(g.Steps) && thrown == nil; g.step++ {
		thrown = recovered(tick)
	}
	if g.calls < nth {
		return false
	}
	if thrown != "the game's own value" {
		t.Fatalf("call %d on %d threads: the caller got %v", nth, threads, thrown)
	}
	if goOn {
		ok(tick())
	}
	g.panics = func(int) bool { return true }
	for _, id := range ids {
		agent := flock.Agent(id)
		if err := resumed.Resume(id, must(agent.Save())); err != nil {
			t.Errorf("call %d on %d threads: %v", nth, threads, err)
		}
		recovered(agent.Halt)
		var save struct{ Nodes []any }
		ok(json.Unmarshal(must(agent.Save()), &save))
		if action, _ := agent.Intent(); action != "" || len(save.Nodes) > 0 || len(g.running[int32(id)]) > 0 {
			t.Errorf("call %d on %d threads: Halt left %q, %v and %v", nth, threads, action, save.Nodes, g.running[int32(id)])
		}
	}
	return true
}

func TestWhicheverCallPanicsEveryAgentCanBeTickedSavedAndHalted(t *testing.T) {
	for _, c := range []struct {
		profile           string
		threads, minCalls int
	}{{"", 1, 100}, {"", 4, 100}, {fragileFormat2, 4, 50}} {
		nth := 1
		for survivePanic(t, c.profile, c.threads, nth, false) && survivePanic(t, c.profile, c.threads, nth, true) {
			nth++
		}
		if nth < c.minCalls {
			t.Errorf("only %d calls were tried", nth)
		}
	}
}
