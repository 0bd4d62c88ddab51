package tree

import (
	"fmt"
	"strings"

	"github.com/gailab/gailab/internal/core/engine"
)

// String returns the tree as indented text, a node to a line.
func (t *Tree[A]) String() string { return indented(t.game.Outline(0, nil)) }

// Graphviz returns the tree in the DOT language.
func (t *Tree[A]) Graphviz() string {
	var out strings.Builder
	out.WriteString("digraph tree {\n  ordering=out\n  node [shape=box]\n")
	for i, n := range t.game.Outline(0, nil) {
		fmt.Fprintf(&out, "  n%d [label=%q]\n", i, n.Label) // labels are ASCII, with no backslash
		if n.Parent >= 0 {
			fmt.Fprintf(&out, "  n%d -> n%d\n", n.Parent, i)
		}
	}
	return out.String() + "}\n"
}

// String says what the agent is doing and why: the running nodes, and how the
// nodes before them ended. Branches with no part in that are left out.
func (r *Runner[A]) String() string {
	var shown []engine.OutlineNode
	outline := r.agent.Game.Outline(0, &r.agent.State)
	for i, n := range outline {
		leaf := firstLeaf(outline, i)
		if leaf > i && n.Status != engine.Running { // a branch that has ended is known by its first leaf
			n.Label += " [" + outline[leaf].Label + ", ...]"
		}
		if n.Status != engine.Idle {
			shown = append(shown, n)
		}
	}
	if shown == nil {
		return "nothing is running; the last result was " + Status(r.agent.Status).String() + "\n"
	}
	return indented(shown)
}

// firstLeaf follows first children down from node i, which it returns if that is a leaf.
func firstLeaf(outline []engine.OutlineNode, i int) int {
	for i+1 < len(outline) && outline[i+1].Parent == i {
		i++
	}
	return i
}

func indented(outline []engine.OutlineNode) string {
	var out strings.Builder
	for _, n := range outline {
		out.WriteString(strings.Repeat("  ", n.Depth) + n.Label)
		if n.Status != engine.Idle {
			out.WriteString(": " + Status(n.Status).String())
		}
		out.WriteString("\n")
	}
	return out.String()
}
