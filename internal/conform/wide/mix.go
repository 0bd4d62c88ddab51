package wide

import (
	"math"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

func mixFamily(name string, n int, generate func(*cases.Gen) object) Family {
	method, _, _ := strings.Cut(name, "/")
	return Family{Name: "mix/" + name, Method: method, Cases: n, generate: func(g *cases.Gen, _ int) object { return generate(g) }}
}

func mixFamilies() []Family {
	played := func(kind string) func(*cases.Gen) object {
		return func(g *cases.Gen) object { return mixedScene(g, kind).params }
	}
	forged := func(kind string) func(*cases.Gen) object {
		return func(g *cases.Gen) object { return mixedScene(g, kind).forged(true) }
	}
	return []Family{
		mixFamily("tree", 200, played("tree")),
		mixFamily("brain", 320, played("brain")),
		mixFamily("squad", 160, played("squad")),
		mixFamily("pool", 250, mixedPool),
		mixFamily("save", 100, func(g *cases.Gen) object {
			kind := cases.OneOf(g, "brain", "brain", "squad")
			return wire.With(mixedScene(g, kind).params, "of", kind)
		}),
		mixFamily("resume/brain", 560, forged("brain")),
		mixFamily("resume/squad", 100, forged("squad")),
		mixFamily("resume/pool", 200, forgedPool),
	}
}

// mixedScene returns a small scene with a random choice of twists.
func mixedScene(g *cases.Gen, kind string) *scene {
	s := newScene(g, kind, 1, math.MaxInt)
	for _, twist := range []struct {
		chance  float64
		applies bool
		apply   func()
	}{
		{0.6, kind == "squad", s.churn},
		{0.4, kind == "squad", s.spreadIDs},
		{0.2, true, s.addTwins},
		{0.3, kind != "tree", s.addTargets},
		{0.2, true, s.enlargeAmounts},
		{0.3, true, s.oddReadings},
		{0.25, true, s.closeNumbers},
		{0.15, true, s.scaleTime},
		{0.15, true, s.startLate},
		{0.3, true, func() { s.rename(cases.OneOf(g, confusables...)) }},
		{0.25, kind != "tree", s.oddOrders},
		{0.06, kind == "brain", s.growSomething},
	} {
		if twist.applies && g.Chance(twist.chance) {
			twist.apply()
		}
	}
	return s
}

// growSomething takes one dimension past a 32-bit mask.
func (s *scene) growSomething() {
	cases.OneOf(s.Gen, s.growActions, s.growGenes, s.growSignals, s.growSensors, s.growChildren, s.growCooldowns, s.growDepth)(36)
}

// addTwins repeats a subtree and an action. The copies tie, and must not share their state.
func (s *scene) addTwins() {
	tree := s.star["tree"]
	s.star["tree"] = object{cases.OneOf(s.Gen, cases.Composites...): list{tree, wire.Clone(tree)}}
	if s.kind != "tree" {
		appendTo(s.profile(), "actions", wire.Clone(wire.With(s.star, "name", "twin")))
	}
}

// addTargets has most actions take a target, and decide often.
func (s *scene) addTargets() {
	s.profile()["cadence"] = cases.OneOf(s.Gen, 0, 0.25)
	for _, action := range objects(s.profile()["actions"]) {
		if s.Chance(0.8) {
			action["target"] = s.anyName("sensors")
		}
	}
}

// boundaries are the powers of two at which the usual machine numbers run out.
var boundaries = []float64{1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 24, 1 << 31, 1 << 32}

// nearBoundary returns a whole number from just under a boundary to just over it, or else most.
func nearBoundary(g *cases.Gen, most float64) float64 {
	return min(most, cases.OneOf(g, boundaries...)+float64(g.IntN(5)-3))
}

// enlargeAmounts makes some counts and durations large, as constants or as values that have to be clamped.
func (s *scene) enlargeAmounts() {
	s.star["tree"] = object{"repeat": s.star["tree"], "times": 2.0}
	for _, node := range cases.Nodes(s.star["tree"]) {
		for _, key := range []string{"times", "need", "seconds", "wait"} {
			if node.Fields[key] == nil || s.Chance(0.4) {
				continue
			}
			node.Fields[key] = nearBoundary(s.Gen, 1e9)
			if key == "need" || s.Chance(0.5) {
				scale := cases.OneOf(s.Gen, nearBoundary(s.Gen, 1e9), 1e9, -1e9)
				node.Fields[key] = object{"sensor": s.anyName("sensors"), "scale": scale, "offset": cases.OneOf(s.Gen, 0, 1, 1e9)}
			}
		}
	}
}

// oddReadings replaces most readings with a few that a narrow number would confuse or lose.
func (s *scene) oddReadings() {
	boundary := cases.OneOf(s.Gen, boundaries...)
	few := cases.OneOf(s.Gen,
		[]float64{1, boundary + 1, 2*boundary + 1},
		[]float64{boundary - 1, boundary, boundary + 1, -1},
		[]float64{0, math.Copysign(0, -1), 1e-300, -1e-300, 1e-40, 5e-324},
		[]float64{1, 1 - 0x1p-53, 2 - 0x1p-52, 2, 3 - 1e-9, 2.5},
		[]float64{-boundary, -boundary - 1, 1e12, boundary + 0.5},
	)
	for _, script := range s.scripts() {
		for _, sensor := range wire.At[list](s.params, "sensors") {
			if s.Chance(0.7) {
				mapIn(script, "readings")[wire.At[string](sensor)] = cases.OneOf(s.Gen, few...)
			}
		}
	}
}

// closeTo returns a source of numbers near x. Most differ, but by less than a rounding to float32.
func closeTo(g *cases.Gen, x float64) func() float64 {
	gap := cases.OneOf(g, 0x1p-52, 0x1p-40, 0x1p-27)
	return func() float64 { return x + float64(x*gap*float64(g.IntN(3)-1)) }
}

// closeNumbers makes close calls of the comparisons: between genes, between a reading and a bound, and between times.
func (s *scene) closeNumbers() {
	level, time := closeTo(s.Gen, cases.OneOf(s.Gen, 0.5, 0.3, 0.7)), closeTo(s.Gen, cases.OneOf(s.Gen, 0.25, 0.1))
	sources := map[string]func() float64{
		"above": level, "below": level, "default": level, "dt": time, "cadence": time, "wait": time, "seconds": time,
		"cooldown": time, "rise": time,
	}
	for _, name := range slices.Concat(kernel.CoreGenes, texts(s.params["sensors"])) {
		sources[name] = level
	}
	eachObject(s.params, func(o object) {
		for _, key := range kernel.IDs(o) {
			if _, isNumber := o[key].(float64); isNumber && sources[key] != nil && s.Chance(0.9) {
				o[key] = sources[key]()
			}
		}
	})
	if s.kind == "tree" || s.Chance(0.5) {
		return
	}
	s.profile()["temperature"] = cases.OneOf(s.Gen, 0, 0, 1e-9, 1e-16)
	for _, action := range objects(s.profile()["actions"]) {
		action["gene"], action["smell"], action["demand"], action["personal"], action["bias"] = "greed", 0.0, 0.0, 1.0, level()
	}
}

func texts(items any) (all []string) {
	for _, item := range wire.At[list](items) {
		all = append(all, wire.At[string](item))
	}
	return all
}

// scaleTime runs the scene in microseconds, or in days. Sometimes only its frames change, and its durations do not.
func (s *scene) scaleTime() {
	factor := cases.OneOf(s.Gen, 1e-10, 1e-6, 1e-3, 1.0/15, 300, 86400, 1e8)
	keys := cases.OneOf(s.Gen,
		[]string{"dt", "cadence", "wait", "seconds", "base", "cooldown", "rise"}, []string{"dt"}, []string{"cadence"})
	eachObject(s.params, func(o object) {
		for _, key := range keys {
			if x, isNumber := o[key].(float64); isNumber {
				o[key] = min(1e9, x*factor)
			}
		}
	})
}

// startLate first brings the clock to just under a boundary, in seconds or in thousandths or millionths of one.
func (s *scene) startLate() {
	var first list
	left := cases.OneOf(s.Gen, boundaries[2:]...)/cases.OneOf(s.Gen, 1, 1, 1e3, 1e6) - s.Between(0, 2)
	for ; left > 0; left -= 1e9 {
		first = append(first, object{"dt": min(left, 1e9)})
	}
	steps := wire.At[list](s.params, "steps")
	s.params["steps"] = slices.Concat(steps[:1], first, steps[1:]) // after the step in which a squad's members join
}
