package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/lab/inputs"
)

// ID is that of a sweep in its report.
const ID = "sweep"

// A report words and draws a sweep's results.
type report struct {
	*Sweep
	game    *game.Game
	labels  [][]string // by range, and then by value
	actions []string   // whose shares are measured
}

// FrontMatter returns what the sweep's report says beyond its results.
func (s *Sweep) FrontMatter(program string, g *game.Game, seed uint64) page.FrontMatter {
	files, flags := inputs.Files(s.Setup)
	for _, r := range s.Ranges {
		flags = append(flags, "--vary", r.String())
	}
	flags = append(flags, "--runs", strconv.Itoa(s.Runs))
	front := page.FrontMatter{
		Kind: "sweep", Title: "A sweep in the " + g.Title(), Files: files,
		Caveat:  "The results hold for this world, these genomes and these weights, and may not carry over to your game.",
		Command: func(string) string { return inputs.Command(program, "sweep", g, flags, seed) },
	}
	if g.Outside() {
		front.Caveat = "The results hold for these genomes and these weights, in the game as it was when they were measured."
	}
	if g.About != "" {
		front.Worlds = []page.World{{Name: g.Title(), About: g.About}}
	}
	return front
}

func (s *report) claim(arms []study.Arm) *study.Claim {
	return &study.Claim{
		ID: ID, Title: "Score against " + strings.Join(s.names(), " and "), Statement: "Which setting scores best?",
		Setup: inputs.Describe(s.game, s.Setup, "every agent has random genes") +
			" A run is one episode, and its score is the mean over the agents, with no floor at zero.",
		Limits: "The best of many settings owes some of its lead to luck, so its score is likely too high. " +
			"To confirm it, sweep the leading settings again with another --seed.",
		Runs: s.Runs, Settings: s.names(), Arms: arms, Measures: append(s.game.Measures(), game.Shares(s.actions)...),
		Figures: s.figures(), Discuss: s.discuss,
	}
}

// label names the setting with an index.
func (s *report) label(index int) string {
	var parts []string
	for i, place := range s.placesAt(index) {
		parts = append(parts, s.Ranges[i].Name+" = "+s.labels[i][place])
	}
	return strings.Join(parts, ", ")
}

// discuss ranks the settings, each against the best on the same seeds. As the best is chosen
// from the same runs, any pair might have been compared, and the intervals allow for that.
func (s *report) discuss(r *study.Result) {
	arms, means := r.Claim.Arms, make([]stats.Estimate, len(r.Claim.Arms))
	ranks := make([]int, len(arms))
	for i, arm := range arms {
		ranks[i], means[i] = i, r.Estimate(game.Score.Key, arm.Cell)
	}
	slices.SortStableFunc(ranks, func(a, b int) int { return cmp.Compare(means[b].Value, means[a].Value) })
	best, level := r.Values(game.Score.Key, arms[ranks[0]].Cell), 0
	table := study.Table{
		Name: "ranking", Columns: []string{"setting", "score", "less the best"},
		Title: "The settings, from the best score down; the intervals of the differences are widened to hold for all pairs at once",
	}
	for rank, i := range ranks {
		behind := stats.Simultaneous(study.Minus(r.Values(game.Score.Key, arms[i].Cell), best), len(arms)*(len(arms)-1)/2).Rounded()
		entry := study.Entry{Estimate: &behind, Text: "worse"}
		if rank == 0 {
			entry = study.Entry{Text: "the best"}
		} else if behind.High >= 0 {
			level, entry.Text = level+1, "not clearly worse"
		}
		entries := []study.Entry{{Estimate: &means[i]}, entry}
		table.Rows = append(table.Rows, study.TableRow{Label: s.label(i), Entries: entries})
	}
	winner := table.Rows[0].Label
	r.Tables = append(r.Tables, table)
	if len(s.actions) > 0 {
		r.Tables = append(r.Tables, s.shares(r, arms[ranks[0]].Cell))
	}
	r.Effects = append(r.Effects, study.Finding{
		Label: "Best score, at " + winner, Estimate: means[ranks[0]], Verdict: study.Measured, Headline: true,
	})
	r.Notes = append(r.Notes, fmt.Sprintf("The best score is %s, at %s. Settings that are not clearly worse: %d of the other %d.",
		means[ranks[0]], winner, level, len(arms)-1))
}

// shares shows each action at the best setting, and at the setting that picks it most.
func (s *report) shares(r *study.Result, best study.Cell) study.Table {
	most := map[string]stats.Estimate{}
	for _, arm := range r.Claim.Arms {
		for _, share := range game.Shares(s.actions) {
			if e := r.Estimate(share.Key, arm.Cell); e.Value >= most[share.Key].Value {
				most[share.Key] = e
			}
		}
	}
	columns := []string{"at the best setting", "the most at any setting"}
	return game.ShareTable(s.actions, columns, func(key string, column int) stats.Estimate {
		if column == 0 {
			return r.Estimate(key, best)
		}
		return most[key]
	})
}
