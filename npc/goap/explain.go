package goap

import (
	"fmt"
	"slices"
	"strings"
)

// An ending says how a plan ended. It is kept in parts so that a tick need not
// build a string.
type ending struct {
	goal, how, culprit string
}

// Doing returns the goal under way and the action that is running or about to
// run. Both are empty if there is no plan.
func (e *Executor[A]) Doing() (goal, action string) {
	if len(e.actions) == 0 {
		return "", ""
	}
	return e.plan.Goal, e.plan.Steps[e.step].Action
}

// Plan returns a copy of the plan under way, with the steps already taken, or
// an empty plan.
func (e *Executor[A]) Plan() Plan {
	plan := e.plan
	plan.Steps = slices.Clone(plan.Steps)
	return plan
}

// Explain says what the agent is doing, how its last plan ended, and what it
// made of each goal when it last chose. The text is for people, and may change.
func (e *Executor[A]) Explain() string {
	lines := []string{"idle"}
	if _, action := e.Doing(); action != "" {
		lines[0] = fmt.Sprintf("doing %q, step %d of %v", action, e.step+1, e.plan)
	}
	if end := e.ending; end.goal != "" {
		line := fmt.Sprintf("before: %q %s", end.goal, end.how)
		if end.culprit != "" {
			line += fmt.Sprintf(" %q", end.culprit)
		}
		lines = append(lines, line)
	}
	if e.err != nil {
		return strings.Join(append(lines, e.err.Error()), "\n")
	}
	for _, goal := range e.ranking {
		if record := &e.goals[goal]; record.verdict != "" {
			lines = append(lines, fmt.Sprintf("goal %q, priority %g: %s",
				e.domain.goals[goal].Name, record.priority, record.verdict))
		}
	}
	return strings.Join(lines, "\n")
}
