package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
)

// The series of the roles claim. Under tendencies, genes are played as they are.
const (
	tendenciesSeries = "tendencies"
	rolesSeries      = "roles"
)

const (
	roleThreshold  = 0.8  // above which a gene becomes a role
	lowerThreshold = 0.5  // tried as well, and not judged
	noGain         = 0.05 // the scaled gain below which a population has not improved
)

// roleKinds are the populations that the table and the figures compare.
var roleKinds = []struct {
	label, series string
	threshold     float64
}{
	{tendenciesSeries, tendenciesSeries, 0},
	{fmt.Sprint("roles at ", roleThreshold), rolesSeries, roleThreshold},
	{fmt.Sprint("roles at ", lowerThreshold), rolesSeries, lowerThreshold},
}

func rolesClaim(quick bool) *study.Claim {
	trial := newRolesTrial(quick)
	text := prose.Load(texts, "roles.txt", prose.Values{
		"genomes":     population.Size,
		"generations": trial.generations(),
		"threshold":   roleThreshold,
		"neutral":     kernel.NeutralGene,
		"evaluation":  trial.setup(),
	})
	return text.Describe(study.Claim{
		ID:        "roles",
		Worlds:    arena.Names(pooledWorlds),
		Runs:      lineageRuns,
		QuickRuns: quickRuns,
		Variable:  "threshold of a role",
		Measures:  trial.measures(),
		Arms:      rolesArms(trial),
		Parts:     rolesParts(),
		Effects:   rolesEffects(),
		Controls:  rolesControls(),
		Figures:   rolesFigures(text, trial),
		Discuss:   addRolesTable,
	})
}

func rolesArms(trial rolesTrial) (arms []study.Arm) {
	const firstHalf, bothHalves = 1, 2
	for _, world := range pooledWorlds {
		arm := func(name string, x float64, halves int, change func(*breeder)) []study.Arm {
			b := overviewBreeder(world)
			change(&b)
			return singleArm(worldSeries(world, name), x, func(seed uint64) (measures, error) {
				return trial.run(b, halves, seed)
			})
		}
		cutAt := func(threshold float64) []study.Arm {
			return arm(rolesSeries, threshold, bothHalves, func(b *breeder) { b.express = cutIntoRoles(world, threshold) })
		}
		arms = slices.Concat(
			arms,
			trial.scaleArms(world, true),
			arm(tendenciesSeries, 0, bothHalves, func(*breeder) {}),
			cutAt(lowerThreshold),
			cutAt(roleThreshold),
			arm(reversedSeries, 0, firstHalf, func(b *breeder) { b.rank = worstFirst }),
			arm(redrawnSeries, 0, firstHalf, func(b *breeder) { b.redrawn = true }),
		)
	}
	return arms
}

// finalScore is an arm's scaled score in the changed world, after breeding in it.
func finalScore(name string, x float64) contrast { return scaled(adaptedScore, changedScore, name, x) }

// gainBeforeChange is what selection gained an arm in the first half, over breeding by lot.
func gainBeforeChange(name string, x float64) contrast {
	return scoreOf(name, x).minus(scaled(driftedScore, freshScore, name, x))
}

// gainAfterChange is the same for the second half, where changedScore is that of the population bred by lot.
func gainAfterChange(name string, x float64) contrast {
	return finalScore(name, x).minus(scaled(changedScore, changedScore, name, x))
}

func rolesParts() []study.Part {
	stalls := func(when string, gain func(string, float64) contrast) []study.Condition {
		underRoles := gain(rolesSeries, roleThreshold)
		stopped := underRoles.pooled("Pooled gain under roles, "+when, study.Below(noGain))
		stopped.Elsewhere = append(stopped.Elsewhere,
			gain(rolesSeries, lowerThreshold).pooled(fmt.Sprint("pooled, with the cut at ", lowerThreshold), stopped.Rule))
		behind := gain(tendenciesSeries, 0).minus(underRoles).
			pooled("Pooled gain, tendencies less roles, "+when, study.Above(0))
		return []study.Condition{stopped, behind}
	}
	return []study.Part{
		part("Roles stop evolution", stalls("before the change", gainBeforeChange)...),
		part("Roles cannot adapt", stalls("after the change", gainAfterChange)...),
	}
}

func rolesEffects() []study.Condition {
	var shareWithRoles contrast = func(r *study.Result, world *arena.World) []float64 {
		return r.Values(withRoles.Key, worldCell(world, rolesSeries, roleThreshold))
	}
	effects := []study.Condition{
		headline(scoreOf(tendenciesSeries, 0).minus(scoreOf(rolesSeries, roleThreshold)).
			pooled("Pooled score once bred, tendencies less roles", unjudged)),
		finalScore(tendenciesSeries, 0).minus(finalScore(rolesSeries, roleThreshold)).
			pooled("The same at the end, in the changed worlds", unjudged),
		headline(shareWithRoles.pooled("Pooled share of genomes that still have a role once bred", unjudged)),
	}
	for _, world := range pooledWorlds {
		effects = append(effects, level("Share of genomes with a role at the change, in the "+world.Name,
			withRoles, worldCell(world, rolesSeries, roleThreshold), unjudged))
	}
	return effects
}

func rolesControls() []study.Condition {
	usual := gainBeforeChange(tendenciesSeries, 0)
	controls := []study.Condition{
		gainBeforeChange(redrawnSeries, 0).minus(usual).
			pooled("Must find nothing: pooled gain, against tendencies with other draws", study.Within(sameLineage)),
		usual.minus(gainBeforeChange(reversedSeries, 0)).
			pooled("Must find it: pooled gain, breeding from the best less breeding from the worst", study.Above(0)),
	}
	for _, world := range pooledWorlds {
		controls = append(controls, scaleControl(world, changedScore, "in the changed "+world.Name))
	}
	return controls
}

func rolesFigures(text prose.Text, trial rolesTrial) []study.Figure {
	var gains []row
	for _, kind := range roleKinds {
		gains = append(gains,
			row{kind.label + ", first world", gainBeforeChange(kind.series, kind.threshold)},
			row{kind.label + ", changed", gainAfterChange(kind.series, kind.threshold)})
	}
	figures := []study.Figure{
		{Name: "gains", Caption: text.Caption("gains"), Draw: dotsByWorld("gain in scaled score", []float64{0}, gains)},
	}
	for _, world := range pooledWorlds {
		figures = append(figures, study.Figure{
			Name:    world.Name,
			Caption: text.With(prose.Values{"world": world.Name}).Caption("scores"),
			Draw:    func(r *study.Result) figure.Drawing { return drawRolesScores(r, world, trial) },
		})
	}
	return figures
}

// drawRolesScores draws the score by generation, and shades the changed world.
func drawRolesScores(r *study.Result, world *arena.World, trial rolesTrial) figure.Drawing {
	chart := curveChart(trial.scores)
	for _, kind := range roleKinds {
		chart.Series = append(chart.Series, r.Trace(kind.label, trial.scores, worldCell(world, kind.series, kind.threshold)))
	}
	half := float64(trial.generations())
	chart.Band = []float64{half + float64(trial.stageLength)/2, 2 * half}
	return chart
}

func addRolesTable(r *study.Result) {
	var scores []row
	for _, kind := range roleKinds {
		scores = append(scores,
			row{kind.label + ", founders", scaled(foundersScore, freshScore, kind.series, kind.threshold)},
			row{kind.label + ", bred", scoreOf(kind.series, kind.threshold)},
			row{kind.label + ", bred again in the changed world", finalScore(kind.series, kind.threshold)})
	}
	addTable(r, "scores", "Scaled scores", "population", scores)
}
