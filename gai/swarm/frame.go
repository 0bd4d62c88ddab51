package swarm

import "github.com/gailab/gailab/internal/core/engine"

// A pass is one trip through all the blocks.
type pass struct {
	dt                                   float64
	leadersThink, othersThink, agentsAct bool
	// wholeTick is set if this pass is the only one of its tick.
	wholeTick bool
}

// Tick has every agent think and then act. One agent may act before another
// has thought. It is an error for dt not to be from 0 to 1e9 seconds.
func (s *Swarm) Tick(dt float64) error {
	return s.frame(pass{dt: dt, othersThink: true, agentsAct: true})
}

// Think is the first half of a tick: it steps the signals and makes the
// decisions that are due, those of squads' leaders first. It calls no verb.
func (s *Swarm) Think(dt float64) error { return s.frame(pass{dt: dt, othersThink: true}) }

// Act is the second half of a tick: it runs the tree of each agent's intent.
// Tick is faster than the two halves, as it goes through memory once.
func (s *Swarm) Act(dt float64) error { return s.frame(pass{dt: dt, agentsAct: true}) }

// frame runs a pass. If there are squads, their leaders think in a pass before it, so that followers get their picks.
func (s *Swarm) frame(p pass) error {
	if err := s.checkAtRest(); err != nil {
		return err
	}
	if err := engine.CheckDt(p.dt); err != nil {
		return err
	}
	s.busy = true
	defer func() { s.busy = false }()
	if p.othersThink && len(s.units) > 0 {
		s.commandLeaders()
		s.run(pass{dt: p.dt, leadersThink: true})
		s.orderFollowers()
	}
	p.wholeTick = p.othersThink && p.agentsAct && len(s.units) == 0
	s.run(p)
	return nil
}

func (w *worker) runBlock(b *block, p pass) {
	w.b = b
	w.dt = p.dt
	w.acting = false
	w.readings = b.readings
	if p.wholeTick { // no other pass needs the readings, so they need never leave the cache
		w.readings = w.ownReadings
	}
	if p.leadersThink {
		w.think(&b.leaders)
	}
	if p.othersThink {
		others := b.present
		others.removeAll(&b.leaders)
		w.think(&others)
	}
	if p.agentsAct {
		w.acting = true
		w.act()
	}
}
