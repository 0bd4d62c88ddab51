package fsm_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gailab/gailab/npc/fsm"
)

// A creature is the tests' agent. Its clock is the sum of its updates.
type creature struct {
	afraid, hungry bool
	clock          float64
	events         []string  // "+name" on entry and "-name" on exit
	entries        []float64 // the clock at each entry
}

type (
	state      = fsm.State[*creature]
	transition = fsm.Transition[*creature]
	machine    = fsm.Machine[*creature]
	runner     = fsm.Runner[*creature]
)

func afraid(c *creature) bool { return c.afraid }
func hungry(c *creature) bool { return c.hungry }
func always(*creature) bool   { return true }

func from(names ...string) []string { return names }

// noted returns a state that records itself in the creature.
func noted(name string, least, most float64) state {
	return state{
		Name:     name,
		Duration: fsm.Seconds{Min: least, Max: most},
		Enter: func(c *creature) {
			c.events = append(c.events, "+"+name)
			c.entries = append(c.entries, c.clock)
		},
		Update: func(c *creature, dt float64) { c.clock += dt },
		Exit:   func(c *creature) { c.events = append(c.events, "-"+name) },
	}
}

func compile(t testing.TB, states []state, transitions ...transition) *machine {
	t.Helper()
	m, err := fsm.Compile(states, transitions)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func start(t testing.TB, m *machine, seed uint64) (*runner, *creature) {
	c := new(creature)
	r, err := m.NewRunner(c, rand.New(rand.NewPCG(seed, 0)))
	if err != nil {
		t.Fatal(err)
	}
	return r, c
}

func run(t testing.TB, r *runner, ticks int, dt float64) {
	for range ticks {
		if err := r.Tick(dt); err != nil {
			t.Fatal(err)
		}
	}
}

func (c *creature) expect(t *testing.T, events string) {
	t.Helper()
	if got := strings.Join(c.events, " "); got != events {
		t.Fatalf("events are %q, want %q", got, events)
	}
}

func expectError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error lacks %q: %v", part, err)
		}
	}
}
