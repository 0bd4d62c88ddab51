package engine

// link readies the actions of a sound document to run.
func (c *compiler) link() {
	for i := range c.ActionTable {
		action := &c.ActionTable[i]
		action.Tree = c.appendLinked(make([]Node, 0, len(action.Tree)), action.Tree, 0, None)
		action.Shape = shape(c.Program, action.Tree)
		c.LargestTree = max(c.LargestTree, len(action.Tree))
		action.checks = action.Gate
		if action.Cooldown.Origin != Absent {
			action.CooldownSlot = c.newCooldown()
			ready := Test{Source: Source{fromReady, int32(action.CooldownSlot)}, Above: constantValue(0)}
			action.checks = append([]Test{ready}, action.Gate...)
		}
	}
	c.layout = c.layOut()
	for i := range c.SignalTable {
		s := &c.SignalTable[i]
		s.value, s.factor, s.reading = c.layout.signals+i, c.layout.factors+i, c.layout.readings+s.Sensor
	}
	for i := range c.ActionTable {
		action := &c.ActionTable[i]
		c.connect(action.Tree)
		action.Tree[0].endsQuietly = !action.DecideOnEnd && action.Cooldown.Origin == Absent
	}
}

// connect gives each node of a finished tree its links and its places in an agent's state.
func (c *compiler) connect(tree []Node) {
	for i := range tree {
		n := &tree[i]
		n.index, n.progress, n.args = i, c.layout.progress+i, c.layout.args
		if n.Children > 0 {
			n.child = &tree[i+1]
		}
		if n.Parent != None {
			n.parent = &tree[n.Parent]
		}
		if n.parent != nil && n.End < n.parent.End {
			n.next = &tree[n.End]
		}
	}
}

func (c *compiler) newCooldown() (slot int) {
	c.Cooldowns++
	return c.Cooldowns - 1
}

// appendLinked appends node i of a tree as written, and all that is under it, with each use expanded.
func (c *compiler) appendLinked(tree, written []Node, i, parent int) []Node {
	n := written[i]
	if n.Kind == useNode {
		return c.appendLinked(tree, c.named.trees[n.Slot].written, 0, parent)
	}
	if n.Kind == CooldownNode {
		n.Slot = c.newCooldown()
	}
	index := len(tree)
	tree = append(tree, Node{})
	for child := i + 1; child < n.End; child = written[child].End {
		tree = c.appendLinked(tree, written, child, index)
	}
	n.Parent, n.End = parent, len(tree)
	n.guarded = n.Kind == SequenceNode && tree[index+1].Kind == ConditionNode
	n.relays = n.onward != Idle && !n.Reactive || n.Kind == InverterNode || n.Kind == RepeatNode || n.Kind == CooldownNode
	tree[index] = n
	return tree
}
