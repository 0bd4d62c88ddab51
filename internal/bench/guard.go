package bench

import (
	"context"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
)

const guardWork = "guard tree"

// guardNames are the names of the contests, by what patrol returns.
var guardNames = map[tree.Status]string{tree.Success: "GuardTree", tree.Running: "RunningGuardTree"}

// guardContest ticks one agent's tree of 15 nodes, in which three guards fail and patrol returns the given status.
// If that is success, the tree ends on every tick. If it is running, later ticks go straight back to patrol.
func guardContest(p *peers, patrol tree.Status) contest {
	const ticks = 10_000
	status := engine.StatusNames[patrol]
	return contest{name: guardNames[patrol], steps: 4, ops: ticks, sides: []side{
		{"tree", guardWork, func(context.Context) (*runner, error) { return openGuard(ticks, patrol) }},
		p.side("gump", guardWork, "guard-gump.js", "", ticks, status),
		p.side("mistreevous", guardWork, "guard.js", "mistreevous", ticks, status),
	}}
}

type guard struct {
	alarms [3]float64
	calls  [10]float64 // of each sensor, and then of each verb
}

func guardTree(patrol tree.Status) (*tree.Tree[*guard], error) {
	game := tree.Bindings[*guard]{Sensors: map[string]func(*guard) float64{}, Verbs: map[string]func(*guard, tree.Call) tree.Status{}}
	for i, name := range []string{"hurt", "seesEnemy", "hearsNoise"} {
		game.Sensors[name] = func(g *guard) float64 { g.calls[i]++; return g.alarms[i] }
	}
	for i, name := range []string{"shout", "flee", "chase", "strike", "search", "patrol", "look"} {
		result := tree.Success
		if name == "patrol" {
			result = patrol
		}
		game.Verbs[name] = func(g *guard, _ tree.Call) tree.Status { g.calls[len(g.alarms)+i]++; return result }
	}
	when := func(sensor string) tree.Node { return tree.Condition(tree.Test{Sensor: sensor}) }
	return tree.Compile(tree.Selector(
		tree.Sequence(when("hurt"), tree.Verb("shout"), tree.Verb("flee")),
		tree.Sequence(when("seesEnemy"), tree.Verb("chase"), tree.Verb("strike")),
		tree.Sequence(when("hearsNoise"), tree.Verb("search")),
		tree.Sequence(tree.Verb("patrol"), tree.Verb("look")),
	), game)
}

func openGuard(ticks int, patrol tree.Status) (*runner, error) {
	compiled, err := guardTree(patrol)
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
