package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
	"github.com/gailab/gailab/internal/sim/worlds"
)

var (
	diversityKept = study.Measure{Key: "diversityKept", Label: "share of the founders' diversity that is left", Optional: true}
	foundersLeft  = study.Measure{Key: "foundersLeft", Label: "founders' worth of ancestry", Optional: true}
)

// A breedingTest follows a lineage in stages of some generations.
type breedingTest struct {
	exam
	stage              int
	scores, deviations *study.Curve
}

func (t breedingTest) run(b breeder, stages int, seed uint64) (measures, error) {
	l, err := b.found(seed)
	if err != nil {
		return nil, err
	}
	m := measures{t.deviations.At(0): population.Diversity(l.members)}
	for _, generation := range t.scores.X[:stages] {
		if m[t.scores.At(generation)], err = l.breed(t.stage, nil); err != nil {
			return nil, err
		}
		m[t.deviations.At(generation)] = population.Diversity(l.members)
	}
	m[diversityKept.Key], m[foundersLeft.Key] = population.Diversity(l.members)/m[t.deviations.At(0)], population.Mix(l.ancestries...).Founders()
	m[examScore.Key], err = t.score(b.world, nil, l.controller(), seed)
	return m, err
}

func breeding(quick bool) *study.Claim {
	const (
		parents, founders, drift, reversed, twin         = "parents", "founders", "fitness by lot", "worst first", "other draws"
		cloning, frozen                                  = "one parent, no nudging", "no culling or nudging"
		five, everyone                           float64 = 5, population.Size * 0.7 // all who are not culled
	)
	stage, stages := size(quick, 5, 1), size(quick, 6, 2)
	generations := float64(stage * stages)
	test := breedingTest{
		exam{quick}, stage,
		&study.Curve{Key: "score", Label: "mean score of the population", Variable: "generation", X: steps(float64(stage), generations, float64(stage))},
		&study.Curve{Key: "diversity", Label: "deviation of a gene", Variable: "generation", X: steps(0, generations, float64(stage))},
	}
	variants := []struct {
		name   string
		change func(*breeder)
	}{
		{"best nudged too", func(b *breeder) { b.nudgeTheBest = true }}, {"no culling, so no children", func(b *breeder) { b.CullPercent = 0 }},
		{"no blending", func(b *breeder) { b.noBlending = true }}, {"no nudging", func(b *breeder) { b.Rate = 0 }},
		{drift, func(b *breeder) { b.rank = byLot }}, {reversed, func(b *breeder) { b.rank = worstFirst }}, {twin, func(b *breeder) { b.reseeded = true }},
	}
	arm := func(world *arena.World, name string, x float64, stages int, change func(*breeder)) []study.Arm {
		b := overviewBreeder(world)
		change(&b)
		return one(in(world, name), x, func(seed uint64) (measures, error) { return test.run(b, stages, seed) })
	}
	bred := scoreOf(parents, five)
	claim := &study.Claim{
		ID: "breeding", Title: "Five parents keep a lineage, and breeding pays", Worlds: arena.Names(pooledWorlds),
		Statement: "Breeding from one alpha makes clones, where the best five keep a lineage. The rules (keep the best, cull 30%, five parents, blend, nudge) work in all three worlds.",
		Setup: fmt.Sprintf("A run breeds %d random genomes for %v generations, each genome playing once a generation and being ranked by its own fitness. ", population.Size, generations) +
			"Diversity is the standard deviation of a gene, averaged over the genes. A child has half of each parent's descent, and a population's worth in founders is how many of them, in equal shares, would give its spread of descent. " +
			"Clones have lost half their diversity and stem from one founder; a lineage stems from several, and is more diverse than what one parent leaves. " +
			"Fitness by lot shows what blending and nudging do with no selection. " + test.String(),
		Limits: "The overview names the rules but not how they fit together: here survivors are nudged too, which keeps up diversity under any number of parents, so read the diversity left under five beside that under one. " +
			"With one parent there is no blending, so that descent narrows to one founder almost by construction. " +
			"Agents are selected for their own fitness and scored as a side, and the two need not rise together.",
		Runs: lineageRuns, QuickRuns: quickRuns, Variable: "parents",
		Measures: slices.Concat([]study.Measure{examScore, diversityKept, foundersLeft}, test.scores.Points(), test.deviations.Points()),
		Parts:    []study.Part{{Statement: "One parent makes clones"}, {Statement: "Five keep a lineage"}, {Statement: "The rules pay in all three worlds"}},
		Controls: []study.Condition{
			scoreOf(twin, five).less(bred).pooled("Must find nothing: pooled score, against the same rules with other draws", study.Within(sameLineage)),
			bred.less(scoreOf(reversed, five)).pooled("Must find it: pooled score, breeding from the best less breeding from the worst", study.Above(0)),
			level("Must find no diversity: one parent and no nudging, in the market", diversityKept, at(in(worlds.Market, cloning), 1), study.Below(0.5)),
			level("Must find it all: no culling and no nudging, in the market", diversityKept, at(in(worlds.Market, frozen), five), study.Above(0.99)),
		},
	}
	changes := []row{{"founders", scoreOf(founders, 0).less(bred)}, {"one parent", scoreOf(parents, 1).less(bred)}, {"all parents", scoreOf(parents, everyone).less(bred)}}
	for _, v := range variants[:len(variants)-2] {
		changes = append(changes, row{v.name, scoreOf(v.name, five).less(bred)})
	}
	claim.Discuss = tabulate("rules", "Scaled score with a rule changed, less that with all the rules", "change", changes)
	for _, world := range pooledWorlds {
		claim.Arms = slices.Concat(claim.Arms, test.anchors(world, false), arm(world, founders, 0, 0, func(*breeder) {}))
		for _, count := range []float64{1, five, everyone} {
			claim.Arms = append(claim.Arms, arm(world, parents, count, stages, func(b *breeder) { b.Parents = int(count) })...)
		}
		for _, v := range variants {
			claim.Arms = append(claim.Arms, arm(world, v.name, five, stages, v.change)...)
		}
		where, single, usual := " in the "+world.Name, at(in(world, parents), 1), at(in(world, parents), five)
		clones := level("Share of diversity left under one parent"+where, diversityKept, single, study.Below(0.5), single.Series)
		for i, conditions := range [][]study.Condition{
			{clones, level("Founders' worth under one parent"+where, foundersLeft, single, study.Below(2), single.Series)},
			{level("Founders' worth under five parents"+where, foundersLeft, usual, study.Above(2), usual.Series), versus("Share of diversity left, five parents less one"+where, diversityKept, usual, single, study.Above(0), usual.Series)},
			{bred.less(scoreOf(founders, 0)).in(world, "Scaled score, bred less founders"+where, study.Above(0)),
				bred.less(scoreOf(drift, five)).in(world, "Scaled score, bred less bred by lot"+where, study.Above(0))},
		} {
			claim.Parts[i].Conditions = append(claim.Parts[i].Conditions, conditions...)
		}
		left := level("Share of diversity left under five parents"+where, diversityKept, usual, unjudged)
		left.Headline = world == worlds.Colony
		claim.Effects = append(claim.Effects, left)
		for _, curve := range []*study.Curve{test.deviations, test.scores} {
			caption := "Diversity by generation" + where + "."
			if curve == test.scores {
				caption = "The unscaled score while breeding" + where + ", over the generations since the last point. The lines share their episodes, and so their ups and downs."
			}
			claim.Figures = append(claim.Figures, study.Figure{Name: world.Name + "-" + curve.Key, Caption: caption, Draw: func(r *study.Result) figure.Drawing {
				return curves(curve, r.Trace("five parents", curve, usual), r.Trace("one parent", curve, single),
					r.Trace("all parents", curve, at(usual.Series, everyone)), r.Trace(drift, curve, at(in(world, drift), five)))
			}})
		}
	}
	claim.Figures = append(claim.Figures, byWorld("rules", "What each change to the rules does to the bred population's score. Left of the line, the change did harm.", "scaled score, less that with all the rules", []float64{0}, changes))
	claim.Arms = slices.Concat(claim.Arms,
		arm(worlds.Market, cloning, 1, stages, func(b *breeder) { b.Parents, b.Rate = 1, 0 }),
		arm(worlds.Market, frozen, five, 1, func(b *breeder) { b.CullPercent, b.Rate = 0, 0 }))
	return claim
}
