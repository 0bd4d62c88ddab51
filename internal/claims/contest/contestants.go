// Package contest compares GAI with other architectures: it tunes each in each world,
// and tests the committed winners as the claim "baselines".
package contest

import (
	"fmt"
	"slices"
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
	"github.com/gailab/gailab/internal/sim/worlds"
)

// Worlds are those of the contest. They are named here, and not taken from worlds.All, so that a new world
// moves no pooled result and needs no entries.
var Worlds = []*arena.World{worlds.Colony, worlds.Corridor, worlds.Market}

// A Contestant is an architecture, with a way to tune it.
type Contestant struct {
	// ID is used in flags and file names, and Name in the report.
	ID, Name string
	role     role
	// entries holds its entry for each world, by the world's name. The bred contestant has none.
	entries map[string]entry
}

// A role is a contestant's part in the report.
type role int

const (
	subjectRole role = iota // GAI, tuned by the optimiser: every other is compared with it
	bredRole                // GAI, bred by its own rules in place of tuning
	rivalRole               // another architecture
	floorRole               // the random picker, whose score is the 0 of the scale
)

type entry = func(*arena.World) arena.Entry

func each(colony, corridor, market entry) map[string]entry {
	return map[string]entry{"colony": colony, "corridor": corridor, "market": market}
}

var (
	tunedGAI = Contestant{"gai", "GAI", subjectRole, each(genetic.Colony, genetic.Corridor, genetic.Market)}
	bredGAI  = Contestant{ID: "gai-bred", Name: "GAI, bred", role: bredRole}
	random   = Contestant{"random", "random", floorRole, each((*arena.World).Random, (*arena.World).Random, (*arena.World).Random)}

	// Contestants are in the report's order. Nothing else depends on their positions.
	Contestants = []Contestant{
		tunedGAI,
		bredGAI,
		{"tree", "tree", rivalRole, each(trees.Colony, trees.Corridor, trees.Market)},
		{"utility", "utility", rivalRole, each(utilities.Colony, utilities.Corridor, utilities.Market)},
		{"goap", "GOAP", rivalRole, each(planners.Colony, planners.Corridor, planners.Market)},
		{"fsm", "state machine", rivalRole, each(machines.Colony, machines.Corridor, machines.Market)},
		random,
	}
)

func withRoles(roles ...role) []Contestant {
	return slices.DeleteFunc(slices.Clone(Contestants), func(c Contestant) bool { return !slices.Contains(roles, c.role) })
}

// rivals are the other architectures.
func rivals() []Contestant { return withRoles(rivalRole) }

// others are all that tuned GAI is compared with.
func others() []Contestant { return withRoles(bredRole, rivalRole, floorRole) }

// serious leaves out the random picker, which would stretch a figure's axis to 0.
func serious() []Contestant { return withRoles(subjectRole, bredRole, rivalRole) }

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
	if c.role == bredRole {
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
	build, entered := c.entries[world.Name]
	if !entered {
		return player{}, fmt.Errorf("%s has no entry for the %s", c.ID, world.Name)
	}
	entry := build(world)
	p := player{
		search:     func(seed uint64) (tuner.Search, error) { return tuner.Optimiser(entry, seed), nil },
		controller: func(numbers []float64) (arena.Controller, error) { return tuner.Build(entry, numbers) },
	}
	for _, number := range entry.Numbers {
		p.names = append(p.names, number.Name)
	}
	return p, nil
}
