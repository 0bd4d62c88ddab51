package fsm

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
)

const (
	noState = -1
	// maxSteps bounds the work of a tick that is far longer than its states.
	maxSteps = 100_000
)

// A Runner is one agent's place in a machine. It serves one goroutine at a time.
type Runner[A any] struct {
	machine *Machine[A]
	agent   A
	rng     *rand.Rand

	now                 float64        // seconds ticked so far
	current, previous   int            // indexes of states, or noState
	cause               *transition[A] // nil in the state that it started in
	enteredAt, duration float64        // of the current state, in seconds
	leftAt              []float64      // by state, when it was last left
	chances             []countdown    // by exit of the current state

	busy       bool // the game's functions may be on the stack
	haltWanted bool // Halt was called while busy
}

// A countdown is the wait for a chance, drawn on entry. It runs only while the
// rest of its transition is met.
type countdown struct {
	seconds float64
	running bool
}

// NewRunner makes a runner for an agent, which enters the first state on its
// first tick. The generator gives its durations and chances.
func (m *Machine[A]) NewRunner(agent A, rng *rand.Rand) (*Runner[A], error) {
	if m == nil || len(m.states) == 0 {
		return nil, errors.New("fsm: NewRunner: the machine was not made by Compile")
	}
	if rng == nil {
		return nil, errors.New("fsm: NewRunner: the random generator is nil")
	}
	r := &Runner[A]{
		machine: m, agent: agent, rng: rng, current: noState,
		leftAt:  make([]float64, len(m.states)),
		chances: make([]countdown, m.mostExits),
	}
	for i := range r.leftAt {
		r.leftAt[i] = math.Inf(-1)
	}
	return r, nil
}

// Tick runs the machine for dt seconds. It is an error for dt not to be from 0
// to 1e9, and nothing then changes. A tick that spans more than 100,000 changes
// stops there with an error.
func (r *Runner[A]) Tick(dt float64) error {
	switch {
	case r.machine == nil:
		return errors.New("fsm: Tick: the runner was not made by NewRunner")
	case !within(dt, maxSeconds):
		return fmt.Errorf("fsm: Tick: dt is %v, not from 0 to %v", dt, maxSeconds)
	case r.busy:
		return errors.New("fsm: Tick: called from one of the runner's own states")
	}
	r.busy = true
	defer r.release()

	if r.current == noState {
		r.enter(0, nil)
	}
	end := r.now + dt
	for range maxSteps {
		if r.haltWanted {
			return nil
		}
		due, nextEvent := r.scan()
		if due != nil {
			r.take(due)
			continue
		}
		r.advance(min(nextEvent, end))
		if nextEvent > end {
			return nil
		}
	}
	return fmt.Errorf("fsm: Tick: state %q: too many changes for one tick of %v s", r.State(), dt)
}

// Halt exits the current state, if any, and the next tick starts from the first
// state. Called from one of a state's functions, it waits for that to return.
func (r *Runner[A]) Halt() {
	r.haltWanted = true
	if !r.busy && r.machine != nil {
		r.busy = true
		r.release()
	}
}

// State returns the name of the current state. It is "" before the first tick
// and after Halt.
func (r *Runner[A]) State() string {
	if r.machine == nil || r.current == noState {
		return ""
	}
	return r.machine.states[r.current].Name
}

// release ends a busy spell, and carries out any Halt asked for during it.
func (r *Runner[A]) release() {
	if r.haltWanted && r.current != noState {
		r.exit()
	}
	r.busy, r.haltWanted = false, false
}

// scan returns the transition to take now. If there is none, it returns the
// next time at which one could fall due, and leaves the right countdowns running.
func (r *Runner[A]) scan() (due *transition[A], nextEvent float64) {
	nextEvent = math.Inf(1)
	floor := math.MinInt // priorities below this are held back
	for i, t := range r.machine.states[r.current].exits {
		chance := &r.chances[i]
		chance.running = false
		if t.Priority < floor && !t.AfterDuration {
			continue
		}
		if opens := r.opensAt(t); opens > r.now {
			nextEvent = min(nextEvent, opens)
			continue
		}
		switch {
		case t.When != nil && !t.When(r.agent): // its condition does not hold
		case chance.seconds > 0:
			chance.running = true
			nextEvent = min(nextEvent, r.now+chance.seconds)
		case t.holds(r.current) || r.leftAt[t.to] == r.now: // it holds this state, or waits to return to one just left
			floor = max(floor, t.Priority)
		default:
			return t, r.now
		}
	}
	return nil, nextEvent
}

// opensAt returns when the duration and the cooldown that t waits for are over.
func (r *Runner[A]) opensAt(t *transition[A]) float64 {
	if t.holds(r.current) {
		return r.now
	}
	cooled := r.leftAt[t.to] + r.machine.states[t.to].Cooldown
	if t.AfterDuration {
		return max(cooled, r.enteredAt+r.duration)
	}
	return cooled
}

// advance stays in the current state until a time.
func (r *Runner[A]) advance(until float64) {
	s := &r.machine.states[r.current]
	dt := until - r.now
	for i := range s.exits {
		switch chance := &r.chances[i]; {
		case !chance.running:
		case r.now+chance.seconds <= until:
			chance.seconds = 0 // subtracting could leave a rounding error
		default:
			chance.seconds -= dt
		}
	}
	r.now = until
	if s.Update != nil && dt > 0 {
		s.Update(r.agent, dt)
	}
}

func (r *Runner[A]) take(t *transition[A]) {
	r.exit()
	if !r.haltWanted {
		r.enter(t.to, t)
	}
}

func (r *Runner[A]) exit() {
	if exit := r.machine.states[r.current].Exit; exit != nil {
		exit(r.agent)
	}
	r.leftAt[r.current] = r.now
	r.previous, r.current = r.current, noState
}

func (r *Runner[A]) enter(index int, cause *transition[A]) {
	s := &r.machine.states[index]
	r.current = index
	r.cause = cause
	r.enteredAt = r.now
	r.duration = s.Duration.Min
	if spread := s.Duration.Max - s.Duration.Min; spread > 0 {
		r.duration += float64(spread * r.rng.Float64()) // float64 stops a fused multiply-add
	}
	for i, t := range s.exits {
		r.chances[i] = countdown{}
		if t.rate > 0 {
			r.chances[i].seconds = -math.Log(1-r.rng.Float64()) / t.rate
		}
	}
	if s.Enter != nil {
		s.Enter(r.agent)
	}
}
