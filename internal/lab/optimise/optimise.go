// Package optimise tunes some numbers of a profile within a budget of episodes, and tests the answer on fresh seeds.
// It is the logic of `experiment optimise`. Package search chooses what to try.
package optimise

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab/compare"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/search"
)

const (
	// ProfileFile is the tuned profile.
	ProfileFile = "profile.json"
	kind        = "optimisation"
	maxRanges   = 40
	maxBudget   = 1_000_000
)

// A Task is all that decides the results.
type Task struct {
	arena.Setup
	// Text is the profile as the user wrote it.
	Text   []byte `json:"-"`
	Ranges []Range
	// Budget is how many episodes the search may play. Runs is how many fresh seeds its answer is tested on.
	Budget, Runs int
	Seed         uint64
}

// UsualRuns is the size of the test that suits a budget.
func UsualRuns(budget int) int { return min(max(budget/10, 100), 500) }

// A tuning is a task under way.
type tuning struct {
	Task
	game       *game.Game
	axes       []axis
	match      *compare.Match // of the start and, once it is known, the answer
	quickEnter func(game.Setting) (game.Entrant, error)
	// rounds has the scores of each round of the search.
	rounds [][]float64
}

// Run tunes, and writes the results into dir. If it is cut short, the same call goes on from the episodes that were finished.
func Run(ctx context.Context, dir, program string, g *game.Game, task Task, options trials.Options) (result *Result, err error) {
	t, err := begin(g, task)
	if err := cmp.Or(err, page.CheckFolder(dir, kind, ProfileFile)); err != nil {
		return nil, err
	}
	if err := g.Probe(task.Seed, t.match.Entrants[0], false); err != nil {
		return nil, err
	}
	identity, _ := json.Marshal([]any{task, g}) // their numbers have been checked
	job := trials.Job{Name: "optimise", Identity: string(identity), Runs: task.Budget + 2*task.Runs, Width: len(t.match.Measures())}
	err = page.InRounds(dir, job, options, func(rounds *trials.Rounds) (page.Files, error) {
		found, err := t.search(ctx, rounds, job.Width)
		if err != nil {
			return nil, err
		}
		result, err = t.test(ctx, rounds, found)
		if err != nil {
			return nil, err
		}
		return t.files(program, result), nil
	})
	return result, err
}

func begin(g *game.Game, task Task) (*tuning, error) {
	if len(task.Ranges) == 0 || len(task.Ranges) > maxRanges {
		return nil, fmt.Errorf("give --vary NAME=FROM:TO for 1 to %d numbers, not %d", maxRanges, len(task.Ranges))
	}
	if task.Budget < search.LeastBudget || task.Budget > maxBudget {
		return nil, fmt.Errorf("--budget must be from %d to %d episodes, not %d; noisy games need thousands",
			search.LeastBudget, maxBudget, task.Budget)
	}
	t := &tuning{Task: task, game: g}
	start, err := g.Enter(task.Setup, nil)
	if err := cmp.Or(err, compare.CheckRuns(task.Runs, 2)); err != nil {
		return nil, err
	}
	t.match = &compare.Match{Game: g, Weights: task.Weights, Names: []string{"start", "tuned"}, Entrants: []game.Entrant{start}}
	var names []string
	for _, r := range task.Ranges {
		a, err := newAxis(g, task.Setup, r)
		if err != nil {
			return nil, err
		}
		t.axes, names = append(t.axes, a), append(names, r.Name)
		t.match.OtherGenomes = t.match.OtherGenomes || strings.HasPrefix(r.Name, game.OfGenome)
	}
	if err := cmp.Or(game.CheckDistinct(task.Setup, names), checkCurves(g, task.Setup, task.Ranges)); err != nil {
		return nil, err
	}
	t.quickEnter, err = g.QuickEnter(task.Setup, names)
	return t, err
}

func (t *tuning) settingAt(point []float64) game.Setting {
	setting := game.Setting{}
	for i, a := range t.axes {
		setting[a.Name] = a.at(point[i])
	}
	return setting
}

// search spends the budget. It is seeded, so going through the journal's rows again restores it.
func (t *tuning) search(ctx context.Context, rounds *trials.Rounds, width int) (*search.Search, error) {
	var axes []search.Axis
	for _, a := range t.axes {
		axes = append(axes, a.inSearch())
	}
	s := search.New(axes, t.Budget, t.Seed)
	for batch := s.Ask(); len(batch) > 0; batch = s.Ask() {
		rows, err := rounds.Next(ctx, len(batch), func(i int) ([]float64, error) { return t.play(batch[i], width) })
		if err != nil {
			return nil, fmt.Errorf("round %d of the search: %w", len(t.rounds)+1, err)
		}
		scores := make([]float64, len(rows))
		for i, row := range rows {
			scores[i] = row[0]
		}
		s.Tell(scores)
		t.rounds = append(t.rounds, scores)
	}
	return s, nil
}

// play returns a trial's score, in a row as wide as those of the test.
func (t *tuning) play(trial search.Trial, width int) ([]float64, error) {
	entrant, err := t.quickEnter(t.settingAt(trial.Point))
	if err != nil {
		return nil, err
	}
	measured, err := t.game.Measure(trials.Seed("optimise %d %d", t.Seed, trial.Seed)&^1, entrant, t.Weights) // test seeds are odd
	row := make([]float64, width)
	row[0] = measured[game.Score.Key]
	return row, err
}

// test plays the answer against the start.
func (t *tuning) test(ctx context.Context, rounds *trials.Rounds, found *search.Search) (*Result, error) {
	best := found.Best()
	tuned, err := t.game.Enter(t.Setup, t.settingAt(best))
	if err != nil {
		return nil, err
	}
	t.match.Entrants = append(t.match.Entrants, tuned)
	test, err := t.match.Play(ctx, rounds, t.Runs, func(run int) uint64 { return trials.Seed("optimise test %d %d", t.Seed, run) | 1 })
	if err != nil {
		return nil, err
	}
	gain := test.Candidates[1].Differences[game.Score.Key]
	result := &Result{Header: page.NewHeader(kind, t.Seed), Budget: t.Budget, Gain: gain, Test: test}
	for i, effect := range found.Effects() {
		a := t.axes[i]
		result.Numbers = append(result.Numbers, Number{a.Range, a.own, a.at(best[i]), effect.Swing.Rounded(), effect.Clear})
	}
	return result, nil
}
