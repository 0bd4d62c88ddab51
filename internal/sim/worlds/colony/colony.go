// Package colony is an ant colony in which six jobs compete for a fixed roster of ants.
// Amounts below are the defaults, for 100 ants; those of the colony scale with the roster.
// World describes it to package arena, which plays it.
//
// # Map
//
// The map is a grid of 64 by 40 cells with scattered rocks. The store is in the middle, and
// the nursery, the digging face and the beds are each 4 steps from it. An ant takes up to
// 4 steps a second, so a change of job costs a walk, and the unit of work that was half done.
// No ant knows the map: it heads home by compass, and where rocks bar that it retraces its steps.
//
// # Food
//
// Food is counted in whole crumbs. A source of about 280 appears every 20 s or so and rots
// after 120 s. It is hidden until an explorer brings a sample home, and is forgotten after
// 30 s without a delivery. An ant that carries food home lays pheromone, which spreads and
// fades. A forager picks each step by the square of the pheromone ahead, prefers to go
// outward, smells food only 2 steps away, and goes back to the store if it loses the trail.
// The store feeds resting ants and larvae, and slowly spoils.
//
// # Brood and room
//
// The queen lays while there is food and free room. A larva grows only while it is fed, is
// raised after 30 s of growth, and dies after 12 s of hunger. Cave-ins take a share of the
// room, and bury the youngest larvae if the rest is too small. Digging adds room.
//
// # Raids
//
// About every 30 s, eight raiders come from the edge of the map. Half rob the store and half
// kill larvae, for 12 s, and all bite the weakest ant beside them. Guards chase the raiders that are
// within 10 steps of the store. A raider that a guard has hold of can do nothing but bite.
//
// # Energy and health
//
// Work uses a full charge of energy in 75 s. A tired ant is slow, and one with no energy
// can only rest, and loses health until it does. Rest turns stored food into energy and
// health; with the store empty it costs health. An ant with no health dies and is not replaced.
//
// # Stats
//
// Each stat is counted against the full length of the episode.
//
//   - food: crumbs delivered a minute. The carrier has 4/5 of a load, and the finder of its source 1/5.
//   - brood: larvae raised a minute. Half goes to nurses, by larvae fed; a quarter to diggers, by
//     room dug; and a quarter to guards, by harm done to raiders. If nobody did one of these,
//     the others share its part.
//   - survival: the share of the episode that the ant lived.
//
// Credit is shared and never made: the ants' stats add up to the colony's totals. The weights
// make the three terms of about one size in a well-run colony.
package colony

import (
	_ "embed"

	"github.com/gailab/gailab/internal/sim/arena"
)

const (
	dt              = 0.25 // s
	framesPerSecond = 4
	// standardAnts is the roster for which the colony's amounts and rates are written.
	standardAnts = 100
)

//go:embed profile.json
var profile []byte

// World returns the ant colony.
func World() *arena.World {
	return &arena.World{
		Name: "colony",
		About: "A hundred ants share six jobs on a generated map. Explorers find food sources, which run out, " +
			"and foragers follow pheromone trails that spread and fade. Larvae need nursing, food and dug room, " +
			"which caves in. Raiders steal food and kill larvae and ants unless guards stop them. Work tires an ant, " +
			"rest uses stored food, and changing jobs costs a walk. An ant scores for food delivered, " +
			"its share of the brood raised, and survival.",
		Dt:      dt,
		Unit:    "s",
		Sensors: sensors(),
		Verbs:   verbs(),
		Numbers: []arena.Number{
			{Name: "ants", Default: standardAnts, Min: 10, Max: 1000, Whole: true,
				About: "ants at the start; food, brood and raids scale with them"},
			{Name: "seconds", Default: 120, Min: 10, Max: 3600,
				About: "length of an episode"},
			{Name: "food", Default: 1, Min: 0.25, Max: 4,
				About: "size of food sources, as a multiple of the usual"},
			{Name: "distance", Default: 20, Min: 16, Max: 32,
				About: "middle of the range of steps from the store to a source"},
			{Name: "raids", Default: 2, Min: 0, Max: 8,
				About: "raids a minute"},
			{Name: "brood", Default: 1, Min: 0.25, Max: 3,
				About: "how fast the queen lays, as a multiple of the usual"},
			{Name: "collapse", Default: 1, Min: 0, Max: 3,
				About: "how much room cave-ins take, as a multiple of the usual"},
		},
		// A hard country: scarce, far food and twice the raids, but firm soil.
		Changed: arena.Values{"food": 0.75, "distance": 28, "raids": 4, "collapse": 0.5},
		Weights: map[string]float64{"food": 1, "brood": 8, "survival": 5},
		Profile: profile,
		Script:  thresholdWorkers(jobs),
		Start: func(seed uint64, numbers arena.Values) arena.Episode {
			return newEpisode(seed, numbers)
		},
	}
}
