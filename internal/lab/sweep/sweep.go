// Package sweep turns a user's profile and some ranges into a claim with no rules,
// which is run and reported like any other.
package sweep

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// The limits of a sweep. A million episodes of our worlds take a core some hours.
const (
	maxSettings       = 10_000
	maxRuns           = 100_000
	maxEpisodesAShard = 1_000_000
)

// A Sweep plays a setup at every combination of some ranges' values.
type Sweep struct {
	arena.Setup
	Ranges []Range `json:"ranges"`
	// Runs is the number of episodes at each setting.
	Runs int `json:"runs"`
}

// Identity returns all of a sweep as text, or nothing for a nil one.
func (s *Sweep) Identity() []byte {
	if s == nil {
		return nil
	}
	text, _ := json.Marshal(s) // its numbers are finite
	return text
}

func (s *Sweep) settings() float64 {
	settings := 1.0
	for _, r := range s.Ranges {
		settings *= float64(len(r.Values))
	}
	return settings
}

// tooLarge gives the sweep's size and every limit.
func (s *Sweep) tooLarge(advice string) error {
	return fmt.Errorf("the sweep has %.0f settings of %d runs, %.0f episodes in all, "+
		"and the limits are %d settings, %d runs, and %d episodes to a shard; %s",
		s.settings(), s.Runs, s.settings()*float64(s.Runs), maxSettings, maxRuns, maxEpisodesAShard, advice)
}

// CheckSize refuses a sweep that is too large for so many machines.
func (s *Sweep) CheckSize(shards int) error {
	if s.settings()*float64(s.Runs) > maxEpisodesAShard*float64(shards) {
		return s.tooLarge("use fewer values or runs, or more shards")
	}
	return nil
}

func (s *Sweep) check() error {
	switch {
	case s.settings() > maxSettings || s.Runs > maxRuns:
		return s.tooLarge("use fewer values or runs")
	case s.Runs < 2:
		return fmt.Errorf("an interval needs 2 runs or more, not %d", s.Runs)
	case s.settings() < 2:
		return fmt.Errorf("a sweep needs a range with two values or more")
	}
	for i, r := range s.Ranges {
		number, ofWorld := strings.CutPrefix(r.Name, "world.")
		_, isSet := s.Numbers[number]
		isRepeat := slices.ContainsFunc(s.Ranges[:i], func(other Range) bool { return s.sameNumber(other.Name, r.Name) })
		if isRepeat || isSet && ofWorld {
			return fmt.Errorf("%s: is given twice", r.Name)
		}
	}
	return nil
}

// sameNumber knows that an item of a list goes by its place as well as by its name.
func (s *Sweep) sameNumber(first, second string) bool {
	both, err := profileedit.Apply(s.Profile, profileedit.Set(first, math.Pi), profileedit.Set(second, math.E))
	last, _ := profileedit.Apply(s.Profile, profileedit.Set(second, math.E))
	return first == second || err == nil && bytes.Equal(both, last)
}

// Claim checks every setting, and returns the sweep as a claim.
func (s *Sweep) Claim(world *arena.World) (*study.Claim, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	claim := s.describe()
	claim.Measures = Measures(world)
	for index := range int(s.settings()) {
		values, setting := s.valuesAt(index), Setting{}
		for i, x := range values {
			setting[s.Ranges[i].Name] = x
		}
		if _, _, err := setting.prepare(world, s.Setup); err != nil {
			return nil, fmt.Errorf("at %s: %w", s.label(values), err)
		}
		play := func(t study.Trial) (map[string]float64, error) { return setting.Play(world, s.Setup, t.Seed) }
		claim.Arms = append(claim.Arms, study.Arm{Cell: cell(index), Settings: values, Run: play})
	}
	claim.Figures = s.figures(claim.Measures)
	return claim, nil
}

// cell names a setting by its index, in which the first range turns fastest.
func cell(index int) study.Cell { return study.Cell{Series: "settings", X: float64(index)} }

func (s *Sweep) valuesAt(index int) (values []float64) {
	for _, r := range s.Ranges {
		values, index = append(values, r.Values[index%len(r.Values)]), index/len(r.Values)
	}
	return values
}

func (s *Sweep) label(values []float64) string {
	parts := make([]string, len(values))
	for i, x := range values {
		parts[i] = s.Ranges[i].Name + " = " + study.Number(x)
	}
	return strings.Join(parts, ", ")
}
