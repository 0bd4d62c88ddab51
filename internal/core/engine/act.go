package engine

import (
	"github.com/gailab/gailab/internal/core/kernel"
)

// act takes the steps of section 5.4. A running tree mostly spends its ticks in one node, and the nodes above only relay
// each tick to it. So a tick starts at that node, the shortcut, and climbs toward the root only when the node ends.
func (a *Agent[A]) act(dt float64) {
	if a.Track != nil {
		a.openAct(dt)
	}
	a.busy = true
	a.dt = dt
	a.Clock += dt
	n := a.shortcut
	if n == nil || a.Intent != a.Active {
		n = a.activate()
	}
	status := Idle
	switch { // as tick would, but with one call fewer for the usual kinds
	case n == nil:
	case n.Kind == VerbNode:
		status = a.tickVerb(n)
	case n.onward != Idle:
		status = a.tickInOrder(n, nil)
	default:
		status = a.tick(n)
	}
	if status == Running && n.relays || status > Running && !n.endsQuietly {
		status = a.finishTree(n, status)
	}
	a.Status = status
	if a.call != nil {
		a.endCall()
	}
	a.forgetReadings()
	a.busy = false
	if a.haltWhenDone {
		a.Halt()
	}
}

// activate makes the intent the active one, and returns the root of its tree, or nil.
func (a *Agent[A]) activate() *Node {
	restart := a.Game.Ablation.RestartTrees
	if a.Intent != a.Active || restart {
		a.haltActiveTree()
		a.Active = a.Intent
	}
	if a.Active.Action == None {
		return nil
	}
	root := &a.Game.ActionTable[a.Active.Action].Tree[0]
	if !restart {
		a.shortcut = root
	}
	return root
}

// finishTree finishes a tick of the active tree that started at n, given n's result. It moves the shortcut,
// and returns the root's result.
func (a *Agent[A]) finishTree(n *Node, result Status) Status {
	for result != Running && n.parent != nil {
		result = a.afterChild(n, result)
		n = n.parent
	}
	if result != Running {
		a.treeEnded(result)
	}
	if a.watched || a.Game.Ablation.RestartTrees { // each tick must start at the root
		return result
	}
	for result == Running && n.relays {
		child := a.runningChild(n)
		if child == nil { // as under a repeat, between two rounds
			break
		}
		n = child
	}
	a.shortcut = n
	return result
}

// treeEnded does what the active action asks for at the end of its tree (sections 5.4 and 11.3).
func (a *Agent[A]) treeEnded(result Status) {
	action := &a.Game.ActionTable[a.Active.Action]
	a.Status = result
	if action.DecideOnEnd {
		a.Asked = true
	}
	if result == Success && action.Cooldown.Origin != Absent {
		*a.readyAt(action.CooldownSlot) = a.Clock + kernel.Clamp(a.evaluate(&action.Cooldown), 0, MaxNumber)
	}
}

// afterChild finishes the tick of a node that relays, given its child that has ended and that child's result.
func (a *Agent[A]) afterChild(child *Node, result Status) Status {
	n := child.parent
	switch {
	case n.Kind == InverterNode:
		result = inverted[result]
	case n.Kind == RepeatNode:
		result = a.countRound(n, result)
	case n.Kind == CooldownNode:
		a.startCooldown(n, result)
	case result == n.onward && child.next != nil:
		return a.tickInOrder(n, child.next)
	}
	return a.record(n, result)
}
