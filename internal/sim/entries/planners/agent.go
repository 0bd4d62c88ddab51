package planners

import (
	"slices"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/goap"
)

// stepsPerFrame bounds the steps that may end in one frame.
const stepsPerFrame = 3

// A signal is a smoothed reading.
type signal struct {
	name string
	read func(*agent) float64
	arena.Smoothed
}

// An agent is the pilot of one body.
type agent struct {
	body     *arena.Agent
	executor *goap.Executor[*agent]
	signals  []signal
	// rank is its place in the side, spread evenly between 0 and 1.
	rank float64
	// working is true if the verb that it last ran has not ended.
	working bool
	// goal and action name what it last spent a frame on.
	goal, action string
}

func newAgent(side arena.Side, body *arena.Agent, planner *goap.Planner[*agent], signals []signal) *agent {
	a := &agent{
		body:    body,
		signals: slices.Clone(signals),
		rank:    (float64(body.Index) + 0.5) / float64(len(side.Agents)),
	}
	a.executor = planner.NewExecutor(a, side.Rand.Uint64())
	return a
}

// Tick implements arena.Pilot. A step or plan that ends hands the rest of the frame to the next.
func (a *agent) Tick(dt float64) (status tree.Status, err error) {
	for i := range a.signals {
		a.signals[i].Step(a.signals[i].read(a))
	}
	for range stepsPerFrame {
		status, err = a.executor.Tick(dt)
		if status == tree.Running && a.working {
			a.goal, a.action = a.executor.Doing()
			break
		}
		if status == tree.Failure {
			break
		}
		dt = 0 // the frame's time has been counted
		a.working = false
	}
	return status, err
}

// Halt implements arena.Pilot.
func (a *agent) Halt() { a.executor.Halt() }

// Mind implements arena.Pilot.
func (a *agent) Mind() arena.Mind {
	mind := arena.Mind{Notes: a.executor.Explain()}
	_, mind.Doing = a.executor.Doing()
	for _, s := range a.signals {
		mind.Signals = append(mind.Signals, arena.Reading{Name: s.name, Value: s.Value})
	}
	return mind
}

// busyWith reports whether the agent is part-way through an action for a goal.
func (a *agent) busyWith(goal string) bool { return a.working && a.goal == goal }
