package engine

import (
	"fmt"
	"strings"
)

// An OutlineNode describes one node of a tree for people.
type OutlineNode struct {
	Label         string
	Depth, Parent int // the root's are 0 and -1
	// Status is that of the node in the tree's present pass, or Idle if it has none.
	Status Status
}

// Outline describes the nodes of an action's tree, in preorder. With a state, it
// also gives the running nodes, and the results that led to them.
func (p *Program) Outline(action int, s *State) []OutlineNode {
	tree := p.actions[action].tree
	outline := make([]OutlineNode, len(tree))
	for i, n := range tree {
		outline[i].Label, outline[i].Parent = p.label(n), n.parent
		if n.parent != none {
			outline[i].Depth = outline[n.parent].Depth + 1
		}
		if s == nil || s.active.Action != action {
			continue
		}
		outline[i].Status = s.states[i]
		// A sequence or selector reached its running child because of how the earlier ones ended.
		if n.parent != none && s.states[i] == Running {
			onward := map[nodeKind]Status{sequenceNode: Success, selectorNode: Failure}[tree[n.parent].kind]
			for earlier := n.parent + 1; earlier < i && onward != Idle; earlier = tree[earlier].end {
				outline[earlier].Status = onward
			}
		}
	}
	return outline
}

func (p *Program) label(n node) string {
	kind := nodeKeys[n.kind]
	switch {
	case n.kind == verbNode:
		args := make([]string, len(n.args))
		for i, arg := range n.args {
			args[i] = p.formula(arg)
		}
		return p.Verbs[n.slot] + "(" + strings.Join(args, ", ") + ")"
	case n.kind == conditionNode:
		return "if " + p.comparison(n.test)
	case n.reactive:
		return "reactive " + kind
	case n.amount.origin == absent:
		return kind
	case n.kind == parallelNode:
		return kind + ", need " + p.formula(n.amount)
	case n.kind == repeatNode:
		return kind + " " + p.formula(n.amount) + " times"
	}
	return kind + " " + p.formula(n.amount) + " s"
}

func (p *Program) comparison(t test) string {
	name := p.sourceName(t.source)
	switch {
	case t.below.origin == absent:
		return name + " > " + p.formula(t.above)
	case t.above.origin == absent:
		return name + " < " + p.formula(t.below)
	}
	return p.formula(t.above) + " < " + name + " < " + p.formula(t.below)
}

func (p *Program) formula(v value) string {
	if v.origin == constant {
		return fmt.Sprint(v.offset)
	}
	text := p.sourceName(v.source)
	if v.scale != 1 {
		text += fmt.Sprint(" * ", v.scale)
	}
	if v.offset != 0 {
		text += fmt.Sprint(" + ", v.offset)
	}
	return text
}
