package goap

import (
	"errors"
	"fmt"
	"math"
)

var (
	// ErrNoPlan means that no sequence of allowed actions reaches the goal.
	ErrNoPlan = errors.New("goap: no plan")
	// ErrBudget means that the search was stopped, and a plan may yet exist.
	ErrBudget = errors.New("goap: budget spent")
)

// Stats count the work of planning.
type Stats struct {
	// Plans counts searches, whether or not they found a plan.
	Plans int64
	// Expanded counts the states whose successors were tried.
	Expanded int64
}

// A Planner searches a domain, for any number of agents. It and its executors
// serve one goroutine at a time. Make one with [Domain.NewPlanner].
type Planner[A any] struct {
	// Budget is the most states that one search may expand, which bounds its
	// time and memory. It starts at 10,000 and must not be negative.
	Budget int

	domain *Domain[A]
	search search
	start  []uint64
	stats  Stats
}

// NewPlanner returns a planner for the domain.
func (d *Domain[A]) NewPlanner() *Planner[A] {
	return &Planner[A]{Budget: 10_000, domain: d, start: make([]uint64, d.width)}
}

// Stats returns the work done so far, including that for its executors.
func (p *Planner[A]) Stats() Stats { return p.stats }

// Plan puts in dst a cheapest plan for the named goal, reusing dst's memory.
// Facts with sensors are read from the agent, and the rest from state, which
// is not changed and may be nil. A goal that is already met has a plan of no
// steps. The goal's own Allowed is not asked.
//
// The error is ErrNoPlan, ErrBudget or one that names bad input, and leaves dst
// empty.
func (p *Planner[A]) Plan(dst *Plan, agent A, state *State, goal string) error {
	if dst == nil {
		return errors.New("goap: the destination plan is nil")
	}
	dst.reset("")
	if p.domain == nil {
		return errors.New("goap: the planner was not made by NewPlanner")
	}
	index, ok := p.domain.goalIndex[goal]
	if !ok {
		return fmt.Errorf("goap: unknown goal %q", goal)
	}
	clear(p.start)
	if state != nil {
		if state.layout != p.domain.layout {
			return errors.New("goap: the state is not of the planner's domain")
		}
		copy(p.start, state.words)
	}
	if err := p.domain.sense(agent, p.start); err != nil {
		return err
	}
	prob := p.domain.problems[index]
	if err := p.readCosts(prob, agent, func(action int) bool { return p.domain.allowed(action, agent) }); err != nil {
		return err
	}
	if err := p.solve(prob, p.start); err != nil {
		return err
	}
	p.describe(dst, index)
	return nil
}

func (d *Domain[A]) allowed(action int, agent A) bool {
	allowed := d.actions[action].Allowed
	return allowed == nil || allowed(agent)
}

// readCosts fixes the cost of each move for the next search.
func (p *Planner[A]) readCosts(prob *problem, agent A, allowed func(action int) bool) error {
	p.search.costs = zeroed(p.search.costs, len(prob.moves))
	for i := range prob.moves {
		action := prob.moves[i].action
		a := &p.domain.actions[action]
		var extra float64
		if !allowed(action) {
			extra = math.Inf(1)
		} else if a.ExtraCost != nil {
			extra = a.ExtraCost(agent)
		}
		if math.IsNaN(extra) || extra < 0 || extra > maxMagnitude && !ruledOut(extra) {
			return fmt.Errorf("goap: action %q: extra cost is %v, not from 0 to %v or +Inf", a.Name, extra, maxMagnitude)
		}
		p.search.costs[i] = a.Cost + extra
	}
	return nil
}

// solve searches with the costs last read.
func (p *Planner[A]) solve(prob *problem, start []uint64) error {
	if p.Budget < 0 {
		return fmt.Errorf("goap: the budget is negative: %d", p.Budget)
	}
	expanded, err := p.search.run(prob, start, p.Budget)
	p.stats.Plans++
	p.stats.Expanded += int64(expanded)
	return err
}

// describe writes out the plan last found.
func (p *Planner[A]) describe(dst *Plan, goal int) {
	dst.reset(p.domain.goals[goal].Name)
	for _, m := range p.search.path {
		action, cost := p.domain.problems[goal].moves[m].action, p.search.costs[m]
		dst.Steps = append(dst.Steps, Step{p.domain.actions[action].Name, cost})
		dst.Cost += cost
	}
}
