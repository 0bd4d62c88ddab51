// Package fsm provides state machines whose timing does not depend on the frame
// rate.
//
// A Machine is compiled once and shared. Each agent has its own Runner, whose
// ticks allocate nothing.
//
// # Time
//
// A duration or a chance ends a state at its exact moment within a tick, and
// the rest of the tick goes to the next state. Random numbers are drawn only on
// entering a state, so for one seed they give the same changes at the same
// times, to within rounding, at 5 Hz as at 500.
//
// Conditions are read at the start of a tick, after each change, and when a
// duration, a chance or a cooldown runs out. Several changes can follow one
// another at once, but none returns to a state left at that same moment, so a
// loop of true conditions cannot hang a game.
//
// # Priority
//
// Of the transitions that are due, the highest Priority is taken, and then the
// first listed. A transition from any state does not restart the state that it
// leads to. While its condition holds, it keeps the agent there against lower
// priorities instead, so an agent that is both afraid and hungry does not
// flicker between fleeing and eating. Transitions that wait for the duration
// are never held back: give fleeing a duration and a Cooldown, and a cornered
// agent will not flee for ever.
package fsm

// A State is something that an agent does for a while. A is the game's own value
// for an agent, usually a pointer. Each function may be nil.
type State[A any] struct {
	Name  string
	Enter func(agent A)
	// Update is given the seconds spent in the state, which are above 0. A tick
	// may be split into several calls.
	Update func(agent A, dt float64)
	Exit   func(agent A)
	// Duration is drawn afresh on each entry, for the transitions that have
	// AfterDuration. The others need not wait for it.
	Duration Seconds
	// Cooldown is the seconds after the state is left during which no
	// transition leads into it.
	Cooldown float64
}

// Seconds is a range of time from which a length is drawn evenly. For a fixed
// length, make Min and Max equal. The zero value means that there is none.
type Seconds struct{ Min, Max float64 }

// A Transition is a way from some states to another. It needs at least one of
// When, AfterDuration and Chance, and is due when all that it has are met.
type Transition[A any] struct {
	// Name, if given, says why, in explanations and diagrams.
	Name string
	// From lists the states that it leaves. If empty, it leaves any state but To.
	// Listing To lets that state exit and enter again.
	From     []string
	To       string
	Priority int
	// When is a condition. It should change nothing, as it is called only if
	// needed and may be called several times in a tick.
	When func(agent A) bool
	// AfterDuration waits until the state's Duration is over. A state with no
	// duration is never left in this way.
	AfterDuration bool
	// Chance, if above 0, is the probability of being taken within any one
	// second for which the rest is met. It is at most 1, which means at once.
	Chance float64
}

// A Machine is a compiled set of states. It is safe for concurrent use.
type Machine[A any] struct {
	states      []state[A]
	transitions []transition[A] // by priority
	mostExits   int             // of any one state
}

type state[A any] struct {
	State[A]
	exits []*transition[A] // by priority; these include the holders
}

type transition[A any] struct {
	Transition[A]
	from []int // indexes of states; empty for any state
	to   int
	rate float64 // of the Poisson process that gives Chance, per second
}

// holds reports whether t keeps an agent in a state instead of leading out of it.
func (t *transition[A]) holds(state int) bool { return len(t.from) == 0 && t.to == state }
