package adapter

import (
	"fmt"

	"github.com/gailab/gailab/gai/tree"
)

// runTree answers with brainless runners, which must act as the one-action brains of the specification.
func runTree(r *request) (object, error) {
	compiled, err := tree.Load(r.Tree, r.game())
	if err != nil {
		return nil, err
	}
	actors := make([]actor, len(r.Genomes))
	runners := make([]*tree.Runner[*actor], len(r.Genomes))
	for i, genome := range r.Genomes {
		runners[i], err = compiled.NewRunner(&actors[i], genome, 0)
		if err != nil {
			return nil, err
		}
	}
	trace, err := r.trace(func(s *step) (object, error) {
		i := int(s.Agent.n)
		if i < 0 || i >= len(runners) {
			return nil, fmt.Errorf("agent: %d is not an index of genomes", i)
		}
		actors[i].begin(s.script)
		if s.Halt {
			runners[i].Halt()
		}
		status, err := runners[i].Tick(s.Dt)
		return actors[i].record(status), err
	})
	return object{"trace": trace}, err
}
