package main

import (
	"maps"
	"slices"

	"github.com/gailab/gailab/internal/sim/worlds"
)

// A benchWorld lets the bench start from a world's profile, and tell whether the world can play another.
type benchWorld struct {
	Name    string   `json:"name"`
	Profile string   `json:"profile"`
	Sensors []string `json:"sensors"`
	Verbs   []string `json:"verbs"`
}

func benchWorlds() (all []benchWorld) {
	for _, world := range worlds.All {
		game := world.Bindings()
		all = append(
			all,
			benchWorld{world.Name, string(world.Profile), slices.Sorted(maps.Keys(game.Sensors)), slices.Sorted(maps.Keys(game.Verbs))},
		)
	}
	return all
}
