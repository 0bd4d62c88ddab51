package cases

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

func (g *Gen) echo() object {
	return object{"values": ListOf(g.Count(1, 60), func() float64 {
		switch g.IntN(6) {
		case 0:
			return OneOf(g, 1.0, -1) * g.magnitude(-1074, 1023)
		case 1:
			return g.Near(math.Ldexp(1, g.IntN(140)-70))
		case 2:
			return g.Uint32()
		case 3:
			return g.magnitude(-110, 40)
		}
		return g.Float64()
	})}
}

func (g *Gen) exp() object {
	var x float64
	switch g.IntN(10) {
	case 0:
		x = g.Near(OneOf(g, -700, -0x1p-28, -745.2, -708.4, -1e-300, -1e308))
	case 1: // where k changes
		x = g.Near(-(g.whole(0, 1009) + 0.5) * math.Ln2)
	case 2: // where fdlibm, and so most platforms, skip the reduction that we make
		x = -math.Ln2/2 - g.Between(0, 9e-10)
	case 3:
		x = -g.magnitude(-34, 0)
	case 4, 5:
		x = g.Between(-720, 0)
	default:
		x = g.Between(-30, 0)
	}
	params := object{"x": x}
	g.plantFault(g.valueFault(params, "x", -justBelow0, 1e-9, 0.5, 1, 710))
	return params
}

func (g *Gen) hash() object {
	genome := g.Genome(g.IDs(g.length(1, 14)))
	params := object{"genome": genome}
	maybe(g, 0.5, params, "salt", g.Uint32)
	g.plantFault(g.genomeFault(genome), g.genomeFault(genome), g.valueFault(params, "salt", notUint32...))
	return params
}

func (g *Gen) random() object {
	params := object{"seed": g.Uint32(), "count": float64(g.Count(0, 12))}
	maybe(g, 0.02, params, "count", func() float64 { return g.whole(250, 600) })
	g.plantFault(g.valueFault(params, "seed", notUint32...), g.valueFault(params, "count", -1, 1e6+1))
	return params
}

func (g *Gen) score() object {
	multiplier := func() float64 {
		return OneOf(g, g.Between(0, 3), g.Between(0, 3), g.unclamped(), g.Near(1e6), g.magnitude(-30, 30))
	}
	params := numbersByName([]string{"gene", "order", "smell", "demand"}, g.unclamped)
	maybe(g, 0.7, params, "personal", multiplier)
	maybe(g, 0.7, params, "bias", multiplier)
	return params
}

func (g *Gen) order() object { return object{"teamwork": g.unclamped()} }

// Temperature returns a softmax temperature of 0 or more.
func (g *Gen) Temperature() float64 {
	return OneOf(g, 0, 0.14, g.Between(0.02, 0.4), g.Between(0.02, 3), g.Between(0.02, 3),
		OneOf(g, 1e-300, 1e-12, 1e-6, 1e-3, 1e9))
}

func (g *Gen) pick() object {
	tied := g.Between(0, 3)
	gateChance := OneOf(g, 0, 0, 0.2, 0.5, 0.9)
	spread := g.IntN(8)
	n := g.length(1, OneOf(g, 4, 8, 40))
	if g.IntN(60) == 0 {
		n = 0
	}
	scores := make([]float64, n)
	listed := make(list, n) // the scores as they are sent, with null for a gated action
	for i := range scores {
		scores[i] = kernel.Gated
		if !g.Chance(gateChance) {
			scores[i] = g.pickScore(spread, tied)
			listed[i] = scores[i]
		}
	}
	params := object{"scores": listed}
	temperature := kernel.DefaultTemperature
	if g.Chance(0.8) {
		temperature = g.Temperature()
		params["temperature"] = temperature
	}
	params["draw"] = g.draw(scores, temperature)
	g.plantFault(
		g.valueFault(params, "temperature", justBelow0, -0.14, -1),
		g.valueFault(params, "draw", justBelow0, -0.5, 1, 1, justAbove1, 2),
	)
	return params
}

// pickScore returns one score of a pick. The spread, from 0 to 7, says how the scores of that pick lie.
func (g *Gen) pickScore(spread int, tied float64) float64 {
	switch spread {
	case 0:
		return tied
	case 1:
		return OneOf(g, tied, g.Near(tied), 0, g.Between(0, 3))
	case 2:
		return OneOf(g, 0, -tied, g.Between(-200, 0), -maxSent)
	case 3:
		return OneOf(g, g.Between(0, 300), g.Between(-3, 3), maxSent)
	}
	return g.Between(0, 3)
}

// draw returns a number in [0, 1), often at the boundary between two actions.
func (g *Gen) draw(scores []float64, temperature float64) float64 {
	const last = 1 - 0x1p-53
	if len(scores) == 0 || g.Chance(0.5) {
		return OneOf(g, 0, last, g.Float64(), g.Float64(), g.Float64())
	}
	probabilities := make([]float64, len(scores))
	kernel.Pick(scores, temperature, 0, probabilities)
	boundary := 0.0
	for _, p := range probabilities[:1+g.IntN(len(scores))] {
		boundary += p
	}
	return kernel.Clamp(g.Near(boundary), 0, last)
}

func (g *Gen) signal() object {
	steps := ListOf(g.Count(0, 8), func() object {
		return object{"dt": OneOf(g, g.Dt(), g.Dt(), g.Dt(), g.magnitude(-40, 39)), "target": g.unclamped()}
	})
	params := object{
		"base": OneOf(g, g.Between(0, 5), g.Between(0, 5), g.Between(-0.1, 0.2), g.Between(-3, 0), 0,
			g.magnitude(0, 39)),
		"gene":  g.unclamped(),
		"gain":  OneOf(g, g.Between(-1, 3), g.Between(-5, 5), g.Unit()),
		"value": g.unclamped(),
		"steps": steps,
	}
	if g.Chance(0.15) { // fading through the point at which a signal becomes 0
		params["value"] = OneOf(g, g.Near(1e-30), g.magnitude(-104, -94), g.magnitude(-200, -20))
		for i := range steps {
			steps[i] = object{"dt": OneOf(g, 0, g.Dt()), "target": OneOf(g, 0, 0, g.magnitude(-103, -96))}
		}
	}
	g.plantFault(func() {
		params["steps"] = append(steps, object{"dt": OneOf(g, justBelow0, -1e-9, -1), "target": g.Unit()})
	})
	return params
}

func (g *Gen) fitness() object {
	ids := g.IDs(g.length(0, 10))
	// Terms of very different sizes make the order of the sum show.
	stat := func() float64 {
		return OneOf(g, g.Between(0, 100), g.Between(-5, 100), g.whole(0, 9), g.magnitude(-20, 39))
	}
	weights := numbersByName(ids, func() float64 { return OneOf(g, g.Between(-1, 3), g.whole(-1, 2)) })
	stats := numbersByName(slices.Concat(ids[:len(ids)-g.IntN(1+len(ids)/2)], g.IDs(g.IntN(3))), stat)
	g.plantFault(g.nameFault(weights), g.nameFault(stats))
	return object{"weights": weights, "stats": stats}
}

// awkwardCulls are long enough for an unstable sort. In the first four, n * (percent / 100)
// falls short of a whole number, and in the next three (n / 100) * percent does.
var awkwardCulls = []struct{ genomes, percent int }{
	{50, 58}, {100, 29}, {90, 70}, {100, 57},
	{58, 50}, {70, 90}, {29, 100},
	{40, 30}, {300, 30},
}

func (g *Gen) breed() object {
	n := g.Count(1, 14)
	ids := g.IDs(g.Count(1, 4))
	params := g.breeding()
	if g.Chance(0.06) {
		cull := OneOf(g, awkwardCulls...)
		n = cull.genomes
		ids = ids[:1]
		params["cullPercent"] = float64(cull.percent)
	}
	genomes := ListOf(n, func() object { return g.Genome(ids) })
	fitness := ListOf(n, OneOf(g, g.Float64, func() float64 { return g.whole(0, 2) }, func() float64 {
		return OneOf(g, g.Between(-50, 50), 0, negativeZero, g.Near(1), maxSent)
	}))
	params["genomes"], params["fitness"] = genomes, fitness
	one := wire.At[object](genomes, g.IntN(n))
	g.plantFault(
		g.breedingFault(params), g.breedingFault(params), g.genomeFault(one),
		func() { params["genomes"], params["fitness"] = list{}, list{} },
		func() { params["fitness"] = OneOf(g, fitness[1:], append(fitness, 0.0)) },
		func() {
			other := wire.With(one, "other", 0.5)
			params["genomes"] = append(genomes, OneOf(g, other, wire.Without(other, ids[0]), wire.Without(one, ids[0])))
			params["fitness"] = append(fitness, 0.0)
		},
	)
	return params
}

// breeding returns a seed and the settings that breed and pool share.
func (g *Gen) breeding() object {
	seed := g.Uint32()
	params := object{"seed": seed}
	maybe(g, 0.6, params, "cullPercent", func() float64 {
		return OneOf(g, g.whole(0, 100), g.whole(0, 100), 0, 50, 100)
	})
	maybe(g, 0.6, params, "parents", func() float64 { return OneOf(g, 1, 2, g.whole(1, 8), 1e9) })
	maybe(g, 0.6, params, "rate", func() float64 {
		first := kernel.Stream(uint32(seed)) // a rate equal to the first draw tells < from <=
		return OneOf(g, g.Unit(), g.Unit(), 0, 1, first.Float64())
	})
	maybe(g, 0.6, params, "step", g.Unit)
	return params
}

// breedingFault puts the seed or one setting out of range.
func (g *Gen) breedingFault(params object) fault {
	return OneOf(g,
		g.valueFault(params, "seed", notUint32...),
		g.valueFault(params, "cullPercent", -1, 101),
		g.valueFault(params, "parents", 0, -1),
		g.valueFault(params, "rate", justBelow0, justAbove1, 25),
		g.valueFault(params, "step", justBelow0, justAbove1, -0.15),
	)
}

func (g *Gen) preset() object {
	params := object{"name": OneOf(g, kernel.PresetNames...)}
	g.plantFault(func() { params["name"] = OneOf(g, "", "Grunt", "grunt ", "medic", "constructor", "toString") })
	return params
}

func (g *Gen) label() object {
	a, b := kernel.Preset(g.IntN(5)), kernel.Preset(g.IntN(5))
	genome := g.Genome(g.IDs(g.Count(1, 20)))
	if g.Chance(0.6) { // midway between two presets, where rounding decides
		genome = object{}
		for _, id := range sample(g, OneOf(g, 11, 11, 9), kernel.CoreGenes) {
			genome[id] = (a[id] + b[id]) / 2
		}
	}
	g.plantFault(g.genomeFault(genome))
	return object{"genome": genome}
}
