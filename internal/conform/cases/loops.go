package cases

import (
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// scripts returns a source of one agent's scripts. Readings mostly last from
// step to step, so that trees get somewhere.
func (v *vocabulary) scripts() func() object {
	readings := object{}
	changeChance := OneOf(v.Gen, 0.1, 0.3, 0.7)  // of a reading, in each step
	resultChance := OneOf(v.Gen, 0.2, 0.45, 0.8) // of a verb having a scripted result
	return func() object {
		script, results := object{}, object{}
		for _, sensor := range v.sensors {
			if readings[sensor] == nil || v.Chance(changeChance) {
				readings[sensor] = v.reading()
			}
			if v.Chance(0.03) {
				appendTo(script, "nan", sensor)
			}
		}
		for _, verb := range v.verbs {
			maybe(v.Gen, resultChance, results, verb, func() string {
				return OneOf(v.Gen, "success", "success", "success", "success", "failure", "failure", "running")
			})
		}
		maybe(v.Gen, 0.95, script, "readings", func() object { return maps.Clone(readings) })
		if len(results) > 0 {
			script["results"] = results
		}
		return script
	}
}

func (v *vocabulary) reading() float64 {
	if len(v.landmarks) > 0 && v.Chance(0.25) {
		return v.Near(OneOf(v.Gen, v.landmarks...))
	}
	if v.Chance(0.15) {
		return OneOf(v.Gen, -1, -0.5, 2, 2.75, 3, 1<<31-1, 1<<31, maxSent, -maxSent)
	}
	return OneOf(v.Gen, 0, 1, 1, 0.5, v.Float64(), v.Float64())
}

// dts returns a source of tick lengths: a steady frame rate, or none.
func (v *vocabulary) dts() func() float64 {
	steady := OneOf(v.Gen, 0.125, 0.25, 0.5, 0.1)
	if v.Chance(0.5) {
		return func() float64 { return steady }
	}
	return v.Dt
}

func (v *vocabulary) orderName() string {
	return OneOf(v.Gen, append(v.actionNames(), "", "retreat")...)
}

// stepFault gives a key of some step one of the values.
func (g *Gen) stepFault(params object, key string, values ...float64) fault {
	steps := wire.At[list](params, "steps")
	return g.valueFault(wire.At[object](steps, g.IntN(len(steps))), key, values...)
}

func (g *Gen) treeCase() object {
	v := g.newVocabulary()
	v.genes = v.genes[:3] // a tree has no profile to declare extra genes in
	v.extraGenes = nil
	params := v.params()
	genomes := ListOf(OneOf(g, 1, 1, 1, 2), v.genome)
	script := v.scripts()
	dt := v.dts()
	params["genomes"] = genomes
	params["tree"] = v.node(g.Count(3, 13) - g.IntN(3))
	params["steps"] = ListOf(g.Count(4, 24), func() object {
		step := script()
		step["dt"] = dt()
		maybe(g, 0.08, step, "halt", g.mostlyTrue)
		maybe(g, float64(len(genomes)-1)*0.7, step, "agent", func() float64 { return g.whole(0, 1) })
		return step
	})
	g.plantFault(
		g.documentFault(params, "tree"),
		g.genomeFault(wire.At[object](genomes, 0)),
		g.stepFault(params, "dt", badDts...),
		g.stepFault(params, "agent", -1, float64(len(genomes))),
	)
	return params
}

func (g *Gen) brainCase() object {
	v := g.newVocabulary()
	params := v.params()
	genome := v.genome()
	script := v.scripts()
	dt := v.dts()
	params["genome"] = genome
	params["profile"] = v.profile()
	maybe(g, 0.5, params, "salt", g.Uint32)
	halfTickChance := OneOf(g, 0, 0, 0.1, 0.5)
	params["steps"] = ListOf(g.Count(4, 20), func() object {
		step := script()
		step["dt"] = dt()
		maybe(g, 0.15, step, "order", v.orderName)
		maybe(g, 0.05, step, "halt", g.mostlyTrue)
		maybe(g, 0.1, step, "decide", g.mostlyTrue)
		maybe(g, halfTickChance, step, "only", func() string { return OneOf(g, "think", "act") })
		return step
	})
	g.plantFault(
		g.documentFault(params, "profile"),
		g.genomeFault(genome),
		g.valueFault(genome, "agression", 0.5),
		g.valueFault(params, "salt", notUint32...),
		g.stepFault(params, "dt", badDts...),
	)
	return params
}

func (g *Gen) squadCase() object {
	v := g.newVocabulary()
	params := v.params()
	dt := v.dts()
	params["profiles"] = ListOf(OneOf(g, 1, 1, 2), v.profile)
	scripts := map[float64]func() object{} // by the id of each member
	member := func() float64 { return OneOf(g, slices.Sorted(maps.Keys(scripts))...) }
	joiners := g.Count(2, 4)
	params["steps"] = ListOf(g.Count(3, 8), func() object {
		step := object{"dt": dt()}
		for range joiners {
			id := OneOf(g, g.whole(0, 11), g.whole(0, 11), 1<<31-1)
			if scripts[id] == nil {
				joiner := object{"id": id, "genome": v.genome()}
				maybe(g, 0.5, joiner, "salt", g.Uint32)
				appendTo(step, "join", joiner)
				scripts[id] = v.scripts()
			}
		}
		joiners = OneOf(g, 0, 0, 0, 0, 1)
		for _, id := range slices.Sorted(maps.Keys(scripts)) {
			if g.Chance(0.9) {
				appendTo(step, "scripts", wire.With(scripts[id](), "id", id))
			}
		}
		if len(scripts) > 0 && g.Chance(0.12) {
			id := member()
			appendTo(step, "leave", id)
			delete(scripts, id)
		}
		for len(scripts) > 0 && g.Chance(0.2) {
			appendTo(step, "kill", member())
		}
		maybe(g, 0.12, step, "command", v.orderName)
		return step
	})
	g.plantSquadFault(params)
	return params
}

func (g *Gen) plantSquadFault(params object) {
	first := wire.At[object](params, "steps", 0)
	joiner := wire.At[object](first, "join", 0)
	badID := func() {
		id := OneOf(g, wire.At[float64](joiner, "id"), -1, 1<<31)
		appendTo(first, "join", wire.With(joiner, "id", id))
	}
	unknownMember := func() { appendTo(first, OneOf(g, "leave", "kill"), 99.0) }
	badProfile := func() { appendTo(params, "profiles", object{"format": 1.0, "actions": list{}}) }
	g.plantFault(
		g.stepFault(params, "dt", badDts...),
		g.genomeFault(wire.At[object](joiner, "genome")),
		badID, unknownMember, badProfile,
	)
}

func (g *Gen) poolCase() object {
	params := g.breeding()
	genes := g.IDs(g.Count(1, 3))
	stats := g.IDs(g.Count(2, 4))
	params["weights"] = numbersByName(stats[1:], func() float64 { return OneOf(g, 1, g.Between(-1, 3)) })
	amount := OneOf(g, func() float64 { return g.whole(0, 2) }, func() float64 { return g.Between(-3, 20) })
	params["steps"] = list{}
	newcomers := g.Count(2, 9) - g.IntN(2)
	for range g.Count(2, 6) {
		step := object{}
		if g.contract2 {
			genes = g.changeGenes(step, genes)
		}
		if newcomers > 0 {
			step["add"] = ListOf(newcomers, func() object { return g.Genome(genes) })
		}
		newcomers = OneOf(g, 0, 0, 0, 1)
		appendTo(params, "steps", step)
		ids := poolIDs(params) // who has survived depends on the breeding so far
		for range g.IntN(2 * len(ids)) {
			appendTo(step, "record", object{
				"id":    OneOf(g, ids...),
				"stats": numbersByName(sample(g, 1+g.IntN(3), stats), amount),
			})
		}
		if len(ids) > 1 && g.Chance(0.2) {
			appendTo(step, "remove", OneOf(g, ids...))
		}
		maybe(g, 0.35, step, "child", g.mostlyTrue)
		maybe(g, 0.65, step, "breed", g.mostlyTrue)
	}
	if g.contract2 {
		g.plantFault(g.geneFault(params, genes))
	} else {
		g.plantPoolFault(params)
	}
	return params
}

func (g *Gen) plantPoolFault(params object) {
	appendOneOf := func(badSteps ...object) fault {
		return func() { appendTo(params, "steps", OneOf(g, badSteps...)) }
	}
	record := func(id float64, stats object) object { return object{"id": id, "stats": stats} }
	id := poolIDs(params)[0]
	extreme := object{"a": OneOf(g, maxSent, -maxSent)}
	weights := wire.At[object](params, "weights")
	breedNobody := func() { params["steps"] = list{object{OneOf(g, "child", "breed"): true}} }
	g.plantFault(
		g.breedingFault(params),
		g.genomeFault(wire.At[object](params, "steps", 0, "add", 0)),
		g.nameFault(weights),
		g.valueFault(weights, "a", 1e9+1, -1e9-1),
		appendOneOf(
			object{"add": list{object{"other": 0.5}}},
			object{"remove": list{999.0}},
			object{"record": list{record(0, object{})}},
		),
		appendOneOf(
			object{"record": list{record(id, object{OneOf(g, badNames...): 1.0})}},
			object{"record": list{record(id, extreme), record(id, extreme)}},
		),
		breedNobody,
	)
}

// poolIDs returns the members of a pool after its steps so far.
func poolIDs(params object) []float64 {
	var ids []float64
	for _, member := range wire.At[list](SaveOf("pool", params), "members") {
		ids = append(ids, wire.At[float64](member, "id"))
	}
	return ids
}
