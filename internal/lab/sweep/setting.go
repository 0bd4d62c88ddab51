package sweep

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

var (
	score   = study.Measure{Key: "score", Label: "score"}
	variety = study.Measure{Key: "variety", Label: "entropy of verbs (bits)"}
)

// Measures returns what is measured of an episode: the score, the variety of verbs, and each of the world's stats.
func Measures(world *arena.World) []study.Measure {
	measures := []study.Measure{score, variety}
	for _, name := range world.Stats() {
		measures = append(measures, study.Measure{Key: name, Label: name})
	}
	return measures
}

// Measure plays an episode, and returns its Measures under some weights.
func Measure(
	world *arena.World, seed uint64, numbers arena.Values, weights map[string]float64, controller arena.Controller,
) (map[string]float64, error) {
	play, err := world.Run(seed, numbers, controller)
	if err != nil {
		return nil, err
	}
	measured := play.MeanStats(0)
	measured[score.Key], measured[variety.Key] = kernel.WeightedSum(weights, measured), play.Variety(0)
	return measured, nil
}

// A Setting has a value for each of some names, which are as in a Range.
type Setting map[string]float64

// Play returns the Measures of an episode of a setup, changed by the setting.
func (s Setting) Play(world *arena.World, setup arena.Setup, seed uint64) (map[string]float64, error) {
	controller, numbers, err := s.prepare(world, setup)
	if err != nil {
		return nil, err
	}
	return Measure(world, seed, numbers, setup.Weights, controller)
}

func (s Setting) prepare(world *arena.World, setup arena.Setup) (arena.Controller, arena.Values, error) {
	numbers, genes := arena.Values{}, gai.Genome{}
	maps.Copy(numbers, setup.Numbers)
	var edits []profileedit.Edit
	for _, path := range slices.Sorted(maps.Keys(s)) {
		if name, ok := strings.CutPrefix(path, "world."); ok {
			numbers[name] = s[path]
		} else if id, ok := strings.CutPrefix(path, "genome."); ok {
			genes[id] = s[path]
		} else {
			edits = append(edits, profileedit.Set(path, s[path]))
		}
	}
	if _, err := arena.Fill(world.Numbers, numbers); err != nil {
		return nil, nil, fmt.Errorf("world: %w", err)
	}
	profile, err := profileedit.Apply(setup.Profile, edits...)
	if err != nil {
		return nil, nil, err
	}
	brains, err := world.LoadGAI(profile, engine.Ablation{})
	if err != nil {
		return nil, nil, err
	}
	genome := jsondoc.Read("genome", jsondoc.Numbers(genes))
	if len(genes) > 0 {
		genome.GenomeOf(brains.Genes)
	}
	return brains.Controller(setup.Dealt().With(genes)), numbers, genome.Err()
}
