package cases

import (
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// AddReloads has a brain take a patch in a few steps of its case.
// It leaves alone a case whose profile is refused.
func (g *Gen) AddReloads(params wire.Object) {
	profile, steps := wire.At[object](params, "profile"), wire.At[list](params, "steps")
	if fingerprintOf(profile, params) == nil {
		return
	}
	order := g.Perm(len(steps))
	for _, i := range slices.Sorted(slices.Values(order[:min(len(order), OneOf(g, 1, 2, 2, 3))])) {
		profile = g.Patched(profile, params)
		wire.At[object](steps, i)["reload"] = wire.Clone(profile)
	}
}

// PatchResume changes the profiles of a resume case, and mostly asks what was dropped.
func (g *Gen) PatchResume(params wire.Object) {
	if profile, isBrain := params["profile"].(object); isBrain {
		params["profile"] = g.Patched(profile, params)
	} else {
		profiles := slices.Clone(wire.At[list](params, "profiles"))
		for i, profile := range profiles {
			profiles[i] = g.Patched(wire.At[object](profile), params)
		}
		params["profiles"] = profiles
	}
	// A timer is restored up to exactly the cadence.
	if timer := wire.At[float64](params, "save", "timer"); timer > 0 && timer < 1e9 && g.Chance(0.15) {
		params["profile"] = wire.With(wire.At[object](params, "profile"), "cadence", g.Near(timer))
	}
	g.askDropped(params)
}

func (g *Gen) askDropped(params object) {
	if g.Chance(0.9) {
		params["listDropped"] = g.Chance(0.95)
	}
}

// patchedResumeCase has the port resume a save of either format, mostly under a patch.
func (g *Gen) patchedResumeCase() object {
	damage := g.needsFault
	g.needsFault = false // the fault goes into the save, and not into the run that makes it
	g.method = Lookup("resume")
	kind, whole := g.savableCase()
	steps := len(wire.At[list](whole, "steps"))
	at := max(g.IntN(1+steps), g.IntN(1+steps)) // a later save has more in it
	earlier, params := Split(kind, whole, at)
	params["save"] = SaveOf(kind, earlier)
	switch {
	case kind == "pool":
		return params
	case g.Chance(0.8):
		g.PatchResume(params)
	default:
		g.askDropped(params)
	}
	if damage {
		return g.damageSave(params)
	}
	if kind == "brain" && g.Chance(0.15) {
		g.AddReloads(params)
	}
	return params
}

// damageSave changes one value of a brain's or a squad's save, most often among what a patch makes use of.
func (g *Gen) damageSave(params object) object {
	key := OneOf(g, "cooling", "cooldowns", "nodes", "active", "")
	var paths [][]any
	wire.Walk(params["save"], func(path []any, _ any) {
		if len(path) > 0 && (key == "" || slices.Contains(path, any(key))) {
			paths = append(paths, append([]any{"save"}, path...))
		}
	})
	if len(paths) == 0 {
		return params
	}
	path := OneOf(g, paths...)
	damaged := wire.At[object](wire.Replace(params, path, g.corrupt(wire.At[any](params, path...))))
	if !WellFormedUnder(wire.LatestContract, "resume", damaged) {
		return params
	}
	// A node that has ended may have been put outside a parallel, and 8.1 does not say what follows from that.
	wire.Walk(damaged["save"], func(_ []any, value any) {
		if state := wire.At[string](value, "state"); state == "success" || state == "failure" {
			damaged["steps"] = list{}
		}
	})
	return damaged
}
