package wide

import (
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

var growths2 = []growth{
	{"any", "brain", rungs(1, 5, 9).then(2, cases.MostAnyTests), (*scene).growAnys},
	{"cooling", "brain", rungs(1, 36, 70, 256), (*scene).growCooling},
	{"rises", "brain", rungs(1, 36, 256), (*scene).growRises},
	{"trees", "brain", rungs(1, 20, 70).then(2, cases.MostNamedTrees), (*scene).growNamedTrees},
	{"copies", "brain", rungs(1, 36, 262), (*scene).growCopies},
	{"nesting", "brain", rungs(1, 33).then(2, mostDepth), (*scene).growNesting},
}

// patchedGrowths make long the lists that a save is matched against by name.
var patchedGrowths = []growth{
	{"cooling", "brain", rungs(1, 36, 70).then(2, 256), (*scene).growCooling},
	{"signals", "brain", rungs(1, 36, 256), (*scene).growRises},
	{"copies", "brain", rungs(2, 36, 262), (*scene).growCopies},
	{"members", "squad", rungs(1, 10, 36), (*scene).growMembers},
}

func sizeFamilies2() (families []Family) {
	for _, d := range growths2 {
		families = append(families, sizeFamily(d.kind, d.name, d.ladder, func(g *cases.Gen, n int) object {
			return d.scene2(g, n).params
		}))
	}
	for _, d := range patchedGrowths {
		families = append(families, sizeFamily("resume", "patched-"+d.name, d.ladder, func(g *cases.Gen, n int) object {
			return d.scene2(g, n).resumedAndPatched()
		}))
	}
	return append(families,
		sizeFamily("tree", "curve", rungs(2, 2, 5, 9, 17).then(4, cases.MostPoints), wholeCurve),
		sizeFamily("tree", "product", rungs(2, 5, cases.MostFactors), longProduct),
		sizeFamily("brain", "reloads", rungs(1, 20, 70), manyReloads),
		sizeFamily("pool", "changing-genes", rungs(1, 20, 70, 262), changingGenes))
}

// scene2 returns a grown scene of a few steps, whose profiles have format 2 and no named trees but the growth's.
func (d growth) scene2(g *cases.Gen, n int) *scene {
	s := newScene(g, d.kind, 3, map[string]int{"brain": 5, "squad": 2}[d.kind])
	for _, profile := range cases.Profiles(s.params) {
		profile["format"] = 2.0
		for i, action := range objects(cases.Expanded(profile)["actions"]) {
			wire.At[object](profile, "actions", i)["tree"] = wire.Clone(cases.TreeOf(action))
		}
		delete(profile, "trees")
	}
	d.grow(s, n)
	return s
}

// resumedAndPatched is resumed under a patch, with nearly all the actions that have a cooldown cooling.
func (s *scene) resumedAndPatched() object {
	params := s.resumed()
	steps := wire.At[list](params, "steps")
	params["steps"] = steps[:min(len(steps), 2)]
	save := wire.At[object](params, "save")
	for _, action := range objects(wire.At[any](params, "profile", "actions")) {
		if action["cooldown"] != nil && s.Chance(0.95) {
			readyAt := wire.At[float64](save, "clock") + float64(1+s.IntN(40))/8
			appendTo(save, "cooling", object{"action": action["name"], "readyAt": readyAt})
		}
	}
	s.PatchResume(params)
	if profile := wire.At[object](params, "profile"); profile != nil {
		slices.Reverse(wire.At[list](profile, "actions"))
		slices.Reverse(wire.At[list](profile, "signals"))
	}
	if s.kind == "brain" && s.Chance(0.3) { // which drops nearly everything
		params["profile"] = object{"format": 2.0, "actions": list{wire.Clone(shutAction("other", succeeds()))}}
	}
	return wire.With(params, "listDropped", true)
}

// wholeCurve reads a curve of n points at each point, just beside it, between it and the next, and beyond the ends.
func wholeCurve(g *cases.Gen, n int) object {
	points := g.Curve(n)
	x := func(i int) float64 { return wire.At[float64](points, min(i, n-1), 0) }
	readings := list{object{"at": x(0) - 1, "before": -mostSent, "after": mostSent, "between": x(n) + 0.5}}
	for i := range n {
		readings = append(readings, object{"at": x(i), "before": -above(-x(i)), "after": above(x(i)), "between": g.Between(x(i), x(i+1))})
	}
	sensors := list{"at", "before", "after", "between"}
	var values list
	for _, sensor := range sensors {
		values = append(values, object{"sensor": sensor, "curve": points})
	}
	values[3] = object{"sensor": "between", "curve": points, "scale": g.Between(-2, 2), "offset": g.Float64()}
	return shown(sensors, values, readings)
}

// longProduct multiplies n sensors, each of which is 0 in one step. Those after it must still be read.
func longProduct(g *cases.Gen, n int) object {
	sensors, factors, readings := make(list, n), make(list, n), make(list, n+2)
	for i := range n {
		sensors[i], factors[i] = fillerName(i), object{"sensor": fillerName(i)}
	}
	for step := range readings {
		read := object{}
		for i := range n {
			read[fillerName(i)] = g.Between(0.5, 2)
		}
		delete(read, fillerName(step))
		readings[step] = read
	}
	return shown(sensors, list{object{"product": factors}}, readings)
}

// growAnys gates the star with an any of n tests, each of its own sensor. In a step, one of the last passes, or none.
func (s *scene) growAnys(n int) {
	tests := make(list, n)
	for i := range tests {
		appendTo(s.params, "sensors", fillerName(i))
		tests[i] = object{"sensor": fillerName(i)}
	}
	for i, script := range s.scripts() {
		mapIn(script, "readings")[fillerName(n-[]int{1, 2, 0, 1, n / 2}[i%5])] = 1.0
	}
	s.profile()["cadence"] = 0.0
	s.star["gate"] = cases.OneOf[any](s.Gen, object{"any": tests}, list{alwaysPasses(), object{"any": wire.Clone(tests)}})
	s.precede(object{"condition": object{"any": wire.Clone(tests)}})
}

// growCooling gives n actions a cooldown. The star, which is last, and the open fillers succeed at once.
func (s *scene) growCooling(n int) {
	s.star["tree"] = object{"parallel": list{s.star["tree"], succeeds()}, "need": 1.0}
	s.growActions(n)
	for _, action := range objects(s.profile()["actions"]) {
		action["cooldown"] = cases.OneOf(s.Gen, 0.5, 2, 8)
		if wire.At[any](action, "tree", "wait") != nil {
			action["tree"] = succeeds()
		}
	}
	delete(s.star, "gate")
	s.profile()["temperature"], s.star["bias"], s.star["smell"] = 0.0, 1e6, 1.0
}

// growRises gives the last of n signals a rise, and half of the others.
func (s *scene) growRises(n int) {
	s.growSignals(n)
	for i, signal := range objects(s.profile()["signals"]) {
		if i == n-1 || s.Chance(0.5) {
			signal["rise"] = s.Between(0, 1)
		}
	}
}

// growNamedTrees has the star reach its tree through n names: one chain of aliases, in id order or against it, or else just the last.
func (s *scene) growNamedTrees(n int) {
	name := cases.OneOf(s.Gen, fillerName, func(i int) string { return fillerName(n - 1 - i) })
	trees, isChain := object{name(n - 1): s.star["tree"]}, s.Chance(0.7)
	for i := range n - 1 {
		trees[name(i)] = object{"wait": float64(i)}
		if isChain {
			trees[name(i)] = use(name(i + 1))
		}
	}
	s.profile()["trees"], s.star["tree"] = trees, use(name(n-1))
	if isChain {
		s.star["tree"] = use(name(0))
	}
}

func use(name string) object { return object{"use": name} }

// growCopies starts n cooldowns that are copies of two named trees, and must not share their state.
func (s *scene) growCopies(n int) {
	hidden := object{"selector": list{object{"cooldown": succeeds(), "seconds": 100.0}, succeeds()}}
	s.profile()["trees"] = object{"shown": s.visibleCooldown(0.5), "hidden": hidden}
	middle := cases.ListOf(n-3, func() object { return use("hidden") })
	s.precede(slices.Concat(list{use("shown")}, middle, list{use("shown"), use("shown")})...)
}

// growNesting makes the star's tree n deep, with each level that it adds a named tree of its own.
func (s *scene) growNesting(n int) {
	trees := object{}
	for i := range n - depthOf(s.star["tree"]) {
		trees[fillerName(i)] = s.star["tree"]
		s.star["tree"] = s.wrap(cases.OneOf(s.Gen, slices.Concat(cases.Composites, cases.Decorators)...), use(fillerName(i)))
	}
	s.profile()["trees"] = trees
}

// manyReloads has a small brain take one of a few profiles in each of n steps.
func manyReloads(g *cases.Gen, n int) object {
	tree := object{"sequence": list{object{"cooldown": object{"verb": "aim"}, "seconds": 1.0}, object{"wait": 0.5}}}
	profiles := []object{{"format": 2.0, "actions": list{
		object{"name": "aim", "gene": "greed", "cooldown": 1.0}, object{"name": "plan", "gene": "greed", "tree": tree},
	}}}
	params := object{"profile": profiles[0], "genome": object{"greed": 0.5}, "sensors": list{"eye"}, "verbs": list{"aim"}}
	for range 3 {
		profiles = append(profiles, g.Patched(profiles[0], params))
	}
	return wire.With(params, "steps", cases.ListOf(n, func() object {
		return object{"reload": cases.OneOf(g, profiles...), "dt": 0.25, "results": object{"aim": cases.OneOf(g, "success", "running")}}
	}))
}

// changingGenes brings a pool up to n genes, breeds it, takes some away, and breeds it again. They fall anywhere in id order.
func changingGenes(g *cases.Gen, n int) object {
	const changed = 10
	ids := g.IDs(n)
	var added, removed list
	for i := range changed {
		added = append(added, object{"id": ids[i], "value": g.Unit()})
		removed = append(removed, ids[changed/2+i])
	}
	return object{"seed": g.Uint32(), "weights": object{}, "cullPercent": 50.0, "rate": 0.5, "steps": list{
		object{"add": cases.ListOf(2, func() object { return g.Genome(ids[changed-2:]) })},
		object{"addGenes": added, "breed": true},
		object{"removeGenes": removed, "child": true},
	}}
}
