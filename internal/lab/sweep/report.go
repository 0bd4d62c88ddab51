package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/lab/inputs"
)

// ID is that of a sweep in its report.
const ID = "sweep"

const mostLines = 6

// FrontMatter returns what the sweep's report says beyond its results.
func (s *Sweep) FrontMatter(program string, seed uint64) page.FrontMatter {
	files, arguments := inputs.Files(s.Setup)
	for _, r := range s.Ranges {
		arguments += " --vary " + r.String() // a name that loads has only letters, digits, dots and underscores
	}
	return page.FrontMatter{
		Kind: "sweep", Title: "A sweep in the " + s.World, Files: files,
		Caveat: "The results hold for this world, these genomes and these weights, and may not carry over to your game.",
		Command: func(string) string {
			return fmt.Sprintf("# in this folder\n%s sweep %s --runs %d --seed %d --out again", program, arguments, s.Runs, seed)
		},
	}
}

func (s *Sweep) describe() *study.Claim {
	claim := &study.Claim{
		ID: ID, Worlds: []string{s.World}, Runs: s.Runs, Discuss: s.discuss,
		Setup: inputs.Describe(s.Setup, "every agent has random genes") +
			" A run is one episode, and its score is the mean over the agents, with no floor at zero.",
		Limits: "The best of many settings owes some of its lead to luck, so its score is likely too high. " +
			"To confirm it, sweep the leading settings again with another --seed.",
	}
	for _, r := range s.Ranges {
		claim.Settings = append(claim.Settings, r.Name)
	}
	claim.Title = "Score against " + strings.Join(claim.Settings, " and ")
	claim.Statement = "Which setting scores best?"
	return claim
}

// discuss ranks the settings, each against the best on the same seeds. As the best is chosen
// from the same runs, any pair might have been compared, and the intervals allow for that.
func (s *Sweep) discuss(r *study.Result) {
	arms, means := r.Claim.Arms, make([]stats.Estimate, len(r.Claim.Arms))
	ranks := make([]int, len(arms))
	for i, arm := range arms {
		ranks[i], means[i] = i, r.Estimate(score.Key, arm.Cell)
	}
	slices.SortStableFunc(ranks, func(a, b int) int { return cmp.Compare(means[b].Value, means[a].Value) })
	best, level := r.Values(score.Key, arms[ranks[0]].Cell), 0
	table := study.Table{
		Name: "ranking", Columns: []string{"setting", "score", "less the best"},
		Title: "The settings, from the best score down; the intervals of the differences are widened to hold for all pairs at once",
	}
	for rank, i := range ranks {
		behind := stats.Simultaneous(study.Minus(r.Values(score.Key, arms[i].Cell), best), len(arms)*(len(arms)-1)/2).Rounded()
		entry := study.Entry{Estimate: &behind, Text: "worse"}
		if rank == 0 {
			entry = study.Entry{Text: "the best"}
		} else if behind.High >= 0 {
			level, entry.Text = level+1, "not clearly worse"
		}
		entries := []study.Entry{{Estimate: &means[i]}, entry}
		table.Rows = append(table.Rows, study.TableRow{Label: s.label(arms[i].Settings), Entries: entries})
	}
	winner := table.Rows[0].Label
	r.Tables = append(r.Tables, table)
	r.Effects = append(r.Effects, study.Finding{
		Label: "Best score, at " + winner, Estimate: means[ranks[0]], Verdict: study.Measured, Headline: true,
	})
	r.Notes = append(r.Notes, fmt.Sprintf("The best score is %s, at %s. Settings that are not clearly worse: %d of the other %d.",
		means[ranks[0]], winner, level, len(arms)-1))
}

// figures has a heat map of the first two ranges that vary, a curve of the score for each, and all the measures along the first.
func (s *Sweep) figures(measures []study.Measure) (figures []study.Figure) {
	var varied []int
	for i, r := range s.Ranges {
		if len(r.Values) > 1 {
			varied = append(varied, i)
		}
	}
	averaged := func(shown int) string {
		if len(varied) > shown {
			return ", averaged over the other ranges."
		}
		return "."
	}
	if len(varied) > 1 {
		figures = append(figures, study.Figure{
			Name: "heat", Draw: func(r *study.Result) figure.Drawing { return s.heat(r, varied[0], varied[1]) },
			Caption: "The mean score, with half the width of its interval where there is room" + averaged(2),
		})
		if len(s.Ranges[varied[1]].Values) <= mostLines {
			figures = append(figures, study.Figure{
				Name: "lines", Draw: func(r *study.Result) figure.Drawing { return s.lines(r, varied[0], varied[1]) },
				Caption: "The same scores as curves" + averaged(2),
			})
		}
	}
	for m, measure := range measures {
		for n, along := range varied {
			if n == 0 || measure.Key == score.Key {
				figures = append(figures, study.Figure{
					Name:    fmt.Sprintf("measure%d-range%d", m+1, along+1),
					Caption: "The mean " + measure.Label + " against " + s.Ranges[along].Name + averaged(1),
					Draw: func(r *study.Result) figure.Drawing {
						return s.chart(measure, along, s.line(r, "", measure.Key, along, nil))
					},
				})
			}
		}
	}
	return figures
}

// marginal estimates a measure, averaged run by run over the settings that have the given value of each given range.
func marginal(r *study.Result, measure string, fixed map[int]float64) stats.Estimate {
	sums, settings := make([]float64, r.Runs), 0.0
	for _, arm := range r.Claim.Arms {
		matches := true
		for i, x := range fixed {
			matches = matches && arm.Settings[i] == x
		}
		if matches {
			settings++
			for run, value := range r.Values(measure, arm.Cell) {
				sums[run] += value
			}
		}
	}
	for run := range sums {
		sums[run] /= settings
	}
	return study.Mean(sums)
}

func (s *Sweep) line(r *study.Result, name, measure string, along int, fixed map[int]float64) figure.Series {
	line := figure.Series{Name: name}
	if fixed == nil {
		fixed = map[int]float64{}
	}
	for _, x := range s.Ranges[along].Values {
		fixed[along] = x
		line.Points = append(line.Points, figure.Point{X: x, Estimate: marginal(r, measure, fixed)})
	}
	return line
}

func (s *Sweep) chart(measure study.Measure, along int, lines ...figure.Series) figure.Chart {
	return figure.Chart{XLabel: s.Ranges[along].Name, YLabel: measure.Label, LogX: s.Ranges[along].suitsLog(), Series: lines}
}

func (s *Sweep) lines(r *study.Result, along, by int) figure.Chart {
	var lines []figure.Series
	for _, y := range s.Ranges[by].Values {
		lines = append(lines, s.line(r, s.Ranges[by].Name+" = "+study.Number(y), score.Key, along, map[int]float64{by: y}))
	}
	return s.chart(score, along, lines...)
}

func (s *Sweep) heat(r *study.Result, across, up int) figure.Heat {
	heat := figure.Heat{
		XLabel: s.Ranges[across].Name, Columns: s.Ranges[across].labels(),
		YLabel: s.Ranges[up].Name, Rows: s.Ranges[up].labels(),
	}
	for _, line := range s.lines(r, across, up).Series {
		var row []stats.Estimate
		for _, point := range line.Points {
			row = append(row, point.Estimate)
		}
		heat.Cells = append(heat.Cells, row)
	}
	return heat
}
