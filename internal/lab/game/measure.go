package game

import (
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/study"
)

var (
	// Score is the weighted sum of the mean stats.
	Score   = study.Measure{Key: "score", Label: "score"}
	variety = study.Measure{Key: "variety", Label: "entropy of verbs (bits)"}
)

// statKey keeps a stat that is named "score" apart from the score.
func statKey(name string) string {
	if name == Score.Key {
		return "stat." + name
	}
	return name
}

// Measures returns what is measured of every episode: the score, the variety of verbs if that is seen, and each stat.
func (g *Game) Measures() []study.Measure {
	measures := []study.Measure{Score}
	if !g.Outside() {
		measures = append(measures, variety)
	}
	for _, name := range g.Stats() {
		measures = append(measures, study.Measure{Key: statKey(name), Label: statKey(name)})
	}
	return measures
}

// Measure plays an episode, and returns its Measures and any Shares by key. Each is a mean over the agents.
func (g *Game) Measure(seed uint64, entrant Entrant, weights map[string]float64) (map[string]float64, error) {
	outcome, err := g.Play(seed, entrant)
	if err != nil {
		return nil, err
	}
	means, measured := map[string]float64{}, map[string]float64{}
	for name := range g.Weights {
		for _, stats := range outcome.Stats {
			means[name] += stats[name] / float64(len(outcome.Stats))
		}
		measured[statKey(name)] = means[name]
	}
	measured[Score.Key] = kernel.WeightedSum(weights, means)
	if !g.Outside() {
		measured[variety.Key] = outcome.Variety
	}
	for action, share := range outcome.Shares {
		measured[Share(action).Key] = share
	}
	return measured, nil
}
