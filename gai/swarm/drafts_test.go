package swarm_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
)

type object = map[string]any

var (
	draftActions = []string{"eat", "roam", "sulk", "dance", "doze"}
	draftSensors = []string{"empty", "robbed", "crop", "plant", "broken"}
)

// A drafter writes random profiles for the meadow, each a patch of the one before.
type drafter struct {
	*rand.Rand
	shapeSeeds map[string]uint64 // by the name of an action or a tree; the same seed gives the same shape

	// These describe the latest profile.
	format         int
	genes, signals []string
	trees          object
}

func newDrafter(seed uint64) *drafter {
	return &drafter{Rand: rand.New(rand.NewPCG(seed, 3)), shapeSeeds: map[string]uint64{}}
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func listOf(length int, item func() any) (list []any) {
	for range length {
		list = append(list, item())
	}
	return list
}

// some returns about three in four of the names, and at least one, in a random order.
func (d *drafter) some(names ...string) []string {
	names = slices.Clone(names)
	d.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return append(names[:1], slices.DeleteFunc(names[1:], func(string) bool { return d.IntN(4) == 0 })...)
}

// format2 reports whether to use a form of format 2, which it does one time in n where it may.
func (d *drafter) format2(n int) bool { return d.format == 2 && d.IntN(n) == 0 }

// draft returns the next profile. All its numbers are new, and most of its trees keep their shape.
func (d *drafter) draft(format int) []byte {
	d.format, d.genes, d.signals = format, []string{"greed", "patience", "caution", "chaos"}, d.some("hunger", "grudge", "awe")
	profile := object{"format": format, "temperature": oneOf(d.Rand, 0, 0.14, 1, 1), "cadence": oneOf(d.Rand, 0, 0.1, 0.25, 2)}
	if d.IntN(4) > 0 {
		d.genes = append(d.genes, "stride")
		profile["genes"] = []any{object{"id": "stride", "default": d.Float64()}}
	}
	var signals, actions []any
	for _, name := range d.signals {
		signal := object{
			"name": name, "sensor": oneOf(d.Rand, draftSensors...), "base": d.Float64(),
			"gene": oneOf(d.Rand, d.genes...), "gain": 2*d.Float64() - 1,
		}
		if d.format2(2) {
			signal["rise"] = oneOf(d.Rand, 0, 0.1, 3)
		}
		signals = append(signals, signal)
	}
	d.trees = object{}
	for _, name := range []string{"errand", "chore"} { // a chore may use an errand
		d.trees[name] = d.node(d.shape(name), 1)
	}
	for _, name := range d.some(draftActions...) {
		actions = append(actions, d.action(name))
	}
	profile["signals"], profile["actions"] = signals, actions
	if format == 2 {
		profile["trees"] = d.trees
	}
	return must(json.Marshal(profile))
}

// shape returns the source of all that goes into a tree's shape, which is usually that of the profile before.
func (d *drafter) shape(name string) *rand.Rand {
	if d.shapeSeeds[name] == 0 || d.IntN(5) == 0 {
		d.shapeSeeds[name] = d.Uint64()
	}
	return rand.New(rand.NewPCG(d.shapeSeeds[name], 0))
}

func (d *drafter) action(name string) object {
	action := object{
		"name": name, "gene": oneOf(d.Rand, d.genes...), "gate": listOf(1, d.test), "tree": d.node(d.shape(name), 3),
		"hold": d.IntN(2) == 0, "decideOnEnd": d.IntN(3) == 0,
	}
	if d.IntN(2) == 0 {
		delete(action, "gate")
	}
	for _, term := range d.some("smell", "demand", "personal", "bias") {
		action[term] = d.value()
	}
	if d.IntN(3) == 0 {
		action["target"] = "plant"
	}
	if d.format2(2) {
		action["cooldown"] = d.value()
	}
	return action
}

func (d *drafter) node(shape *rand.Rand, depth int) any {
	kind := oneOf(shape, "verb", "verb", "condition", "wait", "use")
	if depth > 0 && shape.IntN(5) > 0 {
		kind = oneOf(shape, "sequence", "selector", "parallel", "inverter", "repeat", "cooldown", "cooldown", "timeout")
	}
	child := func() any { return d.node(shape, depth-1) }
	switch kind {
	case "condition":
		return object{kind: d.test()}
	case "wait":
		return object{kind: d.value()}
	case "sequence", "selector":
		return object{kind: listOf(2+shape.IntN(2), child), "reactive": d.IntN(2) == 0}
	case "parallel":
		return object{kind: listOf(2+shape.IntN(2), child), "need": d.varying(3)}
	case "inverter":
		return object{kind: child()}
	case "repeat":
		return object{kind: child(), "times": d.varying(4)}
	case "cooldown", "timeout":
		return object{kind: child(), "seconds": d.value()}
	}
	if name := oneOf(shape, "errand", "chore"); kind == "use" && d.trees[name] != nil {
		if d.format == 1 {
			return d.trees[name]
		}
		return object{kind: name}
	}
	speed := object{"gene": "greed", "offset": 0.1}
	return object{"verb": oneOf(shape, "walk", "walk", "bite", "call"), "args": append([]any{speed}, listOf(d.IntN(3), d.value)...)}
}

func (d *drafter) source() object {
	return oneOf(d.Rand,
		object{"gene": oneOf(d.Rand, d.genes...)},
		object{"signal": oneOf(d.Rand, d.signals...)},
		object{"sensor": oneOf(d.Rand, draftSensors...)},
		object{"sensor": oneOf(d.Rand, draftSensors...)},
	)
}

func (d *drafter) value() any {
	if d.IntN(3) == 0 {
		return d.Float64()
	}
	return d.varying(1)
}

// varying returns a value that is no constant, and is often from 0 to about the given size.
func (d *drafter) varying(size float64) any {
	factor := func() any { return oneOf[any](d.Rand, d.scaled(1), d.scaled(1), d.scaled(size), 0, 1.5) }
	if d.format2(3) {
		return object{"product": listOf(2+d.IntN(3), factor)}
	}
	return d.scaled(size)
}

func (d *drafter) scaled(size float64) object {
	value := d.source()
	value["scale"], value["offset"] = size*(1.3*d.Float64()-0.3), oneOf(d.Rand, 0, 0.2)
	if d.format2(2) {
		x := oneOf(d.Rand, -1, -0.25, 0)
		value["curve"] = listOf(2+d.IntN(4), func() any {
			x += oneOf(d.Rand, 0.25, 0.25, 0.1, 1) // so that some readings fall on a point
			return []float64{x, 2 * d.Float64()}
		})
	}
	return value
}

func (d *drafter) test() any {
	if d.format2(2) {
		return object{"any": listOf(2+d.IntN(3), d.comparison)}
	}
	return d.comparison()
}

func (d *drafter) comparison() any {
	test := d.source()
	for _, bound := range oneOf(d.Rand, nil, []string{"above"}, []string{"below"}, []string{"above", "below"}) {
		test[bound] = d.value()
	}
	return test
}
