// Package compare plays candidates on the same seeds, estimates how they differ, and judges requirements.
// It is the logic of `experiment compare`. Package optimise tests its answer with a [Match].
package compare

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
)

const (
	kind        = "comparison"
	maxRuns     = 100_000
	maxEpisodes = 1_000_000
)

// A Comparison is all that decides the results. Its setup has no profile, as each candidate brings one.
type Comparison struct {
	arena.Setup
	// Candidates begin with the baseline. Rules are about the last.
	Candidates []Candidate
	Runs       int
	Seed       uint64
	Rules      []Rule `json:"-"`
}

// A Candidate is a profile, or one of the game's controllers. An episode's request needs a profile either way.
type Candidate struct {
	Name       string `json:"-"`
	Profile    json.RawMessage
	Controller string
}

// CheckRuns refuses a number of runs that so many candidates cannot be compared on.
func CheckRuns(runs, candidates int) error {
	if most := min(maxRuns, maxEpisodes/candidates); runs < 2 || runs > most {
		return fmt.Errorf("runs: must be from 2 to %d, not %d", most, runs)
	}
	return nil
}

// Run compares, and writes the results into dir. If it is cut short, the same call goes on from the episodes that were finished.
func Run(ctx context.Context, dir, program string, g *game.Game, c Comparison, options trials.Options) (result *Result, err error) {
	match, err := c.match(g)
	if err := cmp.Or(err, page.CheckFolder(dir, kind)); err != nil {
		return nil, err
	}
	if err := g.Probe(c.Seed, match.Entrants[0], false); err != nil {
		return nil, err
	}
	identity, _ := json.Marshal([]any{c, g}) // their numbers have been checked
	job := trials.Job{Name: "compare", Identity: string(identity), Runs: c.Runs * len(c.Candidates), Width: len(match.Measures())}
	err = page.InRounds(dir, job, options, func(rounds *trials.Rounds) (page.Files, error) {
		result, err = match.Play(ctx, rounds, c.Runs, func(run int) uint64 { return trials.Seed("compare %d %d", c.Seed, run) })
		if err != nil {
			return nil, err
		}
		for _, rule := range c.Rules {
			result.Requirements = append(result.Requirements, rule.judge(result.sampleFor(rule)))
		}
		return c.files(program, result), nil
	})
	return result, err
}

// match checks the comparison, and returns it ready to play.
func (c Comparison) match(g *game.Game) (*Match, error) {
	m := &Match{Game: g, Weights: c.Weights}
	for _, candidate := range c.Candidates {
		setup := c.Setup
		setup.Profile = candidate.Profile
		entrant, err := g.Enter(setup, nil)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", candidate.Name, err)
		}
		entrant.Controller = candidate.Controller
		m.Names, m.Entrants = append(m.Names, candidate.Name), append(m.Entrants, entrant)
	}
	errs, last := []error{CheckRuns(c.Runs, len(c.Candidates))}, len(c.Candidates)-1
	for _, rule := range c.Rules {
		errs = append(errs, rule.check(m.keysOf(last), m.keysOf(0), last == 0))
	}
	return m, errors.Join(errs...)
}
