package cases

import (
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// The keys of the node kinds that have children.
var (
	Composites = []string{"sequence", "selector", "parallel"}
	Decorators = []string{"inverter", "repeat", "cooldown", "timeout"}
)

// A Node is a node of a tree in a request, with its place.
type Node struct {
	Fields wire.Object
	// Kind is its key, such as "verb", or "" if it has none.
	Kind string
	// Parent is the number of its parent, or -1. The root's Depth is 1.
	Parent, Depth int
}

var nodeKinds = slices.Concat(Composites, Decorators, []string{"verb", "condition", "wait"})

// Nodes lists the nodes of a tree by their numbers (spec 3.3). A use of a named tree counts as one, so see Expanded.
func Nodes(tree any) []Node { return appendNodes(nil, tree, -1, 1) }

// nodeOf returns a tree's root, without its place.
func nodeOf(tree any) Node {
	node := Node{Fields: wire.At[object](tree)}
	if i := slices.IndexFunc(nodeKinds, func(kind string) bool { return node.Fields[kind] != nil }); i >= 0 {
		node.Kind = nodeKinds[i]
	}
	return node
}

func appendNodes(nodes []Node, tree any, parent, depth int) []Node {
	node := nodeOf(tree)
	node.Parent, node.Depth = parent, depth
	number := len(nodes)
	nodes = append(nodes, node)
	for _, child := range node.Children() {
		nodes = appendNodes(nodes, child, number, depth+1)
	}
	return nodes
}

// Children returns the nodes directly under this one.
func (n Node) Children() wire.List {
	if slices.Contains(Decorators, n.Kind) {
		return list{n.Fields[n.Kind]}
	}
	return wire.At[list](n.Fields, n.Kind)
}

// TreeOf returns an action's tree, which by default is the verb of its name.
func TreeOf(action any) any {
	if tree := wire.At[any](action, "tree"); tree != nil {
		return tree
	}
	return object{"verb": wire.At[any](action, "name")}
}

// ActionNamed returns an action of a profile, or nil.
func ActionNamed(profile any, name string) wire.Object {
	for _, action := range wire.At[list](profile, "actions") {
		if wire.At[string](action, "name") == name {
			return wire.At[object](action)
		}
	}
	return nil
}
