package goap

import (
	"errors"
	"fmt"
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
	problems  []*problem // by goal
	goalIndex map[string]int
}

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
		f := fact{name: name, id: len(spec.Flags) + i, word: d.width, mask: math.MaxUint64, numeric: true, sensed: read != nil}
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

// A compiler packs conditions and effects, and gathers what is wrong with them.
type compiler struct {
	layout  *layout
	subject string
	errs    []error
}

func (c *compiler) fail(format string, args ...any) {
	c.errs = append(c.errs, fmt.Errorf("goap: %s: %s", c.subject, fmt.Sprintf(format, args...)))
}

func (c *compiler) declare(f fact) {
	c.subject = fmt.Sprintf("fact %q", f.name)
	if _, repeated := c.layout.facts[f.name]; repeated {
		c.fail("it is both a flag and a number")
	}
	if f.name == "" {
		c.fail("it has no name")
	}
	c.layout.facts[f.name] = f
}

// begin makes an action or a goal the subject of errors, and enters it in index.
func (c *compiler) begin(kind, name string, position int, index map[string]int) {
	c.subject = fmt.Sprintf("%s %q", kind, name)
	if name == "" {
		c.subject = fmt.Sprintf("%s at index %d", kind, position)
		c.fail("it has no name")
	} else if _, repeated := index[name]; repeated {
		c.fail("the name is repeated")
	}
	index[name] = position
}

func (c *compiler) checkRange(what string, x, least float64) {
	if math.IsNaN(x) || x < least || x > maxMagnitude {
		c.fail("%s is %v, not from %v to %v", what, x, least, maxMagnitude)
	}
}

// find looks up a fact, and checks the value that goes with it.
func (c *compiler) find(name string, numeric bool, value float64) (fact, bool) {
	f, err := c.layout.find(name, numeric)
	if err != nil {
		c.fail("%v", err)
	} else if numeric {
		c.checkRange(fmt.Sprintf("the value for %q", name), value, -maxMagnitude)
	}
	return f, err == nil
}

// tests returns one test for each fact that the conditions name.
func (c *compiler) tests(conditions []Condition) []test {
	var tests []test
	for _, cond := range conditions {
		f, ok := c.find(cond.fact, cond.numeric, cond.bound)
		if !ok {
			continue
		}
		t := test{fact: f.id, word: f.word, low: cond.low, high: cond.high}
		if !f.numeric {
			t.mask = f.mask
		}
		if cond.want {
			t.want = f.mask
		}
		i := slices.IndexFunc(tests, func(other test) bool { return other.fact == f.id })
		if i < 0 {
			tests = append(tests, t)
			continue
		}
		both := &tests[i]
		both.low, both.high = max(both.low, t.low), min(both.high, t.high)
		if both.want != t.want || both.low > both.high {
			c.fail("its conditions on %q contradict each other", f.name)
		}
	}
	return tests
}

func (c *compiler) changes(effects []Effect) []change {
	var changes []change
	for i, e := range effects {
		f, ok := c.find(e.fact, e.numeric, e.value)
		if !ok {
			continue
		}
		if slices.ContainsFunc(effects[:i], func(other Effect) bool { return other.fact == e.fact }) {
			c.fail("it changes %q twice", e.fact)
		}
		ch := change{fact: f.id, word: f.word, mask: f.mask}
		switch {
		case e.relative && e.value == 0:
			continue
		case e.relative:
			ch.delta = e.value
		case e.numeric:
			ch.bits = numberBits(e.value)
		case e.value != 0:
			ch.bits = f.mask
		}
		changes = append(changes, ch)
	}
	return changes
}
