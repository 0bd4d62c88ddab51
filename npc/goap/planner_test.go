package goap_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gailab/gailab/npc/goap"
)

func solve(t *testing.T, k *task) (plan goap.Plan) {
	t.Helper()
	planner, state := k.compile(t)
	check(t, planner.Plan(&plan, k, state, "goal"))
	return plan
}

func TestCheapestPlanInEitherOrder(t *testing.T) {
	four := all(on("a"), on("b"), on("c"), on("d"))
	for _, c := range []struct {
		want    string
		goal    []clause
		actions []operator
	}{
		{"(cost 2): set up -> sweep", four, []operator{
			op("direct", 4, nil, four...), op("set up", 1, nil, on("ready")), op("sweep", 1, all(on("ready")), four...),
		}},
		{"(cost 1): cheap", all(on("g")), []operator{op("dear", 50, nil, on("g")), op("cheap", 1, nil, on("g"))}},
		{"(cost 5): get axe -> chop", all(on("wood")), []operator{
			op("branches", 8, nil, on("wood")), op("get axe", 1, nil, on("axe")), op("chop", 4, all(on("axe")), on("wood")),
		}},
		{"(cost 3): earn -> buy -> earn", all(on("money"), on("food")), []operator{
			op("earn", 1, nil, on("money")), op("buy", 1, all(on("money")), on("food"), off("money")),
		}},
		{"(cost 2): key -> open", all(on("k"), on("g")), []operator{
			op("key", 1, nil, on("k")), op("force", 150, all(off("k")), on("k"), on("g")), op("open", 1, all(on("k")), on("g")),
		}},
		{"(cost 1): slow", all(on("g")), []operator{
			{name: "far", extra: 2, effects: all(on("g"))},
			{name: "unreachable", extra: math.Inf(1), effects: all(on("g"))},
			{name: "banned", banned: true, effects: all(on("g"))},
			op("slow", 1, nil, on("g")),
		}},
		{"(cost 0): already met", all(off("g")), nil},
	} {
		for range 2 {
			slices.Reverse(c.actions)
			if got := solve(t, &task{goal: c.goal, actions: c.actions}).String(); got != "goal "+c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		}
	}
}

func TestTiesGoToTheFirstListed(t *testing.T) {
	k := &task{goal: all(on("x"), on("y")), actions: []operator{
		op("y1", 1, nil, on("y")), op("y2", 1, nil, on("y")), op("x1", 1, nil, on("x")),
	}}
	for range 20 {
		if got := solve(t, k).String(); got != "goal (cost 2): y1 -> x1" {
			t.Fatal(got)
		}
	}
}

func TestHundredsOfFacts(t *testing.T) {
	k := &task{start: world{"0": 1}}
	for i := range 300 {
		next := on(fmt.Sprint(i + 1))
		k.goal = append(k.goal, next)
		k.actions = append(k.actions, op(next.fact, 1, all(on(fmt.Sprint(i))), next))
	}
	k.replay(t, solve(t, k), 300)
}

func TestBudgetSpentIsNotNoPlan(t *testing.T) {
	count := op("count", 1, nil, clause{"n", "+", 2})
	for _, c := range []struct {
		name string
		task task
		want error
	}{
		{"odd by twos", task{goal: all(clause{"n", "=", 7}), actions: []operator{count}}, goap.ErrBudget},
		{"too far", task{goal: all(clause{"n", ">=", 1000}), actions: []operator{count}}, goap.ErrBudget},
		{"nothing sets it", task{goal: all(on("g")), actions: []operator{count}}, goap.ErrNoPlan},
		{"each needs the other", task{goal: all(on("g"), clause{"n", ">=", 1}), actions: []operator{
			count, op("g", 1, all(on("h")), on("g")), op("h", 1, all(on("g")), on("h")),
		}}, goap.ErrNoPlan},
	} {
		planner, state := c.task.compile(t)
		planner.Budget = 100
		plan := goap.Plan{Goal: "stale"}
		err := planner.Plan(&plan, &c.task, state, "goal")
		stats := planner.Stats()
		spentAll := stats.Expanded == 100
		if !errors.Is(err, c.want) || plan.String() != "no plan" || stats.Plans != 1 ||
			spentAll != errors.Is(err, goap.ErrBudget) {
			t.Errorf("%s: got %v, %v and %+v; want %v", c.name, plan, err, stats, c.want)
		}
	}
}

func TestWarmPlanDoesNotAllocate(t *testing.T) {
	k := boss()
	planner, state := k.compile(t)
	var plan goap.Plan
	if n := testing.AllocsPerRun(20, func() { check(t, planner.Plan(&plan, k, state, "goal")) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestDomainIsSharedBetweenGoroutines(t *testing.T) {
	domain := campDomain()
	var group sync.WaitGroup
	for logs := range 3 {
		group.Go(func() {
			var plan goap.Plan
			err := domain.NewPlanner().Plan(&plan, &camper{logs: float64(logs)}, nil, "warm")
			if want := []float64{6, 4, 1}[logs]; err != nil || plan.Cost != want {
				t.Errorf("got %v, %v; want cost %v", plan, err, want)
			}
		})
	}
	group.Wait()
}

func TestNamesStayTextInGraphviz(t *testing.T) {
	dot := goap.Plan{Goal: `end\`, Steps: []goap.Step{{Action: "a\"];\nb \\N &lt;"}}}.Graphviz()
	for _, want := range []string{`label="a\"]; b \\N &amp;lt;\ncost 0"`, `label="end\\\ntotal 0"`} {
		if !strings.Contains(dot, want) {
			t.Errorf("no %s in\n%s", want, dot)
		}
	}
}
