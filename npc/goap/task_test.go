package goap_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/gailab/gailab/npc/goap"
)

// A task is a planning problem as plain data, so that it can be solved and
// replayed with none of the package's code. Flags are the numbers 0 and 1.
type task struct {
	start   world
	goal    []clause
	actions []operator
}

// A world leaves out the facts that are 0.
type world map[string]float64

type operator struct {
	name           string
	cost, extra    float64
	banned         bool
	needs, effects []clause
}

// A clause is a condition or an effect. The op "flag" is either, on a flag.
type clause struct {
	fact, op string
	x        float64
}

func on(fact string) clause  { return clause{fact, "flag", 1} }
func off(fact string) clause { return clause{fact, "flag", 0} }

func op(name string, cost float64, needs []clause, effects ...clause) operator {
	return operator{name: name, cost: cost, needs: needs, effects: effects}
}

func all(clauses ...clause) []clause { return clauses }

func (w world) meets(conditions ...clause) bool {
	for _, c := range conditions {
		x := w[c.fact]
		if x < c.x && c.op != "<=" || x > c.x && c.op != ">=" {
			return false
		}
	}
	return true
}

func (w world) after(effects []clause) world {
	next := make(world, len(w)+len(effects))
	maps.Copy(next, w)
	for _, e := range effects {
		x := e.x
		if e.op == "+" {
			x += next[e.fact]
		}
		if x == 0 {
			delete(next, e.fact)
		} else {
			next[e.fact] = x
		}
	}
	return next
}

func (c clause) condition() goap.Condition {
	switch {
	case c.op == ">=":
		return goap.AtLeast(c.fact, c.x)
	case c.op == "<=":
		return goap.AtMost(c.fact, c.x)
	case c.op == "=":
		return goap.Equal(c.fact, c.x)
	case c.x == 0:
		return goap.Not(c.fact)
	}
	return goap.Is(c.fact)
}

func (c clause) effect() goap.Effect {
	switch {
	case c.op == "+":
		return goap.Add(c.fact, c.x)
	case c.op == "=":
		return goap.Assign(c.fact, c.x)
	case c.x == 0:
		return goap.Clear(c.fact)
	}
	return goap.Set(c.fact)
}

// spec gives the task one goal, named "goal", and only remembered facts.
func (k *task) spec() goap.Spec[*task] {
	spec := goap.Spec[*task]{Flags: map[string]func(*task) bool{}, Numbers: map[string]func(*task) float64{}}
	declare := func(c clause) clause {
		if c.op == "flag" {
			spec.Flags[c.fact] = nil
		} else {
			spec.Numbers[c.fact] = nil
		}
		return c
	}
	for i, o := range k.actions {
		a := goap.Action[*task]{Name: o.name, Cost: o.cost}
		if o.extra != 0 || o.banned {
			a.ExtraCost = func(k *task) float64 { return k.actions[i].extra }
			a.Allowed = func(k *task) bool { return !k.actions[i].banned }
		}
		for _, c := range o.needs {
			a.Needs = append(a.Needs, declare(c).condition())
		}
		for _, c := range o.effects {
			a.Effects = append(a.Effects, declare(c).effect())
		}
		spec.Actions = append(spec.Actions, a)
	}
	goal := goap.Goal[*task]{Name: "goal"}
	for _, c := range k.goal {
		goal.Wants = append(goal.Wants, declare(c).condition())
	}
	spec.Goals = append(spec.Goals, goal)
	return spec
}

func (k *task) compile(t testing.TB) (*goap.Planner[*task], *goap.State) {
	t.Helper()
	spec := k.spec()
	domain := compile(t, spec)
	state := domain.NewState()
	for name := range spec.Flags {
		check(t, state.SetFlag(name, k.start[name] != 0))
	}
	for name := range spec.Numbers {
		check(t, state.SetNumber(name, k.start[name]))
	}
	return domain.NewPlanner(), state
}

// replay fails unless the plan is legal, reaches the goal and costs what it should.
func (k *task) replay(t testing.TB, plan goap.Plan, want float64) {
	t.Helper()
	w, cost := k.start, 0.0
	for _, step := range plan.Steps {
		o := k.actions[slices.IndexFunc(k.actions, func(o operator) bool { return o.name == step.Action })]
		if o.banned || !w.meets(o.needs...) || step.Cost != o.cost+o.extra {
			t.Fatalf("%v: step %+v is wrong in %v\n%+v", plan, step, w, *k)
		}
		w = w.after(o.effects)
		cost += step.Cost
	}
	if !w.meets(k.goal...) || cost != plan.Cost || cost != want {
		t.Fatalf("%v ends in %v at cost %v, want the goal at cost %v\n%+v", plan, w, cost, want, *k)
	}
}

func compile[A any](t testing.TB, spec goap.Spec[A]) *goap.Domain[A] {
	t.Helper()
	domain, err := goap.Compile(spec)
	check(t, err)
	return domain
}

func check(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

// boss is a fight of ordinary size for a game: 14 actions and 12 facts.
func boss() *task {
	hit := func(damage float64) clause { return clause{"player health", "+", -damage} }
	return &task{
		start: world{"player health": 60, "stamina": 2, "arrows": 1, "in danger": 1, "player shielded": 1},
		goal:  all(clause{"player health", "<=", 0}, off("in danger")),
		actions: []operator{
			op("draw weapon", 1, all(off("armed")), on("armed")),
			op("close in", 2, all(off("near")), on("near"), off("covered"), on("in danger")),
			op("back off", 2, all(on("near")), off("near")),
			op("break shield", 3, all(on("near"), on("armed"), on("player shielded")), off("player shielded")),
			op("slash", 1, all(on("near"), on("armed"), off("player shielded"), off("cooling")), hit(15), on("cooling")),
			op("slam", 2, all(on("near"), on("enraged"), off("cooling"), clause{"stamina", ">=", 2}),
				hit(35), on("cooling"), clause{"stamina", "+", -2}),
			op("shoot", 2, all(off("near"), on("armed"), off("cooling"), clause{"arrows", ">=", 1}),
				hit(10), on("cooling"), clause{"arrows", "+", -1}),
			op("reload", 3, all(on("covered")), clause{"arrows", "=", 3}),
			op("recover", 1, all(on("cooling")), off("cooling")),
			op("rest", 2, all(off("in danger"), clause{"stamina", "<=", 2}), clause{"stamina", "+", 2}),
			op("roar", 2, all(off("enraged")), on("enraged")),
			op("find cover", 4, all(on("in danger")), on("cover known")),
			op("take cover", 3, all(on("cover known"), off("near")), on("covered"), off("in danger")),
			op("recover position", 3, nil, on("good position")),
		},
	}
}
