package cases

import (
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// scripts returns a source of one agent's scripts. Readings mostly last from
// step to step, so that trees get somewhere.
func (s *stage) scripts() func() object {
	readings, change, ending := object{}, OneOf(s.Gen, 0.1, 0.3, 0.7), OneOf(s.Gen, 0.2, 0.45, 0.8)
	return func() object {
		script, results := object{}, object{}
		for _, sensor := range s.sensors {
			if readings[sensor] == nil || s.Chance(change) {
				readings[sensor] = s.reading()
			}
			if s.Chance(0.03) {
				appendTo(script, "nan", sensor)
			}
		}
		for _, verb := range s.verbs {
			maybe(s.Gen, ending, results, verb, func() string {
				return OneOf(s.Gen, "success", "success", "success", "success", "failure", "failure", "running")
			})
		}
		maybe(s.Gen, 0.95, script, "readings", func() object { return maps.Clone(readings) })
		if len(results) > 0 {
			script["results"] = results
		}
		return script
	}
}

func (s *stage) reading() float64 {
	if s.Chance(0.15) {
		return OneOf(s.Gen, -1, -0.5, 2, 2.75, 3, 1<<31-1, 1<<31, maxSent, -maxSent)
	}
	return OneOf(s.Gen, 0, 1, 1, 0.5, s.Float64(), s.Float64())
}

// dts returns a source of tick lengths: a steady frame rate, or none.
func (s *stage) dts() func() float64 {
	if steady := OneOf(s.Gen, 0.125, 0.25, 0.5, 0.1); s.Chance(0.5) {
		return func() float64 { return steady }
	}
	return s.Dt
}

func (s *stage) orderName() string { return OneOf(s.Gen, append(s.actionNames(), "", "retreat")...) }

// spoilStep returns a fault that gives a key of some step one of the values.
func (g *Gen) spoilStep(params object, key string, values ...float64) func() {
	steps := wire.At[list](params, "steps")
	return g.set(wire.At[object](steps, g.IntN(len(steps))), key, values...)
}

func (g *Gen) treeCase() object {
	s := g.newStage()
	s.genes, s.extraGenes = s.genes[:3], nil
	params, genomes := s.params(), ListOf(OneOf(g, 1, 1, 1, 2), s.genome)
	script, dt := s.scripts(), s.dts()
	params["tree"], params["genomes"] = s.node(g.Count(3, 13)-g.IntN(3)), genomes
	params["steps"] = ListOf(g.Count(4, 24), func() object {
		step := script()
		step["dt"] = dt()
		maybe(g, 0.08, step, "halt", g.mostlyTrue)
		maybe(g, float64(len(genomes)-1)*0.7, step, "agent", func() float64 { return g.whole(0, 1) })
		return step
	})
	g.spoil(g.damage(params, "tree"), g.spoilGenome(wire.At[object](genomes, 0)),
		g.spoilStep(params, "dt", badDts...), g.spoilStep(params, "agent", -1, float64(len(genomes))))
	return params
}

func (g *Gen) brainCase() object {
	s := g.newStage()
	params, genome := s.params(), s.genome()
	script, dt := s.scripts(), s.dts()
	params["profile"], params["genome"] = s.profile(), genome
	maybe(g, 0.5, params, "salt", g.Uint32)
	halves := OneOf(g, 0, 0, 0.1, 0.5)
	params["steps"] = ListOf(g.Count(4, 20), func() object {
		step := script()
		step["dt"] = dt()
		maybe(g, 0.15, step, "order", s.orderName)
		maybe(g, 0.05, step, "halt", g.mostlyTrue)
		maybe(g, 0.1, step, "decide", g.mostlyTrue)
		maybe(g, halves, step, "only", func() string { return OneOf(g, "think", "act") })
		return step
	})
	g.spoil(g.damage(params, "profile"), g.spoilGenome(genome), g.set(genome, "agression", 0.5),
		g.set(params, "salt", notUint32...), g.spoilStep(params, "dt", badDts...))
	return params
}

func (g *Gen) squadCase() object {
	s := g.newStage()
	params, dt := s.params(), s.dts()
	params["profiles"] = ListOf(OneOf(g, 1, 1, 2), s.profile)
	scripts := map[float64]func() object{} // by the id of each member
	member := func() float64 { return OneOf(g, slices.Sorted(maps.Keys(scripts))...) }
	joiners := g.Count(2, 4)
	params["steps"] = ListOf(g.Count(3, 8), func() object {
		step := object{"dt": dt()}
		for ; joiners > 0; joiners-- {
			if id := OneOf(g, g.whole(0, 11), g.whole(0, 11), 1<<31-1); scripts[id] == nil {
				joiner := object{"id": id, "genome": s.genome()}
				maybe(g, 0.5, joiner, "salt", g.Uint32)
				appendTo(step, "join", joiner)
				scripts[id] = s.scripts()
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
		maybe(g, 0.12, step, "command", s.orderName)
		return step
	})
	first := wire.At[object](params, "steps", 0)
	joiner := wire.At[object](first, "join", 0)
	g.spoil(g.spoilStep(params, "dt", badDts...), g.spoilGenome(wire.At[object](joiner, "genome")),
		func() {
			appendTo(first, "join", wire.With(joiner, "id", OneOf(g, wire.At[float64](joiner, "id"), -1, 1<<31)))
		},
		func() { appendTo(first, OneOf(g, "leave", "kill"), 99.0) },
		func() { appendTo(params, "profiles", object{"format": 1.0, "actions": list{}}) })
	return params
}

func (g *Gen) poolCase() object {
	params, genes, stats := g.breeding(), g.IDs(g.Count(1, 3)), g.IDs(g.Count(2, 4))
	params["weights"] = named(stats[1:], func() float64 { return OneOf(g, 1, g.Between(-1, 3)) })
	amount := OneOf(g, func() float64 { return g.whole(0, 2) }, func() float64 { return g.Between(-3, 20) })
	params["steps"] = list{}
	newcomers := g.Count(2, 9) - g.IntN(2)
	for range g.Count(2, 6) {
		step := object{}
		if newcomers > 0 {
			step["add"] = ListOf(newcomers, func() object { return g.Genome(genes) })
		}
		newcomers = OneOf(g, 0, 0, 0, 1)
		appendTo(params, "steps", step)
		ids := poolIDs(params) // who has survived depends on the breeding so far
		for range g.IntN(2 * len(ids)) {
			appendTo(step, "record", object{"id": OneOf(g, ids...), "stats": named(some(g, 1+g.IntN(3), stats), amount)})
		}
		if len(ids) > 1 && g.Chance(0.2) {
			appendTo(step, "remove", OneOf(g, ids...))
		}
		maybe(g, 0.35, step, "child", g.mostlyTrue)
		maybe(g, 0.65, step, "breed", g.mostlyTrue)
	}
	then := func(steps ...object) func() {
		return func() { appendTo(params, "steps", OneOf(g, steps...)) }
	}
	record := func(id float64, stats object) object { return object{"id": id, "stats": stats} }
	id, extreme := poolIDs(params)[0], object{"a": OneOf(g, maxSent, -maxSent)}
	g.spoil(g.spoilBreeding(params), g.spoilGenome(wire.At[object](params, "steps", 0, "add", 0)),
		g.addBadName(wire.At[object](params, "weights")), g.set(wire.At[object](params, "weights"), "a", 1e9+1, -1e9-1),
		then(object{"add": list{object{"other": 0.5}}}, object{"remove": list{999.0}}, object{"record": list{record(0, object{})}}),
		then(object{"record": list{record(id, object{OneOf(g, badNames...): 1.0})}}, object{"record": list{record(id, extreme), record(id, extreme)}}),
		func() { params["steps"] = list{object{OneOf(g, "child", "breed"): true}} })
	return params
}

// poolIDs returns the members of a pool after its steps so far.
func poolIDs(params object) []float64 {
	var ids []float64
	for _, member := range wire.At[list](saveOf("pool", params), "members") {
		ids = append(ids, wire.At[float64](member, "id"))
	}
	return ids
}
