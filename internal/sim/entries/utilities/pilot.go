// Package utilities enters product-form utility AI, on npc/utility, in the three worlds.
//
// Each entry is a list of actions whose considerations are response curves on
// sensors, on smoothed sensors and on the agent's rank in its side. The best score
// runs. The tuner moves the weights and the ends of the curves.
//
// Colony, Corridor and Market each return an arena.Entry, which package contest tunes and plays.
package utilities

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/utility"
)

// A design lists a world's actions, from the tuned numbers and a kit for one episode.
type design func(k *kit, n arena.Values) ([]action, utility.Options)

// newEntry makes the entry whose agents score the actions of a design.
func newEntry(w *arena.World, numbers []arena.Number, d design) arena.Entry {
	return arena.Entry{Numbers: numbers, Build: func(n arena.Values) (arena.Controller, error) {
		return func(side arena.Side) (arena.Team, error) {
			k := &kit{game: side.Game, dt: w.Dt}
			reasoner, err := utility.Compile(d(k, n))
			if err != nil {
				return nil, err
			}
			return arena.Pilots(side, func(agent *arena.Agent) (arena.Pilot, error) {
				return newPilot(side, agent, reasoner, k.memories)
			})
		}, nil
	}}
}

// A pilot is one agent, as the actions see it.
type pilot struct {
	agent *arena.Agent
	// rank spreads a side's agents evenly between 0 and 1.
	rank     float64
	memories []memory
	runner   *utility.Runner[*pilot]
}

// A memory is a smoothed sensor.
type memory struct {
	name string
	read input
	arena.Smoothed
}

func newPilot(
	side arena.Side,
	agent *arena.Agent,
	reasoner *utility.Reasoner[*pilot],
	memories []memory,
) (*pilot, error) {
	p := &pilot{
		agent:    agent,
		rank:     (float64(agent.Index) + 0.5) / float64(len(side.Agents)),
		memories: append([]memory(nil), memories...),
	}
	var err error
	p.runner, err = reasoner.NewRunner(p, side.Rand)
	return p, err
}

// Tick implements arena.Pilot. A verb that ends may have queued nothing, so the next choice gets the same frame.
func (p *pilot) Tick(dt float64) (tree.Status, error) {
	for i := range p.memories {
		m := &p.memories[i]
		m.Step(m.read(p, -1))
	}
	status, err := p.runner.Tick(dt)
	if err == nil && (status == tree.Success || status == tree.Failure) {
		return p.runner.Tick(0)
	}
	return status, err
}

// Halt implements arena.Pilot.
func (p *pilot) Halt() { p.runner.Halt() }

// Mind implements arena.Pilot.
func (p *pilot) Mind() arena.Mind {
	working := p.runner.Explain()
	mind := arena.Mind{Notes: working.String()}
	if working.Chosen >= 0 {
		mind.Doing = working.Candidates[working.Chosen].Action
	}
	for _, m := range p.memories {
		mind.Signals = append(mind.Signals, arena.Reading{Name: m.name, Value: m.Value})
	}
	return mind
}
