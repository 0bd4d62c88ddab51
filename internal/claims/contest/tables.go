package contest

import (
	"fmt"
	"strconv"

	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/tuner"
)

func tables(r *study.Result) []study.Table {
	iqm := func(s scope, c Contestant) study.Entry { return study.Entry{Estimate: new(s.iqm(r, score, c))} }
	leadIn := func(m study.Measure) func(scope, Contestant) study.Entry {
		return func(s scope, c Contestant) study.Entry {
			lead := s.lead(r, m, tunedGAI, c)
			return study.Entry{Estimate: &lead, Text: outcome(lead)}
		}
	}
	tuningGain := func(s scope, c Contestant) study.Entry {
		var gains [][]float64
		for _, world := range s.worlds {
			gains = append(gains, study.Minus(scoreAfter(r, world, c, tuner.Evaluations), scoreAfter(r, world, c, 0)))
		}
		return study.Entry{Estimate: new(study.Mean(study.Pool(gains...)))}
	}
	return []study.Table{
		tabulate("iqm", "IQM of the scaled score", allScopes(), Contestants, iqm),
		tabulate("lead", "GAI's IQM less each other's", allScopes(), others(), leadIn(score)),
		tabulate("changed-lead", "GAI's IQM less each other's, in the changed worlds",
			allScopes(), others(), leadIn(changedScore)),
		tabulate("tuning", "What tuning added to the mean scaled score", allScopes(), serious(), tuningGain),
		tabulate("numbers", "Tunable numbers", singleWorlds(), Contestants, countNumbers),
	}
}

// countNumbers says how many numbers a contestant can tune in a single world.
func countNumbers(s scope, c Contestant) study.Entry {
	t, _ := c.in(s.worlds[0]) // its trials have run, so this cannot fail
	if c.role == bredRole {
		return study.Entry{Text: fmt.Sprintf("%d genes a genome", len(t.names))}
	}
	return study.Entry{Text: strconv.Itoa(len(t.names))}
}

func tabulate(name, title string, columns []scope, rows []Contestant, entry func(scope, Contestant) study.Entry) study.Table {
	table := study.Table{Name: name, Title: title, Columns: []string{"contestant"}}
	for _, s := range columns {
		table.Columns = append(table.Columns, s.name)
	}
	for _, c := range rows {
		row := study.TableRow{Label: c.Name}
		for _, s := range columns {
			row.Entries = append(row.Entries, entry(s, c))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
