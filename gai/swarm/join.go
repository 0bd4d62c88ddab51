package swarm

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
)

// Join adds an agent with a new brain, as [gai.Profile.NewBrain] makes one. Its
// id, from 0 to 2^31-1, must not be in use. Memory is taken for 1024
// consecutive ids at a time, so keep ids close together and use them again.
func (s *Swarm) Join(id int, genome gai.Genome, salt uint32) error {
	if err := s.checkVacant(id); err != nil {
		return err
	}
	if err := s.plan.CheckGenome(genome); err != nil {
		return err
	}
	s.plan.Seed(&s.newborn, genome, salt)
	s.admit(int32(id), &s.newborn)
	return nil
}

// Resume adds an agent from the save of a brain, as [gai.Profile.Resume] reads it.
// If the profile has changed since, the agent's Dropped lists what was lost.
func (s *Swarm) Resume(id int, save []byte) error {
	if err := s.checkVacant(id); err != nil {
		return err
	}
	root, err := jsondoc.Parse("save", save, engine.MaxSaveBytes)
	if err != nil {
		return err
	}
	var lone inertAgent
	lone.Resume(s.plan.inert, struct{}{}, root)
	if err := root.Err(); err != nil {
		return err
	}
	s.admit(int32(id), &lone.State)
	return nil
}

// FromBrain makes a new agent as a copy of a brain, which must have the swarm's
// profile. Unlike a save, the copy keeps the explanation and any readings.
func FromBrain[A any](agent Agent, brain *gai.Brain[A]) error {
	if err := agent.swarm.checkVacant(agent.id); err != nil {
		return err
	}
	if brain == nil || (*engine.SealedAgent[A])(brain).Open().Game == nil {
		return errors.New("brain: must be made from a profile")
	}
	lone := (*engine.SealedAgent[A])(brain).Open()
	if lone.Busy() {
		return errors.New("brain: may not be copied by its own verb")
	}
	if err := agent.swarm.checkProfile(lone.Game.Program); err != nil {
		return err
	}
	state := agent.swarm.plan.Adopt(lone.State, lone.Game.Program)
	agent.swarm.admit(int32(agent.id), &state)
	return nil
}

// ToBrain returns a copy of an agent as a lone brain, for the game's value self.
// The profile must be the swarm's. The agent stays in the swarm until it leaves.
func ToBrain[A any](agent Agent, profile *gai.Profile[A], self A) (*gai.Brain[A], error) {
	b, id, err := agent.findAtRest()
	if err != nil {
		return nil, err
	}
	if profile == nil || (*engine.SealedGame[A])(profile).Open() == nil {
		return nil, errors.New("profile: must be made by gai.Load or gai.Compile")
	}
	game := (*engine.SealedGame[A])(profile).Open()
	if err := agent.swarm.checkProfile(game.Program); err != nil {
		return nil, err
	}
	state := game.Adopt(agent.swarm.unpack(b, id), agent.swarm.plan.Program)
	state.Dropped = b.dropped[id]
	return brainOf(engine.Agent[A]{Game: game, Self: self, State: state}), nil
}

func brainOf[A any](agent engine.Agent[A]) *gai.Brain[A] {
	brain := new(gai.Brain[A])
	*(*engine.SealedAgent[A])(brain).Open() = agent
	return brain
}

func (s *Swarm) checkProfile(other *engine.Program) error {
	if other.Fingerprint != s.plan.Fingerprint {
		return fmt.Errorf("profile: has fingerprint %d, and the swarm's has %d; use a save to move between profiles",
			other.Fingerprint, s.plan.Fingerprint)
	}
	return nil
}

// checkVacant returns an error unless a new agent may take the id now.
func (s *Swarm) checkVacant(id int) error {
	if err := s.checkAtRest(); err != nil {
		return err
	}
	if id < 0 || id > math.MaxInt32 {
		return fmt.Errorf("agent %d: the id must be from 0 to %d", id, math.MaxInt32)
	}
	if s.Agent(id).Present() {
		return fmt.Errorf("agent %d: is already in the swarm", id)
	}
	return nil
}

// admit copies a state into the lane of an id, making the id's block if there is none.
func (s *Swarm) admit(id int32, state *engine.State) {
	i, found := s.blockIndex(id)
	if !found {
		s.blocks = slices.Insert(s.blocks, i, newBlock(s.plan, id-int32(laneOf(id))))
	}
	s.pack(s.blocks[i], id, state)
	s.blocks[i].present.add(id)
	if len(state.Dropped) > 0 {
		s.blocks[i].dropped[id] = state.Dropped
	}
	s.count++
}

// Leave takes the agent out of its squad and out of the swarm, and frees its id.
// No verb is told: call Halt first for that.
func (a Agent) Leave() error {
	b, id, err := a.findAtRest()
	if err != nil {
		return err
	}
	s := a.swarm
	if u := s.unitOf[id]; u != nil {
		u.squad.remove(a)
	}
	b.setIntents(id, engine.NoIntent, engine.NoIntent)
	b.present.remove(id)
	delete(b.strayGenes, id)
	delete(b.strayProgress, id)
	delete(b.dropped, id)
	s.count--
	if !b.present.any() {
		i, _ := s.blockIndex(id)
		s.blocks = slices.Delete(s.blocks, i, i+1)
	}
	return nil
}
