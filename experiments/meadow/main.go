// Meadow is a whole lab of one's own: a world, and a claim about it. Copy it into your module.
package main

import (
	"math/rand/v2"

	"github.com/gailab/gailab/experiments"
	"github.com/gailab/gailab/gai/tree"
)

// A meadow is a row of patches, whose grass grows back.
type meadow struct{ grass [30]float64 }

type rabbit struct {
	meadow        *meadow
	patch         int
	eaten, hopped float64
	// A verb only says what the rabbit wants, so that the order of the rabbits does not matter.
	eating bool
	hop    int
}

const profile = `{
  "format": 1,
  "actions": [
    {"name": "eat", "gene": "greed", "smell": {"sensor": "grass"}, "personal": {"sensor": "grass", "scale": 4}},
    {"name": "hop", "gene": "curiosity", "smell": {"sensor": "grass", "scale": -1, "offset": 1}}
  ]
}`

var world = experiments.World[*rabbit]{
	Name: "meadow", About: "Ten rabbits graze a row of patches. Grass grows back slowly, and hopping is tiring.",
	Dt: 0.25, Profile: []byte(profile),
	Game: tree.Bindings[*rabbit]{
		Sensors: map[string]func(*rabbit) float64{"grass": func(r *rabbit) float64 { return r.meadow.grass[r.patch] }},
		Verbs: map[string]func(*rabbit, tree.Call) tree.Status{
			"eat": func(r *rabbit, _ tree.Call) tree.Status {
				r.eating = true
				return tree.Running
			},
			"hop": func(r *rabbit, call tree.Call) tree.Status {
				r.hop = 1
				if call.Rand.Float64() < 0.2 {
					r.hop = -1
				}
				return tree.Success
			},
		},
	},
	Weights: map[string]float64{"eaten": 1, "hopped": -0.02},
	Numbers: map[string]experiments.Number{"regrowth": {Default: 0.01, Min: 0, Max: 1}},
	Start:   start,
}

func start(random *rand.Rand, numbers map[string]float64) experiments.Episode[*rabbit] {
	m, rabbits, frame := new(meadow), make([]*rabbit, 10), 0
	for i := range m.grass {
		m.grass[i] = random.Float64()
	}
	for i := range rabbits {
		rabbits[i] = &rabbit{meadow: m, patch: random.IntN(len(m.grass))}
	}
	return experiments.Episode[*rabbit]{
		Agents: rabbits,
		Advance: func() bool {
			m.advance(rabbits, numbers["regrowth"])
			frame++
			return frame < 400
		},
		Stats: func(r *rabbit) map[string]float64 { return map[string]float64{"eaten": r.eaten, "hopped": r.hopped} },
		Place: func(r *rabbit) (x, y float64) { return (float64(r.patch) + 0.5) / float64(len(m.grass)), 0.5 },
	}
}

func (m *meadow) advance(rabbits []*rabbit, regrowth float64) {
	before := m.grass
	for _, r := range rabbits {
		if r.eating {
			bite := before[r.patch] / float64(len(rabbits))
			m.grass[r.patch] -= bite
			r.eaten += bite
		} else if r.hop != 0 {
			r.patch = (r.patch + r.hop + len(m.grass)) % len(m.grass)
			r.hopped++
		}
		r.eating, r.hop = false, 0
	}
	for i := range m.grass {
		m.grass[i] = min(1, m.grass[i]+regrowth)
	}
}

var claim = experiments.Claim{
	ID: "heat", Title: "Heat wastes a rabbit's time", Statement: "Rabbits score more at T = 0.14 than at T = 2.",
	Setup:    "A run is one episode in the meadow, with random genomes.",
	Variable: "temperature", Values: []float64{0, 0.14, 0.5, 1, 2}, Measures: []string{"score", "hopped"},
	Series: []experiments.Series{{Name: "rabbits", Run: func(t float64, seed uint64) (map[string]float64, error) {
		return world.Play(seed, map[string]float64{"temperature": t})
	}}},
	Rules: []experiments.Rule{{
		Label: "Score at 0.14 less that at 2", Measure: "score",
		At: experiments.Setting{X: 0.14}, Less: &experiments.Setting{X: 2}, Above: new(0.0),
	}},
}

func main() { experiments.Main(world, claim) }
