package cases

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// mostVisits bounds the work of Expanded. No profile that is accepted needs more, unless it is mostly aliases.
const mostVisits = 100000

// Expanded returns a profile with each use of a named tree replaced by that tree (11.4), and so without "trees".
// The copies share their objects. It returns the profile as it is if that has a cycle, or expands too far.
func Expanded(profile wire.Object) wire.Object {
	trees := wire.At[object](profile, "trees")
	if trees == nil {
		return profile
	}
	visits := 0
	var expand func(node any) (expanded any, changed bool)
	expand = func(node any) (any, bool) {
		visits++
		if visits > mostVisits {
			return node, false
		}
		if named := trees[wire.At[string](node, "use")]; named != nil {
			named, _ = expand(named)
			return named, true
		}
		n := nodeOf(node)
		children, anyChanged := slices.Clone(n.Children()), false
		for i := range children {
			child, changed := expand(children[i])
			children[i], anyChanged = child, anyChanged || changed
		}
		switch {
		case !anyChanged:
			return node, false
		case slices.Contains(Decorators, n.Kind):
			return wire.With(n.Fields, n.Kind, children[0]), true
		}
		return wire.With(n.Fields, n.Kind, children), true
	}
	actions := slices.Clone(wire.At[list](profile, "actions"))
	for i, action := range actions {
		if tree, changed := expand(wire.At[any](action, "tree")); changed {
			actions[i] = wire.With(wire.At[object](action), "tree", tree)
		}
	}
	if visits > mostVisits {
		return profile
	}
	return wire.With(wire.Without(profile, "trees"), "actions", actions)
}

// TreeShape returns the shape of an expanded tree (11.5).
func TreeShape(tree any) float64 {
	hash := fnv.New32a()
	for _, node := range Nodes(tree) {
		fmt.Fprint(hash, node.Kind, " ")
		switch {
		case node.Kind == "verb":
			fmt.Fprint(hash, node.Fields["verb"], " ")
		case slices.Contains(Composites, node.Kind):
			fmt.Fprint(hash, len(node.Children()), " ")
		case node.Kind == "repeat" && node.Fields["times"] != nil:
			fmt.Fprint(hash, "1 ")
		case node.Kind == "repeat":
			fmt.Fprint(hash, "0 ")
		}
	}
	return float64(hash.Sum32())
}
