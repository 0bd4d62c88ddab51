package engine

import (
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// tickTree ticks the active tree. It starts at the shortcut, and climbs from there for as long as nodes end.
func (a *Agent[A]) tickTree(tree []Node, dt float64) Status {
	i := int(a.shortcut)
	a.shortcut = 0 // after a panic, the next tick starts at the root
	var result Status
	if n := &tree[i]; n.Kind == VerbNode {
		result = a.tickVerb(n, i, dt)
	} else {
		result = a.tick(tree, i, dt)
	}
	for result != Running && i != 0 {
		result = a.afterChild(tree, i, result, dt)
		i = tree[i].Parent
	}
	if result == Running && !a.watched {
		for tree[i].relays {
			child := a.childToResume(tree, i)
			if a.States[child] != Running { // as under a repeat, between two rounds
				break
			}
			i = child
		}
		a.shortcut = uint16(i)
	}
	return result
}

// afterChild finishes the tick of a node that relays, given its child that has ended and that child's result.
func (a *Agent[A]) afterChild(tree []Node, child int, result Status, dt float64) Status {
	i := tree[child].Parent
	n := &tree[i]
	switch next := tree[child].End; {
	case n.Kind == InverterNode:
		result = inverted[result]
	case n.Kind == RepeatNode:
		result = a.countRound(n, i, result)
	case n.Kind == CooldownNode:
		a.startCooldown(n, result)
	case result == n.onward && next != n.End:
		return a.tickInOrder(tree, i, next, dt)
	}
	return a.record(i, result)
}

// tick runs node i of the active tree (section 4).
func (a *Agent[A]) tick(tree []Node, i int, dt float64) Status {
	n := &tree[i]
	entering := a.States[i] != Running
	result := Failure
	switch n.Kind {
	case VerbNode:
		return a.tickVerb(n, i, dt)
	case SequenceNode, SelectorNode:
		return a.tickInOrder(tree, i, None, dt)
	case ConditionNode:
		if a.passes(&n.Test) {
			result = Success
		}
	case ParallelNode:
		result = a.tickParallel(tree, i, entering, dt)
	case InverterNode:
		result = inverted[a.tickOnlyChild(tree, i, dt)]
	case RepeatNode:
		result = a.tickRepeat(tree, i, entering, dt)
	case WaitNode:
		result = a.tickWait(n, i, entering, dt)
	case CooldownNode:
		result = a.tickCooldown(tree, i, entering, dt)
	case TimeoutNode:
		result = a.tickTimeout(tree, i, entering, dt)
	}
	return a.record(i, result)
}

// tickOnlyChild ticks the child of node i. A node is running before its child is ticked, so that a panic
// leaves every running verb within reach of a halt and a save (section 5.7).
func (a *Agent[A]) tickOnlyChild(tree []Node, i int, dt float64) Status {
	a.States[i] = Running
	return a.tick(tree, i+1, dt)
}

// record sets the state of a node that has been ticked, and returns its result.
func (a *Agent[A]) record(i int, result Status) Status {
	if a.watched {
		a.results[i] = result
	}
	if result == Running {
		a.States[i] = Running
	} else {
		a.States[i], a.numbers[a.Game.layout.progress+i] = Idle, 0
	}
	return result
}

var inverted = [...]Status{Running: Running, Success: Failure, Failure: Success}

// halt makes node i and all under it idle, and tells each running verb (section 4.2).
func (a *Agent[A]) halt(tree []Node, i int) {
	n := &tree[i]
	wasRunning := a.States[i] == Running
	if wasRunning {
		a.haltSiblings(tree, i+1, n.End) // first, so that a halt that panics leaves the rest within reach
	}
	a.States[i], *a.progress(i) = Idle, 0
	if !wasRunning || n.Kind != VerbNode {
		return
	}
	if a.call != nil {
		a.call.Halted(i)
	}
	if tell := a.Game.halts[n.Slot]; tell != nil {
		tell(a.Self, a.Active.Target)
	}
}

func (a *Agent[A]) haltSiblings(tree []Node, first, end int) {
	for child := first; child < end; child = tree[child].End {
		if a.States[child] != Idle {
			a.halt(tree, child)
		}
	}
}

func (a *Agent[A]) tickVerb(n *Node, i int, dt float64) Status {
	args := a.numbers[a.Game.layout.args:][:len(n.Args):len(n.Args)]
	for k := range args {
		args[k] = a.evaluate(&n.Args[k])
	}
	if a.call != nil {
		a.call.Fold(args)
	}
	first := a.States[i] != Running
	result := a.Game.verbs[n.Slot](a.Self, Call{
		Dt:     dt,
		First:  first,
		Target: a.Active.Target,
		Args:   args,
		Rand:   &a.VerbStream,
	})
	if result != Running && result != Success {
		result = Failure
	}
	if a.call != nil {
		a.call.Verb(i, first, uint8(result))
	}
	return a.record(i, result)
}

// tickInOrder ticks a sequence or selector, which goes on while its children give onward. It starts at child,
// or finds its own start if that is None. Most nodes are these and their leaves, so it calls those directly.
func (a *Agent[A]) tickInOrder(tree []Node, i, child int, dt float64) Status {
	parent := &tree[i]
	allIdle := a.isIdle(i)
	if child == None {
		child = i + 1
		if !allIdle && !parent.Reactive {
			child = a.childToResume(tree, i)
		}
	}
	a.States[i] = Running
	for {
		n := &tree[child]
		shut := false
		if n.guarded && (allIdle || a.isIdle(child)) {
			a.States[child] = Running // as it is while it ticks its condition
			shut = !a.passes(&tree[child+1].Test)
			a.States[child] = Idle
		}
		result := Failure
		switch {
		case shut:
			// The sequence would fail at once, and leave no trace.
		case n.Kind == ConditionNode && allIdle:
			if a.passes(&n.Test) {
				result = Success
			}
		case n.Kind == VerbNode:
			result = a.tickVerb(n, child, dt)
		case n.onward != Idle:
			result = a.tickInOrder(tree, child, None, dt)
		default:
			result = a.tick(tree, child, dt)
		}
		child = n.End
		if result != parent.onward || child == parent.End {
			if !allIdle {
				a.haltSiblings(tree, child, parent.End)
			}
			return a.record(i, result)
		}
	}
}

// isIdle reports whether node i and all under it are known to be idle.
func (s *State) isIdle(i int) bool { return s.States[i] == Idle && !s.HasStrayNodes }

// childToResume returns the first running child of node i, or else its first child.
func (s *State) childToResume(tree []Node, i int) int {
	for child, end := i+1, tree[i].End; child < end; child = tree[child].End {
		if s.States[child] == Running {
			return child
		}
	}
	return i + 1
}

func (a *Agent[A]) tickParallel(tree []Node, i int, entering bool, dt float64) Status {
	n := &tree[i]
	if entering {
		*a.progress(i) = math.Floor(kernel.Clamp(a.evaluate(&n.Amount), 1, float64(n.Children)))
	}
	var count [Failure + 1]float64 // children by state; only Success and Failure are kept up to date
	for child := i + 1; child < n.End; child = tree[child].End {
		count[a.States[child]]++
	}
	a.States[i] = Running
	need := *a.progress(i)
	result := Running
	for child := i + 1; child < n.End; child = tree[child].End {
		if a.States[child] <= Running {
			a.States[child] = a.tick(tree, child, dt)
			count[a.States[child]]++
		}
		if count[Success] >= need {
			result = Success
			break
		}
		if count[Failure] > float64(n.Children)-need {
			result = Failure
			break
		}
	}
	if result != Running {
		a.haltSiblings(tree, i+1, n.End)
	}
	return result
}

func (a *Agent[A]) tickRepeat(tree []Node, i int, entering bool, dt float64) Status {
	if entering && tree[i].Amount.Origin != Absent {
		*a.progress(i) = math.Floor(a.amount(&tree[i]))
		if *a.progress(i) == 0 {
			return Success
		}
	}
	return a.countRound(&tree[i], i, a.tickOnlyChild(tree, i, dt))
}

// countRound returns the result of a repeat, given that of its child.
func (a *Agent[A]) countRound(n *Node, i int, result Status) Status {
	if result == Failure {
		return Failure
	}
	if result == Success && n.Amount.Origin != Absent {
		*a.progress(i)--
		if *a.progress(i) <= 0 {
			return Success
		}
	}
	return Running
}

func (a *Agent[A]) tickWait(n *Node, i int, entering bool, dt float64) Status {
	if entering {
		*a.progress(i) = a.amount(n)
	}
	*a.progress(i) -= dt
	if *a.progress(i) <= 0 {
		return Success
	}
	return Running
}

func (a *Agent[A]) tickTimeout(tree []Node, i int, entering bool, dt float64) Status {
	if entering {
		*a.progress(i) = a.amount(&tree[i])
	}
	if *a.progress(i) <= 0 {
		a.halt(tree, i+1)
		return Failure
	}
	*a.progress(i) -= dt
	return a.tickOnlyChild(tree, i, dt)
}

func (a *Agent[A]) tickCooldown(tree []Node, i int, entering bool, dt float64) Status {
	n := &tree[i]
	if entering && a.Clock < *a.readyAt(n.Slot) {
		return Failure
	}
	result := a.tickOnlyChild(tree, i, dt)
	a.startCooldown(n, result)
	return result
}

// startCooldown starts a node's cooldown if its child has succeeded.
func (a *Agent[A]) startCooldown(n *Node, result Status) {
	if result == Success {
		*a.readyAt(n.Slot) = a.Clock + a.amount(n)
	}
}

// amount evaluates a node's seconds or times.
func (a *Agent[A]) amount(n *Node) float64 { return kernel.Clamp(a.evaluate(&n.Amount), 0, MaxNumber) }
