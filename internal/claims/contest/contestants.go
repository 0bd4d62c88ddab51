// Package contest compares GAI with other architectures: it tunes each in each world,
// and tests the committed winners as the claim "baselines".
package contest

import (
	"fmt"
	"strings"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/entries/genetic"
	"github.com/gailab/gailab/internal/sim/entries/machines"
	"github.com/gailab/gailab/internal/sim/entries/planners"
	"github.com/gailab/gailab/internal/sim/entries/trees"
	"github.com/gailab/gailab/internal/sim/entries/utilities"
	"github.com/gailab/gailab/internal/sim/tuner"
)

// A Contestant is an architecture, with a way to tune it.
type Contestant struct {
	ID, Name string
	// entries are by world. The contestant that GAI's own rules breed has none.
	entries map[string]entry
}

type entry = func(*arena.World) arena.Entry

func each(colony, corridor, market entry) map[string]entry {
	return map[string]entry{"colony": colony, "corridor": corridor, "market": market}
}

var (
	tunedGAI = Contestant{"gai", "GAI", each(genetic.Colony, genetic.Corridor, genetic.Market)}
	bredGAI  = Contestant{ID: "gai-bred", Name: "GAI, bred"}
	random   = Contestant{"random", "random", each((*arena.World).Random, (*arena.World).Random, (*arena.World).Random)}

	// Contestants are in the report's order.
	Contestants = []Contestant{
		tunedGAI, bredGAI,
		{"tree", "tree", each(trees.Colony, trees.Corridor, trees.Market)},
		{"utility", "utility", each(utilities.Colony, utilities.Corridor, utilities.Market)},
		{"goap", "GOAP", each(planners.Colony, planners.Corridor, planners.Market)},
		{"fsm", "state machine", each(machines.Colony, machines.Corridor, machines.Market)},
		random,
	}
)

// Find returns the contestant with an id.
func Find(id string) (Contestant, error) {
	var known []string
	for _, c := range Contestants {
		if known = append(known, c.ID); c.ID == id {
			return c, nil
		}
	}
	return Contestant{}, fmt.Errorf("%s\nthe contestants are %s", jsondoc.Unknown("contestant", id, known), strings.Join(known, ", "))
}

// A player is a contestant in one world.
type player struct {
	// names are those of its tunable numbers, or of the genes of each of its genomes.
	names      []string
	search     func(seed uint64) (tuner.Search, error)
	controller func(numbers []float64) (arena.Controller, error)
}

func (c Contestant) in(world *arena.World) (player, error) {
	if c.entries == nil {
		brains, err := world.LoadGAI(genetic.Profile(world.Name), engine.Ablation{})
		if err != nil {
			return player{}, err
		}
		return player{
			brains.Genes,
			func(seed uint64) (tuner.Search, error) { return tuner.Breeder(world, brains, seed) },
			func(genes []float64) (arena.Controller, error) { return tuner.Bred(brains, genes), nil },
		}, nil
	}
	entry := c.entries[world.Name](world)
	p := player{
		search:     func(seed uint64) (tuner.Search, error) { return tuner.Optimiser(entry, seed), nil },
		controller: func(numbers []float64) (arena.Controller, error) { return tuner.Build(entry, numbers) },
	}
	for _, number := range entry.Numbers {
		p.names = append(p.names, number.Name)
	}
	return p, nil
}
