package utility

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/gai/tree"
)

// A job is an action, by index, and its target.
type job struct{ action, target int }

var noJob = job{-1, noTarget}

// A failure keeps a job out of the choice until a time.
type failure struct {
	job
	until float64
}

// A Runner is one agent's running action and last choice. It serves one
// goroutine at a time.
type Runner[A any] struct {
	reasoner *Reasoner[A]
	agent    A
	rng      *rand.Rand

	now, nextThink float64 // seconds ticked so far, and when the interval next runs out
	mustThink      bool    // the next tick thinks, whatever the interval
	running        job     // or noJob
	startedAt      float64 // when the running job began
	noiseSeed      uint64  // drawn afresh at a think with nothing running
	failures       []failure
	targets        []int // lent to Action.Targets
	last           thought

	busy       bool // the game's functions may be on the stack
	haltWanted bool // Halt was called while busy
}

// NewRunner starts an agent. The generator gives its noise and the phase of its
// thinks, and is passed on to its actions as Call.Rand.
func (r *Reasoner[A]) NewRunner(agent A, rng *rand.Rand) (*Runner[A], error) {
	if r == nil || len(r.actions) == 0 {
		return nil, errors.New("utility: NewRunner: the reasoner was not made by Compile")
	}
	if rng == nil {
		return nil, errors.New("utility: NewRunner: the random generator is nil")
	}
	return &Runner[A]{
		reasoner:  r,
		agent:     agent,
		rng:       rng,
		nextThink: r.options.Interval * (1 - rng.Float64()),
		mustThink: true,
		running:   noJob,
		last: thought{
			candidates: make([]candidate, 0, len(r.actions)),
			inputs:     make([]float64, 0, r.considerations),
			chosen:     -1,
		},
	}, nil
}

// Tick thinks if that is due, then runs the chosen action for dt seconds and
// returns its status, or Idle if nothing is worth doing. An action that is
// displaced is halted before the new one runs.
//
// It is an error for dt not to be from 0 to 1e9, and nothing then changes. A NaN
// input, a bad weight or a negative target rules out only its own candidates:
// the tick goes ahead, and the first such error is returned with the status.
func (r *Runner[A]) Tick(dt float64) (tree.Status, error) {
	switch {
	case r.reasoner == nil:
		return tree.Idle, errors.New("utility: Tick: the runner was not made by NewRunner")
	case !within(dt, limit):
		return tree.Idle, fmt.Errorf("utility: Tick: dt is %v, not from 0 to %v", dt, limit)
	case r.busy:
		return tree.Idle, errors.New("utility: Tick: called from one of the runner's own actions")
	}
	r.busy = true
	defer r.release()

	next := r.running
	var err error
	due := r.thinkIsDue()
	if due {
		next, err = r.think()
	}
	first := next != r.running
	if first {
		r.cutShort()
	}
	if r.haltWanted {
		next = noJob
	}
	if first {
		r.running, r.startedAt = next, r.now
	}
	r.now += dt
	if next == noJob {
		return tree.Idle, err
	}
	return r.run(dt, first), err
}

// Halt tells the running action, if any, that it is cut short. The next tick
// chooses afresh. Called from inside an action, it waits for Run to return.
func (r *Runner[A]) Halt() {
	r.haltWanted = true
	if !r.busy && r.reasoner != nil {
		r.busy = true
		r.release()
	}
}

// Current returns the running action and its target, or "" and -1.
func (r *Runner[A]) Current() (action string, target int) {
	if r.reasoner == nil || r.running == noJob {
		return "", noTarget
	}
	return r.reasoner.actions[r.running.action].Name, r.running.target
}

// release ends a busy spell, and carries out any Halt asked for during it.
func (r *Runner[A]) release() {
	if r.haltWanted {
		r.cutShort()
		r.mustThink = true
	}
	r.busy, r.haltWanted = false, false
}

// thinkIsDue reports whether this tick must think, and if so schedules the next think.
func (r *Runner[A]) thinkIsDue() bool {
	interval := r.reasoner.options.Interval
	due := r.mustThink || interval == 0
	r.mustThink = false
	if late := r.now - r.nextThink; interval > 0 && late >= 0 {
		r.nextThink = r.now + interval - math.Mod(late, interval)
		return true
	}
	return due
}

// cutShort halts the running job, if there is one.
func (r *Runner[A]) cutShort() {
	stopped := r.running
	if stopped == noJob {
		return
	}
	r.running = noJob
	if halt := r.reasoner.actions[stopped.action].Halt; halt != nil {
		halt(r.agent, stopped.target)
	}
}

// run gives the running job its tick, and ends it unless it returns Running.
func (r *Runner[A]) run(dt float64, first bool) tree.Status {
	call := tree.Call{Dt: dt, First: first, Target: r.running.target, Rand: r.rng}
	status := r.reasoner.actions[r.running.action].Run(r.agent, call)
	if status == tree.Running {
		return status
	}
	if status != tree.Success {
		status = tree.Failure
		r.failures = append(r.failures, failure{r.running, r.now + r.reasoner.options.RetryAfter})
	}
	r.running, r.mustThink = noJob, true
	return status
}

func (r *Runner[A]) forgetOldFailures() {
	r.failures = slices.DeleteFunc(r.failures, func(f failure) bool { return f.until <= r.now })
}

func (r *Runner[A]) failedLately(j job) bool {
	return slices.ContainsFunc(r.failures, func(f failure) bool { return f.job == j })
}
