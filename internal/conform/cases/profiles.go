package cases

import (
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// A stage is the names that the profiles and scripts of one case draw on. They
// are few, so that parts of a profile meet.
type stage struct {
	*Gen
	sensors, verbs, genes, extraGenes, signals []string
}

func (g *Gen) newStage() *stage {
	s := &stage{
		Gen:        g,
		sensors:    some(g, g.Count(1, 4), []string{"sees", "hp", "noise", "Range", "constructor", "a_1"}),
		verbs:      some(g, g.Count(2, 5), []string{"walk", "shoot", "hide", "rest", "Yell", "toString"}),
		extraGenes: some(g, OneOf(g, 0, 0, 1, 2), []string{"bravery", "Zeal", "valueOf"}),
	}
	s.genes = slices.Concat(some(g, 3, kernel.CoreGenes), s.extraGenes)
	return s
}

// params returns the keys that name the scripted game.
func (s *stage) params() object { return object{"sensors": texts(s.sensors), "verbs": texts(s.verbs)} }

func texts(names []string) list {
	items := make(list, len(names))
	for i, name := range names {
		items[i] = name
	}
	return items
}

// genome returns a genome that the stage's profiles accept, often with genes missing.
func (s *stage) genome() object {
	ids := append([]string{"teamwork", "leadership"}, s.genes...)
	genome := s.Genome(some(s.Gen, len(ids)-s.IntN(3), ids))
	maybe(s.Gen, 0.4, genome, "leadership", func() float64 { return OneOf(s.Gen, 0, 0.5, 1) })
	return genome
}

func (s *stage) profile() object {
	profile := object{"format": 1.0}
	maybe(s.Gen, 0.1, profile, OneOf(s.Gen, "name", "description", "$schema"), s.prose)
	maybe(s.Gen, 0.7, profile, "temperature", s.Temperature)
	maybe(s.Gen, 0.8, profile, "cadence", func() float64 { return OneOf(s.Gen, 0, 0.1, 0.25, 0.5, 1, s.Between(0, 2), 1e9) })
	for _, id := range s.extraGenes {
		gene := object{"id": id}
		maybe(s.Gen, 0.6, gene, "default", s.Unit)
		maybe(s.Gen, 0.2, gene, "description", s.prose)
		appendTo(profile, "genes", gene)
	}
	s.signals = some(s.Gen, s.Count(0, 3), []string{"threat", "hunger", "Alert", "hasOwnProperty"})
	for _, name := range s.signals {
		appendTo(profile, "signals", object{
			"name": name, "sensor": OneOf(s.Gen, s.sensors...), "gene": OneOf(s.Gen, s.genes...),
			"base": OneOf(s.Gen, 0, 1, s.Between(0, 4)), "gain": OneOf(s.Gen, 1, s.Between(-1, 3)),
		})
	}
	for _, name := range some(s.Gen, s.Count(2, 5)-s.IntN(2), s.actionNames()) {
		appendTo(profile, "actions", s.action(name))
	}
	return profile
}

func (s *stage) actionNames() []string { return append([]string{"plan"}, s.verbs...) }

func (s *stage) prose() string { return OneOf(s.Gen, "", "a guard", "für \"alle\"\n") }

func appendTo(o object, key string, item any) { o[key] = append(wire.At[list](o, key), item) }

func (s *stage) action(name string) object {
	action := object{"name": name, "gene": OneOf(s.Gen, s.genes...)}
	maybe(s.Gen, 0.05, action, "description", s.prose)
	maybe(s.Gen, 0.45, action, "gate", func() any { return OneOf[any](s.Gen, s.test(), s.test(), ListOf(s.IntN(4), s.test)) })
	maybe(s.Gen, 0.35, action, "target", func() string { return OneOf(s.Gen, s.sensors...) })
	for _, key := range []string{"smell", "demand"} {
		maybe(s.Gen, 0.35, action, key, func() any { return s.value(s.Unit(), 0.7) })
	}
	for _, key := range []string{"personal", "bias"} {
		maybe(s.Gen, 0.2, action, key, func() any { return s.value(OneOf(s.Gen, s.Between(0, 2), s.Between(0, 2), 0, 1e6), 0.6) })
	}
	maybe(s.Gen, 0.35, action, "hold", s.mostlyTrue)
	maybe(s.Gen, 0.35, action, "decideOnEnd", s.mostlyTrue)
	if name == "plan" || s.Chance(0.6) {
		action["tree"] = s.node(s.Count(2, 7))
	}
	return action
}

func (g *Gen) mostlyTrue() bool { return g.Chance(0.85) }

func (s *stage) source() object {
	switch {
	case len(s.signals) > 0 && s.Chance(0.3):
		return object{"signal": OneOf(s.Gen, s.signals...)}
	case s.Chance(0.25):
		return object{"gene": OneOf(s.Gen, s.genes...)}
	}
	return object{"sensor": OneOf(s.Gen, s.sensors...)}
}

// value returns the constant or, with that probability, a derived value.
func (s *stage) value(constant, derived float64) any {
	if !s.Chance(derived) {
		return constant
	}
	value := s.source()
	maybe(s.Gen, 0.6, value, "scale", func() float64 { return OneOf(s.Gen, s.Between(-2, 4), s.whole(-1, 4), 0.5) })
	maybe(s.Gen, 0.5, value, "offset", func() float64 { return OneOf(s.Gen, s.Between(-1, 2), s.whole(-1, 2), negativeZero) })
	return value
}

func (s *stage) test() object {
	test := s.source()
	maybe(s.Gen, 0.35, test, "above", func() any { return s.value(OneOf(s.Gen, -1, 0, 0.25, 0.5), 0.3) })
	maybe(s.Gen, 0.35, test, "below", func() any { return s.value(OneOf(s.Gen, 0.5, 0.75, 1, 2), 0.3) })
	return test
}

func (s *stage) seconds() any {
	return s.value(OneOf(s.Gen, 0, 0.25, 0.5, 0.5, 1, 1, 2, s.Between(0, 2)), 0.3)
}

// node returns a tree of about that many nodes.
func (s *stage) node(budget int) object {
	if budget <= 1 {
		return s.leaf()
	}
	kind := OneOf(s.Gen, "sequence", "sequence", "selector", "selector", "parallel", "parallel", "inverter", "repeat", "cooldown", "cooldown", "timeout")
	switch kind {
	case "sequence", "selector", "parallel":
		return s.composite(kind, budget)
	case "cooldown", "timeout":
		return object{kind: s.node(budget - 1), "seconds": s.seconds()}
	}
	node := object{kind: s.node(budget - 1)}
	if kind == "repeat" {
		maybe(s.Gen, 0.8, node, "times", func() any { return s.value(s.whole(0, 3), 0.35) })
	}
	return node
}

func (s *stage) composite(kind string, budget int) object {
	n := min(budget, OneOf(s.Gen, 1, 2, 2, 2, 3, 3, 4))
	node := object{kind: ListOf(n, func() object { return s.node(1 + s.IntN(max(1, 2*budget/n-1)*3/4+1)) })}
	if kind == "parallel" {
		maybe(s.Gen, 0.6, node, "need", func() any { return s.value(s.whole(1, n), 0.35) })
	} else {
		maybe(s.Gen, 0.55, node, "reactive", s.mostlyTrue)
	}
	return node
}

func (s *stage) leaf() object {
	switch s.IntN(7) {
	case 0:
		return object{"condition": s.test()}
	case 1:
		return object{"wait": s.seconds()}
	}
	verb := object{"verb": OneOf(s.Gen, s.verbs...)}
	maybe(s.Gen, 0.25, verb, "args", func() list {
		return ListOf(s.IntN(3), func() any { return s.value(s.Between(-5, 5), 0.7) })
	})
	return verb
}

func (g *Gen) profileCase() object {
	s := g.newStage()
	params := s.params()
	params["profile"] = s.profile()
	g.spoilt = g.spoilt || g.Chance(0.6) // this method is the place to try the profile reader
	g.spoil(g.damage(params, "profile"))
	return params
}

// damage returns a fault that makes one or two slips in the document under a
// key. A few slips leave it valid, which tries the edges from within.
func (g *Gen) damage(params object, key string) func() {
	return func() {
		for range OneOf(g, 1, 1, 1, 2) {
			path, value := g.somewhere(params[key], func(any) bool { return true })
			params[key] = wire.Replace(params[key], path, g.slip(value))
		}
	}
}

// somewhere returns a random place in a value, among those that are wanted.
func (g *Gen) somewhere(root any, wanted func(any) bool) (path []any, value any) {
	seen := 0
	wire.Walk(root, func(at []any, found any) {
		if wanted(found) {
			if seen++; g.IntN(seen) == 0 {
				path, value = slices.Clone(at), found
			}
		}
	})
	return path, value
}

// slip returns a value as someone might get it wrong.
func (g *Gen) slip(value any) any {
	if g.Chance(0.25) {
		return OneOf[any](g, nil, true, 0.0, 1.0, "0,14", "", list{}, object{}, list{value})
	}
	switch value := value.(type) {
	case float64:
		return OneOf(g, -1, justBelow0, justAbove1, 0, 0.5, 1.5, 2, 5, 1e6, 1e6+1, 1e9, 1e9+1, -1e9, -1e9-1)
	case string:
		return OneOf(g, value+"x", value[min(1, len(value)):], OneOf(g, badNames...), OneOf(g, "walk", "threat", "greed", "Zeal", "sees", "length"))
	case list:
		if len(value) > 0 {
			return OneOf(g, list{}, append(slices.Clone(value), value[0]), slices.Repeat(value[:1], OneOf(g, 16, 17)))
		}
	case object:
		if len(value) > 0 && g.Chance(0.5) {
			return wire.Without(value, OneOf(g, kernel.IDs(value)...))
		}
		key := OneOf(g, "gen", "Name", "tempreature", "__proto__", "constructor", "scale", "above", "reactive", "seconds", "times", "need", "args", "sensor", "wait")
		return wire.With(value, key, OneOf[any](g, 1.0, "sees", true))
	}
	return "true"
}
