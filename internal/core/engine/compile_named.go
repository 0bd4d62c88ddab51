package engine

import (
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// namedTrees are a profile's trees (section 11.4), in id order.
type namedTrees struct {
	names []string
	trees []namedTree
	// measured is set once all have been found sound, and their sizes are known.
	measured bool
}

type namedTree struct {
	written []Node
	size    treeSize // zero until it has been measured
}

// A treeSize is that of a tree with its uses expanded. Its count of nodes stops just past the limit.
type treeSize struct{ nodes, depth int }

func (c *compiler) readNamedTrees(n jsondoc.Node) {
	object, _ := n.Value.(map[string]any)
	if len(object) > maxListed {
		n.Problem("must have from 0 to %d items", maxListed)
		return
	}
	named := &c.named
	named.names = slices.DeleteFunc(kernel.IDs(object), func(key string) bool { return !jsondoc.IsName(key) })
	for name := range n.Names() {
		named.trees = append(named.trees, namedTree{written: c.tree(n.Key(name))})
		c.nodes = 0 // only the copies in actions count toward the profile's limit
	}
	for i := 0; i < len(named.names) && n.Sound(); i++ {
		if named.reaches(i, i, make([]bool, len(named.names))) {
			n.Key(named.names[i]).Stop("uses itself")
		}
	}
	for i := 0; i < len(named.names) && n.Sound(); i++ {
		size := named.sizeOf(i)
		checkLimits(n.Key(named.names[i]), size.nodes, size.depth)
	}
	named.measured = n.Sound()
}

// reaches reports whether one tree uses another, directly or through trees that have not been seen.
func (t *namedTrees) reaches(from, to int, seen []bool) bool {
	seen[from] = true
	for i := range t.trees[from].written {
		n := &t.trees[from].written[i]
		if n.Kind == useNode && (n.Slot == to || !seen[n.Slot] && t.reaches(n.Slot, to, seen)) {
			return true
		}
	}
	return false
}

// sizeOf measures a named tree, once. There must be no cycle.
func (t *namedTrees) sizeOf(index int) treeSize {
	tree := &t.trees[index]
	if tree.size.nodes == 0 {
		tree.size = t.sizeUnder(tree.written, 0)
	}
	return tree.size
}

func (t *namedTrees) sizeUnder(written []Node, i int) treeSize {
	if written[i].Kind == useNode {
		return t.sizeOf(written[i].Slot)
	}
	size := treeSize{1, 1}
	for child := i + 1; child < written[i].End; child = written[child].End {
		under := t.sizeUnder(written, child)
		size = treeSize{min(size.nodes+under.nodes, maxNodes+1), max(size.depth, under.depth+1)}
	}
	return size
}

// countedAs returns what a node counts as toward the limits: its whole tree if it is a sound use, and otherwise itself alone.
func (t *namedTrees) countedAs(n jsondoc.Node) treeSize {
	object, _ := n.Value.(map[string]any)
	name, _ := object["use"].(string)
	if index, found := slices.BinarySearch(t.names, name); found && t.measured && len(object) == 1 {
		return t.sizeOf(index)
	}
	return treeSize{1, 1}
}
