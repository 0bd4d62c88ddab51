package arena

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/evidence/stats"
)

// A Setup is what a user brings to a world. Every part has been checked against it.
type Setup struct {
	World string `json:"world"`
	// Profile is laid out in one way, whatever its file looked like.
	Profile json.RawMessage `json:"profile"`
	// Genomes are dealt to the agents. With none, each agent's genes are random.
	Genomes []gai.Genome       `json:"genomes,omitempty"`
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

// Stats returns the names of the world's stats, in order.
func (w *World) Stats() []string { return slices.Sorted(maps.Keys(w.Weights)) }

// MeanStats returns each stat's mean over a side.
func (p *Play) MeanStats(side int) map[string]float64 {
	means := map[string]float64{}
	for name := range p.World.Weights {
		means[name] = 0
	}
	for _, player := range p.Sides[side] {
		for name, amount := range player.Body.Stats() {
			means[name] += amount / float64(len(p.Sides[side]))
		}
	}
	return means
}

// VerbFrames returns how many frames a side gave to each verb.
func (p *Play) VerbFrames(side int) []float64 {
	frames := make([]float64, len(p.World.Verbs))
	for _, player := range p.Sides[side] {
		for verb, count := range player.Frames {
			frames[verb] += float64(count)
		}
	}
	return frames
}

// Variety returns the entropy, in bits, of the verbs that a side spent its frames on.
func (p *Play) Variety(side int) float64 { return stats.Entropy(p.VerbFrames(side)) }

// Defaults returns the genome that has every gene of the profile at its default.
func (g *GAI) Defaults() gai.Genome {
	genome := gai.Genome{}
	for i, id := range g.Genes {
		genome[id] = g.GeneDefaults[i]
	}
	return genome
}
