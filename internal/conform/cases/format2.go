package cases

import (
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// The most that format 2 allows (11.1).
const (
	MostPoints     = 32
	MostFactors    = 8
	MostAnyTests   = 16
	MostNamedTrees = 256
)

// UseContract2 makes the Gen's later cases use what section 11 adds to profiles and pools. Until then it takes no draw for any of that.
func (g *Gen) UseContract2() { g.contract2 = true }

// Params2 is Params under contract 2, for a loop method. Its brains also reload, and its saves resume under a patch.
func (g *Gen) Params2(method string) wire.Object {
	g.UseContract2()
	if method == "resume" {
		return g.patchedResumeCase()
	}
	params := g.Params(method)
	if (method == "brain" || params["of"] == "brain") && g.Chance(0.5) {
		g.AddReloads(params)
	}
	return params
}

// Case2 is Params2, except that about one case in eight has a fault.
func (g *Gen) Case2(method string) wire.Object {
	g.needsFault = g.Chance(0.125)
	return g.Params2(method)
}

// Curve returns n points, a few to each unit of x.
func (g *Gen) Curve(n int) wire.List {
	x := OneOf(g, 0, 0, -1, g.Between(-1, 0.5))
	return ListOf(n, func() list {
		point := list{x, OneOf(g, 0, 1, g.Float64(), g.Float64(), g.Between(-2, 4), g.Between(0, 0.1))}
		x += OneOf(g, 0.25, 0.5, 1/float64(n-1), g.Between(0.05, 0.7))
		return point
	})
}

// curve returns a curve, and has later readings come near its points.
func (v *vocabulary) curve() list {
	points := v.Curve(OneOf(v.Gen, 2, 2, 3, 3, 4, 6))
	for i := range points {
		v.landmarks = append(v.landmarks, wire.At[float64](points, i, 0))
	}
	return points
}

// product returns a product, some of whose factors are the constant.
func (v *vocabulary) product(constant float64) object {
	return object{"product": ListOf(OneOf(v.Gen, 2, 2, 3, 3, 4), func() any {
		if v.Chance(0.35) {
			return OneOf(v.Gen, constant, constant, v.Between(0, 2), v.Between(-2, 2), 0)
		}
		return v.derived()
	})}
}

// uses reports whether to use a feature of format 2 here, which is with probability p if the profile has that format.
func (v *vocabulary) uses(feature string, p float64) bool {
	return v.format2 && v.Chance(min(0.8, v.leaningTo(feature).applyTo(p)))
}

// addNamedTrees gives a profile some trees, each of which may use those made before it, whatever their id order.
func (v *vocabulary) addNamedTrees(profile object) {
	trees := object{}
	for _, name := range sample(v.Gen, OneOf(v.Gen, 0, 1, 2, 2, 3, 4), []string{"fire", "Retreat", "walk", "constructor", "a10", "a9"}) {
		trees[name] = v.node(1 + v.IntN(4))
		v.trees = append(v.trees, name)
	}
	profile["trees"] = trees
}

// addCooldowns gives an action a cooldown of its own, or one at its root that a patch can move there, or both.
func (v *vocabulary) addCooldowns(action object) {
	lasting := func() any { return v.value(OneOf(v.Gen, 0.25, 0.5, 1, 2, 4, v.Between(0, 4), 0, 1e9), 0.25) }
	if v.uses("action cooldown", 0.45) {
		action["cooldown"] = lasting()
	}
	if v.Chance(0.3) {
		inner := object{"cooldown": object{"verb": OneOf(v.Gen, v.verbs...)}, "seconds": lasting()}
		child := OneOf(v.Gen, TreeOf(action), any(inner), any(object{"selector": list{inner, TreeOf(action)}}))
		action["tree"] = object{"cooldown": child, "seconds": lasting()}
	}
}

// changeGenes has a pool's step add and remove genes, and returns those that its members then have.
func (g *Gen) changeGenes(step object, genes []string) []string {
	genes = slices.Clone(genes)
	for range OneOf(g, 0, 0, 1, 1, 3) {
		id := OneOf(g, g.IDs(1)[0], g.IDs(1)[0], OneOf(g, genes...))
		appendTo(step, "addGenes", object{"id": id, "value": g.Unit()})
		if !slices.Contains(genes, id) {
			genes = append(genes, id)
		}
	}
	for range OneOf(g, 0, 0, 1, 1, 2) {
		id := OneOf(g, g.IDs(1)[0], OneOf(g, genes...), OneOf(g, genes...))
		if rest := slices.DeleteFunc(slices.Clone(genes), func(other string) bool { return other == id }); len(rest) > 0 {
			appendTo(step, "removeGenes", id)
			genes = rest
		}
	}
	return genes
}

// geneFault ends a pool's case with a change of genes that must be refused.
func (g *Gen) geneFault(params object, genes []string) fault {
	return func() {
		badValue := OneOf(g, justAbove1, justBelow0, -1, 2)
		appendTo(params, "steps", OneOf(g,
			object{"addGenes": list{object{"id": OneOf(g, badNames...), "value": 0.5}}},
			object{"addGenes": list{object{"id": OneOf(g, "other", genes[0]), "value": badValue}}},
			object{"removeGenes": list{OneOf(g, badNames...)}},
			object{"removeGenes": texts(genes)},
			object{"addGenes": list{object{"id": "other", "value": 0.5}}, "add": list{g.Genome(genes)}},
		))
	}
}

// format2Keys are those that only format 2 has, or has in more places.
var format2Keys = []string{"trees", "rise", "cooldown", "curve", "product", "any", "use"}

// format2Slip makes a slip that only a writer of format 2 can make, in a profile or a tree. A few leave it valid.
func (g *Gen) format2Slip(document any) any {
	key := OneOf(g, "format", "trees", "trees", "use", "curve", "curve", "product", "any")
	path, found := g.randomPlace(document, func(value any) bool { return wire.At[any](value, key) != nil })
	holder := wire.At[object](found)
	if holder == nil {
		return document
	}
	changed := holder[key]
	switch items := wire.At[list](changed); key {
	case "format":
		changed = OneOf(g, 1.0, 1, 1, 1, 3, 1.5)
	case "trees":
		changed = g.miswriteTrees(wire.At[object](changed))
	case "use":
		changed = OneOf(g, "fier", "retreat", "toString", "__proto__", "")
	case "curve":
		changed = g.miswriteCurve(items)
	default:
		most := map[string]int{"product": MostFactors, "any": MostAnyTests}[key]
		first := wire.At[any](items, 0)
		changed = OneOf(g, list{first}, list{first, holder}, slices.Repeat(list{first}, most+g.IntN(2)))
	}
	return wire.Replace(document, path, wire.With(holder, key, changed))
}

// miswriteTrees adds a cycle, or a tree that is wrong though nothing uses it.
func (g *Gen) miswriteTrees(trees object) object {
	use := func(name string) object { return object{"use": name} }
	old := OneOf(g, append(kernel.IDs(trees), "Loop")...)
	switch g.IntN(4) {
	case 0:
		return wire.With(trees, old, OneOf(g, use(old), object{"inverter": use(old)}))
	case 1:
		return wire.With(wire.With(trees, old, object{"sequence": list{object{"wait": 1.0}, use("back")}}), "back", use(old))
	case 2:
		return wire.With(trees, OneOf(g, badNames...), object{"wait": 1.0})
	}
	return wire.With(trees, "unused", OneOf(g, object{"verb": "fly"}, object{"wait": -1.0}, use("missing"), object{}))
}

func (g *Gen) miswriteCurve(points list) list {
	if len(points) < 2 {
		return points
	}
	i := 1 + g.IntN(len(points)-1)
	before := wire.At[float64](points, i-1, 0)
	with := func(point ...any) list { return slices.Replace(slices.Clone(points), i, i+1, any(point)) }
	return OneOf(g,
		with(g.Near(before), 1.0), with(before, 1.0), with(before-1, 1.0), with(1e9+1, 1.0), with(9.0), with(9.0, 1.0, 1.0),
		points[:1], g.Curve(MostPoints+1))
}
