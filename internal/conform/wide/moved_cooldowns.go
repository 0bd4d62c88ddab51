package wide

import (
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// cooldownBrain returns a brain case for step 3 of 11.6. Its trees are mostly cooldowns, in both formats,
// and it is ordered to each action in turn, so that they all start.
func cooldownBrain(g *cases.Gen) object {
	var tree func(depth int) any
	tree = func(depth int) any {
		switch {
		case depth == 0:
			return object{"verb": "fire"}
		case g.Chance(0.75):
			return object{"cooldown": tree(depth - 1), "seconds": float64(3+g.IntN(12)) / 4}
		}
		return object{"sequence": list{tree(depth - 1), tree(g.IntN(depth))}}
	}
	var actions, steps list
	for _, name := range []string{"shoot", "Throw", "blast"}[g.IntN(2):] {
		actions = append(actions, object{"name": name, "gene": "greed", "tree": tree(1 + g.IntN(3))})
		steps = append(steps, object{"order": name, "decide": true, "dt": 0.25, "results": object{"fire": "success"}})
	}
	return object{
		"profile": object{"format": cases.OneOf(g, 1.0, 1, 2), "temperature": 0.0, "actions": actions},
		"genome":  object{"greed": 0.5}, "sensors": list{"eye"}, "verbs": list{"fire"}, "steps": steps,
	}
}

// cooldownPatch mostly moves a profile's cooldowns to its actions. Otherwise it changes the format alone, or anything.
func cooldownPatch(g *cases.Gen, params object) object {
	profile := wire.At[object](params, "profile")
	moved := g.WithCooldownsMoved(profile)
	switch g.IntN(8) {
	case 0:
		return wire.With(profile, "format", 3-wire.At[float64](profile, "format"))
	case 1:
		return g.Patched(wire.With(profile, "format", 2.0), params)
	case 2, 3:
		return g.Patched(moved, params)
	}
	return moved
}

// reloadedCooldowns reloads a brain whose cooldowns have started, and tries each action again as they end.
func reloadedCooldowns(g *cases.Gen) object {
	params := cooldownBrain(g)
	again := objects(wire.Clone(params["steps"]))
	again[0]["reload"] = cooldownPatch(g, params)
	if g.Chance(0.4) { // the patch is taken back
		again[len(again)-1]["reload"] = params["profile"]
	}
	for _, step := range again {
		step["dt"] = cases.OneOf(g, 0.25, 1)
		appendTo(params, "steps", step)
	}
	return params
}

// resumedCooldowns is reloadedCooldowns by way of a save, whose entries are sometimes in another order, or repeated.
func resumedCooldowns(g *cases.Gen) object {
	brain := cooldownBrain(g)
	steps := wire.At[list](brain, "steps")
	params := resumeAt("brain", brain, len(steps))
	f := forgery{Gen: g, save: wire.At[object](params, "save"), profile: wire.At[object](brain, "profile")}
	if g.Chance(0.3) {
		f.cooldowns()
		if f.save["format"] == 2.0 {
			f.format2()
		}
	}
	params["profile"], params["steps"], params["listDropped"] = cooldownPatch(g, brain), steps[:g.IntN(2)], true
	return params
}
