package property

import (
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// contract2Breakers is breakers for the laws of contract 2.
func contract2Breakers() map[string]fake {
	return map[string]fake{
		"format/two-extends-one": misreports("profile", func(params, result object) { // the format is hashed
			result["fingerprint"] = number(result, "fingerprint") + number(params, "profile", "format") - 1
		}),
		// A use starts its tree again when that succeeds.
		"format/use-equals-its-expansion": misreads("brain", func(params object) {
			trees := wire.At[object](params, "profile", "trees")
			for name, tree := range trees {
				trees[name] = object{"repeat": tree}
			}
		}),
		"format/product-and-any-of-one-thing": misreads("brain", everywhere("product", func(value object) { // the last factor wins
			value["product"] = list{1.0, wire.At[any](value, "product", 1)}
		})),
		"curve/exact-at-points-and-flat-beyond": misreads("tree", everywhere("curve", func(value object) { // the last point is lost
			if points := wire.At[list](value, "curve"); len(points) > 2 {
				value["curve"] = points[:len(points)-1]
			}
		})),
		"signal/rise-equal-to-base-changes-nothing": misreads("brain", everywhere("rise", sets("gain", 0.0))),
		"brain/cooling-action-is-never-picked": misreads("brain", everywhere("name", func(action object) { // it is a cooldown node
			if action["cooldown"] != nil && action["tree"] != nil {
				action["tree"] = object{"cooldown": action["tree"], "seconds": action["cooldown"]}
				delete(action, "cooldown")
			}
		})),

		"resume/format-two-brain-continues":     misreads("resume", everywhere("cooling", sets("cooling", list{}))),
		"resume/patch-of-numbers-drops-nothing": misreads("resume", everywhere("shape", sets("shape", 0.0))),
		"reload/same-profile-changes-nothing":   misreads("brain", everywhere("reload", sets("decide", true))),
		"reload/equals-save-and-resume":         misreads("brain", everywhere("reload", sets("halt", true))),
		"pool/added-then-removed-gene-changes-nothing": misreports("pool", func(params, result object) { // stats are emptied
			steps := stepsOf(params)
			if at := slices.IndexFunc(steps, func(step object) bool { return step["removeGenes"] != nil }); at >= 0 {
				everywhere("stats", sets("stats", object{}))(object{"later": wire.At[list](result, "trace")[at:]})
			}
		}),
	}
}
