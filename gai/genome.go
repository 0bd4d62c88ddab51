// Package gai is a runtime for GAI game agents. A genome biases the utility
// scores of a profile's actions, a softmax picks one, a behaviour tree carries
// it out, and leaky signals remember what the agent has sensed. Squads share
// an order, and a gene pool breeds the next generation.
//
// A game supplies sensors and verbs in code, loads a [Profile], and makes a
// [Brain] for each agent. Given the same readings, a brain does the same thing
// on every platform, to the bit; docs/spec.md says exactly what.
//
// A Profile is safe for concurrent use. A Brain, Squad or Pool serves one
// goroutine at a time.
package gai

import (
	"errors"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Genome maps gene ids to numbers from 0 to 1. The core genes are
// aggression, caution, patience, curiosity, teamwork, leadership, loyalty,
// discipline, greed, chaos and favouriteNumber; a profile may declare more.
type Genome map[string]float64

// LoadGenome reads a genome from a JSON object. The error lists every problem.
func LoadGenome(text []byte) (Genome, error) {
	root, err := jsondoc.Parse("genome", text, engine.MaxProfileBytes)
	if err != nil {
		return nil, err
	}
	genome := root.Genome()
	if err := root.Err(); err != nil {
		return nil, err
	}
	return genome, nil
}

// PresetNames returns grunt, elite, berserker, sniper and scout.
func PresetNames() []string { return slices.Clone(kernel.PresetNames) }

// Preset returns a new copy of the named starting genome.
func Preset(name string) (Genome, error) {
	row := slices.Index(kernel.PresetNames, name)
	if row < 0 {
		return nil, errors.New(jsondoc.Unknown("preset", name, kernel.PresetNames))
	}
	return kernel.Preset(row), nil
}

// Label returns the name of the nearest preset. It only describes a genome:
// nothing in the runtime depends on it.
func (g Genome) Label() string { return kernel.Label(g) }

// Seed returns the seed of a brain with this genome and salt. It is an error
// for the genome to be empty, or to have a bad id or a value outside 0 to 1.
func (g Genome) Seed(salt uint32) (uint32, error) {
	if err := g.check(); err != nil {
		return 0, err
	}
	return kernel.Hash(g, salt), nil
}

func (g Genome) check() error {
	root := jsondoc.Read("genome", jsondoc.Numbers(g))
	root.Genome()
	return root.Err()
}
