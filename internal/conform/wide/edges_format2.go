package wide

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// format2Brain is a brain case whose profile has every key of 11.1. After two steps, its save has every key of 11.6.
//
//go:embed edges_format2.json
var format2Brain []byte

// edgeFamilies2 is edgeFamilies for the places that format 2 adds or gives a further meaning.
var edgeFamilies2 = sync.OnceValue(func() []Family {
	brain, _ := wire.Decode(format2Brain) // the tests of this package play it
	profile := object{"profile": brain["profile"], "sensors": brain["sensors"], "verbs": brain["verbs"]}
	resumed := wire.With(resumeAt("brain", brain, 2), "listDropped", true)
	patched := wire.With(resumed, "profile", wire.With(wire.At[object](brain, "profile"), "cadence", 0.75))
	limits := limitCases()
	return []Family{
		edgeFamily("profile/format-2", profile, "profile", format2Edges),
		edgeFamily("resume/format-2", resumed, "save", saveEdgesUnder("format", "shape", "cooling")),
		edgeFamily("resume/patched", patched, "save", saveEdgesUnder("timer", "intent", "active", "cooldowns", "node", "shape")),
		{Name: "edge/profile/limits", Method: "profile", Cases: len(limits), generate: func(_ *cases.Gen, index int) object {
			return object{"profile": limits[index], "sensors": list{}, "verbs": list{"walk"}}
		}},
	}
})

// format2Edges are profileEdges at the keys of format 2, each of those keys in every object, and lists at their limits.
func format2Edges(path []any, value any) (edges list) {
	isUnder := func(keys ...any) bool {
		return slices.ContainsFunc(path[max(0, len(path)-3):], func(step any) bool { return slices.Contains(keys, step) })
	}
	last := wire.At[string](path, len(path)-1)
	isAny := last == "any" || wire.At[string](path, len(path)-2) == "any"
	if slices.Contains([]string{"format", "trees", "alias", "use", "rise", "cooldown", "product"}, last) || isAny ||
		isUnder("curve") || wire.At[string](path, len(path)-2) == "product" {
		edges = profileEdges(path, value)
	}
	if fields, isObject := value.(object); isObject {
		pair := list{object{"sensor": "eye"}, object{"sensor": "eye"}}
		strays := object{
			"rise": 1.0, "cooldown": 1.0, "curve": list{list{0.0, 0.0}, list{1.0, 1.0}}, "product": pair, "any": pair, "use": "go",
		}
		for _, key := range kernel.IDs(strays) {
			edges = append(edges, wire.With(fields, key, strays[key]))
		}
		edges = append(edges, object{"product": pair}, object{"any": pair}, wire.With(fields, "scale", 1.0))
	}
	if most := map[string]int{"curve": cases.MostPoints, "product": cases.MostFactors, "any": cases.MostAnyTests}[last]; most > 0 {
		for _, n := range []int{1, most, most + 1} {
			items := slices.Repeat(wire.At[list](value)[:1], n)
			for i := 0; last == "curve" && i < n; i++ {
				items[i] = list{float64(i), 1.0}
			}
			edges = append(edges, items)
		}
	}
	return edges
}

// saveEdgesUnder returns saveEdges for the places under some keys, without those between the ends of a range.
func saveEdgesUnder(keys ...any) func(path []any, value any) list {
	return func(path []any, value any) list {
		if !slices.ContainsFunc(path, func(step any) bool { return slices.Contains(keys, step) }) {
			return nil
		}
		if x, isNumber := value.(float64); isNumber {
			return list{-above(0), 0.0, 0.5, 0.75, above(0.75), x + 1, 0x1p32 - 1, 0x1p32 + x}
		}
		if _, isText := value.(string); isText {
			return list{"", "rest", "walk", "Rest", "no name"}
		}
		return saveEdges(path, value)
	}
}

// limitCases returns profiles whose named trees are at each limit of 11.4, one past it, and far past it.
func limitCases() (profiles list) {
	add := func(trees object, used ...any) {
		actions := list{object{"name": "walk", "gene": "greed"}} // one node
		for i, tree := range used {
			actions = append(actions, object{"name": fillerName(i), "gene": "greed", "tree": tree})
		}
		profiles = append(profiles, object{"format": 2.0, "trees": trees, "actions": actions})
	}
	for past := range 2 {
		add(treeOfNodes(mostNodes + past))
		add(treeOfNodes(mostNodes-1+past), use("top"))
		add(chain(mostDepth+past, inverted))
		add(chain(mostDepth, inverted), []any{use("top"), inverted(use("top"))}[past])
		add(chain(cases.MostNamedTrees+past, func(inner any) any { return inner }), use("top"))
	}
	add(treeOfNodes(mostNodes/2), use("top"), use("top"))
	add(wire.With(treeOfNodes(mostNodes), "twin", use("top"))) // those that no action uses do not add up
	twice := func(inner any) any { return object{"sequence": list{inner, inner}} }
	for _, levels := range []int{31, 32, 33, mostDepth, cases.MostNamedTrees} { // their sizes wrap a machine's integers
		add(chain(levels, twice))
		add(chain(levels, twice), use("top"))
	}
	for _, length := range []int{2, mostDepth + 1, cases.MostNamedTrees} {
		for _, wrap := range []func(any) any{func(inner any) any { return inner }, twice} {
			add(wire.With(chain(length, wrap), fillerName(0), use("top")))
		}
	}
	return profiles
}

func inverted(node any) any { return object{"inverter": node} }

// chain returns n named trees. The first is a leaf, each other wraps a use of the one before, and the last is "top".
func chain(n int, wrap func(inner any) any) object {
	trees, tree := object{}, succeeds()
	for i := range n - 1 {
		trees[fillerName(i)] = tree
		tree = wrap(use(fillerName(i)))
	}
	trees["top"] = tree
	return trees
}

// treeOfNodes returns a few short named trees, of which "top" expands to n nodes.
func treeOfNodes(n int) object {
	trees := object{}
	for name := "top"; ; {
		if n < 3 {
			trees[name] = []any{succeeds(), inverted(succeeds())}[n-1]
			return trees
		}
		half := fillerName(n)
		trees[name] = object{"sequence": list{use(half), use(half), succeeds()}[:2+(n-1)%2]}
		name, n = half, (n-1)/2
	}
}
