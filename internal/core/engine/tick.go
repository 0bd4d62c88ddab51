package engine

import (
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// tick runs a node of the active tree (section 4).
func (a *Agent[A]) tick(n *Node) Status {
	result := Failure
	switch n.Kind {
	case VerbNode:
		return a.tickVerb(n)
	case SequenceNode, SelectorNode:
		return a.tickInOrder(n, nil)
	case ConditionNode:
		if a.passes(&n.Test) {
			result = Success
		}
	case ParallelNode:
		result = a.tickParallel(n)
	case InverterNode:
		result = inverted[a.tickOnlyChild(n)]
	case RepeatNode:
		result = a.tickRepeat(n)
	case WaitNode:
		result = a.tickWait(n)
	case CooldownNode:
		result = a.tickCooldown(n)
	case TimeoutNode:
		result = a.tickTimeout(n)
	}
	return a.record(n, result)
}

// tickOnlyChild ticks a node's child. A node is running before its child is ticked, so that a panic
// leaves every running verb within reach of a halt and a save (section 5.7).
func (a *Agent[A]) tickOnlyChild(n *Node) Status {
	a.States[n.index] = Running
	return a.tick(n.child)
}

func (s *State) entering(n *Node) bool { return s.States[n.index] != Running }

// record sets the state of a node that has been ticked, and returns its result.
func (s *State) record(n *Node, result Status) Status {
	if s.watched {
		s.results[n.index] = result
	}
	if result == Running {
		s.States[n.index] = Running
	} else {
		s.reset(n)
	}
	return result
}

func (s *State) reset(n *Node) {
	s.States[n.index] = Idle
	s.numbers[n.progress] = 0
}

var inverted = [...]Status{Running: Running, Success: Failure, Failure: Success}

// halt makes a node and all under it idle, and tells each running verb (section 4.2).
func (a *Agent[A]) halt(n *Node) {
	wasRunning := a.States[n.index] == Running
	if wasRunning {
		a.haltSiblings(n.child) // first, so that a halt that panics leaves the rest within reach
	}
	a.reset(n)
	if !wasRunning || n.Kind != VerbNode {
		return
	}
	if a.call != nil {
		a.call.Halted(n.index)
	}
	if tell := a.Game.halts[n.Slot]; tell != nil {
		tell(a.Self, a.Active.Target)
	}
}

// haltSiblings halts a node, which may be nil, and its later siblings.
func (a *Agent[A]) haltSiblings(n *Node) {
	for ; n != nil; n = n.next {
		if a.States[n.index] != Idle {
			a.halt(n)
		}
	}
}

func (a *Agent[A]) tickVerb(n *Node) Status {
	args := a.numbers[:0:0]
	if len(n.Args) > 0 {
		args = a.evaluateArgs(n)
	}
	first := a.entering(n)
	result := a.Game.verbs[n.Slot](a.Self, Call{
		Dt:     a.dt,
		First:  first,
		Target: a.Active.Target,
		Args:   args,
		Rand:   &a.VerbStream,
	})
	if result != Running && result != Success {
		result = Failure
	}
	if a.call != nil {
		a.call.Verb(n.index, first, uint8(result))
	}
	return a.record(n, result)
}

func (a *Agent[A]) evaluateArgs(n *Node) []float64 {
	args := a.numbers[n.args:][:len(n.Args):len(n.Args)]
	for k := range args {
		args[k] = a.evaluate(&n.Args[k])
	}
	if a.call != nil {
		a.call.Fold(args)
	}
	return args
}

// tickInOrder ticks a sequence or selector, which goes on while its children give onward. It starts at child n,
// or finds its own start if that is nil. Most nodes are these and their leaves, so it calls those directly.
func (a *Agent[A]) tickInOrder(parent, n *Node) Status {
	allIdle := a.isIdle(parent)
	if n == nil && !allIdle && !parent.Reactive {
		n = a.runningChild(parent)
	}
	if n == nil {
		n = parent.child
	}
	a.States[parent.index] = Running
	for {
		shut := false
		if n.guarded && (allIdle || a.isIdle(n)) {
			a.States[n.index] = Running // as it is while it ticks its condition
			shut = !a.passes(&n.child.Test)
			a.States[n.index] = Idle
		}
		result := Failure
		switch {
		case shut:
			// The sequence would fail at once, and leave no trace.
		case n.Kind == ConditionNode && (allIdle || a.isIdle(n)):
			if a.passes(&n.Test) {
				result = Success
			}
		case n.Kind == VerbNode:
			result = a.tickVerb(n)
		case n.onward != Idle:
			result = a.tickInOrder(n, nil)
		default:
			result = a.tick(n)
		}
		n = n.next
		if result != parent.onward || n == nil {
			if !allIdle && n != nil {
				a.haltSiblings(n)
			}
			return a.record(parent, result)
		}
	}
}

// isIdle reports whether a node and all under it are known to be idle.
func (s *State) isIdle(n *Node) bool { return s.States[n.index] == Idle && !s.HasStrayNodes }

// runningChild returns a node's first running child, or nil.
func (s *State) runningChild(n *Node) *Node {
	child := n.child
	for child != nil && s.States[child.index] != Running {
		child = child.next
	}
	return child
}

func (a *Agent[A]) tickParallel(n *Node) Status {
	if a.entering(n) {
		a.numbers[n.progress] = math.Floor(kernel.Clamp(a.evaluate(&n.Amount), 1, float64(n.Children)))
	}
	var count [Failure + 1]int // children by state; only Success and Failure are kept up to date
	for child := n.child; child != nil; child = child.next {
		count[a.States[child.index]]++
	}
	a.States[n.index] = Running
	need := a.numbers[n.progress]
	result := Running
	for child := n.child; child != nil; child = child.next {
		if a.States[child.index] <= Running {
			state := a.tick(child)
			a.States[child.index] = state
			count[state]++
		}
		if float64(count[Success]) >= need {
			result = Success
			break
		}
		if float64(count[Failure]) > float64(n.Children)-need {
			result = Failure
			break
		}
	}
	if result != Running {
		a.haltSiblings(n.child)
	}
	return result
}

func (a *Agent[A]) tickRepeat(n *Node) Status {
	if a.entering(n) && n.Amount.Origin != Absent {
		a.numbers[n.progress] = math.Floor(a.amount(n))
		if a.numbers[n.progress] == 0 {
			return Success
		}
	}
	return a.countRound(n, a.tickOnlyChild(n))
}

// countRound returns the result of a repeat, given that of its child.
func (s *State) countRound(n *Node, result Status) Status {
	if result == Failure {
		return Failure
	}
	if result == Success && n.Amount.Origin != Absent {
		s.numbers[n.progress]--
		if s.numbers[n.progress] <= 0 {
			return Success
		}
	}
	return Running
}

func (a *Agent[A]) tickWait(n *Node) Status {
	if a.entering(n) {
		a.numbers[n.progress] = a.amount(n)
	}
	a.numbers[n.progress] -= a.dt
	if a.numbers[n.progress] <= 0 {
		return Success
	}
	return Running
}

func (a *Agent[A]) tickTimeout(n *Node) Status {
	if a.entering(n) {
		a.numbers[n.progress] = a.amount(n)
	}
	if a.numbers[n.progress] <= 0 {
		a.halt(n.child)
		return Failure
	}
	a.numbers[n.progress] -= a.dt
	return a.tickOnlyChild(n)
}

func (a *Agent[A]) tickCooldown(n *Node) Status {
	if a.entering(n) && a.Clock < *a.readyAt(n.Slot) {
		return Failure
	}
	result := a.tickOnlyChild(n)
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
