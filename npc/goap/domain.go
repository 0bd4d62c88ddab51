package goap

import (
	"errors"
	"maps"
	"math"
	"slices"
)

// maxMagnitude keeps the sums and products of a search finite.
const maxMagnitude = 1e100

// A Domain is a compiled Spec. It is safe for concurrent use.
type Domain[A any] struct {
	*layout
	flags   []sensor[A, bool]
	numbers []sensor[A, float64]

	actions    []Action[A]
	rules      []rule     // by action
	remembered [][]change // by action, its changes to facts with no sensor

	goals     []Goal[A]
	problems  []*problem     // by goal
	goalIndex map[string]int // by name
}

// A sensor is a fact, with the function that reads it from the game.
type sensor[A, T any] struct {
	fact
	read func(A) T
}

// A rule is what an action needs and does.
type rule struct {
	needs   []test
	changes []change
}

// Compile checks and compiles a spec, which the caller may then change or
// reuse. Its error lists every problem.
func Compile[A any](spec Spec[A]) (*Domain[A], error) {
	d := &Domain[A]{
		layout:    &layout{facts: map[string]fact{}},
		actions:   slices.Clone(spec.Actions),
		goals:     slices.Clone(spec.Goals),
		goalIndex: map[string]int{},
	}
	c := compiler{layout: d.layout}
	d.declareFacts(&c, spec)

	actionIndex := map[string]int{}
	for i, a := range d.actions {
		c.begin("action", a.Name, i, actionIndex)
		c.checkRange("cost", a.Cost, 0)
		d.rules = append(d.rules, rule{c.tests(a.Needs), c.changes(a.Effects)})
	}
	wants := make([][]test, len(d.goals))
	for i, g := range d.goals {
		c.begin("goal", g.Name, i, d.goalIndex)
		c.checkRange("priority", g.Priority, -maxMagnitude)
		if len(g.Wants) == 0 {
			c.fail("it wants nothing")
		}
		wants[i] = c.tests(g.Wants)
	}
	if err := errors.Join(c.errs...); err != nil {
		return nil, err
	}

	for _, a := range d.actions {
		effects := slices.DeleteFunc(slices.Clone(a.Effects), func(e Effect) bool { return d.facts[e.fact].sensed })
		d.remembered = append(d.remembered, c.changes(effects))
	}
	writers := writersByFact(d.rules, len(d.facts))
	for _, w := range wants {
		d.problems = append(d.problems, newProblem(w, d.rules, writers, len(spec.Flags), d.width))
	}
	return d, nil
}

// declareFacts lays the facts out in order of name.
func (d *Domain[A]) declareFacts(c *compiler, spec Spec[A]) {
	for i, name := range slices.Sorted(maps.Keys(spec.Flags)) {
		read := spec.Flags[name]
		f := fact{name: name, id: i, word: i / 64, mask: 1 << (i % 64), sensed: read != nil}
		c.declare(f)
		if f.sensed {
			d.flags = append(d.flags, sensor[A, bool]{f, read})
		}
	}
	d.width = wordsFor(len(spec.Flags))
	for i, name := range slices.Sorted(maps.Keys(spec.Numbers)) {
		read := spec.Numbers[name]
		f := fact{
			name:    name,
			id:      len(spec.Flags) + i,
			word:    d.width,
			mask:    math.MaxUint64,
			numeric: true,
			sensed:  read != nil,
		}
		d.width++
		c.declare(f)
		if f.sensed {
			d.numbers = append(d.numbers, sensor[A, float64]{f, read})
		}
	}
}

// sense reads every fact that has a sensor into a state.
func (d *Domain[A]) sense(agent A, state []uint64) error {
	for i := range d.flags {
		s := &d.flags[i]
		s.setFlag(state, s.read(agent))
	}
	for i := range d.numbers {
		s := &d.numbers[i]
		if err := s.setNumber(state, s.read(agent)); err != nil {
			return err
		}
	}
	return nil
}
