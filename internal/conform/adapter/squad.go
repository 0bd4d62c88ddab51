package adapter

import (
	"errors"

	"github.com/gailab/gailab/gai"
)

type scriptedSquad struct {
	*gai.Squad[*actor]
	profiles []*gai.Profile[*actor]
	actors   map[int]*actor // by member id
}

func newSquad(r *request) (subject, error) {
	if len(r.Profiles) == 0 {
		return nil, errors.New("profiles: must have one or more items")
	}
	q := &scriptedSquad{Squad: new(gai.Squad[*actor]), actors: map[int]*actor{}}
	game := r.game()
	for _, text := range r.Profiles {
		compiled, err := gai.Load(text, game)
		if err != nil {
			return nil, err
		}
		q.profiles = append(q.profiles, compiled)
	}
	var err error
	if r.Save != nil {
		q.Squad, err = gai.ResumeSquad(r.Save, q.newMember)
	}
	return q, err
}

// newMember returns the profile and a new actor for a member. The squad refuses a negative id.
func (q *scriptedSquad) newMember(id int) (*gai.Profile[*actor], *actor) {
	q.actors[id] = new(actor)
	return q.profiles[max(id, 0)%len(q.profiles)], q.actors[id]
}

func (q *scriptedSquad) join(id int, genome gai.Genome, salt uint32) error {
	compiled, agent := q.newMember(id)
	brain, err := compiled.NewBrain(agent, genome, salt)
	if err != nil {
		return err
	}
	return q.Join(id, brain)
}

func (q *scriptedSquad) step(s *step) (object, error) {
	for _, joiner := range s.Join {
		if err := q.join(int(joiner.ID.n), joiner.Genome, joiner.Salt.n); err != nil {
			return nil, err
		}
	}
	scripts := s.scriptsByID()
	for _, m := range q.Members() {
		q.scripted(m).begin(scripts[int64(m.ID)])
	}
	if err := errors.Join(forEach(s.Leave, q.Leave), forEach(s.Kill, q.Kill)); err != nil {
		return nil, err
	}
	if s.Command != nil {
		q.Command(*s.Command)
	}
	err := q.Tick(s.Dt)
	members := []object{}
	for _, m := range q.Members() {
		members = append(members, object{"id": m.ID, "alive": m.Alive, "brain": q.scripted(m).record()})
	}
	return object{"leader": q.Leader(), "order": q.Order(), "members": members}, err
}

func (s *step) scriptsByID() map[int64]script {
	scripts := map[int64]script{}
	for _, given := range s.Scripts {
		scripts[given.ID.n] = given.script
	}
	return scripts
}

func (q *scriptedSquad) scripted(m gai.SquadMember[*actor]) scriptedBrain {
	return scriptedBrain{Brain: m.Brain, actor: q.actors[m.ID]}
}

func (q *scriptedSquad) dropped() any {
	byMember := []any{}
	for _, m := range q.Members() {
		byMember = append(byMember, q.scripted(m).dropped())
	}
	return byMember
}

func forEach(ids []whole[int32], do func(int) error) error {
	for _, id := range ids {
		if err := do(int(id.n)); err != nil {
			return err
		}
	}
	return nil
}
