package contest

import (
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
)

func figures() []study.Figure {
	single := singleWorlds()
	iqm := func(m study.Measure) estimator {
		return func(r *study.Result, v venue, c Contestant) stats.Estimate { return v.iqm(r, m, c) }
	}
	mean := func(m study.Measure) estimator {
		return func(r *study.Result, v venue, c Contestant) stats.Estimate {
			return r.Estimate(m.Key, cell(v.worlds[0], c.Name))
		}
	}
	all := []study.Figure{
		dots("iqm", "The IQM of each contestant's scaled score. The random picker is at 0, and the line is the script.", "IQM of the scaled score", []float64{1}, venues(), serious(), iqm(score)),
		dots("changed", "The same winners in the changed worlds, which none was tuned in.", "IQM of the scaled score, changed world", []float64{1}, venues(), serious(), iqm(changedScore)),
		dots("improvement", "The chance that a tuning run of GAI beats one of each other contestant.", "chance that GAI is better", []float64{0.5}, venues(), others(),
			func(r *study.Result, v venue, c Contestant) stats.Estimate {
				return v.compare(r, score, tunedGAI, c, stats.Scores.Improvement)
			}),
		{Name: "profiles", Caption: "Performance profiles: the share of all runs in all worlds that score above each level.", Draw: profiles},
	}
	for _, world := range Worlds {
		all = append(all, study.Figure{
			Name: "budget-" + world.Name, Caption: "The mean scaled score against the tuning budget in the " + world.Name + ", on a third of the test episodes. At 0 the numbers are the author's, and the genomes to be bred are random.",
			Draw: func(r *study.Result) figure.Drawing { return budget(r, world) },
		})
	}
	return append(all,
		dots("variety", "Diversity of behaviour within a side: how evenly its frames are spread over the verbs.", variety.Label, nil, single, Contestants, mean(variety)),
		dots("division", "Diversity between agents: how much knowing the agent tells of the verb. Frames come in long stretches, which a shuffled null does not allow for, so the random picker shows what chance alone gives.", division.Label, []float64{0}, single, Contestants, mean(division)),
		dots("work", "Work for each frame's choice of a verb, counted in calls of the game's sensors. The benchmarks give the time of a decision.", readings.Label, []float64{0}, single, serious(), mean(readings)),
		study.Figure{Name: "duels", Caption: "The round robin in the corridor: the share of fights that the row wins against the column, a draw counting as half, with half the width of its interval.", Draw: roundRobin},
		study.Figure{Name: "difficulty", Caption: "The share of fights won against the script at each difficulty preset. Tuning was against normal, and for score, which is not the same as winning.", Draw: difficulty})
}

type estimator func(*study.Result, venue, Contestant) stats.Estimate

func dots(name, caption, xLabel string, marks []float64, groups []venue, rows []Contestant, estimate estimator) study.Figure {
	return study.Figure{Name: name, Caption: caption, Draw: func(r *study.Result) figure.Drawing {
		d := figure.Dots{XLabel: xLabel, Marks: marks, Rows: names(rows)}
		for _, v := range groups {
			group := figure.Group{Name: v.name}
			for _, c := range rows {
				group.Estimates = append(group.Estimates, estimate(r, v, c))
			}
			d.Groups = append(d.Groups, group)
		}
		return d
	}}
}

func names(contestants []Contestant) (all []string) {
	for _, c := range contestants {
		all = append(all, c.Name)
	}
	return all
}

func profiles(r *study.Result) figure.Drawing {
	const levels = 40
	chart, low, high := figure.Chart{XLabel: "scaled score", YLabel: "share of runs above it"}, 1.0, 1.0
	for _, c := range serious() {
		for _, runs := range scaled(r, score, c.Name, Worlds...) {
			for _, s := range runs {
				low, high = min(low, s), max(high, s)
			}
		}
	}
	for _, c := range serious() {
		line, scores := figure.Series{Name: c.Name}, scaled(r, score, c.Name, Worlds...)
		for i := -1.0; i <= levels; i++ {
			level := low + (high-low)*i/levels
			line.Points = append(line.Points, figure.Point{X: level, Estimate: stats.Bootstrap(func(s ...stats.Scores) float64 { return s[0].ShareAbove(level) }, scores)})
		}
		chart.Series = append(chart.Series, line)
	}
	return chart
}

func budget(r *study.Result, world *arena.World) figure.Drawing {
	chart := figure.Chart{XLabel: learning.Variable, YLabel: learning.Label}
	for _, c := range serious() {
		line := figure.Series{Name: c.Name}
		for _, spent := range learning.X {
			line.Points = append(line.Points, figure.Point{X: spent, Estimate: study.Mean(learnt(r, world, c, spent))})
		}
		chart.Series = append(chart.Series, line)
	}
	return chart
}

func roundRobin(r *study.Result) figure.Drawing {
	n := len(Contestants)
	heat := figure.Heat{XLabel: "against", Cells: make([][]stats.Estimate, n), Rows: make([]string, n)}
	for i, c := range Contestants {
		row := make([]stats.Estimate, n)
		for j, other := range Contestants {
			if i != j {
				row[j] = duelShare(r, c, other)
			}
		}
		heat.Columns, heat.Rows[n-1-i], heat.Cells[n-1-i] = append(heat.Columns, c.ID), c.ID, row
	}
	return heat
}

func difficulty(r *study.Result) figure.Drawing {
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
