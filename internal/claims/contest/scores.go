package contest

import (
	"slices"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/tuner"
)

// A scope is the worlds that an estimate covers: one, or all of them pooled.
type scope struct {
	name   string
	worlds []*arena.World
}

var pooled = scope{"pooled", Worlds}

func singleWorlds() (all []scope) {
	for _, world := range Worlds {
		all = append(all, scope{world.Name, []*arena.World{world}})
	}
	return all
}

func allScopes() []scope { return append(singleWorlds(), pooled) }

// onScale puts each run's score on the scale where the random picker is 0 and the script is 1.
// It subtracts the script's measure baseline in the same run, which takes out the luck of the episodes.
// The gap from 0 to 1 is the script's mean lead over the random picker in the measure unit.
func onScale(r *study.Result, world *arena.World, values []float64, baseline, unit string) []float64 {
	script := cell(world, scriptSeries)
	gap := stats.Average(study.Minus(r.Values(unit, script), r.Values(unit, cell(world, random.Name))))
	values = study.Minus(values, r.Values(baseline, script))
	for run := range values {
		values[run] = 1 + values[run]/gap
	}
	return values
}

// scaled returns a series' scaled scores, by world and run.
func scaled(r *study.Result, m study.Measure, name string, in ...*arena.World) (scores stats.Scores) {
	for _, world := range in {
		scores = append(scores, onScale(r, world, r.Values(m.Key, cell(world, name)), m.Key, m.Key))
	}
	return scores
}

// scoreAfter is the scaled score of a contestant's best once it had spent so many evaluations.
func scoreAfter(r *study.Result, world *arena.World, c Contestant, spent float64) []float64 {
	values := r.Values(learning.At(spent), cell(world, c.Name))
	return onScale(r, world, values, learning.At(tuner.Evaluations), score.Key)
}

// iqm returns the interquartile mean of a contestant's scaled scores.
func (s scope) iqm(r *study.Result, m study.Measure, c Contestant) stats.Estimate {
	iqm := func(samples ...stats.Scores) float64 { return samples[0].IQM() }
	return stats.Bootstrap(iqm, scaled(r, m, c.Name, s.worlds...)).Rounded()
}

// A comparison is a statistic of two contestants' scaled scores.
type comparison func(first, second stats.Scores) float64

func (s scope) compare(r *study.Result, m study.Measure, first, second Contestant, by comparison) stats.Estimate {
	statistic := func(samples ...stats.Scores) float64 { return by(samples[0], samples[1]) }
	return stats.Bootstrap(statistic, scaled(r, m, first.Name, s.worlds...), scaled(r, m, second.Name, s.worlds...)).Rounded()
}

// lead returns the first contestant's IQM minus the second's.
func (s scope) lead(r *study.Result, m study.Measure, first, second Contestant) stats.Estimate {
	return s.compare(r, m, first, second, func(a, b stats.Scores) float64 { return a.IQM() - b.IQM() })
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

// The outcomes of a comparison. A tie is a lead that the runs cannot tell from none.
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
