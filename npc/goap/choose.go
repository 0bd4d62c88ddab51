package goap

import (
	"errors"
	"fmt"
	"math"

	"github.com/gailab/gailab/gai/tree"
)

// A verdict is what the last tick made of a goal.
type verdict string

const (
	goalWaiting    verdict = "outranked"
	goalNotAllowed verdict = "not allowed"
	goalMet        verdict = "met"
	goalChosen     verdict = "chosen"
	goalNoPlan     verdict = "no plan"
	goalOverBudget verdict = "budget spent"
)

// A goalRecord is what an executor knows of one goal.
type goalRecord struct {
	priority float64
	verdict  verdict
	setback  setback
}

// A setback is a search that failed, with its inputs. There is no use in
// searching again until they change.
type setback struct {
	verdict verdict // empty if the last search did not fail
	at      float64 // the executor's time
	budget  int
	facts   []uint64  // the packed state that it started from
	costs   []float64 // by move
}

// sameInputs reports whether a search with these inputs would be sure to fail in the same way.
func (s *setback) sameInputs(p *problem, facts []uint64, costs []float64, budget int) bool {
	for i, mask := range p.masks {
		if (facts[i]^s.facts[i])&mask != 0 {
			return false
		}
	}
	for i, cost := range costs {
		if ruledOut(cost) != ruledOut(s.costs[i]) {
			return false
		}
	}
	return s.verdict == goalNoPlan || budget <= s.budget
}

// rankGoals reads each goal's priority and check, and sorts e.ranking.
func (e *Executor[A]) rankGoals() error {
	for i := range e.goals {
		goal, record := &e.domain.goals[i], &e.goals[i]
		record.priority, record.verdict = goal.Priority, goalWaiting
		if goal.Allowed != nil && !goal.Allowed(e.agent) {
			record.verdict = goalNotAllowed
		} else if goal.ExtraPriority != nil {
			record.priority += goal.ExtraPriority(e.agent)
		}
		if math.IsNaN(record.priority) {
			return fmt.Errorf("goap: goal %q: extra priority is NaN", goal.Name)
		}
		if record.verdict == goalWaiting && allHold(e.domain.problems[i].wants, e.state.words) {
			record.verdict = goalMet
		}
		// An insertion sort: the goals before i are already in order.
		at := i
		for ; at > 0 && e.outranks(i, e.ranking[at-1]); at-- {
			e.ranking[at] = e.ranking[at-1]
		}
		e.ranking[at] = i
	}
	return nil
}

// outranks reports whether a goal comes before another. A tie goes to the goal under way.
func (e *Executor[A]) outranks(goal, other int) bool {
	a, b := e.goals[goal].priority, e.goals[other].priority
	return a > b || a == b && goal == e.goal
}

// chooseGoal goes down the ranking until it comes to the goal under way, or to
// one for which it can plan.
func (e *Executor[A]) chooseGoal() (tree.Status, error) {
	status := tree.Success
	for _, goal := range e.ranking {
		record := &e.goals[goal]
		if goal == e.goal {
			record.verdict = goalChosen
		} else if record.verdict == goalWaiting {
			status = tree.Failure
			v, err := e.attempt(goal)
			if err != nil {
				return tree.Failure, err
			}
			record.verdict = v
		}
		if record.verdict == goalChosen {
			return tree.Running, nil
		}
	}
	return status, nil
}

// attempt plans for an unmet goal, unless that is known to be no use, and
// adopts the plan if there is one.
func (e *Executor[A]) attempt(goal int) (verdict, error) {
	p := e.planner
	prob := e.domain.problems[goal]
	last := &e.goals[goal].setback
	if last.verdict != "" && e.now-last.at < e.RetryDelay {
		return last.verdict, nil
	}
	if err := p.readCosts(prob, e.agent, e.usable); err != nil {
		return "", err
	}
	facts, costs := e.state.words, p.search.costs
	if last.verdict != "" && last.sameInputs(prob, facts, costs, p.Budget) {
		return last.verdict, nil
	}

	before := p.stats
	err := p.solve(prob, facts)
	e.stats.Plans += p.stats.Plans - before.Plans
	e.stats.Expanded += p.stats.Expanded - before.Expanded
	switch {
	case err == nil:
		last.verdict = ""
		e.adopt(goal)
		return goalChosen, nil
	case errors.Is(err, ErrNoPlan):
		last.verdict = goalNoPlan
	case errors.Is(err, ErrBudget):
		last.verdict = goalOverBudget
	default:
		return "", err
	}
	last.at, last.budget = e.now, p.Budget
	last.facts = append(last.facts[:0], facts...)
	last.costs = append(last.costs[:0], costs...)
	return last.verdict, nil
}

// usable reports whether an action is allowed and has not just failed.
func (e *Executor[A]) usable(action int) bool {
	failedAt := e.failedAt[action]
	rested := math.IsInf(failedAt, -1) || e.now-failedAt > e.RetryDelay
	return rested && e.domain.allowed(action, e.agent)
}

// adopt takes over the plan that the planner has just found.
func (e *Executor[A]) adopt(goal int) {
	e.end("gave way to", e.domain.goals[goal].Name)
	e.goal = goal
	e.planner.describe(&e.plan, goal)
	for _, m := range e.planner.search.path {
		e.actions = append(e.actions, e.domain.problems[goal].moves[m].action)
	}
}
