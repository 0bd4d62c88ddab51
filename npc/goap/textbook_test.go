package goap_test

import (
	"container/heap"
	"errors"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/gailab/gailab/npc/goap"
)

// textbookBudget is the most expansions that the textbook planner is given.
const textbookBudget = 1_000_000

type textbookNode struct {
	world       world
	key         string
	cost, total float64
	parent      *textbookNode
	action      *operator
}

type textbookQueue []*textbookNode

func (q textbookQueue) Len() int      { return len(q) }
func (q textbookQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *textbookQueue) Push(n any)   { *q = append(*q, n.(*textbookNode)) }

func (q textbookQueue) Less(i, j int) bool {
	return q[i].total < q[j].total || q[i].total == q[j].total && q[i].cost > q[j].cost
}

func (q *textbookQueue) Pop() any {
	n := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return n
}

func (w world) key() string {
	names := slices.AppendSeq(make([]string, 0, len(w)), maps.Keys(w))
	slices.Sort(names)
	key := make([]byte, 0, 512)
	for _, name := range names {
		key = append(key, name...)
		if x := w[name]; x != 1 {
			key = strconv.AppendFloat(append(key, '='), x, 'g', -1, 64)
		}
		key = append(key, 0)
	}
	return string(key)
}

// textbookEstimate is the dearest of the unmet conditions, each priced at the
// cheapest action that changes its fact. The commoner count of unmet conditions
// is not admissible, and would not find cheapest plans.
func textbookEstimate(k *task) func(world) float64 {
	prices := make([]float64, len(k.goal))
	for i, c := range k.goal {
		prices[i] = math.Inf(1)
		for _, o := range k.actions {
			changesIt := func(e clause) bool { return e.fact == c.fact && (e.op != "flag" || e.x == c.x) }
			if slices.ContainsFunc(o.effects, changesIt) {
				prices[i] = min(prices[i], o.cost+o.extra)
			}
		}
	}
	return func(w world) (estimate float64) {
		for i, c := range k.goal {
			if !w.meets(c) {
				estimate = max(estimate, prices[i])
			}
		}
		return estimate
	}
}

// textbookPlan is A* as it is usually written for GOAP: map states, a string key
// for each, a binary heap and parent pointers.
func textbookPlan(k *task, estimate func(world) float64) (plan goap.Plan, expanded int, err error) {
	open := &textbookQueue{{world: k.start, key: k.start.key()}}
	best := map[string]float64{k.start.key(): 0}
	for open.Len() > 0 {
		n := heap.Pop(open).(*textbookNode)
		if n.cost > best[n.key] {
			continue
		}
		if n.world.meets(k.goal...) {
			plan.Cost = n.cost
			for ; n.parent != nil; n = n.parent {
				plan.Steps = append(plan.Steps, goap.Step{Action: n.action.name, Cost: n.action.cost + n.action.extra})
			}
			slices.Reverse(plan.Steps)
			return plan, expanded, nil
		}
		expanded++
		if expanded > textbookBudget {
			return plan, expanded, goap.ErrBudget
		}
		for i := range k.actions {
			o := &k.actions[i]
			if o.banned || !n.world.meets(o.needs...) {
				continue
			}
			next := n.world.after(o.effects)
			cost := n.cost + o.cost + o.extra
			key := next.key()
			if known, seen := best[key]; !seen || cost < known {
				best[key] = cost
				heap.Push(open, &textbookNode{next, key, cost, cost + estimate(next), n, o})
			}
		}
		n.world = nil
	}
	return plan, expanded, goap.ErrNoPlan
}

func TestBossPlanIsAsCheapAsTheTextbooks(t *testing.T) {
	k := boss()
	want, _, err := textbookPlan(k, textbookEstimate(k))
	check(t, err)
	k.replay(t, want, want.Cost)
	k.replay(t, solve(t, k), want.Cost)
}

// BenchmarkPlan times a warm plan, and reports how many times longer the
// textbook planner takes. Neither is charged for preparing its domain.
func BenchmarkPlan(b *testing.B) {
	b.Run("boss", func(b *testing.B) { benchmarkBesideTextbook(b, boss()) })
	b.Run("strips", func(b *testing.B) {
		for _, path := range stripsFiles(b) {
			b.Run(filepath.Base(path), func(b *testing.B) {
				k, _ := readStrips(b, path)
				benchmarkBesideTextbook(b, k)
			})
		}
	})
}

func benchmarkBesideTextbook(b *testing.B, k *task) {
	planner, state := k.compile(b)
	planner.Budget = stripsBudget
	var plan goap.Plan
	check(b, planner.Plan(&plan, k, state, "goal"))
	expanded := planner.Stats().Expanded
	b.ReportAllocs()
	for b.Loop() {
		check(b, planner.Plan(&plan, k, state, "goal"))
	}
	ours := b.Elapsed()
	b.ReportMetric(float64(expanded), "nodes/op")

	// The textbook planner runs for at least as long, and at least once.
	estimate := textbookEstimate(k)
	var theirs time.Duration
	var runs float64
	for ; runs == 0 || theirs < ours; runs++ {
		began := time.Now()
		textbook, nodes, err := textbookPlan(k, estimate)
		theirs += time.Since(began)
		if errors.Is(err, goap.ErrBudget) {
			b.Logf("no ratio: the textbook planner did not finish in %d expansions", textbookBudget)
			return
		}
		if err != nil || textbook.Cost != plan.Cost {
			b.Fatalf("the textbook planner found cost %v (%v), not %v", textbook.Cost, err, plan.Cost)
		}
		b.ReportMetric(float64(nodes), "textbook-nodes/op")
	}
	b.ReportMetric(theirs.Seconds()/runs/(ours.Seconds()/float64(b.N)), "x-textbook")
}
