package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/npc/difficulty"
)

// A take is one playing of a scene.
type take struct {
	*stage
	scene
	actions []string  // in the order that they began
	times   []float64 // when each began, in seconds
}

func newTake(name string, settings difficulty.Settings, seed uint64, dt float64) *take {
	s := newStage(settings, seed, dt)
	return &take{stage: s, scene: scenes[name](s)}
}

// run plays the scene, and checks on every frame that nobody is in a wall or a barrel.
func (k *take) run(t *testing.T) *take {
	script := k.script
	k.script = func() {
		script()
		for _, a := range k.actors {
			if !k.grid.Valid(a.position) || distance(a.position, barrels[0].Position) < barrels[0].Radius {
				t.Fatalf("at %.2f s actor %d is at %v", k.now, a.id, a.position)
			}
		}
	}
	changed := func() {
		k.actions = append(k.actions, k.doing())
		k.times = append(k.times, k.now)
		if k.why() == "" {
			t.Errorf("no reason for %s", k.doing())
		}
	}
	if err := k.play(k.scene, changed); err != nil {
		t.Fatal(err)
	}
	return k
}

// first returns when an action first began, or 0.
func (k *take) first(action string) float64 {
	if i := slices.Index(k.actions, action); i >= 0 {
		return k.times[i]
	}
	return 0
}

// wantInOrder fails unless the actions happened in that order, whatever came between.
func (k *take) wantInOrder(t *testing.T, actions ...string) {
	t.Helper()
	rest := k.actions
	for _, action := range actions {
		i := slices.Index(rest, action)
		if i < 0 {
			t.Fatalf("want %q in order, got %q", actions, k.actions)
		}
		rest = rest[i+1:]
	}
}

// everyWay plays a scene at every difficulty, on several seeds and frame rates.
func everyWay(t *testing.T, name string, judge func(*testing.T, *take)) {
	for _, settings := range difficulty.Presets() {
		for seed, rate := range []float64{60, 60, 144, 30, 10} {
			t.Run(fmt.Sprintf("%s/seed%d", settings.Name, seed), func(t *testing.T) {
				judge(t, newTake(name, settings, uint64(seed), 1/rate).run(t))
			})
		}
	}
}

func (k *take) wantWithinFrames(t *testing.T, what string, got, want, frames float64) {
	t.Helper()
	if got < want-k.dt*1.01 || got > want+frames*k.dt*1.01 {
		t.Errorf("%s at %.3f s, want %.3f", what, got, want)
	}
}

func TestGuard(t *testing.T) {
	everyWay(t, "guard", func(t *testing.T, k *take) {
		want := []string{"patrol", "investigate", "patrol", "alert", "combat", "investigate", "patrol"}
		if !slices.Equal(k.actions, want) {
			t.Fatalf("got %q", k.actions)
		}
		k.wantWithinFrames(t, "the patrol was cut short", k.first("investigate"), 1+k.settings.ReactionTime, 2)
		k.wantWithinFrames(t, "it was alert", k.first("alert"), 8+k.settings.ReactionTime, 1)
		k.wantWithinFrames(t, "it fought", k.first("combat"), k.first("alert")+1/k.settings.Aggression, 1)
	})
}

func TestEnemyAdapts(t *testing.T) {
	everyWay(t, "enemy", func(t *testing.T, k *take) {
		k.wantInOrder(t, "advance", "shoot", "reload", "shoot", "close in", "stab", "take cover", "bandage")
		e := k.controller.(*enemy)
		if plans := e.executor.Stats().Plans; k.first("close in") < 10 || e.health != fullHealth || plans > 50 {
			t.Errorf("closed in at %v s, before the shield; health %v; %d plans", k.first("close in"), e.health, plans)
		}
	})
}

func TestBossGoesThroughItsPhases(t *testing.T) {
	everyWay(t, "boss", func(t *testing.T, k *take) {
		k.wantInOrder(t,
			"close in", "slam", "dodge", "slam", "gather power", "summon", "fireball", "roar", "frenzy", "dead")
		if dodged := k.controller.(*boss).dodged; dodged == (k.settings.Name == "easy") {
			t.Errorf("dodged: %t", dodged)
		}
	})
}

func TestUnit(t *testing.T) {
	everyWay(t, "unit", func(t *testing.T, k *take) {
		k.wantInOrder(t, "gather", "deliver", "attack", "flee", "gather", "deliver")
		if u := k.controller.(*unit); u.health == 0 || u.ore[1] != 0 || k.first("deliver") > 4 || len(k.actions) > 20 {
			t.Errorf("health %v, ore %v, after %q", u.health, u.ore, k.actions)
		}
	})
}

func TestCreature(t *testing.T) {
	everyWay(t, "creature", func(t *testing.T, k *take) {
		k.wantInOrder(t, "idle", "wander", "flee", "idle")
		var flights []float64
		for i, action := range k.actions {
			if action == "flee" {
				flights = append(flights, k.times[i])
			}
		}
		// Only the keen hear the first stone. All hear the second, though by then they are throttled to 5 Hz.
		late := flights[len(flights)-1] - 35 - k.settings.ReactionTime
		if keen := k.settings.Awareness > 1; (len(flights) == 2) != keen || late < -k.dt || late > 0.4+2*k.dt {
			t.Errorf("it fled at %v", flights)
		}
	})
}

func TestHybrid(t *testing.T) {
	everyWay(t, "hybrid", func(t *testing.T, k *take) {
		k.wantInOrder(t, "gather", "deliver", "gather", "shoot", "reload", "advance", "gather", "deliver")
		if goal, _ := k.controller.(*hybrid).fighter.executor.Doing(); goal != "" {
			t.Errorf("the plan for %s was left running", goal)
		}
	})
}

func TestSquad(t *testing.T) {
	everyWay(t, "squad", func(t *testing.T, k *take) {
		k.wantInOrder(t, "march", "engage", "march", "hold")
		if q := k.controller.(*squad); q.straggle > arrived || k.player.damage == 0 {
			t.Errorf("a follower is %v from its slot; %v damage", q.straggle, k.player.damage)
		}
	})
}

func TestHarderAgentsDoMoreDamage(t *testing.T) {
	for _, name := range []string{"guard", "enemy", "boss", "unit", "hybrid", "squad"} {
		var damage []float64
		for _, settings := range difficulty.Presets() {
			total := 0.0
			for seed := range uint64(5) {
				total += newTake(name, settings, seed, 0.05).run(t).player.damage
			}
			damage = append(damage, total)
		}
		if !slices.IsSorted(damage) || damage[0] == 0 || damage[3] < 2*damage[0] {
			t.Errorf("%s: %v", name, damage)
		}
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	for name := range scenes {
		k := newTake(name, difficulty.Normal(), 1, frameTime)
		for k.now < 14 {
			k.frame(k.scene)
		}
		if allocations := testing.AllocsPerRun(100, func() { k.frame(k.scene) }); allocations != 0 {
			t.Errorf("%s: %v allocations a frame", name, allocations)
		}
	}
}

func TestCommandLine(t *testing.T) {
	output := func(args ...string) string {
		var out strings.Builder
		if err := run(args, &out); err != nil {
			return err.Error()
		}
		return out.String()
	}
	for want, args := range map[string][]string{
		"if seesPlayer > 0: success": {"-why", "guard"},
		"digraph":                    {"-graphviz", "boss"},
		"name one of boss":           {"dragon"},
		`not "hell"`:                 {"-difficulty", "hell", "guard"},
	} {
		if got := output(args...); !strings.Contains(got, want) || got != output(args...) {
			t.Errorf("%v gave, or did not repeat:\n%s", args, got)
		}
	}
}
