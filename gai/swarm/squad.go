package swarm

import (
	"cmp"
	"container/heap"
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
)

// A Squad is a group of agents that share an order, as in a [gai.Squad]: the
// pick of the member with the most leadership, unless the game commands
// another. Its members tick with their swarms. The zero value is an empty squad.
//
// A squad has no dead members: when an agent dies, halt it and have it leave its swarm.
//
// Members may be in different swarms. Tick the leader's swarm first, or the
// others get its pick a tick late.
type Squad struct {
	members succession
	byAgent map[Agent]*member
	joins   int64   // how many have ever joined
	leader  Agent   // the zero Agent if there are no members
	command string  // the action that the game has ordered, or ""
	units   []*unit // one for each swarm that has members
}

// A unit is the part of a squad that is in one swarm.
type unit struct {
	squad *Squad
	swarm *Swarm
	index int // in swarm.units
	size  int // the number of members
	// given is the order that the followers have, unless the unit is stale.
	given string
	stale bool
}

// Join adds an agent, which must be in a swarm and in no squad.
func (q *Squad) Join(agent Agent) error {
	b, id, err := agent.findAtRest()
	if err != nil {
		return err
	}
	if agent.swarm.unitOf[id] != nil {
		return fmt.Errorf("agent %d: is already in a squad", id)
	}
	if err := q.checkAtRest(); err != nil {
		return err
	}
	u := q.unitIn(agent.swarm)
	u.size++
	agent.swarm.unitOf[id] = u
	m := &member{Agent: agent, leadership: b.row(id)[kernel.Leadership], joined: q.joins}
	q.joins++
	if q.byAgent == nil {
		q.byAgent = map[Agent]*member{}
	}
	q.byAgent[agent] = m
	heap.Push(&q.members, m)
	q.appointLeader()
	return nil
}

// unitIn returns the squad's unit in a swarm, which it makes if there is none.
func (q *Squad) unitIn(s *Swarm) *unit {
	if i := slices.IndexFunc(q.units, func(u *unit) bool { return u.swarm == s }); i >= 0 {
		return q.units[i]
	}
	u := &unit{squad: q, swarm: s, index: len(s.units)}
	q.units = append(q.units, u)
	s.units = append(s.units, u)
	return u
}

// Leave removes a member, which goes on in its swarm with no order.
func (q *Squad) Leave(agent Agent) error {
	if err := q.checkAtRest(); err != nil {
		return err
	}
	if q.byAgent[agent] == nil {
		return fmt.Errorf("agent %d: is not in the squad", agent.id)
	}
	q.remove(agent)
	return nil
}

func (q *Squad) remove(agent Agent) {
	s, id := agent.swarm, int32(agent.id)
	u := s.unitOf[id]
	delete(s.unitOf, id)
	u.size--
	if u.size == 0 {
		q.dropUnit(u)
	}
	agent.setOrder(s.orders.intern(""))
	heap.Remove(&q.members, q.byAgent[agent].place)
	delete(q.byAgent, agent)
	if agent == q.leader {
		q.appointLeader()
	}
}

// dropUnit takes an empty unit out of its squad and its swarm, whose last unit takes its place.
func (q *Squad) dropUnit(u *unit) {
	s := u.swarm
	last := s.units[len(s.units)-1]
	s.units[u.index] = last
	last.index = u.index
	s.units = slices.Delete(s.units, len(s.units)-1, len(s.units))
	q.units = slices.DeleteFunc(q.units, func(other *unit) bool { return other == u })
}

// appointLeader makes the first in the succession the leader.
func (q *Squad) appointLeader() {
	if b, id := q.leader.find(); b != nil {
		b.leaders.remove(id)
	}
	q.leader = Agent{}
	if len(q.members) > 0 {
		q.leader = q.members[0].Agent
		b, id := q.leader.find()
		b.leaders.add(id)
	}
	q.markStale()
}

// Members returns the members in the order in which they joined.
func (q *Squad) Members() []Agent {
	byJoining := func(a, b *member) int { return cmp.Compare(a.joined, b.joined) }
	var agents []Agent
	for _, m := range slices.SortedFunc(slices.Values(q.members), byJoining) {
		agents = append(agents, m.Agent)
	}
	return agents
}

// Leader returns the leader, or false if the squad is empty.
func (q *Squad) Leader() (Agent, bool) { return q.leader, len(q.members) > 0 }

// Command orders an action for every member, the leader too, until it is called with "".
func (q *Squad) Command(action string) error {
	if err := q.checkAtRest(); err != nil {
		return err
	}
	if action != q.command {
		q.command = action
		q.markStale()
	}
	return nil
}

// Order returns the action that the squad intends, or "".
func (q *Squad) Order() string {
	if q.command != "" {
		return q.command
	}
	action, _ := q.leader.Intent()
	return action
}

func (q *Squad) checkAtRest() error {
	for _, u := range q.units {
		if err := u.swarm.checkAtRest(); err != nil {
			return err
		}
	}
	return nil
}

// markStale makes the next think give every member its order again. It also
// numbers the names that may be ordered, so that a tick need not allocate.
func (q *Squad) markStale() {
	for _, u := range q.units {
		u.stale = true
		u.swarm.orders.intern(q.command)
		if q.leader.swarm != nil && q.leader.swarm != u.swarm {
			for _, action := range q.leader.swarm.plan.Actions {
				u.swarm.orders.intern(action)
			}
		}
	}
}

// commandLeaders gives each leader in this swarm its squad's command, if that may have changed.
func (s *Swarm) commandLeaders() {
	for _, u := range s.units {
		if q := u.squad; u.stale && q.leader.swarm == s {
			q.leader.setOrder(s.orders.intern(q.command))
		}
	}
}

// orderFollowers gives the other members in this swarm their squad's order, if that may have changed.
func (s *Swarm) orderFollowers() {
	for _, u := range s.units {
		if order := u.squad.Order(); u.stale || order != u.given {
			u.given = order
			u.stale = false
			id := s.orders.intern(order)
			for _, member := range u.squad.members {
				if member.swarm == s && member.Agent != u.squad.leader {
					member.setOrder(id)
				}
			}
		}
	}
}
