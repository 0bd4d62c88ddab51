package arena

import (
	"encoding/json"
	"maps"
	"math/rand/v2"

	"github.com/gailab/gailab/gai"
)

// A Setup is what a user brings to a world. Every part has been checked against it.
type Setup struct {
	World string `json:"world"`
	// Profile is the profile's JSON, in the canonical form of profileedit.Apply.
	Profile json.RawMessage `json:"profile"`
	// Genomes are taken by the agents in turn. With none, each agent's genes are random.
	Genomes []gai.Genome `json:"genomes,omitempty"`
	// Weights has each stat's weight in a score, by the stat's name.
	Weights map[string]float64 `json:"weights"`
	// Numbers are those of the world that the user has set.
	Numbers Values `json:"numbers,omitempty"`
}

// Dealt returns the genomes that a setup gives its agents.
func (s Setup) Dealt() Genomes {
	if len(s.Genomes) == 0 {
		return RandomGenomes
	}
	return Given(s.Genomes...)
}

// With sets some genes in every genome.
func (g Genomes) With(genes gai.Genome) Genomes {
	return func(r *rand.Rand, ids []string, n int) []gai.Genome {
		genomes := g(r, ids, n)
		for i := range genomes {
			genomes[i] = maps.Clone(genomes[i])
			maps.Copy(genomes[i], genes)
		}
		return genomes
	}
}
