package wide

import (
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// Tests with the same outcome for every agent.
func alwaysPasses() object { return object{"gene": "greed", "above": -1.0} }
func neverPasses() object  { return object{"gene": "greed", "above": 1.0} }

func shutAction(name string, tree any) object {
	return object{"name": name, "gene": "greed", "gate": neverPasses(), "tree": tree}
}

// growActions puts the star last. The fillers are shut, or weak, or tie with it from some point on.
func (s *scene) growActions(n int) {
	if s.Chance(0.5) {
		s.precede(s.visibleCooldown(1))
	}
	isStar := func(action any) bool { return wire.At[any](action, "name") == s.star["name"] }
	own := append(slices.DeleteFunc(wire.At[list](s.profile(), "actions"), isStar), s.star)
	firstOpen := cases.OneOf(s.Gen, n, n, 0, n/2, n-8)
	weak := s.Chance(0.4)
	s.profile()["actions"] = pad(s.Gen, own, n, func(i int) any {
		if i < firstOpen {
			return shutAction(fillerName(i), object{"wait": 0.0})
		}
		twin := wire.With(wire.With(s.star, "name", fillerName(i)), "tree", object{"wait": 0.5})
		if weak {
			twin["bias"] = 0.0
		}
		return wire.Clone(twin)
	})
	if s.kind == "brain" && s.Chance(0.5) {
		s.steps()[0]["order"] = s.star["name"]
	}
}

// growGenes has the profile read its last genes. The genome has some of them, and leaves the rest at their defaults.
func (s *scene) growGenes(n int) {
	genome, share := wire.At[object](s.params, "genome"), cases.OneOf(s.Gen, 0, 0.5, 0.5, 1)
	suffix := cases.OneOf(s.Gen, "", "", strings.Repeat("g", 59)) // long ids make the text of the seed long
	genes := pad(s.Gen, wire.At[list](s.profile(), "genes"), n, func(i int) any {
		id := fillerName(i) + suffix
		if s.Chance(share) {
			genome[id] = s.Float64()
		}
		return object{"id": id, "default": s.Float64()}
	})
	s.profile()["genes"] = genes
	fromEnd := func(i int) any { return wire.At[any](genes, n-1-i, "id") }
	eachObject(s.profile(), func(o object) {
		if o["gene"] != nil && s.Chance(0.7) {
			o["gene"] = fromEnd(s.IntN(4))
		}
	})
	s.witness(object{"gene": fromEnd(0)}, object{"gene": fromEnd(1)}, object{"gene": fromEnd(n - 1)})
}

func (s *scene) growSignals(n int) {
	signals := pad(s.Gen, wire.At[list](s.profile(), "signals"), n, func(i int) any {
		name := fillerName(i) + "s" // unlike any gene's
		return object{"name": name, "sensor": s.anyName("sensors"), "gene": "caution", "base": s.Between(0, 3), "gain": 1.0}
	})
	s.profile()["signals"] = signals
	last := wire.At[any](signals, n-1, "name")
	s.star["smell"] = object{"signal": last}
	s.witness(object{"signal": last})
}

// growGame makes the scene's own sensors or verbs the last of n, in the game's list, in id order and by first use.
// It returns a node that uses each filler.
func (s *scene) growGame(key string, n int, use func(name string) object) (nodes list) {
	s.params[key] = pad(s.Gen, wire.At[list](s.params, key), n, func(i int) any {
		nodes = append(nodes, use(fillerName(i)))
		return fillerName(i)
	})
	first := shutAction("first", object{"sequence": wire.Clone(nodes)})
	s.profile()["actions"] = append(list{first}, wire.At[list](s.profile(), "actions")...)
	return nodes
}

// growSensors mostly reads all the fillers too, in the same ticks as the scene's own sensors.
func (s *scene) growSensors(n int) {
	own := object{"sensor": s.anyName("sensors")}
	conditions := s.growGame("sensors", n, func(name string) object {
		return object{"condition": object{"sensor": name, "above": -1.0}}
	})
	s.witness(own, wire.Clone(own))
	if s.Chance(0.25) {
		return
	}
	s.precede(conditions...)
	nanShare := cases.OneOf(s.Gen, 0, 0, 0.1, 1)
	for _, script := range s.scripts() {
		for i := range conditions {
			if s.Chance(nanShare) {
				appendTo(script, "nan", fillerName(i))
			} else if s.Chance(min(1, 100/float64(n))) {
				mapIn(script, "readings")[fillerName(i)] = float64(2 + s.IntN(7))
			}
		}
	}
}

// growVerbs sometimes runs all the fillers too, beside the star's tree.
func (s *scene) growVerbs(n int) {
	verbs := s.growGame("verbs", n, func(name string) object { return object{"verb": name} })
	if s.Chance(0.5) {
		s.star["tree"] = object{"parallel": append(verbs, s.star["tree"]), "need": 1.0}
	}
}

// growGates gives every action n tests, of which only the last ones can fail.
func (s *scene) growGates(n int) {
	for _, action := range objects(s.profile()["actions"]) {
		own := wire.At[list](action, "gate")
		if test, single := action["gate"].(object); single {
			own = list{test}
		}
		if len(own) == 0 {
			own = list{object{"sensor": s.anyName("sensors"), "below": 0.75}}
		}
		action["gate"] = pad(s.Gen, own, n, func(int) any { return alwaysPasses() })
	}
}

// growSteps plays the scene's steps again and again. Each lasts a while, and in a squad nobody comes or goes.
func (s *scene) growSteps(n int) {
	own, stay := s.steps(), cases.OneOf(s.Gen, 0, 0.8, 0.99)
	step := own[0]
	for range n - len(own) {
		if !s.Chance(stay) {
			step = cases.OneOf(s.Gen, own...)
		}
		appendTo(s.params, "steps", wire.Clone(wire.Without(step, "join", "leave", "kill")))
	}
}
