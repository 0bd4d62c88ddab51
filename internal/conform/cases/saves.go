package cases

import (
	"slices"

	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// Answer returns the Go runtime's result for a request under the latest contract, or nil if it refuses.
// A request that an earlier contract accepts has the same result under every later one.
func Answer(method string, params wire.Object) wire.Object {
	return AnswerUnder(wire.LatestContract, method, params)
}

// AnswerUnder is Answer under a contract.
func AnswerUnder(contract int, method string, params wire.Object) wire.Object {
	text, refusal := adapter.Go.Answer(contract, method, wire.Encode(params))
	if refusal != nil {
		return nil
	}
	result, _ := wire.Decode(text) // the runtime's own JSON
	return result
}

// SaveOf returns the Go runtime's save after a brain, squad or pool request, or nil if it refuses.
func SaveOf(kind string, params wire.Object) wire.Object {
	return wire.At[object](Answer("save", wire.With(params, "of", kind)), "save")
}

// Split divides a brain, squad or pool request before a step. It returns the
// params of the save request that runs the earlier steps, and those of the
// resume request that runs the rest, less its "save".
func Split(kind string, params wire.Object, step int) (save, resume wire.Object) {
	steps := wire.At[list](params, "steps")
	save = wire.With(wire.With(params, "of", kind), "steps", steps[:step:step])
	resume = object{"of": kind, "steps": steps[step:]}
	for _, key := range []string{"profile", "profiles", "sensors", "verbs"} {
		if value, ok := params[key]; ok {
			resume[key] = value
		}
	}
	for _, earlier := range steps[:step] {
		if reloaded := wire.At[any](earlier, "reload"); reloaded != nil {
			resume["profile"] = reloaded
		}
	}
	return save, resume
}

// savableCase returns a case of one of the methods whose state can be saved.
func (g *Gen) savableCase() (kind string, params object) {
	kind = OneOf(g, "brain", "brain", "brain", "squad", "pool")
	switch kind {
	case "brain":
		return kind, g.brainCase()
	case "squad":
		return kind, g.squadCase()
	}
	return kind, g.poolCase()
}

func (g *Gen) saveCase() object {
	kind, params := g.savableCase()
	params["of"] = kind
	return params
}

// resumeCase has the port resume a save that the Go runtime made.
func (g *Gen) resumeCase() object {
	corruptSave := g.needsFault || g.Chance(0.2)
	g.needsFault = false // the fault goes into the save, and not into the run that makes it
	kind, whole := g.savableCase()
	earlier, params := Split(kind, whole, g.IntN(1+len(wire.At[list](whole, "steps"))))
	params["save"] = SaveOf(kind, earlier)
	if g.Chance(0.25) {
		for _, profile := range Profiles(params) {
			g.editProfile(profile)
		}
	}
	if corruptSave {
		path, value := g.randomPlace(params["save"], func(value any) bool { return g.corrupt(value) != nil })
		changed := wire.With(params, "save", wire.Replace(params["save"], path, g.corrupt(value)))
		if g.method.wellFormed(changed) {
			return changed
		}
	}
	return params
}

// Profiles returns the one profile of a request, or a squad's several.
func Profiles(params wire.Object) (profiles []wire.Object) {
	for _, item := range append(list{params["profile"]}, wire.At[list](params, "profiles")...) {
		if profile, ok := item.(object); ok {
			profiles = append(profiles, profile)
		}
	}
	return profiles
}

// editProfile changes a profile as a designer would between a save and its resumption.
func (g *Gen) editProfile(profile object) {
	signals := wire.At[list](profile, "signals")
	switch g.IntN(5) {
	case 0:
		profile["description"] = "no change of behaviour"
	case 1:
		profile["cadence"] = g.Between(0, 1)
	case 2:
		slices.Reverse(signals)
		slices.Reverse(wire.At[list](profile, "actions"))
	case 3:
		if len(signals) > 0 {
			added := wire.With(wire.At[object](signals, 0), "name", "isPrototypeOf")
			profile["signals"] = append(list{added}, signals...)
		}
	default: // the genome may then hold genes that the profile does not know
		action := wire.At[object](profile, "actions", 0)
		delete(profile, "genes")
		delete(profile, "signals")
		profile["actions"] = list{object{"name": action["name"], "gene": "greed", "tree": object{"wait": 0.5}}}
	}
}

// corrupt returns another value of the same type, or nil if it has none to offer.
func (g *Gen) corrupt(value any) any {
	switch value := value.(type) {
	case float64:
		return OneOf(g, -2, -1, justBelow0, 0, 0.5, 1, 1.5, 2, 2.5, value+1, 101, 1e9, 1e9+1, -1e9-1, 1<<31, 1<<32)
	case string:
		return OneOf(g, "", "nonsense", "idle", "running", "success", "brain", "pool", "plan")
	case bool:
		return !value
	case list:
		if len(value) > 0 {
			return OneOf(g, value[1:], append(slices.Clone(value), value[0]), append(slices.Clone(value[1:]), value[0]))
		}
	case object:
		if len(value) > 0 { // keeps the shape only for a genome or another map of names
			return OneOf(g, wire.Without(value, kernel.IDs(value)[0]), wire.With(value, OneOf(g, "other", "a b"), 0.5))
		}
	}
	return nil
}
