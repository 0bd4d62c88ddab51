package gai

import (
	"encoding/json"
	"math"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
)

// Save returns the squad and all its brains as versioned JSON. Call it between ticks.
func (s *Squad[A]) Save() ([]byte, error) {
	members := make([]map[string]any, s.members.len())
	for i, m := range s.Members() {
		brain, err := m.Brain.agent().Save()
		if err != nil {
			return nil, err
		}
		members[i] = map[string]any{"id": m.ID, "alive": m.Alive, "brain": brain}
	}
	return json.Marshal(map[string]any{"format": 1, "kind": "squad", "command": s.command, "members": members})
}

// ResumeSquad makes the squad that was saved. It asks member for the profile
// and the game's value of each id; a nil profile means that the game has no
// such member, which is an error.
func ResumeSquad[A any](save []byte, member func(id int) (*Profile[A], A)) (*Squad[A], error) {
	root, err := jsondoc.Parse("save", save, engine.MaxSaveBytes)
	if err != nil {
		return nil, err
	}
	if !root.Versioned("squad", "command", "members") {
		return nil, root.Err()
	}
	s := &Squad[A]{command: root.Key("command").Text()}
	taken := map[int64]bool{}
	for _, item := range root.Key("members").Items() {
		if item.Object("id", "alive", "brain") {
			s.admit(readSquadMember(item, taken, member))
		}
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// readSquadMember resumes one member. It reads the brain even after a problem, so that the error lists them all.
func readSquadMember[A any](n jsondoc.Node, taken map[int64]bool, lookUp func(id int) (*Profile[A], A)) SquadMember[A] {
	id, ok := n.Key("id").NewID(0, math.MaxInt32, taken)
	m := SquadMember[A]{ID: int(id), Brain: new(Brain[A]), Alive: n.Key("alive").Bool()}
	var game *engine.Game[A] // unused once the document has a problem
	var agent A
	if ok {
		var profile *Profile[A]
		profile, agent = lookUp(m.ID)
		if profile == nil {
			n.Key("id").Problem("the game has no member %d", id)
		} else {
			game = profile.game()
		}
	}
	m.Brain.agent().Resume(game, agent, n.Key("brain"))
	return m
}
