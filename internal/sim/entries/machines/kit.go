// Package machines enters npc/fsm in the contest. In each world a state runs one
// verb, again and again, and only the machine's transitions change it.
//
// Colony, Corridor and Market each return an arena.Entry, which package contest tunes and plays.
package machines

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/fsm"
)

type (
	// A State runs the verb that its Enter starts: see Kit.Run. Its Exit is the kit's to set.
	State = fsm.State[*Actor]
	// A Transition is a way between States.
	Transition = fsm.Transition[*Actor]
)

// A Kit joins one machine to one side. It looks names up once, and Team reports the unknown ones.
type Kit struct {
	side     arena.Side
	signals  []signal // copied for each actor
	problems []error  // the unknown names so far
}

// A signal is a smoothed reading, of which each actor has its own.
type signal struct {
	name   string
	source Reading
	memory arena.Smoothed
}

// NewKit returns a kit for a side.
func NewKit(side arena.Side) *Kit { return &Kit{side: side} }

// Run returns the Enter of a state that runs a verb, and starts it again whenever it ends.
func (k *Kit) Run(name string) func(*Actor) {
	v := &verb{k.side.Game.Verbs[name], k.side.Game.Halts[name]}
	if v.do == nil {
		k.problems = append(k.problems, fmt.Errorf("machines: unknown verb %q", name))
	}
	return func(a *Actor) { a.verb = v }
}

// Sensor returns a sensor's reading.
func (k *Kit) Sensor(name string) Reading {
	read := k.sensor(name)
	return func(a *Actor) float64 { return read(a.agent) }
}

// Is holds while a sensor reads above 0.
func (k *Kit) Is(name string) Condition {
	read := k.sensor(name)
	return func(a *Actor) bool { return read(a.agent) > 0 }
}

func (k *Kit) sensor(name string) func(*arena.Agent) float64 {
	read := k.side.Game.Sensors[name]
	if read == nil {
		k.problems = append(k.problems, fmt.Errorf("machines: unknown sensor %q", name))
	}
	return read
}

// smooth returns a memory of a reading, which is stepped at the start of each frame.
func (k *Kit) smooth(name string, source Reading, memory arena.Smoothed) Reading {
	i := len(k.signals)
	k.signals = append(k.signals, signal{name, source, memory})
	return func(a *Actor) float64 { return a.signals[i].memory.Value }
}

// Team compiles a machine, and gives each of the side's agents a runner of it.
func (k *Kit) Team(states []State, transitions []Transition) (arena.Team, error) {
	states = slices.Clone(states)
	for i := range states {
		states[i].Exit = (*Actor).dropVerb
	}
	machine, err := fsm.Compile(states, transitions)
	if err := errors.Join(append(k.problems, err)...); err != nil {
		return nil, err
	}
	return arena.Pilots(k.side, func(agent *arena.Agent) (arena.Pilot, error) {
		a := &Actor{
			agent:   agent,
			rand:    k.side.Rand,
			signals: slices.Clone(k.signals),
			rank:    (float64(agent.Index) + 0.5) / float64(len(k.side.Agents)),
		}
		var err error
		a.runner, err = machine.NewRunner(a, a.rand)
		return a, err
	})
}

// entry makes a contestant of a machine that depends on some numbers.
func entry(numbers []arena.Number, machine func(*Kit, arena.Values) ([]State, []Transition)) arena.Entry {
	return arena.Entry{Numbers: numbers, Build: func(values arena.Values) (arena.Controller, error) {
		return func(side arena.Side) (arena.Team, error) {
			k := NewKit(side)
			return k.Team(machine(k, values))
		}, nil
	}}
}

// inOrder joins lists of transitions, and ranks them from first to last. One that leads back to
// a state just left is then waited for, where at equal priority the next in line would be taken.
func inOrder(lists ...[]Transition) []Transition {
	transitions := slices.Concat(lists...)
	for i := range transitions {
		transitions[i].Priority = len(transitions) - i
	}
	return transitions
}
