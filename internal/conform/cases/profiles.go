package cases

import (
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// A vocabulary is the names that the profiles and scripts of one case draw on.
// They are few, so that the parts of a profile often refer to the same thing.
type vocabulary struct {
	*Gen
	sensors, verbs []string
	// genes is three core genes, and then the extraGenes that a profile declares.
	genes, extraGenes []string
	// signals and trees are the names in the profile that was made last, and format2 is true if it has that format.
	signals, trees []string
	format2        bool
	// landmarks holds the x of each point of each curve.
	landmarks []float64
}

func (g *Gen) newVocabulary() *vocabulary {
	v := &vocabulary{
		Gen:        g,
		format2:    g.contract2,
		sensors:    sample(g, g.Count(1, 4), []string{"sees", "hp", "noise", "Range", "constructor", "a_1"}),
		verbs:      sample(g, g.Count(2, 5), []string{"walk", "shoot", "hide", "rest", "Yell", "toString"}),
		extraGenes: sample(g, OneOf(g, 0, 0, 1, 2), []string{"bravery", "Zeal", "valueOf"}),
	}
	v.genes = slices.Concat(sample(g, 3, kernel.CoreGenes), v.extraGenes)
	return v
}

// params returns the keys that name the scripted game.
func (v *vocabulary) params() object {
	return object{"sensors": texts(v.sensors), "verbs": texts(v.verbs)}
}

func texts(names []string) list {
	items := make(list, len(names))
	for i, name := range names {
		items[i] = name
	}
	return items
}

// genome returns a genome that the vocabulary's profiles accept, often with genes missing.
func (v *vocabulary) genome() object {
	ids := append([]string{"teamwork", "leadership"}, v.genes...)
	genome := v.Genome(sample(v.Gen, len(ids)-v.IntN(3), ids))
	maybe(v.Gen, 0.4, genome, "leadership", func() float64 { return OneOf(v.Gen, 0, 0.5, 1) })
	return genome
}

func (v *vocabulary) profile() object {
	profile := object{"format": 1.0}
	v.trees = nil
	v.format2 = v.contract2 && (v.method.Name == "profile" || v.Chance(0.75)) // the others are for patches to start from
	if v.format2 {
		profile["format"] = 2.0
	}
	maybe(v.Gen, 0.1, profile, OneOf(v.Gen, "name", "description", "$schema"), v.prose)
	maybe(v.Gen, 0.7, profile, "temperature", v.Temperature)
	maybe(v.Gen, 0.8, profile, "cadence", func() float64 {
		return OneOf(v.Gen, 0, 0.1, 0.25, 0.5, 1, v.Between(0, 2), 1e9)
	})
	for _, id := range v.extraGenes {
		gene := object{"id": id}
		maybe(v.Gen, 0.6, gene, "default", v.Unit)
		maybe(v.Gen, 0.2, gene, "description", v.prose)
		appendTo(profile, "genes", gene)
	}
	v.signals = sample(v.Gen, v.Count(0, 3), []string{"threat", "hunger", "Alert", "hasOwnProperty"})
	for _, name := range v.signals {
		signal := object{
			"name":   name,
			"sensor": OneOf(v.Gen, v.sensors...),
			"gene":   OneOf(v.Gen, v.genes...),
			"base":   OneOf(v.Gen, 0, 1, v.Between(0, 4)),
			"gain":   OneOf(v.Gen, 1, v.Between(-1, 3)),
		}
		if v.uses("rise", 0.6) {
			signal["rise"] = OneOf(v.Gen, 0, 0.2, v.Between(0, 1), v.Between(0, 8))
		}
		appendTo(profile, "signals", signal)
	}
	if v.uses("trees", 0.6) {
		v.addNamedTrees(profile)
	}
	for _, name := range sample(v.Gen, v.Count(2, 5)-v.IntN(2), v.actionNames()) {
		appendTo(profile, "actions", v.action(name))
	}
	return profile
}

// actionNames returns the verbs and "plan", which is no verb and so needs a tree.
func (v *vocabulary) actionNames() []string { return append([]string{"plan"}, v.verbs...) }

func (v *vocabulary) prose() string { return OneOf(v.Gen, "", "a guard", "für \"alle\"\n") }

func appendTo(o object, key string, item any) { o[key] = append(wire.At[list](o, key), item) }

func (v *vocabulary) action(name string) object {
	action := object{"name": name, "gene": OneOf(v.Gen, v.genes...)}
	maybe(v.Gen, 0.05, action, "description", v.prose)
	maybe(v.Gen, 0.45, action, "gate", func() any {
		return OneOf[any](v.Gen, v.test(), v.test(), ListOf(v.IntN(4), v.test))
	})
	maybe(v.Gen, 0.35, action, "target", func() string { return OneOf(v.Gen, v.sensors...) })
	for _, key := range []string{"smell", "demand"} {
		maybe(v.Gen, 0.35, action, key, func() any { return v.value(v.Unit(), 0.7) })
	}
	for _, key := range []string{"personal", "bias"} {
		maybe(v.Gen, 0.2, action, key, func() any {
			return v.value(OneOf(v.Gen, v.Between(0, 2), v.Between(0, 2), 0, 1e6), 0.6)
		})
	}
	maybe(v.Gen, 0.35, action, "hold", v.mostlyTrue)
	maybe(v.Gen, 0.35, action, "decideOnEnd", v.mostlyTrue)
	if name == "plan" || v.Chance(0.6) {
		action["tree"] = v.node(v.Count(2, 7))
	}
	if v.contract2 {
		v.addCooldowns(action)
	}
	return action
}

func (g *Gen) mostlyTrue() bool { return g.Chance(0.85) }

// source returns the key that says what a value or a test reads (3.2).
func (v *vocabulary) source() object {
	switch {
	case len(v.signals) > 0 && v.Chance(0.3):
		return object{"signal": OneOf(v.Gen, v.signals...)}
	case v.Chance(0.25):
		return object{"gene": OneOf(v.Gen, v.genes...)}
	}
	return object{"sensor": OneOf(v.Gen, v.sensors...)}
}

// value returns the constant or, with that probability, a derived value.
func (v *vocabulary) value(constant, derived float64) any {
	if !v.Chance(derived) {
		return constant
	}
	if v.uses("product", 0.25) {
		return v.product(constant)
	}
	return v.derived()
}

func (v *vocabulary) derived() object {
	value := v.source()
	if v.uses("curve", 0.35) {
		value["curve"] = v.curve()
	}
	maybe(v.Gen, 0.6, value, "scale", func() float64 {
		return OneOf(v.Gen, v.Between(-2, 4), v.whole(-1, 4), 0.5)
	})
	maybe(v.Gen, 0.5, value, "offset", func() float64 {
		return OneOf(v.Gen, v.Between(-1, 2), v.whole(-1, 2), negativeZero)
	})
	return value
}

func (v *vocabulary) test() object {
	if v.uses("any", 0.3) {
		return object{"any": ListOf(OneOf(v.Gen, 2, 2, 3, 4), v.plainTest)}
	}
	return v.plainTest()
}

func (v *vocabulary) plainTest() object {
	test := v.source()
	maybe(v.Gen, 0.35, test, "above", func() any { return v.value(OneOf(v.Gen, -1, 0, 0.25, 0.5), 0.3) })
	maybe(v.Gen, 0.35, test, "below", func() any { return v.value(OneOf(v.Gen, 0.5, 0.75, 1, 2), 0.3) })
	return test
}

func (v *vocabulary) seconds() any {
	return v.value(OneOf(v.Gen, 0, 0.25, 0.5, 0.5, 1, 1, 2, v.Between(0, 2)), 0.3)
}

// node returns a tree of about that many nodes.
func (v *vocabulary) node(budget int) object {
	if len(v.trees) > 0 && v.Chance(0.25) {
		return object{"use": OneOf(v.Gen, v.trees...)}
	}
	if budget <= 1 {
		return v.leaf()
	}
	kind := OneOf(v.Gen,
		"sequence", "sequence", "selector", "selector", "parallel", "parallel",
		"inverter", "repeat", "cooldown", "cooldown", "timeout")
	if v.leaningTo(kind) == never && v.Chance(0.9) {
		return v.node(budget)
	}
	switch kind {
	case "sequence", "selector", "parallel":
		return v.composite(kind, budget)
	case "cooldown", "timeout":
		return object{kind: v.node(budget - 1), "seconds": v.seconds()}
	}
	node := object{kind: v.node(budget - 1)}
	if kind == "repeat" {
		maybe(v.Gen, 0.8, node, "times", func() any { return v.value(v.whole(0, 3), 0.35) })
	}
	return node
}

func (v *vocabulary) composite(kind string, budget int) object {
	n := min(budget, OneOf(v.Gen, 1, 2, 2, 2, 3, 3, 4))
	largestChild := max(1, 2*budget/n-1)*3/4 + 1
	node := object{kind: ListOf(n, func() object { return v.node(1 + v.IntN(largestChild)) })}
	if kind == "parallel" {
		maybe(v.Gen, 0.6, node, "need", func() any { return v.value(v.whole(1, n), 0.35) })
	} else {
		maybe(v.Gen, 0.55, node, "reactive", v.mostlyTrue)
	}
	return node
}

func (v *vocabulary) leaf() object {
	switch v.IntN(7) {
	case 0:
		return object{"condition": v.test()}
	case 1:
		return object{"wait": v.seconds()}
	}
	verb := object{"verb": OneOf(v.Gen, v.verbs...)}
	maybe(v.Gen, 0.25, verb, "args", func() list {
		return ListOf(v.IntN(3), func() any { return v.value(v.Between(-5, 5), 0.7) })
	})
	return verb
}

func (g *Gen) profileCase() object {
	v := g.newVocabulary()
	params := v.params()
	params["profile"] = v.profile()
	g.needsFault = g.needsFault || g.Chance(0.6) // this method is the place to try the profile reader
	g.plantFault(g.documentFault(params, "profile"))
	return params
}
