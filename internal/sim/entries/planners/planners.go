// Package planners is the contest's entry for goal-oriented action planning, on npc/goap.
//
// In each world an agent pursues the highest goal that is allowed, unmet and within reach,
// by the cheapest plan. The tunable numbers are the priorities and thresholds of goals, and
// the needs and costs of actions. Agents of a side share a domain and nothing else.
//
// Colony, Corridor and Market each return an arena.Entry, which package contest tunes and plays.
package planners

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/goap"
)

type (
	spec    = goap.Spec[*agent]
	action  = goap.Action[*agent]
	goal    = goap.Goal[*agent]
	needs   = []goap.Condition
	effects = []goap.Effect
	flags   = map[string]func(*agent) bool
	amounts = map[string]func(*agent) float64
)

// A design is what the agents of a side share.
type design struct {
	spec
	// signals are copied for each agent.
	signals []signal
}

// entry makes the entry whose agents plan by a design.
func entry(numbers []arena.Number, newDesign func(game, arena.Values) design) arena.Entry {
	return arena.Entry{Numbers: numbers, Build: func(values arena.Values) (arena.Controller, error) {
		return func(side arena.Side) (arena.Team, error) {
			d := newDesign(game(side.Game), values)
			domain, err := goap.Compile(d.spec)
			if err != nil {
				return nil, err
			}
			planner := domain.NewPlanner()
			return arena.Pilots(side, func(body *arena.Agent) (arena.Pilot, error) {
				return newAgent(side, body, planner, d.signals), nil
			})
		}, nil
	}}
}

// A game turns a world's sensors and verbs into the parts of a spec.
type game tree.Bindings[*arena.Agent]

// level returns a sensor's reading.
func (g game) level(sensor string) func(*agent) float64 {
	read := g.Sensors[sensor]
	return func(a *agent) float64 { return read(a.body) }
}

// above holds while a sensor reads more than bound.
func (g game) above(sensor string, bound float64) func(*agent) bool {
	read := g.Sensors[sensor]
	return func(a *agent) bool { return read(a.body) > bound }
}

// flag holds while a sensor reads more than 0.
func (g game) flag(sensor string) func(*agent) bool { return g.above(sensor, 0) }

// by returns an action that is carried out by a verb, and has its name unless it has one already.
func (g game) by(verb string, act action) action {
	do, halt := g.Verbs[verb], g.Halts[verb]
	if act.Name == "" {
		act.Name = verb
	}
	act.Run = func(a *agent, call tree.Call) tree.Status {
		status := do(a.body, call)
		a.working = status == tree.Running
		return status
	}
	act.Halt = func(a *agent) { halt(a.body, -1) }
	return act
}

// never is the sensor of a fact that an action promises but that never lasts, so that its goal recurs.
func never(*agent) bool { return false }
