package nav

import (
	"cmp"
	"slices"
)

// A boxTree finds the boxes that hold a point. It is a bounding volume
// hierarchy laid out depth first, so a query needs no stack.
type boxTree []boxNode

type boxNode struct {
	box
	item int // none, except in a leaf
	end  int // the first node after this one's subtree
}

// add appends a subtree over one or more leaves, which it reorders.
func (t *boxTree) add(leaves []boxNode) {
	root := len(*t)
	*t = append(*t, leaves[0])
	if len(leaves) > 1 {
		bounds := leaves[0].box
		for _, leaf := range leaves {
			bounds = bounds.union(leaf.box)
		}
		axis := vec{1, 0}
		if size := bounds.hi.sub(bounds.lo); size.y > size.x {
			axis = vec{0, 1}
		}
		slices.SortFunc(leaves, func(a, b boxNode) int {
			return cmp.Or(cmp.Compare(axis.dot(a.lo.add(a.hi)), axis.dot(b.lo.add(b.hi))), a.item-b.item)
		})
		(*t)[root] = boxNode{box: bounds, item: none}
		t.add(leaves[:len(leaves)/2])
		t.add(leaves[len(leaves)/2:])
	}
	(*t)[root].end = len(*t)
}

// find returns the first leaf, from node i on, that holds p, or none.
func (t boxTree) find(i int, p vec) int {
	for i < len(t) {
		switch node := &t[i]; {
		case !node.contains(p):
			i = node.end
		case node.item != none:
			return i
		default:
			i++
		}
	}
	return none
}
