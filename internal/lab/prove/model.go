// Package prove bounds the chance of an action in one decision, over all genomes, readings, signals, orders and cooldowns.
//
// It is a branch and bound over boxes, which give a span to each variable: a gene, a sensor or a signal.
// Its bounds hold for the runtime's own floating point, for three reasons:
//
//   - Each rounded operation is monotone, so the runtime's steps on the ends of a span give the ends of the result.
//   - A bound that reasons in real numbers is widened by more than all the rounding in it, and in the runtime.
//   - The spec's exp need not be monotone in its last bit, so only its closeness to the true one is used.
//
// Every chance that it reports as reached was computed by package engine.
package prove

import (
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
)

// MaxReading bounds the ends of a Range. Within it, no value of a profile can overflow.
const MaxReading = 1e24

// A Range is what a sensor may read.
type Range struct {
	Min, Max float64
	Flag     bool // only Min or Max, and nothing between
}

// A Game is a profile whose sensors read from a slice, in the order of Program.Sensors.
type Game = engine.Game[[]float64]

// A Model is a profile with a range for each sensor. Its variables are the genes, then the sensors, then the signals.
type Model struct {
	game    *Game
	ranges  []Range // by variable
	gaps    []span  // by variable: two numbers between which it never lies
	actions []action
	order   value // the order term of the ordered action

	// A scope has only the variables of a whole model that have been named to it, in that order.
	whole *Model
	named []int
}

// scope returns a model for a question about a few variables, whose cost does not grow with the profile.
func (m *Model) scope() *Model { return &Model{game: m.game, whole: m} }

// An action holds the terms of a score (section 2.4 of docs/spec.md), and the gate.
type action struct {
	gene, smell, demand, personal, bias value // gene is the whole first factor
	gate                                gate
	cools                               bool
}

func (a *action) terms() [5]*value {
	return [...]*value{&a.gene, &a.smell, &a.demand, &a.personal, &a.bias}
}

// NewModel returns the model of a game whose sensors have the given ranges, in the order of Program.Sensors.
func NewModel(game *Game, sensors []Range) *Model {
	unit := []Range{{Max: 1}}
	m := &Model{game: game, ranges: slices.Concat(slices.Repeat(unit, len(game.Genes)), sensors, slices.Repeat(unit, len(game.Signals)))}
	m.gaps = make([]span, len(m.ranges))
	for i, r := range m.ranges {
		if r.Flag {
			m.gaps[i] = span{r.Min, r.Max}
		} else if i >= m.firstSignal() {
			m.gaps[i] = span{0, kernel.LeastSignal}
		}
	}
	m.order = newValue(span{0, 1}, factor{variable: kernel.Teamwork, scale: 0.65, offset: 0.35})
	multiplier := span{0, kernel.MaxMultiplier}
	for _, a := range game.ActionTable {
		m.actions = append(m.actions, action{
			gene:     newValue(everything, factor{variable: a.Gene, scale: 2.2, offset: 0.05}),
			smell:    m.value(a.Smell, span{0, 1}),
			demand:   m.value(a.Demand, span{0, 1}),
			personal: m.value(a.Personal, multiplier),
			bias:     m.value(a.Bias, multiplier),
			gate:     m.gate(ConditionOf(game.Program, a.Gate...)),
			cools:    a.Cooldown.Origin != engine.Absent,
		})
	}
	return m
}

// Bounds returns numbers between which a value always lies, before any clamp.
func (m *Model) Bounds(v engine.Value) (least, greatest float64) {
	scope := m.scope()
	compiled := scope.value(v, everything)
	s := compiled.over(scope.wholeBox().spans)
	return s.lo, s.hi
}

func (m *Model) firstSignal() int { return len(m.game.Genes) + len(m.game.Sensors) }

func (m *Model) variable(s engine.Source) int {
	if m.whole != nil {
		variable := m.whole.variable(s)
		if !slices.Contains(m.named, variable) {
			m.named = append(m.named, variable)
			m.ranges, m.gaps = append(m.ranges, m.whole.ranges[variable]), append(m.gaps, m.whole.gaps[variable])
		}
		return slices.Index(m.named, variable)
	}
	switch s.Origin {
	case engine.FromGene:
		return int(s.Index)
	case engine.FromSensor:
		return len(m.game.Genes) + int(s.Index)
	}
	return m.firstSignal() + int(s.Index)
}

func (m *Model) value(v engine.Value, clamp span) value {
	if v.Origin != engine.FromProduct {
		return newValue(clamp, m.factor(v))
	}
	var factors []factor
	for _, part := range m.game.Products[v.Index] {
		factors = append(factors, m.factor(part))
	}
	return newValue(clamp, factors...)
}

func (m *Model) factor(v engine.Value) factor {
	switch v.Origin {
	case engine.Constant:
		return factor{variable: none, offset: v.Offset}
	case engine.FromCurve:
		curve := m.game.Curves[v.Index]
		return factor{variable: m.variable(curve.Source), curve: curve.Points, scale: v.Scale, offset: v.Offset}
	}
	return factor{variable: m.variable(v.Source), scale: v.Scale, offset: v.Offset}
}
