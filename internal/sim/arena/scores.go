package arena

import (
	"maps"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/stats"
)

// Score returns the mean of a side's scores under the world's weights, with no floor at zero.
func (p *Play) Score(side int) float64 {
	sum := 0.0
	for _, player := range p.Sides[side] {
		sum += kernel.WeightedSum(p.World.Weights, player.Body.Stats())
	}
	return sum / float64(len(p.Sides[side]))
}

// AgentStats returns the stats of each agent of a side.
func (p *Play) AgentStats(side int) (agents []map[string]float64) {
	for _, player := range p.Sides[side] {
		agents = append(agents, maps.Clone(player.Body.Stats()))
	}
	return agents
}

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

// VerbFrames returns how many frames a side gave to each verb, in the order of the world's Verbs.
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
