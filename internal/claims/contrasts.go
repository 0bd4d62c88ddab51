package claims

import (
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// pooledWorlds are those of every claim that pools its results. They are named here, and not taken from
// worlds.All, so that a new world moves no result.
var pooledWorlds = []*arena.World{worlds.Colony, worlds.Corridor, worlds.Market}

// A contrast is a value for each run in one world.
type contrast func(*study.Result, *arena.World) []float64

func (c contrast) less(other contrast) contrast {
	return func(r *study.Result, world *arena.World) []float64 { return study.Minus(c(r, world), other(r, world)) }
}

func (c contrast) in(world *arena.World, label string, rule study.Rule) study.Condition {
	return study.Condition{Label: label, Rule: rule, Sample: func(r *study.Result) []float64 { return c(r, world) }}
}

// pooled is the condition on the mean of the worlds. If it fails, it is tried in each.
func (c contrast) pooled(label string, rule study.Rule) study.Condition {
	pooled := study.Condition{Label: label, Rule: rule, Sample: func(r *study.Result) []float64 {
		var samples [][]float64
		for _, world := range pooledWorlds {
			samples = append(samples, c(r, world))
		}
		return study.Pool(samples...)
	}}
	for _, world := range pooledWorlds {
		if rule != unjudged {
			pooled.Elsewhere = append(pooled.Elsewhere, c.in(world, "in the "+world.Name, rule))
		}
	}
	return pooled
}

// scoreOf is an arm's scaled score on fresh episodes.
func scoreOf(name string, x float64) contrast {
	return func(r *study.Result, world *arena.World) []float64 {
		return scaled(r, world, examScore, examScore, name, x)
	}
}

// A row is a named contrast.
type row struct {
	name string
	contrast
}

// byWorld draws contrasts with a dot for each world.
func byWorld(name, caption, xLabel string, marks []float64, rows []row) study.Figure {
	return study.Figure{Name: name, Caption: caption, Draw: func(r *study.Result) figure.Drawing {
		dots := figure.Dots{XLabel: xLabel, Marks: marks, Groups: make([]figure.Group, len(pooledWorlds))}
		for _, row := range rows {
			dots.Rows = append(dots.Rows, row.name)
			for w, world := range pooledWorlds {
				dots.Groups[w] = figure.Group{Name: world.Name, Estimates: append(dots.Groups[w].Estimates, study.Mean(row.contrast(r, world)))}
			}
		}
		return dots
	}}
}

// tabulate gives contrasts in each world and pooled.
func tabulate(name, title, heading string, rows []row) func(*study.Result) {
	return func(r *study.Result) {
		table := study.Table{Name: name, Title: title, Columns: append(append([]string{heading}, arena.Names(pooledWorlds)...), "pooled")}
		for _, row := range rows {
			line := study.TableRow{Label: row.name}
			for _, world := range pooledWorlds {
				line.Entries = append(line.Entries, study.Entry{Estimate: new(study.Mean(row.contrast(r, world)))})
			}
			line.Entries = append(line.Entries, study.Entry{Estimate: new(study.Mean(row.pooled("", unjudged).Sample(r)))})
			table.Rows = append(table.Rows, line)
		}
		r.Tables = append(r.Tables, table)
	}
}
