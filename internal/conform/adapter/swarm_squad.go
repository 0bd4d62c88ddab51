package adapter

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/swarm"
)

// A swarmSquad has a crowd for each profile. A swarm has no dead, so those are kept as lone brains.
type swarmSquad struct {
	swarm.Squad
	crowds   []*crowd
	profiles []*gai.Profile[*actor]
	roster   []*swarmMember // in the squad's list order, the dead included
	command  string
}

// A swarmMember is an agent of a crowd while it lives, and a lone brain after that.
type swarmMember struct {
	*crowdAgent
	number    int                // its id in the squad, which is not its id in the crowd
	deadBrain *gai.Brain[*actor] // nil while it lives
}

type savableBrain interface {
	brainState
	Save() ([]byte, error)
	Dropped() []string
}

func (s *swarmMember) brain() savableBrain {
	if s.deadBrain != nil {
		return s.deadBrain
	}
	return s.Agent
}

func newSwarmSquad(r *request) (subject, error) {
	lone, err := newSquad(r) // checks the profiles and any save
	if err != nil {
		return nil, err
	}
	resumed := lone.(*scriptedSquad)
	q := &swarmSquad{profiles: resumed.profiles}
	for _, profile := range r.Profiles {
		c, err := newCrowd(r, profile)
		if err != nil {
			return nil, err
		}
		q.crowds = append(q.crowds, c)
	}
	if r.Save == nil {
		return q, nil
	}
	for _, m := range resumed.Members() {
		s := q.addMember(m.ID)
		if m.Alive {
			err = errors.Join(err, swarm.FromBrain(s.Agent, m.Brain), q.Join(s.Agent))
		} else {
			s.deadBrain = m.Brain
		}
	}
	var saved struct{ Command string }
	err = errors.Join(err, json.Unmarshal(r.Save, &saved))
	q.command = saved.Command
	return q, err
}

func (q *swarmSquad) addMember(number int) *swarmMember {
	s := &swarmMember{crowdAgent: q.crowds[number%len(q.crowds)].newAgent(), number: number}
	q.roster = append(q.roster, s)
	return s
}

func (q *swarmSquad) find(number int) (*swarmMember, error) {
	if i := slices.IndexFunc(q.roster, func(s *swarmMember) bool { return s.number == number }); i >= 0 {
		return q.roster[i], nil
	}
	return nil, fmt.Errorf("member %d: is not in the squad", number)
}

func (q *swarmSquad) join(number int, genome gai.Genome, salt uint32) error {
	if _, err := q.find(number); err == nil || number < 0 {
		return fmt.Errorf("member %d: the id must be new, and not negative", number)
	}
	s := q.addMember(number)
	if err := s.crowd.Join(s.ID(), genome, salt); err != nil {
		return err
	}
	return q.Join(s.Agent)
}

func (q *swarmSquad) leave(number int) error {
	s, err := q.find(number)
	if err == nil && s.deadBrain == nil {
		err = s.Leave()
	}
	q.roster = slices.DeleteFunc(q.roster, func(other *swarmMember) bool { return other == s })
	return err
}

func (q *swarmSquad) kill(number int) error {
	s, err := q.find(number)
	if err != nil || s.deadBrain != nil {
		return err
	}
	if err := errors.Join(q.Leave(s.Agent), s.Halt()); err != nil {
		return err
	}
	s.deadBrain, err = swarm.ToBrain(s.Agent, q.profiles[number%len(q.profiles)], s.actor)
	return errors.Join(err, s.Leave())
}

func (q *swarmSquad) step(s *step) (object, error) {
	for _, joiner := range s.Join {
		if err := q.join(int(joiner.ID.n), joiner.Genome, joiner.Salt.n); err != nil {
			return nil, err
		}
	}
	scripts := s.scriptsByID()
	for _, m := range q.roster {
		m.actor.beginBrainStep(m.brain(), scripts[int64(m.number)])
	}
	if s.Command != nil {
		q.command = *s.Command
	}
	if err := errors.Join(forEach(s.Leave, q.leave), forEach(s.Kill, q.kill), q.Command(q.command)); err != nil {
		return nil, err
	}
	leader, err := q.tick(s.Dt)
	members := []object{}
	for _, m := range q.roster {
		record := m.actor.brainRecord(m.brain())
		members = append(members, object{"id": m.number, "alive": m.deadBrain == nil, "brain": record})
	}
	return object{"leader": leader, "order": q.Order(), "members": members}, err
}

// tick runs every crowd, the leader's first, and returns the leader's id, or -1.
func (q *swarmSquad) tick(dt float64) (leader int, err error) {
	leader = -1
	agent, _ := q.Leader()
	for _, m := range q.roster {
		if m.Agent == agent {
			leader = m.number
		}
	}
	first := max(leader, 0) % len(q.crowds)
	for i := range q.crowds {
		if err := q.crowds[(first+i)%len(q.crowds)].Tick(dt); err != nil {
			return leader, err
		}
	}
	return leader, nil
}

func (q *swarmSquad) dropped() any {
	byMember := [][]string{}
	for _, m := range q.roster {
		byMember = append(byMember, append([]string{}, m.brain().Dropped()...))
	}
	return byMember
}

func (q *swarmSquad) Save() ([]byte, error) {
	members := []object{}
	for _, m := range q.roster {
		brain, err := m.brain().Save()
		if err != nil {
			return nil, err
		}
		members = append(members, object{"id": m.number, "alive": m.deadBrain == nil, "brain": json.RawMessage(brain)})
	}
	return json.Marshal(object{"format": 1, "kind": "squad", "command": q.command, "members": members})
}
