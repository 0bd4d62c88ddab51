package goap_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gailab/gailab/npc/goap"
)

// bruteForce relaxes every edge until none improves. It returns +Inf if there is
// no plan.
func bruteForce(k *task) float64 {
	cheapest := math.Inf(1)
	costs := map[string]float64{k.start.key(): 0}
	for queue := []world{k.start}; len(queue) > 0; queue = queue[1:] {
		w := queue[0]
		cost := costs[w.key()]
		if w.meets(k.goal...) {
			cheapest = min(cheapest, cost)
		}
		for _, o := range k.actions {
			if o.banned || !w.meets(o.needs...) {
				continue
			}
			next := w.after(o.effects)
			if known, seen := costs[next.key()]; !seen || cost+o.cost+o.extra < known {
				costs[next.key()] = cost + o.cost + o.extra
				queue = append(queue, next)
			}
		}
	}
	return cheapest
}

// randomTask has finitely many states, as each addition needs room to add.
func randomTask(r *rand.Rand, flags, numbers int) *task {
	clauses := func(count int, ops ...string) (list []clause) {
		for _, i := range r.Perm(flags + numbers)[:count] {
			c := clause{fmt.Sprint("flag", i), "flag", float64(min(1, r.IntN(4)))}
			if i >= flags {
				c = clause{fmt.Sprint("number", i), ops[r.IntN(len(ops))], float64(r.IntN(9)-4) / 2}
			}
			list = append(list, c)
		}
		return list
	}
	start := world{}.after(clauses(r.IntN(3), "="))
	goal := clauses(1+r.IntN(3), ">=", "<=", "=")
	k := &task{start: start, goal: goal}
	for i := range 4 + r.IntN(10) {
		cost := float64(r.IntN(6))
		needs := clauses(r.IntN(3), ">=", "<=", "=")
		effects := clauses(1+r.IntN(3), "+", "+", "+", "+", "=")
		o := op(fmt.Sprint("action", i), cost, needs, effects...)
		for _, e := range o.effects {
			if e.op == "+" && e.x > 0 {
				o.needs = append(o.needs, clause{e.fact, "<=", 2})
			} else if e.op == "+" {
				o.needs = append(o.needs, clause{e.fact, ">=", -2})
			}
		}
		o.banned = r.IntN(12) == 0
		if r.IntN(4) == 0 {
			o.extra = float64(r.IntN(20)) / 4
		}
		k.actions = append(k.actions, o)
	}
	return k
}

func TestPlansMatchBruteForce(t *testing.T) {
	for _, kind := range []struct {
		name                  string
		flags, numbers, tasks int
	}{{"flags", 7, 0, 4000}, {"mixed", 4, 1, 2000}, {"numbers", 1, 2, 1000}} {
		t.Run(kind.name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, uint64(kind.flags)))
			long, impossible := 0, 0
			for range kind.tasks {
				k := randomTask(r, kind.flags, kind.numbers)
				want := bruteForce(k)
				planner, state := k.compile(t)
				var plan goap.Plan
				// A tiny budget must never turn a possible goal into an impossible one.
				planner.Budget = 1
				hasty := planner.Plan(&plan, k, state, "goal")
				planner.Budget = 10_000
				err := planner.Plan(&plan, k, state, "goal")
				if math.IsInf(want, 1) && errors.Is(err, goap.ErrNoPlan) {
					impossible++
					continue
				}
				if err != nil || errors.Is(hasty, goap.ErrNoPlan) {
					t.Fatalf("got %v, and %v in haste; want cost %v\n%+v", err, hasty, want, *k)
				}
				k.replay(t, plan, want)
				if len(plan.Steps) >= 3 {
					long++
				}
			}
			if min(long, impossible) < kind.tasks/20 {
				t.Errorf("the tasks are too alike: %d long plans and %d impossible", long, impossible)
			}
		})
	}
}
