package claims

import (
	"slices"

	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// pooledWorlds are those of every claim that pools its results. They are named here, and not taken from
// worlds.All, so that a new world moves no result.
var pooledWorlds = []*arena.World{worlds.Colony, worlds.Corridor, worlds.Market}

// A contrast works out a value for each run in one world, such as the difference between two arms' scores.
type contrast func(*study.Result, *arena.World) []float64

// minus subtracts run by run.
func (c contrast) minus(other contrast) contrast {
	return func(r *study.Result, world *arena.World) []float64 { return study.Minus(c(r, world), other(r, world)) }
}

// in is the condition on the contrast in one world.
func (c contrast) in(world *arena.World, label string, rule study.Rule) study.Condition {
	return study.Condition{Label: label, Rule: rule, Sample: func(r *study.Result) []float64 { return c(r, world) }}
}

// meanOfWorlds returns each run's mean over the pooled worlds.
func (c contrast) meanOfWorlds(r *study.Result) []float64 {
	var samples [][]float64
	for _, world := range pooledWorlds {
		samples = append(samples, c(r, world))
	}
	return study.Pool(samples...)
}

// pooled is the condition on the mean of the worlds. If it fails, it is tried in each.
func (c contrast) pooled(label string, rule study.Rule) study.Condition {
	pooled := study.Condition{Label: label, Rule: rule, Sample: c.meanOfWorlds}
	if rule == unjudged {
		return pooled
	}
	for _, world := range pooledWorlds {
		pooled.Elsewhere = append(pooled.Elsewhere, c.in(world, "in the "+world.Name, rule))
	}
	return pooled
}

// A row is a named contrast, in a table or a figure.
type row struct {
	name string
	contrast
}

// dotsByWorld draws rows with a dot for each world, and a line at each of marks.
func dotsByWorld(xLabel string, marks []float64, rows []row) func(*study.Result) figure.Drawing {
	return func(r *study.Result) figure.Drawing {
		dots := figure.Dots{XLabel: xLabel, Marks: marks}
		for _, row := range rows {
			dots.Rows = append(dots.Rows, row.name)
		}
		for _, world := range pooledWorlds {
			group := figure.Group{Name: world.Name}
			for _, row := range rows {
				group.Estimates = append(group.Estimates, study.Mean(row.contrast(r, world)))
			}
			dots.Groups = append(dots.Groups, group)
		}
		return dots
	}
}

// addTable adds a table to the result, with a column for each world and one for their mean.
func addTable(r *study.Result, name, title, heading string, rows []row) {
	columns := slices.Concat([]string{heading}, arena.Names(pooledWorlds), []string{"pooled"})
	table := study.Table{Name: name, Title: title, Columns: columns}
	for _, row := range rows {
		line := study.TableRow{Label: row.name}
		for _, world := range pooledWorlds {
			line.Entries = append(line.Entries, study.Entry{Estimate: new(study.Mean(row.contrast(r, world)))})
		}
		line.Entries = append(line.Entries, study.Entry{Estimate: new(study.Mean(row.meanOfWorlds(r)))})
		table.Rows = append(table.Rows, line)
	}
	r.Tables = append(r.Tables, table)
}
