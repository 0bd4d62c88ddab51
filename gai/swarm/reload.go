package swarm

import (
	"slices"

	"github.com/gailab/gailab/internal/core/vector"
)

// Reload compiles another profile, as Load does, and puts every agent under it, as [gai.Brain.Reload] does.
// Agents keep their ids and squads. Those that lose their progress are first halted, through the old
// bindings. Each agent's Dropped then says what it lost.
//
// An error changes nothing. If a halt panics, all those agents still end halted, and the swarm keeps its old profile.
func (s *Swarm) Reload(profile []byte, game Bindings) error {
	if err := s.checkAtRest(); err != nil {
		return err
	}
	next, err := Load(profile, game)
	if err != nil {
		return err
	}
	losing := make([]set, len(s.blocks))
	for i, b := range s.blocks {
		losing[i], err = s.copyBlock(b, next)
		if err != nil {
			return err
		}
	}
	s.haltEach(losing)
	s.adopt(next)
	return nil
}

// copyBlock adds a block's agents to a swarm of another profile, and returns those that lose their progress there.
func (s *Swarm) copyBlock(b *block, next *Swarm) (losing set, err error) {
	for _, id := range vector.Indexes(make([]int32, lanes), b.present[:], b.first) {
		lone := inertAgent{Game: s.plan.inert, State: s.unpack(b, id)}
		if !lone.KeepsProgress(next.plan.inert) {
			losing.add(id)
			clear(lone.States) // so that the copy has no verb to halt
		}
		if err := lone.Reload(next.plan.inert); err != nil {
			return losing, err
		}
		next.admit(id, &lone.State)
	}
	next.blocks[len(next.blocks)-1].leaders = b.leaders // no profile changes an agent's leadership
	return losing, nil
}

// haltEach halts a set of agents in each block, in order. The calls are deferred so that a panic skips none.
func (s *Swarm) haltEach(agents []set) {
	for i, b := range slices.Backward(s.blocks) {
		defer s.halt(b, &agents[i])
	}
}

// adopt takes over all that depends on the profile, from a swarm with the same agents.
func (s *Swarm) adopt(next *Swarm) {
	s.plan, s.blocks, s.newborn, s.orders = next.plan, next.blocks, next.newborn, next.orders
	for i := range s.workers {
		s.workers[i] = newWorker(s)
	}
	for _, u := range s.units {
		u.squad.markStale()
	}
}
