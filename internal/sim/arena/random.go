package arena

import (
	"math/rand/v2"

	"github.com/gailab/gailab/gai/tree"
)

// Random returns the entry that picks among a world's verbs with equal chances. It
// picks again when its verb ends, and otherwise at a rate that may be tuned.
func (w *World) Random() Entry {
	return Entry{
		Numbers: []Number{{Name: "frames", About: "mean frames between picks", Default: 20, Min: 1, Max: 200}},
		Build: func(numbers Values) (Controller, error) {
			return func(side Side) (Team, error) {
				verbs := make([]boundVerb, len(w.Verbs))
				for i, v := range w.Verbs {
					verbs[i] = boundVerb{v.Name, side.Game.Verbs[v.Name], side.Game.Halts[v.Name]}
				}
				return Pilots(side, func(agent *Agent) (Pilot, error) {
					return &dice{agent: agent, verbs: verbs, rand: side.Rand, chance: 1 / numbers["frames"]}, nil
				})
			}, nil
		},
	}
}

type boundVerb struct {
	name string
	do   func(*Agent, tree.Call) tree.Status
	halt func(*Agent, int)
}

// A dice is the pilot of the Random entry.
type dice struct {
	agent   *Agent
	verbs   []boundVerb
	rand    *rand.Rand
	chance  float64    // of picking again, in a frame in which the verb is still running
	current *boundVerb // the last verb picked, or nil
	running bool       // whether that returned Running
}

func (d *dice) Tick(dt float64) (tree.Status, error) {
	if !d.running || d.rand.Float64() < d.chance {
		d.Halt()
		d.current = &d.verbs[d.rand.IntN(len(d.verbs))]
	}
	status := d.current.do(d.agent, tree.Call{Dt: dt, First: !d.running, Target: -1, Rand: d.rand})
	d.running = status == tree.Running
	return status, nil
}

func (d *dice) Halt() {
	if d.running {
		d.current.halt(d.agent, -1)
	}
	d.running = false
}

func (d *dice) Mind() Mind {
	if d.current == nil {
		return Mind{}
	}
	return Mind{Doing: d.current.name}
}
