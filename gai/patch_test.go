package gai_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
)

type guard struct {
	fire   float64
	halted []string
	during func() // called from each sensor, verb and halt
}

func (g *guard) called() {
	if g.during != nil {
		g.during()
	}
}

var guardGame = tree.Bindings[*guard]{
	Sensors: map[string]func(*guard) float64{"fire": func(g *guard) float64 { g.called(); return g.fire }},
	Verbs: map[string]func(*guard, tree.Call) tree.Status{
		"throw":  func(g *guard, _ tree.Call) tree.Status { g.called(); return tree.Success },
		"patrol": func(g *guard, _ tree.Call) tree.Status { g.called(); return tree.Running },
	},
	Halts: map[string]func(*guard, int){"patrol": func(g *guard, _ int) { g.halted = append(g.halted, "patrol"); g.called() }},
}

const guardText = `{"format": 2, "temperature": 0.14,
 "signals": [{"name": "threat", "sensor": "fire", "base": 4, "rise": 0.3, "gene": "caution", "gain": 1}],
 "trees": {"round": {"sequence": [{"cooldown": {"verb": "throw"}, "seconds": 50}, {"timeout": {"verb": "patrol"}, "seconds": 1000}]}},
 "actions": [
  {"name": "grenade", "gene": "chaos", "bias": 100, "cooldown": 600, "tree": {"verb": "throw"}},
  {"name": "walk", "gene": "caution", "gate": {"any": [{"gene": "greed", "above": 2}, {"signal": "threat", "below": 2}]},
   "personal": {"product": [{"signal": "threat", "curve": [[0, 1], [1, 2]]}, 0.5]}, "tree": {"use": "round"}}]}`

// patchedGuard loads guardText with replacements.
func patchedGuard(t *testing.T, oldAndNew ...string) *gai.Profile[*guard] {
	t.Helper()
	profile, err := gai.Load([]byte(strings.NewReplacer(oldAndNew...).Replace(guardText)), guardGame)
	if err != nil {
		t.Fatal(err)
	}
	return profile
}

// walkingGuard has thrown its grenade, and has been under fire for two seconds.
func walkingGuard(t *testing.T) (*gai.Brain[*guard], *guard) {
	t.Helper()
	g := &guard{fire: 1}
	brain, _ := patchedGuard(t).NewBrain(g, gai.Genome{"caution": 0.5}, 0)
	for range 8 {
		_ = brain.Tick(0.25)
	}
	return brain, g
}

// nextGrenade counts the seconds until the brain throws.
func nextGrenade(brain *gai.Brain[*guard]) (seconds int) {
	for ; seconds < 1000; seconds++ {
		_ = brain.Tick(1)
		if action, _ := brain.Intent(); action == "grenade" {
			break
		}
	}
	return seconds
}

func TestTheStoredFormat2SaveKeepsItsCooldownAcrossAPatch(t *testing.T) {
	stored, err := os.ReadFile("testdata/format2-brain.json")
	if err != nil {
		t.Fatal(err)
	}
	live, _ := walkingGuard(t)
	if fresh, _ := live.Save(); string(fresh)+"\n" != string(stored) {
		t.Errorf("the save is now\n%s", fresh)
	}
	brain, err := patchedGuard(t, "0.14", "0.15").Resume(new(guard), stored)
	if err != nil {
		t.Fatal(err)
	}
	if seconds := nextGrenade(brain); seconds != 599 || len(brain.Dropped()) > 0 {
		t.Errorf("it threw after %d s, and dropped %q", seconds, brain.Dropped())
	}
}

func TestAReloadHaltsOnlyWhatItDrops(t *testing.T) {
	for _, c := range []struct{ old, new, dropped string }{
		{"1000", "10", ""},
		{"threat", "alarm", "signal threat"},
		{`"cooldown": 600,`, "", "cooldown grenade"},
		{`"walk"`, `"stroll"`, "progress walk, cooldown walk node 1"},
		{`{"use": "round"}`, `{"inverter": {"use": "round"}}`, "progress walk, cooldown walk node 1"},
	} {
		brain, g := walkingGuard(t)
		if err := brain.Reload(patchedGuard(t, c.old, c.new)); err != nil {
			t.Fatal(err)
		}
		halts := strings.Count(c.dropped, "progress")
		got := strings.Join(brain.Dropped(), ", ")
		if got != c.dropped || len(g.halted) != halts || (brain.Status() == tree.Idle) != (halts > 0) {
			t.Errorf("%s: dropped %q and halted %q, and is %v", c.new, got, g.halted, brain.Status())
		}
	}
}

func TestAReloadIsRefusedFromTheBrainsOwnCallbacks(t *testing.T) {
	brain, g := walkingGuard(t)
	other, refused := patchedGuard(t, "walk", "stroll"), 0
	g.during = func() {
		if brain.Reload(other) != nil {
			refused++
		}
	}
	_ = brain.Tick(0.25)
	brain.Halt()
	if refused != 3 || brain.Reload(nil) == nil || brain.Reload(new(gai.Profile[*guard])) == nil {
		t.Errorf("%d of a sensor's, a verb's and a halt's reloads were refused", refused)
	}
}

func TestAHaltThatPanicsLeavesTheOldProfile(t *testing.T) {
	brain, g := walkingGuard(t)
	g.during = func() { panic("stuck") }
	func() {
		defer func() { _ = recover() }()
		_ = brain.Reload(patchedGuard(t, "walk", "stroll"))
	}()
	g.during = nil
	halted := brain.Status() == tree.Idle
	_ = brain.Tick(0.25)
	if action, _ := brain.Intent(); !halted || action != "walk" {
		t.Errorf("halted: %v; then it chose %q", halted, action)
	}
}

func TestAFormat2TickAllocatesNothing(t *testing.T) {
	brain, _ := walkingGuard(t)
	if allocations := testing.AllocsPerRun(200, func() { _ = brain.Tick(7) }); allocations != 0 {
		t.Errorf("%v allocations in a tick", allocations)
	}
}

func TestASpec2IsItsJSON(t *testing.T) {
	round := tree.Sequence(tree.Cooldown(tree.Const(50), tree.Verb("throw")), tree.Timeout(tree.Const(1000), tree.Verb("patrol")))
	either := tree.Any(tree.Test{Gene: "greed", Above: tree.Const(2)}, tree.Test{Signal: "threat", Below: tree.Const(2)})
	curved := tree.Signal("threat", 1, 0).Through([2]float64{0, 1}, [2]float64{1, 2})
	spec := gai.Spec2{
		Spec: gai.Spec{
			Signals: []gai.SignalSpec{{Name: "threat", Sensor: "fire", Base: 4, Gene: "caution", Gain: 1}},
			Actions: []gai.ActionSpec{
				{Name: "grenade", Gene: "chaos", Bias: tree.Const(100), Tree: tree.Verb("throw")},
				{Name: "walk", Gene: "caution", Gate: []tree.Test{either}, Personal: tree.Product(curved, tree.Const(0.5)), Tree: round},
			},
		},
		Rises:     map[string]float64{"threat": 0.3},
		Cooldowns: map[string]tree.Value{"grenade": tree.Const(600)},
	}
	text, _ := spec.MarshalJSON()
	if built, err := gai.Load(text, guardGame); err != nil || built.Fingerprint() != patchedGuard(t).Fingerprint() {
		t.Errorf("%s: %v", text, err)
	}
	if _, err := gai.Compile(spec.Spec, guardGame); !strings.Contains(fmt.Sprint(err), `"any"; it needs "format": 2`) {
		t.Errorf("as format 1: %v", err)
	}
	spec.Rises["thret"] = 1
	if _, err := spec.MarshalJSON(); !strings.Contains(fmt.Sprint(err), `Rises: unknown signal "thret"; did you mean`) {
		t.Errorf("a misspelt signal: %v", err)
	}
}

func TestCopiesOfAVeryLargeNodeAreRefused(t *testing.T) {
	list := func(item string, count int) string {
		return "[" + strings.Join(slices.Repeat([]string{item}, count), ",") + "]"
	}
	heavy := `{"verb": "throw", "args": ` + list(`{"product": `+list(`{"gene": "chaos"}`, 8)+`}`, 16) + `}`
	load := func(copies int) error {
		text := `{"format": 2, "trees": {"heavy": ` + heavy + `},
			"actions": [{"name": "a", "gene": "chaos", "tree": {"sequence": ` + list(`{"use": "heavy"}`, copies) + `}}]}`
		_, err := gai.Load([]byte(text), guardGame)
		return err
	}
	// A copy has 5,934 bytes of words, so 1,413 fit in 8 MiB.
	if fits, over := load(1413), load(1414); fits != nil || fmt.Sprint(over) != "profile: is too large once its named trees are expanded" {
		t.Errorf("got %v and %v", fits, over)
	}
}
