// Package sweep turns a user's profile and some ranges into a claim with no rules,
// which is run and reported like any other.
package sweep

import (
	"encoding/json"
	"fmt"

	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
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
	// Game is set for an outside game. Read from a shard, it describes the game and cannot play.
	Game *game.Game `json:"game,omitempty"`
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
	return game.CheckDistinct(s.Setup, s.names())
}

func (s *Sweep) names() (names []string) {
	for _, r := range s.Ranges {
		names = append(names, r.Name)
	}
	return names
}

// Claim checks every setting, and returns the sweep as a claim. With shares, it measures the picks if they can be seen.
func (s *Sweep) Claim(g *game.Game, shares bool) (*study.Claim, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	report := &report{Sweep: s, game: g}
	var exact [][]string
	for _, r := range s.Ranges {
		exact, report.labels = append(exact, r.exact()), append(report.labels, r.labels())
	}
	var arms []study.Arm
	for index := range int(s.settings()) {
		arm, setting := study.Arm{Cell: study.Cell{Series: "settings", X: float64(index)}}, game.Setting{}
		for i, place := range s.placesAt(index) {
			setting[s.Ranges[i].Name] = s.Ranges[i].value(place)
			arm.Settings = append(arm.Settings, exact[i][place])
		}
		entrant, err := g.Enter(s.Setup, setting)
		if err != nil {
			return nil, fmt.Errorf("at %s: %w", report.label(index), err)
		}
		arm.Run = func(t study.Trial) (map[string]float64, error) { return g.Measure(t.Seed, entrant, s.Weights) }
		arms = append(arms, arm)
		if shares {
			report.actions = g.Seen(entrant)
		}
	}
	return report.claim(arms), nil
}

// placesAt returns where in each range a setting is, given its index. The first range turns fastest.
func (s *Sweep) placesAt(index int) (places []int) {
	for _, r := range s.Ranges {
		places, index = append(places, index%len(r.Values)), index/len(r.Values)
	}
	return places
}
