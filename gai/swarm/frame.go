package swarm

import "github.com/gailab/gailab/internal/engine"

// A pass is one trip through all the blocks.
type pass struct {
	dt                                   float64
	leadersThink, othersThink, agentsAct bool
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

func (s *Swarm) frame(p pass) error {
	if err := s.checkAtRest(); err != nil {
		return err
	}
	if err := engine.CheckDt(p.dt); err != nil {
		return err
	}
	s.busy = true
	if p.othersThink && len(s.units) > 0 {
		s.commandLeaders()
		s.run(pass{dt: p.dt, leadersThink: true})
		s.orderFollowers()
	}
	s.run(p)
	s.busy = false
	return nil
}

// run shares a pass among the workers, of which the caller is the first.
func (s *Swarm) run(p pass) {
	s.pass = p
	s.claimed.Store(0)
	for i := 1; i < min(len(s.workers), len(s.blocks)); i++ {
		s.helpers.Add(1)
		go s.workers[i].help()
	}
	defer s.helpers.Wait()
	s.workers[0].work(s)
}

// work takes blocks until none is left, and runs each through the whole pass while it is in the cache.
func (w *worker) work(s *Swarm) {
	p := s.pass
	// Readings that no other pass needs stay in the worker's own columns, which never leave the cache.
	passIsWholeTick := p.othersThink && p.agentsAct && len(s.units) == 0
	for i := s.claimed.Add(1); i <= int64(len(s.blocks)); i = s.claimed.Add(1) {
		b := s.blocks[i-1]
		w.b, w.dt, w.readings = b, p.dt, b.readings
		if passIsWholeTick {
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
			w.act()
		}
	}
}
