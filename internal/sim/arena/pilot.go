package arena

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/kernel"
)

// A Pilot controls one agent. The runners of gai/tree and npc have its Tick and Halt.
type Pilot interface {
	Tick(dt float64) (tree.Status, error)
	Halt()
	Mind() Mind
}

// Pilots makes a team with a pilot for each of a side's agents.
func Pilots(side Side, newPilot func(*Agent) (Pilot, error)) (Team, error) {
	team := make(pilots, len(side.Agents))
	for i, agent := range side.Agents {
		pilot, err := newPilot(agent)
		if err != nil {
			return nil, err
		}
		team[i] = pilot
	}
	return team, nil
}

// pilots is a Team with a pilot for each agent, by index. That of a killed agent is nil.
type pilots []Pilot

func (t pilots) Tick(dt float64) error {
	for _, pilot := range t {
		if pilot != nil {
			if _, err := pilot.Tick(dt); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t pilots) Kill(agent int) {
	t[agent].Halt()
	t[agent] = nil
}

func (t pilots) Mind(agent int) Mind {
	if t[agent] == nil {
		return Mind{}
	}
	return t[agent].Mind()
}

// A Smoothed reading is the leaky memory that GAI's signals are, for any controller.
type Smoothed struct {
	// Value is the remembered reading, from 0 to 1.
	Value  float64
	factor float64 // kernel.SignalFactor for one frame
}

// NewSmoothed returns a memory with time constant tau, for frames of length dt.
func NewSmoothed(tau, dt float64) Smoothed { return Smoothed{factor: kernel.SignalFactor(dt, tau)} }

// Step moves the memory one frame toward a reading from 0 to 1.
func (s *Smoothed) Step(reading float64) { s.Value = kernel.StepSignal(s.Value, reading, s.factor) }

// An Entry is one contestant's way to play one world.
type Entry struct {
	// Numbers are what a tuner may change. Their defaults are the author's best guess.
	Numbers []Number
	// Build is given every one of Numbers, within its range.
	Build func(numbers Values) (Controller, error)
}
