package market

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// The script's memory of the sensor "move". Its two levels split the way from a
// calm spell's mean reading to a wild one's into three.
const (
	memoryDays = 10
	calmBelow  = 0.21
	wildAbove  = 0.29
)

// script buys while recent moves are small and sells while they are large. It never
// shorts, and its traders all act on the same day.
func script(side arena.Side) (arena.Team, error) {
	return arena.Pilots(side, func(agent *arena.Agent) (arena.Pilot, error) {
		p := &scripted{
			hand:       hand{agent: agent, game: side.Game},
			move:       side.Game.Sensors["move"],
			canBuy:     side.Game.Sensors["canBuy"],
			canSell:    side.Game.Sensors["canSell"],
			volatility: arena.NewSmoothed(memoryDays, 1),
		}
		p.volatility.Value = (calmBelow + wildAbove) / 2
		return p, nil
	})
}

// scripted is the script's pilot for one trader.
type scripted struct {
	hand
	move, canBuy, canSell func(*arena.Agent) float64
	volatility            arena.Smoothed
}

func (p *scripted) Tick(dt float64) (tree.Status, error) {
	p.volatility.Step(p.move(p.agent))
	verb := "wait"
	switch {
	case p.volatility.Value > wildAbove && p.canSell(p.agent) > 0:
		verb = "sell"
	case p.volatility.Value < calmBelow && p.canBuy(p.agent) > 0:
		verb = "buy"
	}
	return p.play(verb, dt), nil
}

func (p *scripted) Mind() arena.Mind {
	return arena.Mind{Doing: p.verb, Signals: []arena.Reading{{Name: "volatility", Value: p.volatility.Value}}}
}

// A hand plays one verb at a time for an agent.
type hand struct {
	agent   *arena.Agent
	game    tree.Bindings[*arena.Agent]
	verb    string // the last one played
	do      func(*arena.Agent, tree.Call) tree.Status
	running bool // whether it returned Running
}

// play ticks a verb, having halted any other that was running.
func (h *hand) play(verb string, dt float64) tree.Status {
	if verb != h.verb {
		h.Halt()
		h.verb, h.do = verb, h.game.Verbs[verb]
	}
	status := h.do(h.agent, tree.Call{Dt: dt, First: !h.running, Target: -1})
	h.running = status == tree.Running
	return status
}

func (h *hand) Halt() {
	if h.running {
		h.game.Halts[h.verb](h.agent, -1)
	}
	h.running = false
}
