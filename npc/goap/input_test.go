package goap_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/goap"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want %s", err, part)
		}
	}
}

func TestCompileListsEveryProblem(t *testing.T) {
	_, err := goap.Compile(goap.Spec[int]{
		Flags:   map[string]func(int) bool{"f": nil, "both": nil, "": nil},
		Numbers: map[string]func(int) float64{"n": nil, "both": nil},
		Actions: []goap.Action[int]{
			{Name: "a", Cost: -1, Needs: []goap.Condition{goap.Is("typo"), goap.Is("n"), goap.Is("f"), goap.Not("f")}},
			{
				Name:    "a",
				Cost:    math.NaN(),
				Effects: []goap.Effect{goap.Add("f", 1), goap.Add("n", math.Inf(1)), goap.Assign("n", 1)},
			},
			{},
		},
		Goals: []goap.Goal[int]{
			{Name: "g", Priority: math.NaN()},
			{Name: "g", Wants: []goap.Condition{goap.AtLeast("n", 2), goap.AtMost("n", 1), goap.Equal("n", math.NaN())}},
		},
	})
	wantError(t, err,
		`fact "both": it is both`, `fact "": it has no name`, `action at index 2: it has no name`,
		`action "a": cost is -1`, `action "a": cost is NaN`, `action "a": the name is repeated`,
		`unknown fact "typo"`, `"n" is a number`, `"f" is a flag`, `on "f" contradict`, `on "n" contradict`,
		`changes "n" twice`, `value for "n" is +Inf`, `value for "n" is NaN`,
		`goal "g": priority is NaN`, `goal "g": it wants nothing`, `goal "g": the name is repeated`)
}

func TestBadInputToAPlan(t *testing.T) {
	var plan goap.Plan
	for _, extra := range []float64{-1, math.NaN(), math.Inf(-1), math.MaxFloat64} {
		k := &task{goal: all(on("g")), actions: []operator{{name: "a", cost: 5, extra: extra, effects: all(on("g"))}}}
		planner, state := k.compile(t)
		wantError(t, planner.Plan(&plan, k, state, "goal"), `action "a": extra cost`)
	}
	planner, c := campDomain().NewPlanner(), &camper{}
	wantError(t, planner.Plan(&plan, c, nil, "typo"), `unknown goal "typo"`)
	wantError(t, planner.Plan(nil, c, nil, "warm"), "nil")
	wantError(t, planner.Plan(&plan, c, campDomain().NewState(), "warm"), "not of the planner's domain")
	wantError(t, planner.Plan(&plan, &camper{logs: math.NaN()}, nil, "warm"), `"logs" is NaN`)
	planner.Budget = -1
	wantError(t, planner.Plan(&plan, c, nil, "warm"), "budget is negative")
	wantError(t, new(goap.Planner[int]).Plan(&plan, 0, nil, "warm"), "NewPlanner")
}

func TestStateChecksNamesAndValues(t *testing.T) {
	_, state := boss().compile(t)
	wantError(t, state.SetNumber("arrows", math.NaN()), `"arrows" is NaN`)
	wantError(t, state.SetNumber("armed", 1), `"armed" is a flag`)
	wantError(t, state.SetFlag("typo", true), `unknown fact "typo"`)
	wantError(t, campDomain().NewState().SetNumber("logs", 1), `"logs" has a sensor`)
	wantError(t, new(goap.State).SetFlag("armed", true), "NewState")
	_, err := state.Flag("arrows")
	wantError(t, err, `"arrows" is a number`)
	_, err = state.Number("typo")
	wantError(t, err, `unknown fact "typo"`)
	if arrows, err := state.Number("arrows"); arrows != 1 || err != nil {
		t.Errorf("arrows: %v, %v", arrows, err)
	}
}

func TestBadInputToATickHaltsThePlan(t *testing.T) {
	for want, spoil := range map[string]func(*guard) (dt float64){
		"dt is -1":  func(*guard) float64 { return -1 },
		"dt is NaN": func(*guard) float64 { return math.NaN() },
		`"gold" is NaN`: func(g *guard) float64 {
			g.gold = math.NaN()
			return 0
		},
		`goal "steal": extra priority is NaN`: func(g *guard) float64 {
			g.greedy, g.greed = true, math.NaN()
			return 0
		},
		"retry delay is -1": func(g *guard) float64 {
			g.mind.RetryDelay = -1
			return 0
		},
	} {
		g := newGuard(t)
		g.expect(tree.Running, "walk")
		status, err := g.mind.Tick(spoil(g))
		wantError(t, err, want)
		if status != tree.Failure || g.log[len(g.log)-1] != "halt walk" || !strings.Contains(g.mind.Explain(), want) {
			t.Errorf("%s: %v, %v\n%s", want, status, g.log, g.mind.Explain())
		}
	}
	_, err := new(goap.Planner[int]).NewExecutor(0, 0).Tick(1)
	wantError(t, err, "NewPlanner")
}
