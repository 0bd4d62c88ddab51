package bench

import (
	"context"

	"github.com/gailab/gailab/gai/tree"
)

const guardName, guardWork = "GuardTree", "guard tree"

// guardContest ticks one agent's tree of 15 nodes, in which three guards fail and patrol succeeds.
func guardContest(p *peers) contest {
	const ticks = 10_000
	return contest{name: guardName, steps: 4, ops: ticks, sides: []side{
		{"tree", guardWork, func(context.Context) (*runner, error) { return openGuard(ticks) }},
		p.side("mistreevous", guardWork, "guard.js", "mistreevous", ticks),
	}}
}

type guard struct {
	alarms [3]float64
	calls  [10]float64 // of each sensor, and then of each verb
}

func guardTree() (*tree.Tree[*guard], error) {
	game := tree.Bindings[*guard]{Sensors: map[string]func(*guard) float64{}, Verbs: map[string]func(*guard, tree.Call) tree.Status{}}
	for i, name := range []string{"hurt", "seesEnemy", "hearsNoise"} {
		game.Sensors[name] = func(g *guard) float64 { g.calls[i]++; return g.alarms[i] }
	}
	for i, name := range []string{"shout", "flee", "chase", "strike", "search", "patrol", "look"} {
		game.Verbs[name] = func(g *guard, _ tree.Call) tree.Status { g.calls[len(g.alarms)+i]++; return tree.Success }
	}
	when := func(sensor string) tree.Node { return tree.Condition(tree.Test{Sensor: sensor}) }
	return tree.Compile(tree.Selector(
		tree.Sequence(when("hurt"), tree.Verb("shout"), tree.Verb("flee")),
		tree.Sequence(when("seesEnemy"), tree.Verb("chase"), tree.Verb("strike")),
		tree.Sequence(when("hearsNoise"), tree.Verb("search")),
		tree.Sequence(tree.Verb("patrol"), tree.Verb("look")),
	), game)
}

func openGuard(ticks int) (*runner, error) {
	compiled, err := guardTree()
	if err != nil {
		return nil, err
	}
	g := new(guard)
	r, err := compiled.NewRunner(g, nil, 0)
	return inProcess(func() error {
		for range ticks {
			if _, err := r.Tick(frameDt); err != nil {
				return err
			}
		}
		return nil
	}, func() uint32 { return checksum(g.calls[:]) }), err
}
