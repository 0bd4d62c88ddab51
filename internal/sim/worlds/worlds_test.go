package worlds

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/sim/arena"
)

func ownProfile(t testing.TB, world *arena.World) arena.Controller {
	brains, err := world.LoadGAI(world.Profile, engine.Ablation{})
	if err != nil {
		t.Fatal(err)
	}
	return brains.Controller(arena.RandomGenomes)
}

// outcome plays an episode, and returns every body's stats.
func outcome(
	t *testing.T, world *arena.World, seed uint64, controller arena.Controller, observe func(*arena.Play),
) (all []map[string]float64) {
	t.Helper()
	play, err := world.Begin(seed, nil, controller)
	if err != nil {
		t.Fatal(err)
	}
	err = play.Finish(func() {
		if observe != nil {
			observe(play)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, player := range slices.Concat(play.Sides...) {
		all = append(all, player.Body.Stats())
	}
	return all
}

func eachWorld(t *testing.T, test func(*testing.T, *arena.World)) {
	for _, world := range All {
		t.Run(world.Name, func(t *testing.T) { test(t, world) })
	}
}

func TestOnlyTheSeedChangesAnEpisode(t *testing.T) {
	eachWorld(t, func(t *testing.T, world *arena.World) {
		controller := ownProfile(t, world)
		first := outcome(t, world, 1, controller, nil)
		if cmp.Equal(first, outcome(t, world, 2, controller, nil)) {
			t.Error("another seed gave the same episode")
		}
		if diff := cmp.Diff(first, outcome(t, world, 1, controller, nil)); diff != "" {
			t.Error(diff)
		}
	})
}

func TestLookingChangesNothingAndEverySensorMoves(t *testing.T) {
	eachWorld(t, func(t *testing.T, world *arena.World) {
		controller := ownProfile(t, world)
		sensors := world.Bindings().Sensors
		seen := map[string]map[bool]bool{}
		for name := range sensors {
			seen[name] = map[bool]bool{}
		}
		firsts := map[string]float64{}
		look := func(play *arena.Play) {
			play.Episode.View()
			for i, player := range play.Sides[0][:5] {
				play.Teams[0].Mind(i)
				for name, read := range sensors {
					reading := read(&player.Agent)
					if _, ok := firsts[name]; !ok {
						firsts[name] = reading
					}
					seen[name][reading == firsts[name]] = true
					if math.IsNaN(reading) || math.IsInf(reading, 0) {
						t.Fatalf("%s read %v", name, reading)
					}
				}
			}
		}
		for seed := range uint64(4) {
			unobserved := outcome(t, world, seed, controller, nil)
			observed := outcome(t, world, seed, controller, look)
			if diff := cmp.Diff(unobserved, observed); diff != "" {
				t.Fatal(diff)
			}
		}
		for name := range sensors {
			if len(seen[name]) < 2 {
				t.Errorf("%s always read %v", name, firsts[name])
			}
		}
	})
}

// ordered ticks a team's brains by themselves, first to last or last to first.
type ordered struct {
	*arena.Brains
	agents []int
}

func (o *ordered) Kill(agent int) {
	o.Brains.Kill(agent)
	o.agents = slices.DeleteFunc(o.agents, func(i int) bool { return i == agent })
}

func (o *ordered) Tick(dt float64) error {
	for _, i := range o.agents {
		if err := o.Brains.Brains[i].Tick(dt); err != nil {
			return err
		}
	}
	return nil
}

func TestTheOrderOfAgentsDoesNotMatter(t *testing.T) {
	eachWorld(t, func(t *testing.T, world *arena.World) {
		in := func(order func([]int)) arena.Controller {
			return func(side arena.Side) (arena.Team, error) {
				team, err := ownProfile(t, world)(side)
				o := &ordered{Brains: team.(*arena.Brains)}
				for i := range side.Agents {
					o.agents = append(o.agents, i)
				}
				order(o.agents)
				return o, err
			}
		}
		for seed := range uint64(4) {
			forward := outcome(t, world, seed, in(func([]int) {}), nil)
			backward := outcome(t, world, seed, in(slices.Reverse), nil)
			if diff := cmp.Diff(forward, backward); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

// A user's profile may run any verbs side by side.
func TestVerbsBearBeingRunTogether(t *testing.T) {
	eachWorld(t, func(t *testing.T, world *arena.World) {
		r := arena.Stream(1, 0)
		for seed := range uint64(8) {
			var spec gai.Spec
			for a := range 12 {
				var verbs []tree.Node
				for range 1 + r.IntN(3) {
					verbs = append(verbs, tree.Verb(world.Verbs[r.IntN(len(world.Verbs))].Name))
				}
				spec.Actions = append(spec.Actions, gai.ActionSpec{
					Name: fmt.Sprint("a", a),
					Gene: "chaos",
					Hold: a%2 == 0,
					Tree: tree.Parallel(verbs...),
				})
			}
			jumbled := *world
			jumbled.Profile, _ = spec.MarshalJSON()
			if outcome(t, world, seed, ownProfile(t, &jumbled), nil) == nil {
				t.Error("no stats")
			}
		}
	})
}
