package swarm

import "github.com/gailab/gailab/internal/core/engine"

// A tally counts, for each lane, the children of a parallel that have ended.
type tally struct{ successes, failures [lanes]int16 }

// deepestParallels returns the most parallels that lie on one path from a root.
func deepestParallels(p *plan) int {
	deepest := 0
	for _, a := range p.actions {
		depths := make([]int, len(a.Tree))
		for i, n := range a.Tree {
			if n.Parent != engine.None {
				depths[i] = depths[n.Parent]
			}
			if n.Kind == engine.ParallelNode {
				depths[i]++
			}
			deepest = max(deepest, depths[i])
		}
	}
	return deepest
}

// tickParallel tallies the children that ended in earlier ticks, and then ticks
// the others in turn. An agent drops out as soon as its tally decides the node.
func (w *worker) tickParallel(a *action, i int, agents *set, out *outcome) {
	n := &a.Tree[i]
	w.startCount(a, i, agents, 1, float64(n.Children))
	w.tallies = w.tallies[:len(w.tallies)+1] // push; the capacity is that of the deepest nesting
	t := &w.tallies[len(w.tallies)-1]
	*t = tally{}
	for child := i + 1; child < n.End; child = a.Tree[child].End {
		w.count(t, &w.b.nodes[child], agents)
	}
	undecided := *agents
	for child := i + 1; child < n.End; child = a.Tree[child].End {
		var ended set
		w.tickBranch(a, child, &undecided, &ended)
		w.count(t, &w.b.nodes[child], &ended)
		if child == i+1 { // later, a verdict can only change with a count
			ended = undecided
		}
		w.judge(a, i, t, &ended, out)
		undecided.removeAll(&out.succeeded)
		undecided.removeAll(&out.failed)
	}
	w.tallies = w.tallies[:len(w.tallies)-1]
	var decided set
	anyDecided := decided.setDifference(agents, &undecided)
	if anyDecided {
		w.haltChildren(a, i, &decided)
	}
}

// tickBranch ticks a parallel's child for the agents that have not settled it, and settles those for which it ends.
func (w *worker) tickBranch(a *action, child int, agents, ended *set) {
	state := &w.b.nodes[child]
	var unsettled set
	var result outcome
	unsettled.setDifference(agents, &state.settled)
	w.tick(a, child, &unsettled, &result)
	for k := range ended {
		ended[k] = result.succeeded[k] | result.failed[k]
		state.settled[k] |= ended[k]
		state.succeeded[k] = state.succeeded[k]&^ended[k] | result.succeeded[k]
	}
}

// count adds a child to the tally of those agents for which it is settled.
func (w *worker) count(t *tally, child *nodeState, agents *set) {
	var settled set
	anySettled := settled.setIntersection(agents, &child.settled)
	if !anySettled {
		return
	}
	for _, id := range w.list(&settled) {
		success := int16(child.succeeded.bit(id))
		t.successes[laneOf(id)] += success
		t.failures[laneOf(id)] += 1 - success
	}
}

// judge adds to out the agents whose tally ends parallel i.
func (w *worker) judge(a *action, i int, t *tally, agents *set, out *outcome) {
	needs, children := w.progress(a, i), float64(a.Tree[i].Children)
	for _, id := range w.list(agents) {
		if lane := laneOf(id); float64(t.successes[lane]) >= needs[lane] {
			out.succeeded.add(id)
		} else if float64(t.failures[lane]) > children-needs[lane] {
			out.failed.add(id)
		}
	}
}
