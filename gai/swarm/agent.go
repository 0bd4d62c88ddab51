package swarm

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
)

// An Agent stands for whichever agent has one id in one swarm, and can be
// compared with ==. Its methods are those of a [gai.Brain]. While no agent has
// the id, those that return an error do so, and the rest report no intent and zeros.
type Agent struct {
	swarm *Swarm
	id    int
}

// Agent returns the agent with an id, which need not be in use.
func (s *Swarm) Agent(id int) Agent { return Agent{s, id} }

// ID returns the agent's id in its swarm.
func (a Agent) ID() int { return a.id }

// Present reports whether the id is in use.
func (a Agent) Present() bool {
	b, _ := a.find()
	return b != nil
}

// find returns the agent's block, or nil, and its id.
func (a Agent) find() (*block, int32) {
	if a.swarm == nil || a.id < 0 || a.id > math.MaxInt32 {
		return nil, 0
	}
	id := int32(a.id)
	i, found := a.swarm.blockIndex(id)
	if !found || !a.swarm.blocks[i].present.has(id) {
		return nil, 0
	}
	return a.swarm.blocks[i], id
}

// findAtRest is find, with an error if the agent is absent or its swarm is ticking.
func (a Agent) findAtRest() (*block, int32, error) {
	if err := a.swarm.checkAtRest(); err != nil {
		return nil, 0, err
	}
	b, id := a.find()
	if b == nil {
		return nil, 0, fmt.Errorf("agent %d: is not in the swarm", a.id)
	}
	return b, id, nil
}

// Intent returns the chosen action, or "", and its target, or -1.
func (a Agent) Intent() (action string, target int) {
	b, id := a.find()
	if b == nil {
		return "", engine.None
	}
	intent := b.intent(id)
	return a.swarm.plan.ActionName(intent), intent.Target
}

// Status returns the result of the tree's last tick.
func (a Agent) Status() tree.Status {
	if b, id := a.find(); b != nil {
		return tree.Status(b.status(id))
	}
	return tree.Idle
}

// Signals yields each signal's name and value, in the profile's order.
func (a Agent) Signals() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		b, id := a.find()
		if b == nil {
			return
		}
		for i := range b.signals {
			if !yield(a.swarm.plan.Signals[i], b.signals[i][laneOf(id)]) {
				return
			}
		}
	}
}

// Decisions counts the decisions made so far.
func (a Agent) Decisions() int64 { return a.record().decisions }

// NaNReadings counts the sensor readings that were NaN and were taken as 0.
func (a Agent) NaNReadings() int64 { return a.record().nanReadings }

func (a Agent) record() record {
	if b, id := a.find(); b != nil {
		return b.records[laneOf(id)]
	}
	return record{}
}

// Explain returns the working of the last decision. It reports false if the
// agent has not decided since it joined, or was resumed or reloaded.
func (a Agent) Explain() (gai.Explanation, bool) {
	brain, err := a.inertBrain()
	if err != nil {
		return gai.Explanation{}, false
	}
	return brain.Explain()
}

// Save returns the save of a brain, which any runtime resumes.
func (a Agent) Save() ([]byte, error) {
	brain, err := a.inertBrain()
	if err != nil {
		return nil, err
	}
	return brain.Save()
}

// Dropped lists what the agent's last Resume or Reload could not keep, as [gai.Brain.Dropped] does.
func (a Agent) Dropped() []string {
	if b, id := a.find(); b != nil {
		return slices.Clone(b.dropped[id])
	}
	return nil
}

// inertBrain returns a copy of the agent that has no sensors or verbs, and must not tick.
func (a Agent) inertBrain() (*gai.Brain[struct{}], error) {
	b, id, err := a.findAtRest()
	if err != nil {
		return nil, err
	}
	return brainOf(inertAgent{Game: a.swarm.plan.inert, State: a.swarm.unpack(b, id)}), nil
}

// RequestDecision makes the next think decide, even during a hold.
func (a Agent) RequestDecision() error {
	b, id, err := a.findAtRest()
	if err != nil {
		return err
	}
	b.asked.add(id)
	return nil
}

// SetOrder favours the named action in later decisions; "" clears the order.
// A Squad does this for its members.
func (a Agent) SetOrder(action string) error {
	_, id, err := a.findAtRest()
	if err != nil {
		return err
	}
	a.setOrder(a.swarm.orders.intern(action))
	if u := a.swarm.unitOf[id]; u != nil {
		u.stale = true
	}
	return nil
}

func (a Agent) setOrder(order orderID) {
	b, id := a.find()
	b.records[laneOf(id)].order = order
}

// Halt tells each running verb to stop and drops the intent. The next tick decides afresh.
func (a Agent) Halt() error {
	b, id, err := a.findAtRest()
	if err != nil {
		return err
	}
	var alone set
	alone.add(id)
	a.swarm.halt(b, &alone)
	return nil
}
