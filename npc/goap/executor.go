package goap

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/gailab/gailab/gai/tree"
)

// none is the index of no goal.
const none = -1

// An Executor pursues, for one agent, the highest goal that is allowed, unmet
// and has a plan. Make one with [Planner.NewExecutor].
//
// It plans again only when a step fails, the rest of the plan would no longer
// work, or another goal takes over. It keeps a plan that works even if a
// cheaper one has appeared; call Halt to make it think afresh.
//
// A running action is trusted with the facts that it changes itself: a walk
// from home is not cut short because the agent is no longer at home, nor a blow
// because it has landed. Its other needs must hold until it ends.
type Executor[A any] struct {
	// RetryDelay is how long, in seconds, an action that has failed is left out
	// of plans. It is also the least time between searches for a goal that had
	// no plan, which is tried again only once the facts or allowed actions that
	// bear on it have changed. It starts at 0.25 and must be 0 or more.
	RetryDelay float64

	planner *Planner[A]
	domain  *Domain[A]
	agent   A
	rand    *rand.Rand
	now     float64 // seconds ticked so far
	state   *State
	stats   Stats

	goals    []goalRecord // by goal
	ranking  []int        // goals, highest first
	failedAt []float64    // by action, when it last failed, or -Inf

	goal    int // the index of the goal under way, or none
	plan    Plan
	actions []int    // by step
	step    int      // an index into actions
	running bool     // the step has begun and not ended
	before  []uint64 // the facts when it began
	future  []uint64 // scratch for looking ahead

	ending ending // of the last plan
	err    error  // of the last tick
}

// NewExecutor returns an executor that searches with p. The seed starts the
// random stream that its actions are given, and changes no decision.
func (p *Planner[A]) NewExecutor(agent A, seed uint64) *Executor[A] {
	d := p.domain
	if d == nil {
		return &Executor[A]{}
	}
	e := &Executor[A]{
		RetryDelay: 0.25,
		planner:    p,
		domain:     d,
		agent:      agent,
		rand:       rand.New(rand.NewPCG(seed, 0)),
		state:      d.NewState(),
		goals:      make([]goalRecord, len(d.goals)),
		ranking:    make([]int, len(d.goals)),
		failedAt:   make([]float64, len(d.actions)),
		goal:       none,
		before:     make([]uint64, d.width),
		future:     make([]uint64, d.width),
	}
	for i := range e.failedAt {
		e.failedAt[i] = math.Inf(-1)
	}
	return e
}

// State returns the agent's own facts, through which the game may set those
// that are remembered. Those with sensors are as the last tick read them.
func (e *Executor[A]) State() *State { return e.state }

// Stats returns the planning done for this agent.
func (e *Executor[A]) Stats() Stats { return e.stats }

// Tick runs at most one action for dt seconds, which must be from 0 to 1e9.
// It returns Running while a plan is under way; Success when a plan finishes,
// its goal is met early, or no goal is unmet; and Failure when no unmet goal has
// a plan. An error names bad input; the plan is halted and the status is Failure.
func (e *Executor[A]) Tick(dt float64) (tree.Status, error) {
	status, err := e.tick(dt)
	e.err = err
	if err != nil {
		e.end("met an error", "")
		return tree.Failure, err
	}
	return status, nil
}

// Halt drops the plan, and tells a running action that it has been cut short.
// The next tick plans afresh.
func (e *Executor[A]) Halt() { e.end("was halted", "") }

func (e *Executor[A]) tick(dt float64) (tree.Status, error) {
	switch {
	case e.domain == nil:
		return tree.Failure, errors.New("goap: the executor was not made by NewPlanner and NewExecutor")
	case math.IsNaN(dt) || dt < 0 || dt > 1e9:
		return tree.Failure, fmt.Errorf("goap: dt is %v, not from 0 to 1e9", dt)
	case math.IsNaN(e.RetryDelay) || e.RetryDelay < 0:
		return tree.Failure, fmt.Errorf("goap: the retry delay is %v, not 0 or more", e.RetryDelay)
	}
	e.now += dt
	if status, err := e.decide(); status != tree.Running {
		return status, err
	}
	return e.act(dt)
}

// decide looks at the world, and returns Running if there is a plan to follow.
func (e *Executor[A]) decide() (tree.Status, error) {
	if err := e.domain.sense(e.agent, e.state.words); err != nil {
		return tree.Failure, err
	}
	if err := e.rankGoals(); err != nil {
		return tree.Failure, err
	}
	if e.goal != none {
		met := e.review()
		if met {
			return tree.Success, nil
		}
	}
	return e.chooseGoal()
}

// review ends the plan if it is no longer wanted or would no longer work, and
// reports whether its goal has been met.
func (e *Executor[A]) review() (met bool) {
	d := e.domain
	wants := e.domain.problems[e.goal].wants
	copy(e.future, e.state.words)
	if e.running {
		// The running action is trusted with the facts that it changes, so they count as they were when it began.
		for _, c := range d.rules[e.actions[e.step]].changes {
			e.future[c.word] = e.future[c.word]&^c.mask | e.before[c.word]&c.mask
		}
	}
	if allHold(wants, e.future) && allHold(wants, e.state.words) {
		e.goals[e.goal].verdict = goalMet
		e.end("was met early", "")
		return true
	}
	if e.goals[e.goal].verdict == goalNotAllowed {
		e.end("was no longer allowed", "")
		return false
	}
	for _, action := range e.actions[e.step:] {
		if !allHold(d.rules[action].needs, e.future) || !d.allowed(action, e.agent) {
			e.end("could no longer use", d.actions[action].Name)
			return false
		}
		applyAll(d.rules[action].changes, e.future)
	}
	if !allHold(wants, e.future) {
		e.end("would no longer have been met", "")
	}
	return false
}

// act gives the current step its tick.
func (e *Executor[A]) act(dt float64) (tree.Status, error) {
	index := e.actions[e.step]
	action := &e.domain.actions[index]
	status := tree.Success
	if action.Run != nil {
		first := !e.running
		if first {
			copy(e.before, e.state.words)
		}
		e.running = true
		status = action.Run(e.agent, tree.Call{Dt: dt, First: first, Target: -1, Rand: e.rand})
		if e.goal == none { // The action halted its own executor.
			return tree.Failure, nil
		}
	}
	if status == tree.Running {
		return tree.Running, nil
	}
	e.running = false
	if status != tree.Success {
		e.failedAt[index] = e.now
		e.end("failed at", action.Name)
		return e.decide()
	}
	applyAll(e.domain.remembered[index], e.state.words)
	e.step++
	if e.step < len(e.actions) {
		return tree.Running, nil
	}
	e.end("was finished", "")
	return tree.Success, nil
}

// end drops the plan, if there is one, and notes why.
func (e *Executor[A]) end(how, culprit string) {
	if len(e.actions) == 0 {
		return
	}
	var halt func(A)
	if e.running {
		halt = e.domain.actions[e.actions[e.step]].Halt
	}
	e.ending = ending{e.plan.Goal, how, culprit}
	e.goal = none
	e.actions = e.actions[:0]
	e.step = 0
	e.running = false
	e.plan.reset("")
	if halt != nil {
		halt(e.agent)
	}
}
