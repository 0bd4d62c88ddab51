package prove

import (
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
)

// A Point is a number for each gene, sensor and signal, in the orders of the program's lists.
type Point struct{ Genes, Readings, Signals []float64 }

func (m *Model) point(numbers []float64) Point {
	genes, signals := len(m.game.Genes), m.firstSignal()
	return Point{numbers[:genes:genes], numbers[genes:signals:signals], numbers[signals:]}
}

// A need is a gate that must be open, or must be shut.
type need struct {
	gate
	open bool
}

// findBoxes is how many boxes Find may look at. Only tests that tie many sources together take more than a few.
const findBoxes = 1000

func (m *Model) needs(passing Condition, failing []Condition) []need {
	needs := []need{{m.gate(passing), true}}
	for _, c := range failing {
		needs = append(needs, need{m.gate(c), false})
	}
	return needs
}

func atOnce() bool { return true }

// Find looks for a point at which one condition passes, and each of some others fails. It returns nil if it finds none.
func (m *Model) Find(passing Condition, failing ...Condition) *Point {
	needs := m.needs(passing, failing)
	numbers, _ := m.find(needs, atOnce)
	if numbers == nil {
		return nil
	}
	m.simplify(numbers, func() bool { return meets(numbers, needs) })
	return new(m.point(numbers))
}

// RulesOut reports whether it is shown that there is no such point as Find looks for.
func (m *Model) RulesOut(passing Condition, failing ...Condition) bool {
	scope := m.scope()
	_, impossible := scope.find(scope.needs(passing, failing), atOnce)
	return impossible
}

// StaysWithin reports whether a value, before any clamp, is shown to be from least to greatest wherever a condition passes.
func (m *Model) StaysWithin(v engine.Value, least, greatest float64, while Condition) bool {
	scope := m.scope()
	bound := scope.value(v, everything)
	lo, hi := newValue(everything, factor{variable: none, offset: least}), newValue(everything, factor{variable: none, offset: greatest})
	outside := gate{{
		{{variable: none, above: true, bound: &bound, less: &bound, more: &lo}},
		{{variable: none, bound: &bound, less: &hi, more: &bound}},
	}}
	_, impossible := scope.find([]need{{scope.gate(while), true}, {outside, true}}, atOnce)
	return impossible
}

func meets(point []float64, needs []need) bool {
	return !slices.ContainsFunc(needs, func(n need) bool { return n.openAt(point) != n.open })
}

// find takes boxes depth first, until it has an answer. Past findBoxes, it asks before each whether to give up.
func (m *Model) find(needs []need, giveUp func() bool) (point []float64, impossible bool) {
	point, centre := make([]float64, len(m.ranges)), make([]float64, len(m.ranges))
	stack, impossible := []*box{m.wholeBox()}, true
	for boxes := 0; len(stack) > 0; boxes++ {
		if boxes >= findBoxes && giveUp() {
			return nil, false
		}
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		next, mayMeet := m.reduce(b, needs)
		if !mayMeet {
			continue
		}
		m.place(b, centre, point)
		m.repair(b, point)
		if meets(point, needs) {
			return point, false
		}
		var children []*box
		if next != nil {
			children = m.splitOn(b, next)
		} else {
			children = m.halveBroken(b, point)
		}
		impossible = impossible && children != nil
		stack = append(stack, children...)
	}
	return nil, impossible
}

// reduce shrinks a box as far as some needs allow. It returns a comparison on which they still hang, if there is one,
// from the need that hangs on the fewest.
func (m *Model) reduce(b *box, needs []need) (next *comparison, mayMeet bool) {
	var w workspace
	for m.tighten(b) {
		w.reset(b.spans)
		wishes := make(leans, len(b.spans))
		wishes.keep(&w, b)
		next = nil
		fewest := 0
		for _, n := range needs {
			status, open := n.in(b, nil)
			if status == truthOf(!n.open) {
				return nil, false
			}
			wishes.settle(&w, n.open, open...)
			if status == maybe && (next == nil || len(open) < fewest) {
				next, fewest = open[0], len(open)
			}
		}
		if !wishes.pin(b) {
			return next, true
		}
	}
	return nil, false
}
