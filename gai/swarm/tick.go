package swarm

import "github.com/gailab/gailab/internal/core/engine"

// tick runs node i of an action's tree for a set of agents (section 4 of the
// spec). It adds those for which the node ends to out, which must have none of
// the agents beforehand.
func (w *worker) tick(a *action, i int, agents *set, out *outcome) {
	if !agents.any() {
		return
	}
	w.ahead.Drip()
	n, state := &a.Tree[i], &w.b.nodes[i]
	switch n.Kind {
	case engine.VerbNode:
		w.tickVerb(n, state, agents, out)
	case engine.ConditionNode:
		w.tickCondition(n, agents, out)
	case engine.SequenceNode, engine.SelectorNode:
		w.tickInOrder(a, i, agents, out)
	case engine.ParallelNode:
		w.tickParallel(a, i, agents, out)
	case engine.InverterNode:
		var child outcome
		w.tick(a, i+1, agents, &child)
		out.succeeded.addAll(&child.failed)
		out.failed.addAll(&child.succeeded)
	case engine.RepeatNode:
		w.tickRepeat(a, i, agents, out)
	case engine.WaitNode:
		w.tickWait(a, i, agents, out)
	case engine.CooldownNode:
		w.tickCooldown(a, i, agents, out)
	case engine.TimeoutNode:
		w.tickTimeout(a, i, agents, out)
	}
	state.record(agents, out)
}

// record makes the node running for the agents that are not in out, and idle for the rest.
func (s *nodeState) record(agents *set, out *outcome) {
	for k, word := range agents {
		ended := word & (out.succeeded[k] | out.failed[k])
		s.running[k] = (s.running[k] | word) &^ ended
		s.settled[k] &^= word
		s.carried[k] &^= ended
	}
}

func (w *worker) tickCondition(n *engine.Node, agents *set, out *outcome) {
	passing := *agents
	w.keepPassing(&n.Test, &passing)
	for k, word := range agents {
		out.succeeded[k] |= passing[k]
		out.failed[k] |= word &^ passing[k]
	}
}

// tickInOrder ticks a sequence or a selector. Agents flow from child to child
// until one stops them, and those that resume join the flow at their running child.
func (w *worker) tickInOrder(a *action, i int, agents *set, out *outcome) {
	n, nodes := &a.Tree[i], w.b.nodes
	var resuming, stopped set
	if !n.Reactive {
		for child := i + 1; child < n.End; child = a.Tree[child].End {
			resuming.addAll(&nodes[child].running)
		}
	}
	// A child's result either sends an agent onward or is final. A selector is a sequence with the two swapped.
	var result outcome
	onward, final := &result.succeeded, &result.failed
	outOnward, outFinal := &out.succeeded, &out.failed
	if n.Kind == engine.SelectorNode {
		onward, final = final, onward
		outOnward, outFinal = outFinal, outOnward
	}
	var flow set
	for k, word := range agents {
		resuming[k] &= word
		flow[k] = word &^ resuming[k]
	}
	for child := i + 1; child < n.End; child = a.Tree[child].End {
		state := &nodes[child]
		var displaced uint64 // not 0 if this child is under way for an agent that an earlier one has stopped
		for k := range flow {
			flow[k] |= resuming[k] & state.running[k]
			resuming[k] &^= state.running[k]
			displaced |= stopped[k] & (state.running[k] | state.settled[k])
		}
		if displaced != 0 {
			w.halt(a, child, &stopped)
		}
		result = outcome{}
		w.tick(a, child, &flow, &result)
		for k := range flow {
			stopped[k] |= flow[k] &^ onward[k]
			outFinal[k] |= final[k]
			flow[k] = onward[k]
		}
	}
	outOnward.addAll(&flow)
}
