package nav

import (
	"cmp"
	"iter"
	"slices"
)

// A boxTree finds the boxes that are near a place. It is a bounding volume
// hierarchy laid out depth first, so a query needs no stack.
type boxTree []boxNode

type boxNode struct {
	box
	item int // none, except in a leaf
	end  int // the first node after this one's subtree
}

// newBoxTree makes a tree by halving the leaves, again and again, across their longer extent.
func newBoxTree(leaves []boxNode) boxTree {
	if len(leaves) == 0 {
		return nil
	}
	b := treeBuilder{
		leaves: leaves,
		tree:   make(boxTree, 0, 2*len(leaves)-1),
		early:  make([]bool, len(leaves)),
		spare:  make([]int, 0, len(leaves)),
	}
	b.add(inOrderAlong(vec{1, 0}, leaves), inOrderAlong(vec{0, 1}, leaves))
	return b.tree
}

// inOrderAlong returns the indexes of the leaves, in the order of their centres along an axis.
func inOrderAlong(axis vec, leaves []boxNode) []int {
	order, centres := make([]int, len(leaves)), make([]float64, len(leaves))
	for i, leaf := range leaves {
		order[i], centres[i] = i, axis.dot(leaf.lo.add(leaf.hi))
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(centres[a], centres[b]), a-b) })
	return order
}

type treeBuilder struct {
	leaves []boxNode
	tree   boxTree
	early  []bool // by leaf: whether it is in the first half of the latest split
	spare  []int
}

// add appends a subtree over one or more leaves, which are listed in order along each axis.
func (b *treeBuilder) add(byX, byY []int) {
	root := len(b.tree)
	b.tree = append(b.tree, b.leaves[byX[0]])
	if len(byX) > 1 {
		bounds := b.leaves[byX[0]].box
		for _, leaf := range byX {
			bounds = bounds.union(b.leaves[leaf].box)
		}
		b.tree[root] = boxNode{box: bounds, item: none}
		half := len(byX) / 2
		if size := bounds.hi.sub(bounds.lo); size.y > size.x {
			b.splitLike(byX, byY)
		} else {
			b.splitLike(byY, byX)
		}
		b.add(byX[:half], byY[:half])
		b.add(byX[half:], byY[half:])
	}
	b.tree[root].end = len(b.tree)
}

// splitLike gives each half of a list the same leaves as that half of a model, and otherwise keeps their order.
func (b *treeBuilder) splitLike(list, model []int) {
	for i, leaf := range model {
		b.early[leaf] = i < len(model)/2
	}
	early, late := list[:0], b.spare
	for _, leaf := range list {
		if b.early[leaf] {
			early = append(early, leaf)
		} else {
			late = append(late, leaf)
		}
	}
	copy(list[len(early):], late)
}

// find returns the first leaf, from node i on, that touches a box, or none.
func (t boxTree) find(i int, b box) int {
	for i < len(t) {
		switch node := &t[i]; {
		case !node.touches(b):
			i = node.end
		case node.item != none:
			return i
		default:
			i++
		}
	}
	return none
}

// pairs yields the items of every two leaves that touch, once.
func (t boxTree) pairs() iter.Seq2[int, int] {
	return func(yield func(a, b int) bool) {
		for i, leaf := range t {
			if leaf.item == none {
				continue
			}
			for j := t.find(i+1, leaf.box); j != none; j = t.find(j+1, leaf.box) {
				if !yield(leaf.item, t[j].item) {
					return
				}
			}
		}
	}
}

// nearestFirst visits the items under node i whose boxes are within a limit of p, which visit may lower.
// Of two branches it takes the nearer first.
func (t boxTree) nearestFirst(i int, p vec, limit *float64, visit func(item int)) {
	if t[i].item != none {
		visit(t[i].item)
		return
	}
	near, far := i+1, t[i+1].end
	toNear, toFar := t[near].distTo(p), t[far].distTo(p)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear <= *limit {
		t.nearestFirst(near, p, limit, visit)
	}
	if toFar <= *limit {
		t.nearestFirst(far, p, limit, visit)
	}
}
