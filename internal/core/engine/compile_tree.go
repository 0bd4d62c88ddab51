package engine

import (
	"slices"

	"github.com/gailab/gailab/internal/jsondoc"
)

// otherKey is the one key that a node may have beside its own.
var otherKey = map[NodeKind]string{
	VerbNode:     "args",
	SequenceNode: "reactive",
	SelectorNode: "reactive",
	ParallelNode: "need",
	RepeatNode:   "times",
	CooldownNode: "seconds",
	TimeoutNode:  "seconds",
}

var otherKeys = []string{"args", "reactive", "need", "times", "seconds"}

// tree reads a tree as it is written. It is ready to run only after link.
func (c *compiler) tree(root jsondoc.Node) []Node { return c.appendNode(nil, root, 1) }

// defaultTree returns the tree of an action that has none: the verb of its name.
func (c *compiler) defaultTree(action jsondoc.Node) []Node {
	c.countNodes(action.Key("tree"), 1, 1)
	return []Node{{Kind: VerbNode, End: 1, Slot: c.verb(action.Key("name"))}}
}

// countNodes counts so many more nodes, the deepest of which is at a depth, and stops at a limit.
func (c *compiler) countNodes(n jsondoc.Node, count, depth int) {
	c.nodes += count
	checkLimits(n, c.nodes, depth)
}

func checkLimits(n jsondoc.Node, nodes, depth int) {
	if depth > maxDepth {
		n.Stop("is deeper than %d nodes", maxDepth)
	}
	if nodes > maxNodes {
		n.Stop("is past the limit of %d nodes", maxNodes)
	}
}

// appendNode appends a node and all that is under it to tree.
func (c *compiler) appendNode(tree []Node, n jsondoc.Node, depth int) []Node {
	size := c.named.countedAs(n)
	c.countNodes(n, size.nodes, depth+size.depth-1)
	if n.Stopped() {
		return tree
	}
	use := c.added("use")
	others := jsondoc.Keys{Later: use.Later}
	key, ok := n.Variant(slices.Concat(nodeKeys[:useNode], use.Known), others.With(otherKeys...))
	if !ok {
		return tree
	}
	made := Node{Kind: NodeKind(slices.Index(nodeKeys, key))}
	if other, ok := otherKey[made.Kind]; ok {
		others = others.With(other)
	}
	n.ObjectOf(others.With(key))
	children := c.readOwnKey(&made, n.Key(key))

	index := len(tree)
	tree = append(tree, Node{}) // keeps the node's place, ahead of its children
	for _, child := range children {
		tree = c.appendNode(tree, child, depth+1)
	}
	made.Children = len(children)
	made.End = len(tree)
	c.readOtherKey(&made, n.Key(otherKey[made.Kind]))
	tree[index] = made
	return tree
}

// readOwnKey reads the value under the key that names a node's kind, and returns the node's children.
func (c *compiler) readOwnKey(made *Node, own jsondoc.Node) (children []jsondoc.Node) {
	switch made.Kind {
	case VerbNode:
		made.Slot = c.verb(own)
	case useNode:
		made.Slot = own.Choice("tree", c.named.names)
	case ConditionNode:
		made.Test = c.test(own)
	case WaitNode:
		made.Amount = c.value(own, 0, MaxNumber)
	case SequenceNode, SelectorNode, ParallelNode:
		children = own.List(1, maxNodes)
	case InverterNode, RepeatNode, CooldownNode, TimeoutNode:
		children = []jsondoc.Node{own}
	}
	return children
}

// readOtherKey reads the value under a node's otherKey. It needs made.Children.
func (c *compiler) readOtherKey(made *Node, other jsondoc.Node) {
	switch made.Kind {
	case VerbNode:
		for _, arg := range other.Or([]any{}).List(0, maxInline) {
			made.Args = append(made.Args, c.value(arg, -MaxNumber, MaxNumber))
		}
		c.MostArgs = max(c.MostArgs, len(made.Args))
	case SequenceNode, SelectorNode:
		made.Reactive = other.Or(false).Bool()
		made.onward = Success
		if made.Kind == SelectorNode {
			made.onward = Failure
		}
	case ParallelNode:
		most := float64(made.Children)
		if made.Children == 0 { // the list was refused
			most = maxNodes
		}
		made.Amount = c.wholeValue(other.Or(most), 1, most)
	case RepeatNode:
		if other.Present {
			made.Amount = c.wholeValue(other, 0, MaxNumber)
		}
	case CooldownNode, TimeoutNode:
		made.Amount = c.value(other, 0, MaxNumber)
	}
}
