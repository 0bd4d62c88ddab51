package engine

import (
	"slices"

	"github.com/gailab/gailab/internal/doc"
)

// otherKey is the one key that a node may have beside its own.
var otherKey = map[nodeKind]string{
	verbNode: "args", sequenceNode: "reactive", selectorNode: "reactive", parallelNode: "need",
	repeatNode: "times", cooldownNode: "seconds", timeoutNode: "seconds",
}

var otherKeys = []string{"args", "reactive", "need", "times", "seconds"}

func (c *compiler) tree(root doc.Node) []node {
	tree := c.appendNode(nil, root, none, 1)
	c.largestTree = max(c.largestTree, len(tree))
	return tree
}

// defaultTree returns the tree of an action that has none: the verb of its name.
func (c *compiler) defaultTree(action doc.Node) []node {
	c.countNode(action.Key("tree"))
	c.largestTree = max(c.largestTree, 1)
	return []node{{kind: verbNode, end: 1, parent: none, slot: c.verb(action.Key("name"))}}
}

func (c *compiler) countNode(n doc.Node) {
	if c.nodes++; c.nodes > maxNodes {
		n.Stop("is past the limit of %d nodes", maxNodes)
	}
}

// appendNode appends a node and all that is under it to tree.
func (c *compiler) appendNode(tree []node, n doc.Node, parent, depth int) []node {
	if depth > maxDepth {
		n.Stop("is deeper than %d nodes", maxDepth)
	}
	if c.countNode(n); n.Stopped() {
		return tree
	}
	key, ok := n.Variant(nodeKeys, otherKeys)
	if !ok {
		return tree
	}
	index, made := len(tree), node{kind: nodeKind(slices.Index(nodeKeys, key)), parent: parent}
	known := []string{key}
	if other, ok := otherKey[made.kind]; ok {
		known = append(known, other)
	}
	n.Object(known...)

	var children []doc.Node
	switch own := n.Key(key); made.kind {
	case verbNode:
		made.slot = c.verb(own)
	case conditionNode:
		made.test = c.test(own)
	case waitNode:
		made.amount = c.value(own, 0, MaxNumber)
	case sequenceNode, selectorNode, parallelNode:
		children = own.List(1, maxNodes)
	default:
		children = []doc.Node{own}
	}
	if made.kind == cooldownNode {
		made.slot = c.cooldowns
		c.cooldowns++
	}
	tree = append(tree, node{})
	for _, child := range children {
		tree = c.appendNode(tree, child, index, depth+1)
	}
	made.children, made.end = len(children), len(tree)
	c.readOtherKey(&made, n.Key(otherKey[made.kind]))
	tree[index] = made
	return tree
}

func (c *compiler) readOtherKey(made *node, other doc.Node) {
	switch made.kind {
	case verbNode:
		for _, arg := range other.Or([]any{}).List(0, maxInline) {
			made.args = append(made.args, c.value(arg, -MaxNumber, MaxNumber))
		}
		c.mostArgs = max(c.mostArgs, len(made.args))
	case sequenceNode, selectorNode:
		made.reactive = other.Or(false).Bool()
	case parallelNode:
		most := float64(made.children)
		if made.children == 0 { // the list was refused
			most = maxNodes
		}
		made.amount = c.wholeValue(other.Or(most), 1, most)
	case repeatNode:
		if other.Present {
			made.amount = c.wholeValue(other, 0, MaxNumber)
		}
	case cooldownNode, timeoutNode:
		made.amount = c.value(other, 0, MaxNumber)
	}
}
