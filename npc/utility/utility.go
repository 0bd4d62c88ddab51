// Package utility picks an agent's action by scoring every candidate and
// running the best.
//
// A Reasoner is compiled once and shared. Each agent has its own Runner, whose
// ticks allocate nothing once it has seen its largest set of targets.
//
// # Scores
//
// A consideration reads a number, scales and clamps it to [0, 1], and passes it
// through a Curve. An action's score is its weight times the product of its
// considerations, so any one at 0 is a veto. A plain product would punish an
// action for being well described, so each of n factors x is first raised to
// x + x(1-x)(1-1/n).
//
// Considerations that have a MeanWeight form a weighted mean instead, in which
// one can make up for another. That mean multiplies the product of the rest,
// which keep their veto.
//
// # Sticking to a job
//
// Options.Momentum hides small swings in the scores, and Action.Commit hides
// swings of any size for a time. Neither holds back an Urgent action or saves a
// vetoed one. A fair start is
//
//	Options{Threshold: 0.2, Momentum: 0.2, Noise: 0.2, Interval: 0.25, RetryAfter: 2}
//
// # With behaviour trees
//
// An action's Run and Halt have the types of a tree's verb and halt, so a game
// writes them once for both. A Runner can also be a leaf: return its Tick from
// a verb and call its Halt from that verb's halt. The leaf fails when nothing
// is worth doing.
package utility

import (
	"github.com/gailab/gailab/gai/tree"
)

const (
	noTarget = -1
	// limit bounds times and weights, so that no sum of them overflows.
	limit = 1e9
)

// A Consideration is one reason for or against an action.
type Consideration[A any] struct {
	Name string
	// Input reads the world. The target is -1 if the action has no Targets.
	// Inputs are read in order and not after a veto, so put cheap ones first.
	Input func(agent A, target int) float64
	// From and To are the inputs that the curve sees as 0 and 1. From may be
	// the greater. If both are 0, the range is 0 to 1.
	From, To float64
	// Curve is Linear if not given.
	Curve Curve
	// MeanWeight, if above 0, moves the consideration out of the product and
	// into the action's weighted mean.
	MeanWeight float64
}

// An Action is something that an agent can do. A is the game's own value for an
// agent, usually a pointer.
type Action[A any] struct {
	Name string
	// Weight multiplies the score by 0 to 1e9, and is where personality goes.
	// Nil means 1.
	Weight func(agent A) float64
	// Targets, if given, appends the ids of candidates to buf and returns it.
	// The action is scored for each. An id is 0 or more, and must go on meaning
	// the same thing: a change of id halts the action and starts it afresh.
	Targets func(agent A, buf []int) []int
	// With no Considerations, the score is the weight.
	Considerations []Consideration[A]
	// Run does one tick of the action. Any status but Running or Success counts
	// as Failure. Between thinks, it must cope with a target that has gone.
	Run func(agent A, call tree.Call) tree.Status
	// Halt, if given, is told when the running action is cut short. It is not
	// called for an action that ends by itself.
	Halt func(agent A, target int)
	// Commit is the seconds for which the action, once started, keeps its place
	// and its target against better scores. math.Inf(1) sees it to its end.
	Commit float64
	// Urgent lets the action ignore the momentum and commitment of one that is
	// not urgent. It must still score higher.
	Urgent bool
}

// Options tune the choice. With the zero value, every tick runs whatever scores
// highest above 0.
type Options struct {
	// Threshold is the score, before noise, that an action must exceed to start.
	Threshold float64
	// Momentum is added to the running action's score, both against its rivals
	// and against the threshold.
	Momentum float64
	// Noise, from 0 to 1, scales each score by a random factor within 1 ± Noise.
	// The factors are drawn only when nothing is running, so they vary an
	// agent's choices without making it dither.
	Noise float64
	// Interval is the seconds between thinks. Each agent has a random phase,
	// which spreads the cost over frames. An agent also thinks on its first
	// tick, and on the tick after its action ends or is halted.
	Interval float64
	// RetryAfter is the seconds for which an action is not tried again on a
	// target where it failed, so that the next best gets its turn.
	RetryAfter float64
}

// A Reasoner is a compiled set of actions. It is safe for concurrent use.
type Reasoner[A any] struct {
	actions        []action[A]
	options        Options
	considerations int // the count, over all the actions
}

type action[A any] struct {
	Action[A]
	index        int     // in Reasoner.actions
	compensation float64 // 1 - 1/n, for n factors
	meanWeight   float64 // the sum over the considerations
}
