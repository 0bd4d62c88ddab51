package findings

import (
	"fmt"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
)

// outcomes say what a tick of a node may give. One that is false is ruled out; one that is true may still never come.
type outcomes struct{ succeeds, fails, runs bool }

// A treeChecker walks a compiled tree and its document side by side. It does not look under a node that can never run.
type treeChecker struct {
	*linter
	tree  []engine.Node
	known map[string]outcomes // by the path of a node: copies of a named tree are all alike
}

// childKeys are the keys under which nodes hold their children.
var childKeys = map[engine.NodeKind]string{
	engine.SequenceNode: "sequence", engine.SelectorNode: "selector", engine.ParallelNode: "parallel",
	engine.InverterNode: "inverter", engine.RepeatNode: "repeat", engine.CooldownNode: "cooldown", engine.TimeoutNode: "timeout",
}

// written returns the place of a node's own text, which for a use is in a named tree.
func (c *treeChecker) written(at place) place {
	if name, isUse := at.key("use").value.(string); isUse {
		return c.written(c.document.key("trees").key(name))
	}
	return at
}

func (c *treeChecker) checkAction(index int, at place) {
	a, name := &c.game.ActionTable[index], c.game.Actions[index]
	c.tree = a.Tree
	root := c.check(0, at.key("tree"))
	c.checkLeadingCooldown(name, c.written(at.key("tree")))
	if a.Cooldown.Origin != engine.Absent && !root.succeeds {
		problem := fmt.Sprintf("the cooldown of %q never starts, because its tree never succeeds", name)
		c.report(Warning, at.key("cooldown"), "never", problem, "Let the tree succeed, or remove the cooldown")
	}
	if a.Hold && !root.succeeds && !root.fails {
		level, until := Error, "the game asks for a decision"
		if !c.alwaysPass(a.Gate...) {
			level, until = Warning, "its gate shuts or "+until
		}
		problem := fmt.Sprintf("%q holds a tree that never ends, so the agent picks nothing else until %s", name, until)
		c.report(level, at.key("hold"), "endless", problem, `Remove the hold, or end the tree with "times" or a timeout`)
	}
	isWayOut := func(n engine.Node) bool { return n.Kind == engine.TimeoutNode || n.Kind == engine.ConditionNode }
	if a.Hold && !root.succeeds && root.fails && root.runs && !slices.ContainsFunc(a.Tree, isWayOut) {
		problem := fmt.Sprintf("%q holds a tree that never ends unless a verb fails, so the agent may pick nothing else", name)
		c.report(Warning, at.key("hold"), "endless", problem, `Remove the hold, or let the tree succeed, as with "times" on a repeat`)
	}
}

// checkLeadingCooldown looks for a cooldown node at the root, or one that only starts sequences on the way from there.
func (c *treeChecker) checkLeadingCooldown(action string, at place) {
	i, where := 0, "root"
	for ; c.tree[i].Kind == engine.SequenceNode; i++ {
		at, where = c.written(at.key("sequence").item(0)), "start"
	}
	if c.tree[i].Kind != engine.CooldownNode || c.bounds(c.tree[i].Amount).greatest <= 0 {
		return
	}
	remedy := `Give the action a "cooldown" in place of this node`
	if c.game.Format == 1 {
		remedy += `, which needs "format": 2`
	}
	const problem = "a cooldown at the %s of a tree does not shut its action, so %q is picked while it cools, and fails"
	c.report(Warning, at, "root cooldown", fmt.Sprintf(problem, where, action), remedy)
}

type bounds struct{ least, greatest float64 }

func (c *treeChecker) bounds(v engine.Value) bounds {
	least, greatest := c.model.Bounds(v)
	return bounds{least, greatest}
}

func (c *treeChecker) check(i int, at place) outcomes {
	at = c.written(at)
	result, isKnown := c.known[at.path]
	if !isKnown {
		result = c.checkNode(i, at)
		c.known[at.path] = result
	}
	return result
}

func (c *treeChecker) checkNode(i int, at place) outcomes {
	n := &c.tree[i]
	under := at.key(childKeys[n.Kind])
	switch n.Kind {
	case engine.ConditionNode:
		return c.checkCondition(n.Test, at.key("condition"))
	case engine.WaitNode:
		return outcomes{succeeds: true, runs: c.bounds(n.Amount).greatest > 0}
	case engine.SequenceNode:
		return c.checkSequence(i, under)
	case engine.SelectorNode:
		return c.checkSelector(i, under)
	case engine.ParallelNode:
		return c.checkParallel(i, under)
	case engine.InverterNode:
		child := c.check(i+1, under)
		return outcomes{succeeds: child.fails, fails: child.succeeds, runs: child.runs}
	case engine.RepeatNode:
		return c.checkRepeat(i, under)
	case engine.CooldownNode:
		child := c.check(i+1, under)
		child.fails = child.fails || child.succeeds && c.bounds(n.Amount).greatest > 0
		return child
	case engine.TimeoutNode:
		return c.checkTimeout(i, under)
	}
	return outcomes{true, true, true} // a verb
}

func (c *treeChecker) checkCondition(t engine.Test, at place) outcomes {
	if c.neverPass(t) {
		c.reportNeverPasses(at, t)
		return outcomes{fails: true}
	}
	return outcomes{succeeds: true, fails: c.checkPassable(t, at)}
}

func (c *treeChecker) reportNeverPasses(at place, tests ...engine.Test) {
	c.report(Error, at, "never", "the condition can never pass, because "+c.whyNever(tests), "Correct the bounds, or remove the branch")
}

// reportDead reports a child that can never run, and with it the later children of the same node.
func (c *treeChecker) reportDead(parent, child int, under place, reason, remedy string) {
	subject := "this node"
	switch later := c.tree[parent].Children - child - 1; {
	case later == 1:
		subject += " and the next"
	case later > 1:
		subject += fmt.Sprintf(" and the next %d", later)
	}
	c.report(Error, under.item(child), "dead", subject+" can never run, because "+reason, remedy)
}

// maxInRow limits how many conditions in a row are held against each other.
const maxInRow = 16

func (c *treeChecker) checkSequence(i int, under place) outcomes {
	result := outcomes{succeeds: true}
	var inRow []engine.Test // the conditions just passed, which see the same readings
	for n, child := 0, i+1; child < c.tree[i].End; n, child = n+1, c.tree[child].End {
		if !result.succeeds {
			c.reportDead(i, n, under, "the node before it in the sequence never succeeds", "Let that node succeed, or remove the rest")
			break
		}
		got := c.check(child, under.item(n))
		if c.tree[child].Kind != engine.ConditionNode {
			inRow = nil
		} else {
			inRow = append(inRow[max(0, len(inRow)-maxInRow):], c.tree[child].Test)
		}
		if got.succeeds && len(inRow) > 1 && c.neverPass(inRow...) {
			at := under.item(n)
			if at.key("use").value == nil { // a named tree is not at fault for what comes before one use of it
				at = at.key("condition")
			}
			c.reportNeverPasses(at, inRow...)
			got.succeeds = false
		}
		result = outcomes{succeeds: got.succeeds, fails: result.fails || got.fails, runs: result.runs || got.runs}
	}
	return result
}

func (c *treeChecker) checkSelector(i int, under place) outcomes {
	result := outcomes{fails: true}
	for n, child := 0, i+1; child < c.tree[i].End; n, child = n+1, c.tree[child].End {
		if !result.fails {
			c.reportDead(i, n, under, "the node before it in the selector never fails",
				"Move that node to the end, or guard it with a condition")
			break
		}
		got := c.check(child, under.item(n))
		result = outcomes{succeeds: result.succeeds || got.succeeds, fails: got.fails, runs: result.runs || got.runs}
	}
	return result
}

func (c *treeChecker) checkParallel(i int, under place) (result outcomes) {
	children, need := c.tree[i].Children, c.bounds(c.tree[i].Amount)
	whole := func(x float64) int { return int(math.Floor(kernel.Clamp(x, 1, float64(children)))) }
	least, most := whole(need.least), whole(need.greatest)
	var maySucceed, mayFail, succeedAtOnce, failAtOnce int
	for n, child := 0, i+1; child < c.tree[i].End; n, child = n+1, c.tree[child].End {
		if succeedAtOnce >= most || failAtOnce > children-least {
			c.reportDead(i, n, under, "the nodes before it end the parallel at once", `Move it ahead of them, or change "need"`)
			break
		}
		got := c.check(child, under.item(n))
		maySucceed += count(got.succeeds)
		mayFail += count(got.fails)
		succeedAtOnce += count(got == outcomes{succeeds: true})
		failAtOnce += count(got == outcomes{fails: true})
		result.runs = result.runs || got.runs
	}
	result.succeeds, result.fails = maySucceed >= least, mayFail > children-most
	return result
}

func count(isTrue bool) int {
	if isTrue {
		return 1
	}
	return 0
}

func (c *treeChecker) checkRepeat(i int, under place) outcomes {
	if c.tree[i].Amount.Origin == engine.Absent {
		child := c.check(i+1, under)
		return outcomes{fails: child.fails, runs: child.runs || child.succeeds}
	}
	times := c.bounds(c.tree[i].Amount)
	if times.greatest < 1 {
		c.reportDead(i, 0, under, `its repeat's "times" is always below 1`, `Raise "times", or remove the repeat`)
		return outcomes{succeeds: true}
	}
	child := c.check(i+1, under)
	child.runs = child.runs || child.succeeds && times.greatest >= 2
	child.succeeds = child.succeeds || times.least < 1
	return child
}

func (c *treeChecker) checkTimeout(i int, under place) outcomes {
	seconds := c.bounds(c.tree[i].Amount)
	if seconds.greatest <= 0 {
		c.reportDead(i, 0, under, `its timeout's "seconds" is never positive`, `Raise "seconds", or remove the timeout`)
		return outcomes{fails: true}
	}
	child := c.check(i+1, under)
	child.fails = child.fails || child.runs || seconds.least <= 0
	return child
}
