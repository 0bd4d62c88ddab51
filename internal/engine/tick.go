package engine

import (
	"math"

	"github.com/gailab/gailab/internal/kernel"
)

// tick runs node i of the active tree (section 4).
func (a *Agent[A]) tick(tree []node, i int, dt float64) Status {
	n, entering := &tree[i], a.states[i] != Running
	result := Failure
	switch n.kind {
	case verbNode:
		result = a.tickVerb(n, entering, dt)
	case conditionNode:
		if a.passes(&n.test) {
			result = Success
		}
	case sequenceNode:
		result = a.tickInOrder(tree, i, Success, dt)
	case selectorNode:
		result = a.tickInOrder(tree, i, Failure, dt)
	case parallelNode:
		result = a.tickParallel(tree, i, entering, dt)
	case inverterNode:
		result = inverted[a.tick(tree, i+1, dt)]
	case repeatNode:
		result = a.tickRepeat(tree, i, entering, dt)
	case waitNode:
		result = a.tickWait(n, i, entering, dt)
	case cooldownNode:
		result = a.tickCooldown(tree, i, entering, dt)
	case timeoutNode:
		result = a.tickTimeout(tree, i, entering, dt)
	}
	if result == Running {
		a.states[i] = Running
	} else {
		a.states[i], a.progress[i] = Idle, 0
	}
	return result
}

var inverted = [...]Status{Running: Running, Success: Failure, Failure: Success}

func (a *Agent[A]) halt(tree []node, i int) {
	wasRunning := a.states[i] == Running
	a.states[i], a.progress[i] = Idle, 0
	if !wasRunning {
		return
	}
	if n := &tree[i]; n.kind != verbNode {
		a.haltSiblings(tree, i+1, n.end)
	} else if tell := a.Game.halts[n.slot]; tell != nil {
		tell(a.Self, a.active.Target)
	}
}

func (a *Agent[A]) haltSiblings(tree []node, first, end int) {
	for child := first; child < end; child = tree[child].end {
		if a.states[child] != Idle {
			a.halt(tree, child)
		}
	}
}

func (a *Agent[A]) tickVerb(n *node, entering bool, dt float64) Status {
	args := a.args[:len(n.args):len(n.args)]
	for i := range args {
		args[i] = a.evaluate(&n.args[i])
	}
	result := a.Game.verbs[n.slot](a.Self, Call{Dt: dt, First: entering, Target: a.active.Target, Args: args, Rand: &a.verbStream})
	if result == Running || result == Success {
		return result
	}
	return Failure
}

// tickInOrder ticks a sequence or selector, which goes on while its children give onward.
func (a *Agent[A]) tickInOrder(tree []node, i int, onward Status, dt float64) Status {
	start, end := i+1, tree[i].end
	if !tree[i].reactive {
		for child := start; child < end; child = tree[child].end {
			if a.states[child] == Running {
				start = child
				break
			}
		}
	}
	for child := start; child < end; child = tree[child].end {
		if result := a.tick(tree, child, dt); result != onward {
			a.haltSiblings(tree, tree[child].end, end)
			return result
		}
	}
	return onward
}

func (a *Agent[A]) tickParallel(tree []node, i int, entering bool, dt float64) Status {
	n := &tree[i]
	if entering {
		a.progress[i] = math.Floor(kernel.Clamp(a.evaluate(&n.amount), 1, float64(n.children)))
	}
	var count [Failure + 1]float64 // children by state; only the two ends are kept up
	for child := i + 1; child < n.end; child = tree[child].end {
		count[a.states[child]]++
	}
	need, result := a.progress[i], Running
	for child := i + 1; child < n.end && result == Running; child = tree[child].end {
		if a.states[child] <= Running {
			a.states[child] = a.tick(tree, child, dt)
			count[a.states[child]]++
		}
		if count[Success] >= need {
			result = Success
		} else if count[Failure] > float64(n.children)-need {
			result = Failure
		}
	}
	if result != Running {
		a.haltSiblings(tree, i+1, n.end)
	}
	return result
}

func (a *Agent[A]) tickRepeat(tree []node, i int, entering bool, dt float64) Status {
	counted := tree[i].amount.origin != absent
	if entering && counted {
		if a.progress[i] = math.Floor(a.amount(&tree[i])); a.progress[i] == 0 {
			return Success
		}
	}
	result := a.tick(tree, i+1, dt)
	if result == Failure {
		return Failure
	}
	if result == Success && counted {
		if a.progress[i]--; a.progress[i] <= 0 {
			return Success
		}
	}
	return Running
}

func (a *Agent[A]) tickWait(n *node, i int, entering bool, dt float64) Status {
	if entering {
		a.progress[i] = a.amount(n)
	}
	if a.progress[i] -= dt; a.progress[i] <= 0 {
		return Success
	}
	return Running
}

func (a *Agent[A]) tickTimeout(tree []node, i int, entering bool, dt float64) Status {
	if entering {
		a.progress[i] = a.amount(&tree[i])
	}
	if a.progress[i] <= 0 {
		a.halt(tree, i+1)
		return Failure
	}
	a.progress[i] -= dt
	return a.tick(tree, i+1, dt)
}

func (a *Agent[A]) tickCooldown(tree []node, i int, entering bool, dt float64) Status {
	n := &tree[i]
	if entering && a.clock < a.readyAt[n.slot] {
		return Failure
	}
	result := a.tick(tree, i+1, dt)
	if result == Success {
		a.readyAt[n.slot] = a.clock + a.amount(n)
	}
	return result
}

// amount evaluates a node's seconds or times.
func (a *Agent[A]) amount(n *node) float64 { return kernel.Clamp(a.evaluate(&n.amount), 0, MaxNumber) }
