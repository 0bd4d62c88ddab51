package compare

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab/game"
)

// A Match is some entrants that play on the same seeds. The first is the baseline.
type Match struct {
	Game     *game.Game
	Weights  map[string]float64
	Names    []string
	Entrants []game.Entrant
	// OtherGenomes is set if the entrants differ in their genomes, which cannot be told from an Entrant.
	OtherGenomes bool
}

// A Result is what a match showed. It marshals to a part of results.json.
type Result struct {
	Runs         int         `json:"runs"`
	Candidates   []Standing  `json:"candidates"`
	Requirements []Judgement `json:"requirements,omitempty"`

	match  *Match
	values []map[string][]float64 // by candidate, measure and run
}

// A Standing is one candidate's estimates, by measure. The baseline has only its means.
type Standing struct {
	Name        string                    `json:"name"`
	Means       map[string]stats.Estimate `json:"means"`
	Differences map[string]stats.Estimate `json:"differences,omitempty"`
	// Chance is that of scoring more than the baseline on the same seed. A tie counts half.
	Chance *stats.Estimate `json:"chanceOfImprovement,omitempty"`
}

// Measures returns the columns of the match's rows.
func (m *Match) Measures() []study.Measure {
	return append(m.Game.Measures(), game.Shares(m.Game.Seen(m.Entrants...))...)
}

// keysOf returns what is measured of one entrant.
func (m *Match) keysOf(entrant int) (keys []string) {
	for _, measure := range append(m.Game.Measures(), game.Shares(m.Game.Seen(m.Entrants[entrant]))...) {
		keys = append(keys, measure.Key)
	}
	return keys
}

// Play has every entrant play so many runs.
func (m *Match) Play(ctx context.Context, rounds *trials.Rounds, runs int, seed func(run int) uint64) (*Result, error) {
	measures, count := m.Measures(), len(m.Entrants)
	rows, err := rounds.Next(ctx, runs*count, func(trial int) ([]float64, error) {
		measured, err := m.Game.Measure(seed(trial/count), m.Entrants[trial%count], m.Weights)
		if err != nil {
			return nil, fmt.Errorf("run %d of %s: %w", trial/count, m.Names[trial%count], err)
		}
		row := make([]float64, len(measures))
		for i, measure := range measures {
			row[i] = measured[measure.Key]
		}
		return row, nil
	})
	if err != nil {
		return nil, err
	}
	r := &Result{Runs: runs, match: m}
	for entrant := range count {
		values, keys := map[string][]float64{}, m.keysOf(entrant)
		for i, measure := range measures {
			for run := 0; run < runs && slices.Contains(keys, measure.Key); run++ {
				values[measure.Key] = append(values[measure.Key], rows[run*count+entrant][i])
			}
		}
		r.values = append(r.values, values)
	}
	for entrant := range count {
		r.Candidates = append(r.Candidates, r.standing(entrant))
	}
	return r, nil
}

func (r *Result) standing(entrant int) Standing {
	s := Standing{Name: r.match.Names[entrant], Means: map[string]stats.Estimate{}, Differences: map[string]stats.Estimate{}}
	for key, values := range r.values[entrant] {
		s.Means[key] = r.scale(key).level(values).estimate().Rounded()
		if entrant > 0 && r.values[0][key] != nil {
			s.Differences[key] = r.difference(entrant, key).estimate().Rounded()
		}
	}
	if entrant > 0 {
		wins := sample{high: 1}
		for _, difference := range r.difference(entrant, game.Score.Key).values {
			wins.values = append(wins.values, float64(1+cmp.Compare(difference, 0))/2)
		}
		s.Chance = new(wins.estimate().Rounded())
	}
	return s
}

func (r *Result) scale(key string) scale {
	var samples [][]float64
	for _, values := range r.values {
		samples = append(samples, values[key])
	}
	unit := 1.0
	if key == game.Score.Key {
		unit = 0
		for _, weight := range r.match.Weights {
			unit = max(unit, math.Abs(weight))
		}
	}
	return scaleOf(unit, max(1, r.match.Game.Agents), samples...)
}

func (r *Result) difference(entrant int, key string) sample {
	differences := study.Minus(r.values[entrant][key], r.values[0][key])
	if r.match.isBaseline(entrant) && slices.Min(differences) == 0 && slices.Max(differences) == 0 {
		return sample{values: differences} // the same requests give the same replies, on any seed
	}
	return r.scale(key).difference(differences)
}

// isBaseline reports whether an entrant plays just as the baseline does, as when CI compares a profile that has not changed.
func (m *Match) isBaseline(entrant int) bool {
	a, b := m.Entrants[0], m.Entrants[entrant]
	return !m.Game.Unrepeatable && !m.OtherGenomes &&
		a.Controller == b.Controller && bytes.Equal(a.Profile, b.Profile) && maps.Equal(a.Numbers, b.Numbers)
}

// sampleFor returns the sample that a checked rule is about.
func (r *Result) sampleFor(rule Rule) sample {
	last := len(r.values) - 1
	if values := r.values[last][rule.Measure]; values != nil {
		return r.scale(rule.Measure).level(values)
	}
	return r.difference(last, strings.TrimPrefix(rule.Measure, diffPrefix))
}
