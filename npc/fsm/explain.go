package fsm

import "fmt"

// An Explanation says what state an agent is in, and why.
type Explanation struct {
	// State is "" before the first tick and after Halt.
	State string
	// From is the state before, or "" if the agent started in this one.
	From string
	// Reason describes the transition that was taken. It is for people to read,
	// and its wording may change.
	Reason string
	// Elapsed is the seconds since entry. Duration is the seconds drawn then, or
	// 0 if the state has none.
	Elapsed, Duration float64
}

// Explain returns the current state and how it was reached.
func (r *Runner[A]) Explain() Explanation {
	if r.State() == "" {
		return Explanation{Reason: "not running"}
	}
	e := Explanation{State: r.State(), Reason: "the first state", Elapsed: r.now - r.enteredAt, Duration: r.duration}
	if r.cause != nil {
		e.From, e.Reason = r.machine.states[r.previous].Name, r.cause.trigger()
	}
	return e
}

// String gives the explanation on one line.
func (e Explanation) String() string {
	if e.State == "" {
		return e.Reason
	}
	text := fmt.Sprintf("%s for %.2f", printable(e.State), e.Elapsed)
	if e.Duration > 0 {
		text += fmt.Sprintf(" of %.2f", e.Duration)
	}
	text += " s"
	if e.From != "" {
		text += ", from " + printable(e.From)
	}
	return text + ": " + e.Reason
}
