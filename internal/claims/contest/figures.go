package contest

import (
	"slices"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
)

func figures(text prose.Text) []study.Figure {
	captioned := func(name string, draw func(*study.Result) figure.Drawing) study.Figure {
		return study.Figure{Name: name, Caption: text.Caption(name), Draw: draw}
	}
	all := []study.Figure{
		captioned("iqm", dots("IQM of the scaled score", []float64{1}, allScopes(), serious(), iqmOf(score))),
		captioned("changed",
			dots("IQM of the scaled score, changed world", []float64{1}, allScopes(), serious(), iqmOf(changedScore))),
		captioned("improvement", dots("chance that GAI is better", []float64{0.5}, allScopes(), others(), improvement)),
		captioned("profiles", drawProfiles),
	}
	for _, world := range Worlds {
		all = append(all, study.Figure{
			Name:    "budget-" + world.Name,
			Caption: text.With(prose.Values{"world": world.Name}).Caption("budget"),
			Draw:    func(r *study.Result) figure.Drawing { return drawBudget(r, world) },
		})
	}
	return append(all,
		captioned("variety", dots(variety.Label, nil, singleWorlds(), Contestants, meanOf(variety))),
		captioned("division", dots(division.Label, []float64{0}, singleWorlds(), Contestants, meanOf(division))),
		captioned("work", dots(readings.Label, []float64{0}, singleWorlds(), serious(), meanOf(readings))),
		captioned("duels", drawRoundRobin),
		captioned("difficulty", drawDifficulty),
	)
}

// An estimator gives one dot of a figure.
type estimator func(*study.Result, scope, Contestant) stats.Estimate

func iqmOf(m study.Measure) estimator {
	return func(r *study.Result, s scope, c Contestant) stats.Estimate { return s.iqm(r, m, c) }
}

// meanOf is for the scope of a single world.
func meanOf(m study.Measure) estimator {
	return func(r *study.Result, s scope, c Contestant) stats.Estimate {
		return r.Estimate(m.Key, cell(s.worlds[0], c.Name))
	}
}

// improvement is the chance that a tuning run of GAI beats one of the contestant.
func improvement(r *study.Result, s scope, c Contestant) stats.Estimate {
	return s.compare(r, score, tunedGAI, c, stats.Scores.Improvement)
}

// dots draws a row for each contestant, with a dot for each scope, and a line at each of marks.
func dots(xLabel string, marks []float64, scopes []scope, rows []Contestant, dot estimator) func(*study.Result) figure.Drawing {
	return func(r *study.Result) figure.Drawing {
		d := figure.Dots{XLabel: xLabel, Marks: marks, Rows: names(rows)}
		for _, s := range scopes {
			group := figure.Group{Name: s.name}
			for _, c := range rows {
				group.Estimates = append(group.Estimates, dot(r, s, c))
			}
			d.Groups = append(d.Groups, group)
		}
		return d
	}
}

func drawProfiles(r *study.Result) figure.Drawing {
	const levels = 40
	low, high := 1.0, 1.0 // the range of scores, which takes in the script's
	for _, c := range serious() {
		for _, runs := range scaled(r, score, c.Name, Worlds...) {
			for _, s := range runs {
				low, high = min(low, s), max(high, s)
			}
		}
	}
	chart := figure.Chart{XLabel: "scaled score", YLabel: "share of runs above it"}
	for _, c := range serious() {
		line := figure.Series{Name: c.Name}
		scores := scaled(r, score, c.Name, Worlds...)
		for i := -1.0; i <= levels; i++ { // from a step below the lowest score, so that every line starts at 1
			level := low + (high-low)*i/levels
			shareAbove := func(samples ...stats.Scores) float64 { return samples[0].ShareAbove(level) }
			line.Points = append(line.Points, figure.Point{X: level, Estimate: stats.Bootstrap(shareAbove, scores)})
		}
		chart.Series = append(chart.Series, line)
	}
	return chart
}

func drawBudget(r *study.Result, world *arena.World) figure.Drawing {
	chart := figure.Chart{XLabel: learning.Variable, YLabel: learning.Label}
	for _, c := range serious() {
		line := figure.Series{Name: c.Name}
		for _, spent := range learning.X {
			line.Points = append(line.Points, figure.Point{X: spent, Estimate: study.Mean(scoreAfter(r, world, c, spent))})
		}
		chart.Series = append(chart.Series, line)
	}
	return chart
}

func drawRoundRobin(r *study.Result) figure.Drawing {
	heat := figure.Heat{XLabel: "against", Columns: contestantIDs()}
	for _, c := range slices.Backward(Contestants) { // rows are drawn from the bottom up
		row := make([]stats.Estimate, len(Contestants))
		for i, opponent := range Contestants {
			if opponent.ID != c.ID {
				row[i] = duelShare(r, c, opponent)
			}
		}
		heat.Rows = append(heat.Rows, c.ID)
		heat.Cells = append(heat.Cells, row)
	}
	return heat
}

func drawDifficulty(r *study.Result) figure.Drawing {
	d := figure.Dots{XLabel: wins.Label, Rows: presets, Marks: []float64{0.5}}
	for _, c := range Contestants {
		group := figure.Group{Name: c.Name}
		for preset := range presets {
			group.Estimates = append(group.Estimates, r.Estimate(wins.Key, presetCell(c, preset)))
		}
		d.Groups = append(d.Groups, group)
	}
	return d
}
