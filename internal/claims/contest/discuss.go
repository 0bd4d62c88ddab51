package contest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/tuner"
)

// A venue is one world, or all of them pooled.
type venue struct {
	name   string
	worlds []*arena.World
}

var pooled = venue{"pooled", Worlds}

func singleWorlds() (all []venue) {
	for _, world := range Worlds {
		all = append(all, venue{world.Name, []*arena.World{world}})
	}
	return all
}

func venues() []venue { return append(singleWorlds(), pooled) }

// onScale takes the luck of each run's episodes out, as the script met the same.
func onScale(r *study.Result, world *arena.World, values []float64, par, unit string) []float64 {
	gap := stats.Average(study.Minus(r.Values(unit, cell(world, script)), r.Values(unit, cell(world, random.Name))))
	values = study.Minus(values, r.Values(par, cell(world, script)))
	for run := range values {
		values[run] = 1 + values[run]/gap
	}
	return values
}

func scaled(r *study.Result, m study.Measure, name string, in ...*arena.World) (scores stats.Scores) {
	for _, world := range in {
		scores = append(scores, onScale(r, world, r.Values(m.Key, cell(world, name)), m.Key, m.Key))
	}
	return scores
}

// learnt is the scaled score of a contestant's best once it had spent so many evaluations.
func learnt(r *study.Result, world *arena.World, c Contestant, spent float64) []float64 {
	return onScale(r, world, r.Values(learning.At(spent), cell(world, c.Name)), learning.At(tuner.Evaluations), score.Key)
}

func (v venue) iqm(r *study.Result, m study.Measure, c Contestant) stats.Estimate {
	return stats.Bootstrap(func(s ...stats.Scores) float64 { return s[0].IQM() }, scaled(r, m, c.Name, v.worlds...)).Rounded()
}

func (v venue) compare(r *study.Result, m study.Measure, first, second Contestant, statistic func(a, b stats.Scores) float64) stats.Estimate {
	return stats.Bootstrap(func(s ...stats.Scores) float64 { return statistic(s[0], s[1]) },
		scaled(r, m, first.Name, v.worlds...), scaled(r, m, second.Name, v.worlds...)).Rounded()
}

func (v venue) lead(r *study.Result, m study.Measure, first, second Contestant) stats.Estimate {
	return v.compare(r, m, first, second, func(a, b stats.Scores) float64 { return a.IQM() - b.IQM() })
}

// The outcomes of a comparison. A tie is one that the runs cannot tell from none.
const win, loss, tie = "win", "loss", "tie"

func outcome(lead stats.Estimate) string {
	switch {
	case lead.N >= study.MinRuns && lead.Low > 0:
		return win
	case lead.N >= study.MinRuns && lead.High < 0:
		return loss
	}
	return tie
}

func discuss(r *study.Result) {
	best := slices.MaxFunc(rivals(), func(a, b Contestant) int {
		return cmp.Compare(pooled.iqm(r, score, a).Value, pooled.iqm(r, score, b).Value)
	})
	for _, c := range []Contestant{tunedGAI, bredGAI, best} {
		label := "Pooled score (random 0, script 1) of " + c.Name
		if c.ID == best.ID {
			label = "The same of the best rival, " + c.Name
		}
		r.Effects = append(r.Effects, study.Finding{Label: label, Estimate: pooled.iqm(r, score, c), Verdict: study.Measured, Headline: true})
	}
	r.Notes = []string{
		standing(r, score, "In the worlds that it was tuned in"), standing(r, changedScore, "In the changed worlds"), duels(r), againstRandom(r),
	}
	if r.Runs < study.MinRuns {
		r.Notes = []string{"With so few tuning runs, no contestant is said to win or lose."}
	}
	iqms := func(m study.Measure) func(venue, Contestant) study.Entry {
		return func(v venue, c Contestant) study.Entry { return study.Entry{Estimate: new(v.iqm(r, m, c))} }
	}
	leads := func(m study.Measure) func(venue, Contestant) study.Entry {
		return func(v venue, c Contestant) study.Entry {
			lead := v.lead(r, m, tunedGAI, c)
			return study.Entry{Estimate: &lead, Text: outcome(lead)}
		}
	}
	r.Tables = []study.Table{
		tabulate("iqm", "IQM of the scaled score", venues(), Contestants, iqms(score)),
		tabulate("lead", "GAI's IQM less each other's", venues(), others(), leads(score)),
		tabulate("changed-lead", "GAI's IQM less each other's, in the changed worlds", venues(), others(), leads(changedScore)),
		tabulate("tuning", "What tuning added to the mean scaled score", venues(), serious(), func(v venue, c Contestant) study.Entry {
			var gains [][]float64
			for _, world := range v.worlds {
				gains = append(gains, study.Minus(learnt(r, world, c, tuner.Evaluations), learnt(r, world, c, 0)))
			}
			return study.Entry{Estimate: new(study.Mean(study.Pool(gains...)))}
		}),
		tabulate("numbers", "Tunable numbers", singleWorlds(), Contestants, func(v venue, c Contestant) study.Entry {
			p, _ := c.in(v.worlds[0]) // its trials have run
			if c.role == bredRole {
				return study.Entry{Text: fmt.Sprintf("%d genes a genome", len(p.names))}
			}
			return study.Entry{Text: strconv.Itoa(len(p.names))}
		}),
	}
}

func tabulate(name, title string, columns []venue, rows []Contestant, entry func(venue, Contestant) study.Entry) study.Table {
	table := study.Table{Name: name, Title: title, Columns: []string{"contestant"}}
	for _, v := range columns {
		table.Columns = append(table.Columns, v.name)
	}
	for _, c := range rows {
		row := study.TableRow{Label: c.Name}
		for _, v := range columns {
			row.Entries = append(row.Entries, entry(v, c))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// record words GAI's outcomes against the rivals.
func record(lead func(rival Contestant) stats.Estimate) string {
	var clauses []string
	for _, kind := range [][2]string{{win, "beats"}, {tie, "ties with"}, {loss, "loses to"}} {
		var names []string
		for _, rival := range rivals() {
			if outcome(lead(rival)) == kind[0] {
				names = append(names, rival.Name)
			}
		}
		if last := len(names) - 1; last > 0 {
			clauses = append(clauses, kind[1]+" "+strings.Join(names[:last], ", ")+" and "+names[last])
		} else if last == 0 {
			clauses = append(clauses, kind[1]+" "+names[0])
		}
	}
	return strings.Join(clauses, "; ")
}

func standing(r *study.Result, m study.Measure, where string) string {
	text := where + ", tuned GAI fares as follows."
	for _, v := range venues() {
		place := " In the " + v.name
		if len(v.worlds) > 1 {
			place = " Pooled,"
		}
		text += place + " it " + record(func(rival Contestant) stats.Estimate { return v.lead(r, m, tunedGAI, rival) }) + "."
	}
	return text
}

// duelShare is the share of fights that one contestant wins against another. Each pair has one arm, in either order.
func duelShare(r *study.Result, c, opponent Contestant) stats.Estimate {
	played := duelCell(c, opponent)
	if slices.ContainsFunc(r.Claim.Arms, func(arm study.Arm) bool { return arm.Cell == played }) {
		return r.Estimate(wins.Key, played)
	}
	lost := r.Estimate(wins.Key, duelCell(opponent, c))
	return stats.Estimate{Value: 1 - lost.Value, Low: 1 - lost.High, High: 1 - lost.Low, N: lost.N}
}

func duels(r *study.Result) string {
	return "Face to face in the corridor, where all were tuned against the script alone, it " + record(func(rival Contestant) stats.Estimate {
		e := duelShare(r, tunedGAI, rival)
		return stats.Estimate{Low: e.Low - 0.5, High: e.High - 0.5, N: e.N}
	}) + ". A tie is a difference whose interval includes zero, and is no proof that two are equal."
}

func againstRandom(r *study.Result) string {
	var failures []string
	for _, v := range singleWorlds() {
		for _, c := range serious() {
			for i, m := range []study.Measure{score, changedScore} {
				if outcome(v.lead(r, m, c, random)) != win {
					failures = append(failures, c.Name+" in the "+[]string{"", "changed "}[i]+v.name)
				}
			}
		}
	}
	if failures == nil {
		return "Every contestant beats the random picker in every world, changed or not."
	}
	return "These do not clearly beat the random picker: " + strings.Join(failures, "; ") + "."
}
