package game

import (
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/sim/arena"
)

// FromWorld returns a Go world as a game, with its other controllers by name. A panic in an episode becomes an error.
func FromWorld(world *arena.World, controllers map[string]arena.Controller) *Game {
	g := &Game{
		Name: world.Name, About: world.About, Profile: world.Profile, Weights: world.Weights, Numbers: world.Numbers,
		Controllers: slices.Sorted(maps.Keys(controllers)), Squads: world.Squads,
	}
	bindings := world.Bindings()
	g.Sensors, g.Verbs = slices.Sorted(maps.Keys(bindings.Sensors)), slices.Sorted(maps.Keys(bindings.Verbs))
	g.Play = func(seed uint64, entrant Entrant) (outcome Outcome, err error) {
		defer trials.Recover(&err, "the episode of the %s with seed %d", world.Name, seed)
		if entrant.Controller != "" {
			return playWorld(world, seed, entrant.Numbers, controllers[entrant.Controller])
		}
		brains, err := world.LoadGAI(entrant.Profile, engine.Ablation{})
		if err != nil {
			return outcome, err
		}
		return playWorld(world, seed, entrant.Numbers, brains.Controller(entrant.Genomes))
	}
	return g
}

func playWorld(world *arena.World, seed uint64, numbers arena.Values, controller arena.Controller) (outcome Outcome, err error) {
	play, err := world.Begin(seed, numbers, controller)
	if err != nil {
		return outcome, err
	}
	if brains, isGAI := play.Teams[0].(*arena.Brains); isGAI {
		outcome.Shares, err = finishCountingPicks(play, brains)
	} else {
		err = play.Finish(nil)
	}
	if err != nil {
		return outcome, err
	}
	outcome.Stats, outcome.Variety = play.AgentStats(0), play.Variety(0)
	return outcome, nil
}

// finishCountingPicks plays an episode out, and returns each action's share of the picks. A brain decides at most once a frame.
func finishCountingPicks(play *arena.Play, brains *arena.Brains) (map[string]float64, error) {
	actions := brains.Inside(0).Game.Actions
	picks, total := make([]float64, len(actions)), 0.0
	decisions := make([]int64, len(brains.Brains))
	err := play.Finish(func() {
		for i := range decisions {
			agent := brains.Inside(i)
			if agent.Decisions > decisions[i] && agent.Last.Picked.Action >= 0 {
				picks[agent.Last.Picked.Action]++
				total++
			}
			decisions[i] = agent.Decisions
		}
	})
	shares := map[string]float64{}
	for i, action := range actions {
		shares[action] = picks[i] / max(total, 1)
	}
	return shares, err
}
