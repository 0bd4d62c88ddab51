package fsm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// maxSeconds bounds every length of time, so that no sum of them overflows.
const maxSeconds = 1e9

// Compile checks and copies a machine, which starts in the first of its states.
// The error lists every problem.
func Compile[A any](states []State[A], transitions []Transition[A]) (*Machine[A], error) {
	c := compiler[A]{index: map[string]int{}}
	if len(states) == 0 {
		c.report("states", "there are none")
	}
	for i, s := range states {
		c.addState(i, s)
	}
	for i, t := range transitions {
		c.addTransition(i, t)
	}
	m := c.machine
	slices.SortStableFunc(m.transitions, func(a, b transition[A]) int { return cmp.Compare(b.Priority, a.Priority) })
	for i := range m.states {
		c.linkExits(i)
		m.mostExits = max(m.mostExits, len(m.states[i].exits))
	}
	if err := errors.Join(c.problems...); err != nil {
		return nil, err
	}
	return &m, nil
}

type compiler[A any] struct {
	machine  Machine[A]
	index    map[string]int // of states, by name
	problems []error
}

func (c *compiler[A]) report(place, format string, args ...any) {
	c.problems = append(c.problems, fmt.Errorf("fsm: %s: %s", place, fmt.Sprintf(format, args...)))
}

func (c *compiler[A]) addState(i int, s State[A]) {
	place := fmt.Sprintf("state %q", s.Name)
	switch _, repeated := c.index[s.Name]; {
	case s.Name == "":
		place = fmt.Sprintf("state %d", i)
		c.report(place, "Name is missing")
	case repeated:
		c.report(place, "the name is repeated")
	default:
		c.index[s.Name] = i
	}
	if d := s.Duration; !within(d.Min, d.Max) || d.Max > maxSeconds {
		c.report(place, "Duration is %v to %v, but needs 0 <= Min <= Max <= %v", d.Min, d.Max, maxSeconds)
	}
	if !within(s.Cooldown, maxSeconds) {
		c.report(place, "Cooldown is %v, not from 0 to %v", s.Cooldown, maxSeconds)
	}
	c.machine.states = append(c.machine.states, state[A]{State: s})
}

func (c *compiler[A]) addTransition(i int, given Transition[A]) {
	place := fmt.Sprintf("transition %d (to %q)", i, given.To)
	t := transition[A]{Transition: given}
	t.From = nil // the caller's slice; from stands for it
	to, known := c.index[t.To]
	t.to = to
	if !known {
		c.report(place, "To names the unknown state %q", t.To)
	}
	for _, name := range given.From {
		from, known := c.index[name]
		switch {
		case !known:
			c.report(place, "From names the unknown state %q", name)
			from = -1
		case slices.Contains(t.from, from):
			c.report(place, "From repeats %q", name)
		case t.AfterDuration && c.machine.states[from].Duration.Max == 0:
			c.report(place, "AfterDuration is set, but %q has no Duration", name)
		}
		t.from = append(t.from, from)
	}
	switch {
	case !within(t.Chance, 1):
		c.report(place, "Chance is %v, not from 0 to 1", t.Chance)
	case t.Chance > 0:
		// The rate is never below the chance, but 1 - Chance can round to 1.
		t.rate = max(-math.Log(1-t.Chance), t.Chance)
	case t.When == nil && !t.AfterDuration:
		c.report(place, "it needs When, AfterDuration or Chance")
	}
	c.machine.transitions = append(c.machine.transitions, t)
}

// linkExits lists the transitions that apply in state i, highest priority first.
func (c *compiler[A]) linkExits(i int) {
	s := &c.machine.states[i]
	usesDuration := false
	for j := range c.machine.transitions {
		t := &c.machine.transitions[j]
		switch {
		case len(t.from) > 0 && !slices.Contains(t.from, i): // it leaves other states only
		case t.holds(i) && (t.AfterDuration || t.Chance > 0):
			// Only a plain condition can hold a state.
		case t.AfterDuration && s.Duration.Max == 0: // this state has no duration to wait for
		default:
			s.exits = append(s.exits, t)
			usesDuration = usesDuration || t.AfterDuration
		}
	}
	if s.Duration.Max > 0 && !usesDuration {
		c.report(fmt.Sprintf("state %q", s.Name), "it has a Duration, but no transition from it has AfterDuration")
	}
}

// within reports whether x is from 0 to most. NaN is not.
func within(x, most float64) bool { return x >= 0 && x <= most }
