package gai

import (
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/core/tape"
)

// A Squad is a group of brains that share an order: the pick of the living
// member with the most leadership, unless the game commands another. The order
// biases the others' choice and does not force it.
//
// The zero value is an empty squad. A sensor, verb or halt may change the squad;
// a member that joins then takes part from the next Think or Act.
type Squad[A any] struct {
	members roster[SquadMember[A]]
	idOf    map[*Brain[A]]int // by a member's brain
	command string            // the action that the game has ordered, or ""
	// recorder is nil unless the squad is being recorded, under name.
	recorder *Recorder
	name     string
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
	if s.members.find(int64(id)) != nil {
		return fmt.Errorf("member %d: is already in the squad", id)
	}
	if owner, taken := s.idOf[brain]; taken {
		return fmt.Errorf("member %d: has the brain of member %d", id, owner)
	}
	member := SquadMember[A]{ID: id, Brain: brain, Alive: true}
	if s.recorder != nil {
		if err := s.recordMember(member); err != nil {
			return err
		}
		brain.agent().Track.Event(tape.Joined)
	}
	s.admit(member)
	return nil
}

func (s *Squad[A]) admit(m SquadMember[A]) {
	if s.idOf == nil {
		s.idOf = map[*Brain[A]]int{}
	}
	s.idOf[m.Brain] = m.ID
	s.members.add(int64(m.ID), m)
}

// Leave removes a member, whose brain goes on with no order.
func (s *Squad[A]) Leave(id int) error {
	m, err := s.find(id)
	if err != nil {
		return err
	}
	if track := s.trackOf(m); track != nil {
		track.Event(tape.Left)
		track.SetSquad("")
	}
	m.Brain.SetOrder("")
	delete(s.idOf, m.Brain)
	s.members.remove(int64(id))
	return nil
}

// Kill halts a member's brain. It stays in the squad, dead, until it leaves.
func (s *Squad[A]) Kill(id int) error {
	m, err := s.find(id)
	if err != nil {
		return err
	}
	if m.Alive {
		m.Alive = false
		m.Brain.RecordDeath()
		m.Brain.SetOrder("")
		m.Brain.Halt()
	}
	return nil
}

func (s *Squad[A]) find(id int) (*SquadMember[A], error) {
	m := s.members.find(int64(id))
	if m == nil {
		return nil, fmt.Errorf("member %d: is not in the squad", id)
	}
	return m, nil
}

// Members returns the living and the dead, in the order in which they joined.
func (s *Squad[A]) Members() []SquadMember[A] {
	members := make([]SquadMember[A], 0, s.members.len())
	for m := range s.members.all() {
		members = append(members, *m)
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
	for m := range s.members.all() {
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
func (s *Squad[A]) Order() string { return s.orderFrom(s.leader()) }

func (s *Squad[A]) orderFrom(leader *SquadMember[A]) string {
	if s.command == "" && leader != nil {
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
	members := s.members.all() // before the leader's sensors can add to them
	leader.Brain.SetOrder(s.command)
	if err := leader.Brain.Think(dt); err != nil {
		return err
	}
	order := s.orderFrom(leader)
	for m := range members {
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
	for m := range s.members.all() {
		if m.Alive {
			if err := m.Brain.Act(dt); err != nil {
				return err
			}
		}
	}
	return nil
}
