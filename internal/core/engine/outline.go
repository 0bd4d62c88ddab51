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
	tree := p.ActionTable[action].Tree
	outline := make([]OutlineNode, len(tree))
	for i, n := range tree {
		outline[i] = OutlineNode{Label: p.label(n), Parent: n.Parent}
		if n.Parent != None {
			outline[i].Depth = outline[n.Parent].Depth + 1
		}
		if s == nil || s.Active.Action != action {
			continue
		}
		outline[i].Status = s.States[i]
		// A sequence or selector reached its running child because of how the earlier ones ended.
		if n.Parent == None || s.States[i] != Running {
			continue
		}
		if onward := tree[n.Parent].onward; onward != Idle {
			for earlier := n.Parent + 1; earlier < i; earlier = tree[earlier].End {
				outline[earlier].Status = onward
			}
		}
	}
	return outline
}

func (p *Program) label(n Node) string {
	kind := nodeKeys[n.Kind]
	switch {
	case n.Kind == VerbNode:
		return p.Verbs[n.Slot] + "(" + joined(n.Args, p.formula, ", ") + ")"
	case n.Kind == ConditionNode:
		return "if " + p.comparison(n.Test)
	case n.Reactive:
		return "reactive " + kind
	case n.Amount.Origin == Absent:
		return kind
	case n.Kind == ParallelNode:
		return kind + ", need " + p.formula(n.Amount)
	case n.Kind == RepeatNode:
		return kind + " " + p.formula(n.Amount) + " times"
	}
	return kind + " " + p.formula(n.Amount) + " s"
}

func joined[T any](items []T, describe func(T) string, separator string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = describe(item)
	}
	return strings.Join(texts, separator)
}

func (p *Program) comparison(t Test) string {
	if t.Origin == FromAny {
		return joined(p.Anys[t.Index], p.comparison, " or ")
	}
	name := p.sourceName(t.Source)
	switch {
	case t.Below.Origin == Absent:
		return name + " > " + p.formula(t.Above)
	case t.Above.Origin == Absent:
		return name + " < " + p.formula(t.Below)
	}
	return p.formula(t.Above) + " < " + name + " < " + p.formula(t.Below)
}

func (p *Program) formula(v Value) string {
	var text string
	switch v.Origin {
	case Constant:
		return fmt.Sprint(v.Offset)
	case FromProduct:
		return "product(" + joined(p.Products[v.Index], p.formula, ", ") + ")"
	case FromCurve:
		text = "curve(" + p.sourceName(p.Curves[v.Index].Source) + ")"
	default:
		text = p.sourceName(v.Source)
	}
	if v.Scale != 1 {
		text += fmt.Sprint(" * ", v.Scale)
	}
	if v.Offset != 0 {
		text += fmt.Sprint(" + ", v.Offset)
	}
	return text
}
