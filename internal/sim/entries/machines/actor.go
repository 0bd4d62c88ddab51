package machines

import (
	"math/rand/v2"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/fsm"
)

// An Actor is one agent in a machine, and its arena.Pilot.
type Actor struct {
	agent   *arena.Agent
	runner  *fsm.Runner[*Actor]
	rand    *rand.Rand
	signals []signal
	// rank is the agent's place in its side, spread evenly between 0 and 1.
	rank float64
	// verb is the present state's, or nil, and status its last result in this state.
	verb   *verb
	status tree.Status
}

type verb struct {
	do   func(*arena.Agent, tree.Call) tree.Status
	halt func(*arena.Agent, int)
}

const (
	// mostPasses lets a frame end a verb, pass through a state that has none, and start another.
	mostPasses = 3
	// moment is the machine's time for a further pass. It never returns to a state in no time at all.
	moment = 1e-6
)

// Tick runs the machine, and then the verb of the state that it is in. Unless that leaves a verb
// running it does both again, so that the frame is not lost. The verbs are not run from the
// states' Update, which a timed change of state calls twice in a frame.
func (a *Actor) Tick(dt float64) (tree.Status, error) {
	for i := range a.signals {
		s := &a.signals[i]
		s.memory.Step(s.source(a))
	}
	step := dt
	for range mostPasses {
		if err := a.runner.Tick(step); err != nil {
			return tree.Failure, err
		}
		a.play(dt)
		if a.status == tree.Running {
			break
		}
		step = moment
	}
	return tree.Running, nil
}

// play gives the present state's verb, if it has one, a frame.
func (a *Actor) play(dt float64) {
	if a.verb != nil {
		a.status = a.verb.do(a.agent, tree.Call{Dt: dt, First: a.status != tree.Running, Target: -1, Rand: a.rand})
	}
}

// dropVerb is every state's Exit. It halts the verb if that is running.
func (a *Actor) dropVerb() {
	if a.status == tree.Running && a.verb.halt != nil {
		a.verb.halt(a.agent, -1)
	}
	a.verb = nil
	a.status = tree.Idle
}

// Halt implements arena.Pilot.
func (a *Actor) Halt() { a.runner.Halt() }

// Mind implements arena.Pilot.
func (a *Actor) Mind() arena.Mind {
	mind := arena.Mind{Doing: a.runner.State(), Notes: a.runner.Explain().String()}
	for _, s := range a.signals {
		mind.Signals = append(mind.Signals, arena.Reading{Name: s.name, Value: s.memory.Value})
	}
	return mind
}
