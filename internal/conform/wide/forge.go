package wide

import (
	"cmp"
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// forged turns a brain or squad scene into a resume case. The save holds what section 8 allows, which is
// much more than a runtime would write in a short run. If mayStray is true, a brain's sometimes has stray nodes.
func (s *scene) forged(mayStray bool) object {
	params := resumeAt(s.kind, s.params, 1+s.IntN(len(s.steps())-1))
	profiles := cases.Profiles(params)
	if s.kind == "brain" {
		f := forgery{s.Gen, wire.At[object](params, "save"), cases.Expanded(profiles[0]), mayStray && s.Chance(0.2)}
		f.forge()
		if f.strays {
			cutBeforeTreeEnds(params)
		}
		return params
	}
	for _, member := range objects(wire.At[any](params, "save", "members")) {
		if s.Chance(0.6) {
			profile := profiles[int64(wire.At[float64](member, "id"))%int64(len(profiles))]
			forgery{s.Gen, wire.At[object](member, "brain"), cases.Expanded(profile), false}.forge()
		}
		if s.Chance(0.15) {
			member["alive"] = !wire.At[bool](member, "alive")
		}
	}
	return params
}

// A forgery changes a brain's save in place.
type forgery struct {
	*cases.Gen
	save, profile object
	// strays allows a node that has ended to be listed outside a parallel.
	strays bool
}

func (f forgery) forge() {
	for _, change := range []struct {
		chance float64
		apply  func()
	}{
		{0.4, f.counters}, {0.3, f.times}, {0.3, f.flags}, {0.25, f.signals}, {0.6, f.tree}, {0.4, f.cooldowns},
		{0.1, f.unknownGenes}, {0.1, func() { f.save["profile"] = f.Uint32() }},
	} {
		if f.Chance(change.chance) {
			change.apply()
		}
	}
	if f.save["format"] == 2.0 {
		f.format2()
	}
}

// mostSent is the largest number that section 9.1 lets a request hold.
const mostSent = 1e12

func (f forgery) counters() {
	for _, key := range []string{"decisions", "nanReadings"} {
		f.save[key] = cases.OneOf(f.Gen, nearBoundary(f.Gen, mostSent), nearBoundary(f.Gen, mostSent), mostSent)
	}
	for _, key := range []string{"decisionStream", "verbStream", "salt"} {
		f.save[key] = f.Uint32()
	}
}

func (f forgery) times() {
	f.save["clock"] = cases.OneOf(f.Gen, 0, nearBoundary(f.Gen, mostSent), nearBoundary(f.Gen, mostSent)/1000, mostSent-100)
	f.save["timer"] = cases.OneOf(f.Gen, 0, 1e-300, f.Float64(), 3, 1e9)
}

func (f forgery) flags() {
	f.save["beat"], f.save["asked"] = f.Chance(0.5), f.Chance(0.3)
	f.save["status"] = cases.OneOf(f.Gen, "idle", "running", "success", "failure")
}

// signals drops some, adds one that the profile lacks, and gives the rest any value that a save may hold.
func (f forgery) signals() {
	signals := wire.At[object](f.save, "signals")
	signals[cases.OneOf(f.Gen, "A", "zz")] = 0.5
	for _, name := range kernel.IDs(signals) {
		signals[name] = cases.OneOf(f.Gen, 0, 1, 1+0x1p-52, 1.5, 2, 1e-30, 1e-31, 5e-324, f.Float64())
		if f.Chance(0.2) {
			delete(signals, name)
		}
	}
}

func (f forgery) unknownGenes() {
	for _, id := range f.IDs(3) {
		mapIn(f.save, "genome")[id] = f.Unit()
	}
}

func (f forgery) intent() object {
	action := cases.OneOf(f.Gen, wire.At[list](f.profile, "actions")...)
	intent := object{"action": wire.At[any](action, "name"), "target": cases.OneOf(f.Gen, -1, 0, 1, nearBoundary(f.Gen, 1<<31-1))}
	if f.Chance(0.1) {
		intent["action"] = ""
	}
	return intent
}

// tree makes any action the active one, with any states that fit its tree. Mostly the brain then goes on with it.
func (f forgery) tree() {
	active := f.intent()
	f.save["active"], f.save["intent"] = active, wire.Clone(active)
	if f.Chance(0.2) {
		f.save["intent"] = cases.OneOf(f.Gen, f.intent(), wire.With(active, "target", 7.0))
	}
	if f.Chance(0.7) {
		f.save["asked"], f.save["beat"], f.save["timer"] = false, false, cases.OneOf(f.Gen, 1.0, 100)
	}
	f.save["nodes"] = list{}
	action := cases.ActionNamed(f.profile, wire.At[string](active, "action"))
	if action == nil {
		return
	}
	nodes, running := cases.Nodes(cases.TreeOf(action)), map[int]bool{-1: true}
	share := cases.OneOf(f.Gen, 0.5, 0.8, 1)
	for number, node := range nodes {
		if !running[node.Parent] || number > 0 && !f.Chance(share) {
			continue
		}
		state := "running"
		mayHaveEnded := f.strays || number > 0 && nodes[node.Parent].Kind == "parallel"
		if mayHaveEnded && f.Chance(min(0.5, 0.1+float64(number))) {
			state = cases.OneOf(f.Gen, "success", "failure")
		}
		running[number] = state == "running"
		appendTo(f.save, "nodes", object{"node": float64(number), "state": state, "progress": f.progress(node)})
	}
}

func (f forgery) progress(node cases.Node) float64 {
	counts := slices.Contains([]string{"parallel", "repeat", "wait", "timeout"}, node.Kind)
	if !counts && f.Chance(0.7) {
		return 0
	}
	return cases.OneOf(f.Gen, 0, 1, 1, 2, 3, 0.5, 1.5, -1, f.Between(0, 3), 1e-300, 1e9, -1e9, nearBoundary(f.Gen, 1e9))
}

// cooldowns lists cooldowns in any order, some twice, and some that are over or end just now.
func (f forgery) cooldowns() {
	clock, entries := wire.At[float64](f.save, "clock"), list{}
	for _, action := range objects(f.profile["actions"]) {
		for number, node := range cases.Nodes(cases.TreeOf(action)) {
			if node.Kind != "cooldown" {
				continue
			}
			for range f.IntN(3) {
				readyAt := cases.OneOf(f.Gen, 0, clock, clock+0.25, clock+0.5, clock+f.Between(0, 2), clock*(1+0x1p-30), mostSent)
				entries = append(entries, object{"action": action["name"], "node": float64(number), "readyAt": min(readyAt, mostSent)})
			}
		}
	}
	f.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	f.save["cooldowns"] = entries
}

// cutBeforeTreeEnds keeps a save with stray nodes within the spec, which does not say what follows the end of their tree (8.1).
// It keeps the steps up to the first after which the tree has ended, or a stray is left under an idle node.
func cutBeforeTreeEnds(params object) {
	steps := wire.At[list](params, "steps")
	for kept := range steps {
		save := wire.At[object](cases.Answer("resume", wire.With(params, "steps", steps[:kept+1])), "save")
		resumesAgain := cases.Answer("resume", wire.With(wire.With(params, "steps", list{}), "save", save)) != nil
		if save["status"] != "running" || !resumesAgain {
			params["steps"] = steps[:kept]
			return
		}
	}
}

// format2 gives a forged save of that format the shapes of its trees, and cooling actions in any order.
// Some are listed twice, have no cooldown, or end just now.
func (f forgery) format2() {
	shapeOf := func(action any) float64 {
		if found := cases.ActionNamed(f.profile, wire.At[string](action)); found != nil {
			return cases.TreeShape(cases.TreeOf(found))
		}
		return 0
	}
	for _, entry := range append(objects(f.save["cooldowns"]), f.save) {
		entry["shape"] = shapeOf(cmp.Or(entry["action"], wire.At[any](entry, "active", "action")))
		if f.Chance(0.08) {
			entry["shape"] = f.Uint32()
		}
	}
	clock := wire.At[float64](f.save, "clock")
	for range f.IntN(4) {
		readyAt := cases.OneOf(f.Gen, 0, clock, above(clock), clock+0.25, clock+f.Between(0, 2), mostSent)
		appendTo(f.save, "cooling", object{"action": f.intent()["action"], "readyAt": min(readyAt, mostSent)})
	}
}
