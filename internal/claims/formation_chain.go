package claims

import (
	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// A chainTeam is a chain of command: a side that one brain plays. With no brain it does nothing.
type chainTeam struct{ brain *gai.Brain[[]*arena.Agent] }

func (chainTeam) Kill(int)            {}
func (chainTeam) Mind(int) arena.Mind { return arena.Mind{} }

func (c chainTeam) Tick(dt float64) error {
	if c.brain == nil {
		return nil
	}
	return c.brain.Tick(dt)
}

// idle is the controller of a side that does nothing.
func idle(arena.Side) (arena.Team, error) { return chainTeam{}, nil }

// chain gives a staging one brain, with a random genome, that reads the sensors of so many members.
func chain(membersRead int) func() (arena.Controller, error) {
	controller := func(side arena.Side) (arena.Team, error) {
		profile, err := gai.Load(worlds.Corridor.Profile, chainBindings(side, membersRead))
		if err != nil {
			return nil, err
		}
		genes := (*engine.SealedGame[[]*arena.Agent])(profile).Open().Genes
		genome := arena.RandomGenomes(side.Rand, genes, 1)[0]
		brain, err := profile.NewBrain(side.Agents, genome, side.Rand.Uint32())
		return chainTeam{brain}, err
	}
	return func() (arena.Controller, error) { return controller, nil }
}

// chainBindings lets one brain play a whole side, whose first member is the leader. A sensor is the mean of
// the first membersRead members' readings. All members do a verb, and the leader reports how it went.
func chainBindings(side arena.Side, membersRead int) tree.Bindings[[]*arena.Agent] {
	game := tree.Bindings[[]*arena.Agent]{
		Sensors: map[string]func([]*arena.Agent) float64{},
		Verbs:   map[string]func([]*arena.Agent, tree.Call) tree.Status{},
	}
	for name, sensor := range side.Game.Sensors {
		game.Sensors[name] = func(members []*arena.Agent) float64 {
			sum := 0.0
			for _, member := range members[:membersRead] {
				sum += sensor(member)
			}
			return sum / float64(membersRead)
		}
	}
	for name, verb := range side.Game.Verbs {
		statuses := make([]tree.Status, len(side.Agents))
		game.Verbs[name] = func(members []*arena.Agent, call tree.Call) tree.Status {
			for i, member := range members {
				own := call
				own.First = call.First || statuses[i] != tree.Running // one that has ended starts again
				statuses[i] = verb(member, own)
			}
			return statuses[0]
		}
	}
	return game
}
