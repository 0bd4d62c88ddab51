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

func (c *compiler) tree(root jsondoc.Node) []Node {
	tree := c.appendNode(nil, root, None, 1)
	c.LargestTree = max(c.LargestTree, len(tree))
	return tree
}

// defaultTree returns the tree of an action that has none: the verb of its name.
func (c *compiler) defaultTree(action jsondoc.Node) []Node {
	c.countNode(action.Key("tree"))
	c.LargestTree = max(c.LargestTree, 1)
	return []Node{{Kind: VerbNode, End: 1, Parent: None, Slot: c.verb(action.Key("name"))}}
}

func (c *compiler) countNode(n jsondoc.Node) {
	c.nodes++
	if c.nodes > maxNodes {
		n.Stop("is past the limit of %d nodes", maxNodes)
	}
}

// appendNode appends a node and all that is under it to tree.
func (c *compiler) appendNode(tree []Node, n jsondoc.Node, parent, depth int) []Node {
	if depth > maxDepth {
		n.Stop("is deeper than %d nodes", maxDepth)
	}
	c.countNode(n)
	if n.Stopped() {
		return tree
	}
	key, ok := n.Variant(nodeKeys, otherKeys)
	if !ok {
		return tree
	}
	made := Node{Kind: NodeKind(slices.Index(nodeKeys, key)), Parent: parent}
	known := []string{key}
	if other, ok := otherKey[made.Kind]; ok {
		known = append(known, other)
	}
	n.Object(known...)
	children := c.readOwnKey(&made, n.Key(key))

	index := len(tree)
	tree = append(tree, Node{}) // keeps the node's place, ahead of its children
	for _, child := range children {
		tree = c.appendNode(tree, child, index, depth+1)
	}
	made.Children = len(children)
	made.End = len(tree)
	made.guarded = made.Kind == SequenceNode && made.End > index+1 && tree[index+1].Kind == ConditionNode
	c.readOtherKey(&made, n.Key(otherKey[made.Kind]))
	tree[index] = made
	return tree
}

// readOwnKey reads the value under the key that names a node's kind, and returns the node's children.
func (c *compiler) readOwnKey(made *Node, own jsondoc.Node) (children []jsondoc.Node) {
	switch made.Kind {
	case VerbNode:
		made.Slot = c.verb(own)
	case ConditionNode:
		made.Test = c.test(own)
	case WaitNode:
		made.Amount = c.value(own, 0, MaxNumber)
	case SequenceNode, SelectorNode, ParallelNode:
		children = own.List(1, maxNodes)
	default:
		children = []jsondoc.Node{own}
	}
	if made.Kind == CooldownNode {
		made.Slot = c.Cooldowns
		c.Cooldowns++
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
