package wide

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// contract2Families lists those of section 11. They are few beside the others, which a port of contract 2 gets too.
func contract2Families() []Family {
	families := slices.Concat(smallFamilies2(), mixFamilies2(), edgeFamilies2(), sizeFamilies2())
	for i := range families {
		families[i].Contract = wire.LatestContract
	}
	return families
}

// smallFamilies2 are the small, even cases of package cases.
func smallFamilies2() []Family {
	family := func(method string, n int) Family {
		return Family{
			Name: "fuzz/" + method + "/contract-2", Method: method, Cases: n, Approximable: true, Small: true,
			generate: func(g *cases.Gen, _ int) object { return g.Case2(method) },
		}
	}
	return []Family{
		family("profile", 150), family("tree", 30), family("brain", 70), family("squad", 15),
		family("pool", 30), family("save", 25), family("resume", 110),
	}
}

func mixFamilies2() []Family {
	return []Family{
		mixFamily("tree/product", 12, closeProducts),
		mixFamily("brain/contract-2", 25, func(g *cases.Gen) object { return mixedScene(g, "brain").params }),
		mixFamily("brain/cooling", 40, func(g *cases.Gen) object { return coolingScene(g, "brain").params }),
		mixFamily("brain/reload", 30, func(g *cases.Gen) object {
			params := coolingScene(g, "brain").params
			g.AddReloads(params)
			return params
		}),
		mixFamily("brain/moved-cooldowns", 25, reloadedCooldowns),
		mixFamily("resume/moved-cooldowns", 70, resumedCooldowns),
		mixFamily("squad/cooling", 12, func(g *cases.Gen) object { return coolingScene(g, "squad").params }),
		mixFamily("resume/patched-brain", 110, func(g *cases.Gen) object { return mixedScene(g, "brain").forgedAndPatched() }),
		mixFamily("resume/patched-squad", 20, func(g *cases.Gen) object { return mixedScene(g, "squad").forgedAndPatched() }),
	}
}

// coolingScene has actions succeed often, and cool for whole frames. So many a cooldown ends at the very instant of a think.
func coolingScene(g *cases.Gen, kind string) *scene {
	s := newScene(g, kind, 1, 14)
	frame := cases.OneOf(g, 0.25, 0.25, 1, 0.1)
	frames := func() float64 { return frame * float64(1+g.IntN(4)) }
	for _, step := range s.steps() {
		step["dt"] = frame
		if kind == "brain" && g.Chance(0.15) {
			step["order"] = wire.At[any](s.anyAction(), "name")
		}
	}
	for _, profile := range cases.Profiles(s.params) {
		profile["format"], profile["cadence"] = 2.0, cases.OneOf(g, 0, frames(), 100)
		for _, action := range objects(profile["actions"]) {
			if g.Chance(0.8) {
				read := object{"sensor": s.anyName("sensors"), "scale": frames()}
				action["cooldown"] = cases.OneOf[any](g, frames(), frames(), g.Near(frames()), read)
			}
			action["hold"], action["decideOnEnd"] = g.Chance(0.4), g.Chance(0.4)
			if g.Chance(0.5) {
				delete(action, "gate")
			}
			if g.Chance(0.6) {
				action["tree"] = object{"parallel": list{cases.TreeOf(action), object{"wait": frames() - frame}}, "need": 1.0}
			}
		}
	}
	if g.Chance(0.15) {
		s.startLate()
	}
	return s
}

// forgedAndPatched is forged, for a game that has been patched since. It keeps few steps, as the result holds the save.
func (s *scene) forgedAndPatched() object {
	params := s.forged(false)
	steps := wire.At[list](params, "steps")
	params["steps"] = steps[:min(len(steps), s.IntN(4))]
	s.PatchResume(params)
	return params
}

// closeProducts shows products whose last bits depend on the order of multiplying, or which underflow on the way.
func closeProducts(g *cases.Gen) object {
	sensors := list{"a", "b", "c", "d", "e"}
	factor := func() any {
		return cases.OneOf[any](g, g.Between(0.1, 3), object{"sensor": cases.OneOf(g, sensors...)},
			object{"sensor": cases.OneOf(g, sensors...), "scale": cases.OneOf(g, g.Between(-3, 3), 1e9)})
	}
	products := cases.ListOf(3, func() object { return object{"product": cases.ListOf(cases.OneOf(g, 3, 4, cases.MostFactors), factor)} })
	return shown(sensors, products, cases.ListOf(4, func() object {
		readings := object{}
		for _, sensor := range texts(sensors) {
			readings[sensor] = cases.OneOf(g, g.Float64(), g.Float64(), g.Between(-9, 9),
				cases.OneOf(g, 0, math.Ldexp(g.Float64(), -530), mostSent))
		}
		return readings
	}))
}

// shown returns a tree case that shows some values, as the arguments of a verb, for each set of readings.
func shown(sensors, values, readings list) object {
	steps := make(list, len(readings))
	for i := range steps {
		steps[i] = object{"dt": 1.0, "readings": readings[i], "results": object{"show": "success"}}
	}
	return object{
		"sensors": sensors, "verbs": list{"show"}, "genomes": list{object{"chaos": 0.5}},
		"tree": object{"verb": "show", "args": values}, "steps": steps,
	}
}
