package trees

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// controller gives each agent of a side its own run of one tree.
func controller(root tree.Node, dt float64, memories ...memory) arena.Controller {
	return func(side arena.Side) (arena.Team, error) {
		compiled, err := tree.Compile(root, bindings(side.Game, memories))
		if err != nil {
			return nil, err
		}
		return arena.Pilots(side, func(agent *arena.Agent) (arena.Pilot, error) {
			board := newBlackboard(side, agent, memories, dt)
			runner, err := compiled.NewRunner(board, nil, side.Rand.Uint32())
			return &pilot{runner, board}, err
		})
	}
}

// A pilot is one agent's run of the tree, and its arena.Pilot.
type pilot struct {
	*tree.Runner[*blackboard]
	board *blackboard
}

func (p *pilot) Tick(dt float64) (tree.Status, error) {
	p.board.remember()
	return p.Runner.Tick(dt)
}

func (p *pilot) Mind() arena.Mind {
	return arena.Mind{Doing: p.board.doing, Signals: p.board.signals(), Notes: p.String()}
}
