package claims

import (
	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// The series of the breeding claim.
const (
	parentsSeries  = "parents"
	foundersSeries = "founders"
	byLotSeries    = "fitness by lot"
	cloningSeries  = "one parent, no nudging"
	frozenSeries   = "no culling or nudging"
)

// Numbers of parents.
const (
	fiveParents = 5
	allParents  = population.Size * 0.7 // all who are not culled
)

// ruleChanges each change one of the overview's rules, and keep five parents.
var ruleChanges = []struct {
	name   string
	change func(*breeder)
}{
	{"best nudged too", func(b *breeder) { b.nudgeTheBest = true }},
	{"no culling, so no children", func(b *breeder) { b.CullPercent = 0 }},
	{"no blending", func(b *breeder) { b.noBlending = true }},
	{"no nudging", func(b *breeder) { b.Rate = 0 }},
	{byLotSeries, func(b *breeder) { b.rank = byLot }},
}

// bredScore is the scaled score of a population bred by all of the overview's rules.
var bredScore = scoreOf(parentsSeries, fiveParents)

func breedingClaim(quick bool) *study.Claim {
	trial := newBreedingTrial(quick)
	text := prose.Load(texts, "breeding.txt", prose.Values{
		"cullPercent": kernel.DefaultBreeding.CullPercent,
		"genomes":     population.Size,
		"generations": trial.generations(),
		"evaluation":  trial.setup(),
	})
	return text.Describe(study.Claim{
		ID:        "breeding",
		Worlds:    arena.Names(pooledWorlds),
		Runs:      lineageRuns,
		QuickRuns: quickRuns,
		Variable:  "parents",
		Measures:  trial.measures(),
		Arms:      breedingArms(trial),
		Parts:     breedingParts(),
		Effects:   breedingEffects(),
		Controls:  breedingControls(),
		Figures:   breedingFigures(text, trial),
		Discuss: func(r *study.Result) {
			addTable(r, "rules", "Scaled score with a rule changed, less that with all the rules", "change", ruleChangeRows())
		},
	})
}

func breedingArms(trial breedingTrial) (arms []study.Arm) {
	add := func(world *arena.World, name string, parents float64, stages int, change func(*breeder)) {
		b := overviewBreeder(world)
		change(&b)
		run := func(seed uint64) (measures, error) { return trial.run(b, stages, seed) }
		arms = append(arms, singleArm(worldSeries(world, name), parents, run)...)
	}
	for _, world := range pooledWorlds {
		arms = append(arms, trial.scaleArms(world, false)...)
		add(world, foundersSeries, 0, 0, func(*breeder) {}) // no stages, so no breeding
		for _, parents := range []float64{1, fiveParents, allParents} {
			add(world, parentsSeries, parents, trial.stages, func(b *breeder) { b.Parents = int(parents) })
		}
		for _, rule := range ruleChanges {
			add(world, rule.name, fiveParents, trial.stages, rule.change)
		}
		add(world, reversedSeries, fiveParents, trial.stages, func(b *breeder) { b.rank = worstFirst })
		add(world, redrawnSeries, fiveParents, trial.stages, func(b *breeder) { b.redrawn = true })
	}
	add(worlds.Market, cloningSeries, 1, trial.stages, func(b *breeder) {
		b.Parents = 1
		b.Rate = 0
	})
	add(worlds.Market, frozenSeries, fiveParents, 1, func(b *breeder) {
		b.CullPercent = 0
		b.Rate = 0
	})
	return arms
}

func breedingParts() []study.Part {
	var makesClones, keepsLineage, pays []study.Condition
	for _, world := range pooledWorlds {
		where := " in the " + world.Name
		name := worldSeries(world, parentsSeries)
		one, five := at(name, 1), at(name, fiveParents)
		makesClones = append(makesClones,
			level("Share of diversity left under one parent"+where, diversityKept, one, study.Below(0.5), name),
			level("Founders' worth under one parent"+where, foundersLeft, one, study.Below(2), name))
		keepsLineage = append(keepsLineage,
			level("Founders' worth under five parents"+where, foundersLeft, five, study.Above(2), name),
			difference("Share of diversity left, five parents less one"+where, diversityKept, five, one, study.Above(0), name))
		overFounders := bredScore.minus(scoreOf(foundersSeries, 0))
		overLot := bredScore.minus(scoreOf(byLotSeries, fiveParents))
		pays = append(pays,
			overFounders.in(world, "Scaled score, bred less founders"+where, study.Above(0)),
			overLot.in(world, "Scaled score, bred less bred by lot"+where, study.Above(0)))
	}
	return []study.Part{
		part("One parent makes clones", makesClones...),
		part("Five keep a lineage", keepsLineage...),
		part("The rules pay in all three worlds", pays...),
	}
}

func breedingEffects() (effects []study.Condition) {
	for _, world := range pooledWorlds {
		left := level("Share of diversity left under five parents in the "+world.Name,
			diversityKept, worldCell(world, parentsSeries, fiveParents), unjudged)
		left.Headline = world == worlds.Colony
		effects = append(effects, left)
	}
	return effects
}

func breedingControls() []study.Condition {
	return []study.Condition{
		scoreOf(redrawnSeries, fiveParents).minus(bredScore).
			pooled("Must find nothing: pooled score, against the same rules with other draws", study.Within(sameLineage)),
		bredScore.minus(scoreOf(reversedSeries, fiveParents)).
			pooled("Must find it: pooled score, breeding from the best less breeding from the worst", study.Above(0)),
		level("Must find no diversity: one parent and no nudging, in the market",
			diversityKept, worldCell(worlds.Market, cloningSeries, 1), study.Below(0.5)),
		level("Must find it all: no culling and no nudging, in the market",
			diversityKept, worldCell(worlds.Market, frozenSeries, fiveParents), study.Above(0.99)),
	}
}

// ruleChangeRows gives what each change to the rules adds to the scaled score.
func ruleChangeRows() []row {
	rows := []row{
		{"founders", scoreOf(foundersSeries, 0).minus(bredScore)},
		{"one parent", scoreOf(parentsSeries, 1).minus(bredScore)},
		{"all parents", scoreOf(parentsSeries, allParents).minus(bredScore)},
	}
	for _, rule := range ruleChanges {
		rows = append(rows, row{rule.name, scoreOf(rule.name, fiveParents).minus(bredScore)})
	}
	return rows
}

func breedingFigures(text prose.Text, trial breedingTrial) (figures []study.Figure) {
	for _, world := range pooledWorlds {
		for _, curve := range []*study.Curve{trial.diversity, trial.scores} {
			figures = append(figures, study.Figure{
				Name:    world.Name + "-" + curve.Key,
				Caption: text.With(prose.Values{"world": world.Name}).Caption(curve.Key),
				Draw: func(r *study.Result) figure.Drawing {
					return curveChart(curve,
						r.Trace("five parents", curve, worldCell(world, parentsSeries, fiveParents)),
						r.Trace("one parent", curve, worldCell(world, parentsSeries, 1)),
						r.Trace("all parents", curve, worldCell(world, parentsSeries, allParents)),
						r.Trace(byLotSeries, curve, worldCell(world, byLotSeries, fiveParents)))
				},
			})
		}
	}
	return append(figures, study.Figure{
		Name:    "rules",
		Caption: text.Caption("rules"),
		Draw:    dotsByWorld("scaled score, less that with all the rules", []float64{0}, ruleChangeRows()),
	})
}
