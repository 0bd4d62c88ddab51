package goap

import (
	"math"

	"github.com/gailab/gailab/gai/tree"
)

// A Spec describes a domain. A is the game's own value for an agent, usually a
// pointer. Costs, priorities, bounds and amounts must be within ±1e100. Its
// functions must not plan or tick with the planner that is calling them, but an
// action's Run may do so for another agent, and may halt its own executor.
type Spec[A any] struct {
	// Flags and Numbers declare every fact, each with its sensor. A fact with a
	// nil sensor is remembered in a State.
	Flags   map[string]func(agent A) bool
	Numbers map[string]func(agent A) float64
	Actions []Action[A]
	Goals   []Goal[A]
}

// An Action is a step that a plan may take. Each of its functions may be nil.
type Action[A any] struct {
	Name string
	// Cost is 0 or more.
	Cost  float64
	Needs []Condition
	// Effects may change each fact once.
	Effects []Effect
	// Allowed rules the action out while it returns false. It is asked before a
	// search, and on each tick while the action is yet to finish in a plan.
	Allowed func(agent A) bool
	// ExtraCost is added to Cost before a search. It must be 0 or more; +Inf
	// leaves the action out of that search.
	ExtraCost func(agent A) float64
	// Run does one tick of the action, and returns Running, Success or Failure;
	// anything else counts as Failure. The call has no target and no arguments.
	// Without a Run, the action succeeds in one tick.
	Run func(agent A, call tree.Call) tree.Status
	// Halt tells a running action that it has been cut short.
	Halt func(agent A)
}

// A Goal is something that an agent wants. Each of its functions may be nil.
type Goal[A any] struct {
	Name string
	// Priority orders goals, highest first. Among equals the goal under way
	// comes first, then the one listed first.
	Priority float64
	Wants    []Condition
	// Allowed makes an executor ignore the goal while it returns false.
	Allowed func(agent A) bool
	// ExtraPriority is added to Priority on each tick. It must not be NaN.
	ExtraPriority func(agent A) float64
}

// A Condition is a demand on one fact.
type Condition struct {
	fact      string
	numeric   bool
	want      bool
	bound     float64 // as given, for checking
	low, high float64
}

// Is demands that a flag be true.
func Is(flag string) Condition { return Condition{fact: flag, want: true} }

// Not demands that a flag be false.
func Not(flag string) Condition { return Condition{fact: flag} }

// AtLeast demands that a number be x or more.
func AtLeast(number string, x float64) Condition {
	return Condition{fact: number, numeric: true, bound: x, low: x, high: math.Inf(1)}
}

// AtMost demands that a number be x or less.
func AtMost(number string, x float64) Condition {
	return Condition{fact: number, numeric: true, bound: x, low: math.Inf(-1), high: x}
}

// Equal demands that a number be exactly x.
func Equal(number string, x float64) Condition {
	return Condition{fact: number, numeric: true, bound: x, low: x, high: x}
}

// An Effect is a change to one fact.
type Effect struct {
	fact     string
	numeric  bool
	relative bool
	value    float64
}

// Set makes a flag true.
func Set(flag string) Effect { return Effect{fact: flag, value: 1} }

// Clear makes a flag false.
func Clear(flag string) Effect { return Effect{fact: flag} }

// Assign makes a number x.
func Assign(number string, x float64) Effect {
	return Effect{fact: number, numeric: true, value: x}
}

// Add adds x, which may be negative, to a number.
func Add(number string, x float64) Effect {
	return Effect{fact: number, numeric: true, relative: true, value: x}
}
