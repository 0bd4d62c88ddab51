package gai

import (
	"fmt"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
)

// A Squad is a group of brains that share an order: the pick of the living
// member with the most leadership, unless the game commands another. The order
// biases the others' choice and does not force it.
//
// The zero value is an empty squad. A verb may change the squad while it acts;
// a member that joins then starts on the next tick.
type Squad[A any] struct {
	members []*SquadMember[A] // in the order in which they joined
	command string            // the action that the game has ordered, or ""
	turns   []*SquadMember[A] // Act's copy of members, which a verb may change meanwhile
}

// A SquadMember is a brain in a squad, under the id that the game gave it.
type SquadMember[A any] struct {
	ID    int
	Brain *Brain[A]
	Alive bool
}

// Join adds a living member. Its id, from 0 to 2^31-1, and its brain must be new to the squad.
func (s *Squad[A]) Join(id int, brain *Brain[A]) error {
	switch {
	case id < 0 || id > math.MaxInt32:
		return fmt.Errorf("member %d: the id must be from 0 to %d", id, math.MaxInt32)
	case brain == nil || brain.agent().Game == nil:
		return fmt.Errorf("member %d: has no brain", id)
	}
	for _, m := range s.members {
		if m.ID == id {
			return fmt.Errorf("member %d: is already in the squad", id)
		}
		if m.Brain == brain {
			return fmt.Errorf("member %d: has the brain of member %d", id, m.ID)
		}
	}
	s.members = append(s.members, &SquadMember[A]{ID: id, Brain: brain, Alive: true})
	return nil
}

// Leave removes a member, whose brain goes on with no order.
func (s *Squad[A]) Leave(id int) error {
	i, err := s.index(id)
	if err != nil {
		return err
	}
	s.members[i].Alive = false // so that it loses any turn it is waiting for
	s.members[i].Brain.SetOrder("")
	s.members = slices.Delete(s.members, i, i+1)
	return nil
}

// Kill halts a member's brain. It stays in the squad, dead, until it leaves.
func (s *Squad[A]) Kill(id int) error {
	i, err := s.index(id)
	if err != nil {
		return err
	}
	if m := s.members[i]; m.Alive {
		m.Alive = false
		m.Brain.SetOrder("")
		m.Brain.Halt()
	}
	return nil
}

func (s *Squad[A]) index(id int) (int, error) {
	i := slices.IndexFunc(s.members, func(m *SquadMember[A]) bool { return m.ID == id })
	if i < 0 {
		return i, fmt.Errorf("member %d: is not in the squad", id)
	}
	return i, nil
}

// Members returns the living and the dead, in the order in which they joined.
func (s *Squad[A]) Members() []SquadMember[A] {
	members := make([]SquadMember[A], len(s.members))
	for i, m := range s.members {
		members[i] = *m
	}
	return members
}

// Leader returns the leader's id, or -1 if nobody is alive.
func (s *Squad[A]) Leader() int {
	if leader := s.leader(); leader != nil {
		return leader.ID
	}
	return -1
}

func (s *Squad[A]) leader() *SquadMember[A] {
	var leader *SquadMember[A]
	highest := -1.0
	for _, m := range s.members {
		if leadership := m.Brain.agent().Genes[kernel.Leadership]; m.Alive && leadership > highest {
			leader, highest = m, leadership
		}
	}
	return leader
}

// Command orders an action for every member, the leader too, until it is
// called with "".
func (s *Squad[A]) Command(action string) { s.command = action }

// Order returns the action that the squad intends, or "".
func (s *Squad[A]) Order() string {
	if leader := s.leader(); s.command == "" && leader != nil {
		action, _ := leader.Brain.Intent()
		return action
	}
	return s.command
}

// Tick has every living member think, and then every living member act.
func (s *Squad[A]) Tick(dt float64) error {
	if err := s.Think(dt); err != nil {
		return err
	}
	return s.Act(dt)
}

// Think has the leader think, and then the other living members, under its order.
func (s *Squad[A]) Think(dt float64) error {
	if err := engine.CheckDt(dt); err != nil {
		return err
	}
	leader := s.leader()
	if leader == nil {
		return nil
	}
	leader.Brain.SetOrder(s.command)
	if err := leader.Brain.Think(dt); err != nil {
		return err
	}
	order := s.Order()
	for _, m := range s.members {
		if m.Alive && m != leader {
			m.Brain.SetOrder(order)
			if err := m.Brain.Think(dt); err != nil {
				return err
			}
		}
	}
	return nil
}

// Act has the living members act, in the order in which they joined.
func (s *Squad[A]) Act(dt float64) error {
	if err := engine.CheckDt(dt); err != nil {
		return err
	}
	s.turns = append(s.turns[:0], s.members...)
	for _, m := range s.turns {
		if m.Alive {
			if err := m.Brain.Act(dt); err != nil {
				return err
			}
		}
	}
	return nil
}
