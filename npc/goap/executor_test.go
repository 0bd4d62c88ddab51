package goap_test

import (
	"strings"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/goap"
)

const frame = 1.0 / 16

// A guard's actions run until the test gives them a result.
type guard struct {
	t    *testing.T
	mind *goap.Executor[*guard]

	away, there, locked, lame, scared, greedy, offDuty bool
	gold, greed                                        float64

	results map[string]tree.Status
	during  func()
	log     []string // actions begun and halted
}

func guardAction(name string, cost float64, effect goap.Effect, needs ...goap.Condition) goap.Action[*guard] {
	halted := "halt " + name
	return goap.Action[*guard]{
		Name: name, Cost: cost, Needs: needs, Effects: []goap.Effect{effect},
		Halt: func(g *guard) { g.log = append(g.log, halted) },
		Run: func(g *guard, call tree.Call) tree.Status {
			if call.First {
				g.log = append(g.log, name)
			}
			g.during()
			if status, ok := g.results[name]; ok {
				return status
			}
			return tree.Running
		},
	}
}

func newGuard(t *testing.T) *guard {
	walk := guardAction("walk", 1, goap.Set("there"), goap.Not("away"))
	walk.Effects = append(walk.Effects, goap.Set("away"))
	walk.Allowed = func(g *guard) bool { return !g.lame }
	planner := compile(t, goap.Spec[*guard]{
		Flags: map[string]func(*guard) bool{
			"away":   func(g *guard) bool { return g.away },
			"there":  func(g *guard) bool { return g.there },
			"locked": func(g *guard) bool { return g.locked },
			"inside": nil, "hidden": nil,
		},
		Numbers: map[string]func(*guard) float64{"gold": func(g *guard) float64 { return g.gold }},
		Actions: []goap.Action[*guard]{
			walk,
			guardAction("enter", 1, goap.Set("inside"), goap.Is("there"), goap.Not("locked")),
			guardAction("climb", 5, goap.Set("inside")),
			guardAction("hide", 1, goap.Set("hidden")),
			guardAction("pilfer", 1, goap.Add("gold", 2)),
		},
		Goals: []goap.Goal[*guard]{
			{
				Name: "steal", Priority: 5, Wants: []goap.Condition{goap.Equal("gold", 7)},
				Allowed:       func(g *guard) bool { return g.greedy },
				ExtraPriority: func(g *guard) float64 { return g.greed },
			},
			{
				Name:     "post",
				Priority: 1,
				Wants:    []goap.Condition{goap.Is("inside")},
				Allowed:  func(g *guard) bool { return !g.offDuty },
			},
			{
				Name:     "flee",
				Priority: 9,
				Wants:    []goap.Condition{goap.Is("hidden")},
				Allowed:  func(g *guard) bool { return g.scared },
			},
		},
	}).NewPlanner()
	planner.Budget = 100
	g := &guard{t: t, results: map[string]tree.Status{}, during: func() {}}
	g.mind = planner.NewExecutor(g, 1)
	return g
}

func (g *guard) tick() tree.Status {
	g.log = g.log[:0]
	status, err := g.mind.Tick(frame)
	check(g.t, err)
	return status
}

// expect ticks once, and checks the status and which actions began or were halted.
func (g *guard) expect(want tree.Status, events string) {
	g.t.Helper()
	if got := g.tick(); got != want || strings.Join(g.log, ", ") != events {
		g.t.Fatalf("got %v and %q, want %v and %q\n%s", got, g.log, want, events, g.mind.Explain())
	}
}

func (g *guard) expectQuiet(frames int, want tree.Status, plans int64) {
	g.t.Helper()
	for range frames {
		g.expect(want, "")
	}
	if got := g.mind.Stats().Plans; got != plans {
		g.t.Fatalf("%d plans, want %d", got, plans)
	}
}

func (g *guard) expectReason(want string) {
	g.t.Helper()
	if got := g.mind.Explain(); !strings.Contains(got, want) {
		g.t.Errorf("no %s in\n%s", want, got)
	}
}

func TestOnePlanIsFollowedToSuccess(t *testing.T) {
	g := newGuard(t)
	g.expect(tree.Running, "walk")
	kept := g.mind.Plan()
	g.away, g.gold = true, 3 // The walk's own doing, and a fact that does not matter.
	g.expectQuiet(100, tree.Running, 1)
	g.there, g.results["walk"], g.results["enter"] = true, tree.Success, tree.Success
	g.expect(tree.Running, "")
	if goal, action := g.mind.Doing(); goal != "post" || action != "enter" {
		t.Errorf("doing %q for %q", action, goal)
	}
	g.expect(tree.Success, "enter")
	g.expectQuiet(10, tree.Success, 1)
	if inside, err := g.mind.State().Flag("inside"); !inside || err != nil {
		t.Errorf("inside: %v, %v", inside, err)
	}
	g.scared = true
	g.expect(tree.Running, "hide")
	if got := kept.String(); got != "post (cost 2): walk -> enter" {
		t.Errorf("the copy of the plan is now %s", got)
	}
}

func TestWhatCutsAnActionShort(t *testing.T) {
	for _, c := range []struct {
		change         func(*guard)
		status         tree.Status
		events, reason string
	}{
		{func(g *guard) { g.scared = true }, tree.Running, "halt walk, hide", `"post" gave way to "flee"`},
		{func(g *guard) { g.locked = true }, tree.Running, "halt walk, climb", `could no longer use "enter"`},
		{func(g *guard) { g.lame = true }, tree.Running, "halt walk, climb", `could no longer use "walk"`},
		{func(g *guard) { g.offDuty = true }, tree.Success, "halt walk", "no longer allowed"},
		{func(g *guard) { check(t, g.mind.State().SetFlag("inside", true)) }, tree.Success, "halt walk", "met early"},
		{func(g *guard) { g.during = g.mind.Halt }, tree.Failure, "halt walk", "was halted"},
	} {
		g := newGuard(t)
		g.expect(tree.Running, "walk")
		c.change(g)
		g.expect(c.status, c.events)
		g.expectReason(c.reason)
	}
}

func TestHaltTellsOnceAndStartsAfresh(t *testing.T) {
	g := newGuard(t)
	g.expect(tree.Running, "walk")
	g.mind.Halt()
	g.mind.Halt()
	if got := strings.Join(g.log, ", "); got != "walk, halt walk" {
		t.Error(got)
	}
	g.expect(tree.Running, "walk")
}

func TestFailedActionsAreAvoidedThenRetried(t *testing.T) {
	g := newGuard(t)
	g.results["walk"], g.results["climb"] = tree.Failure, tree.Idle
	g.expect(tree.Running, "walk")
	g.expectReason(`failed at "walk"`)
	g.expect(tree.Failure, "climb")
	g.expectQuiet(3, tree.Failure, 3)
	clear(g.results)
	g.expect(tree.Running, "walk")
}

func TestImpossibleGoalFallsBackAndIsNotRetriedInVain(t *testing.T) {
	g := newGuard(t)
	g.greedy = true // Seven cannot be reached by twos.
	g.expect(tree.Running, "walk")
	g.expectReason(`"steal", priority 5: budget spent`)
	g.away = true
	g.expectQuiet(100, tree.Running, 2)
	for range 16 { // A second in which the facts never stop changing.
		g.gold -= 2
		g.expect(tree.Running, "")
	}
	g.expectQuiet(0, tree.Running, 2+4)
	g.gold = 5
	g.expect(tree.Running, "halt walk, pilfer")
}

func TestPrioritiesAtRunTime(t *testing.T) {
	g := newGuard(t)
	g.expect(tree.Running, "walk")
	g.greedy, g.gold, g.greed = true, 5, -4 // Level with the goal under way.
	g.expectQuiet(5, tree.Running, 1)
	g.greed = -3
	g.expect(tree.Running, "halt walk, pilfer")
	g.greed = -5
	g.expect(tree.Running, "halt pilfer, walk")
}

func TestAnActionFinishesAfterItsEffectShows(t *testing.T) {
	g := newGuard(t)
	g.greedy, g.gold = true, 5
	g.expect(tree.Running, "pilfer")
	g.gold = 7
	g.expectQuiet(5, tree.Running, 1)
	g.results["pilfer"] = tree.Success
	g.expect(tree.Success, "")
}

func TestAnActionThatFallsShortCausesAReplan(t *testing.T) {
	g := newGuard(t)
	g.greedy, g.gold, g.results["pilfer"] = true, 3, tree.Success
	g.expect(tree.Running, "pilfer")
	g.expect(tree.Running, "pilfer")
	g.expectReason("would no longer have been met")
}

func TestWarmTicksDoNotAllocate(t *testing.T) {
	g := newGuard(t)
	g.greedy, g.results["climb"] = true, tree.Failure
	eventful := func() {
		for i := range 32 {
			g.scared, g.locked, g.gold = i%8 == 7, i%4 == 2, float64(-2*i)
			g.tick()
		}
	}
	eventful()
	before := g.mind.Stats().Plans
	if n := testing.AllocsPerRun(10, eventful); n != 0 || g.mind.Stats().Plans < before+100 {
		t.Errorf("%v allocations in %d plans", n, g.mind.Stats().Plans-before)
	}
}
