package claims

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
)

// noGain is the scaled gain below which a population has not improved.
const noGain = 0.05

var (
	foundersScore = study.Measure{Key: "foundersScore", Label: "founders' score on fresh episodes", Optional: true}
	driftedScore  = study.Measure{Key: "driftedScore", Label: "score if bred by lot", Optional: true}
	withRoles     = study.Measure{Key: "withRoles", Label: "share with a role at the change", Optional: true}
	adaptedScore  = study.Measure{Key: "adaptedScore", Label: "score in the changed world after breeding in it", Optional: true}
)

// cutIntoRoles gives a genome the role of its highest action gene above a threshold: that
// gene at 1 and the other actions' at 0. With no such gene it is a generalist, at 0.5 in all.
func cutIntoRoles(world *arena.World, threshold float64) func(gai.Genome) gai.Genome {
	var profile struct{ Actions []struct{ Gene string } }
	if err := json.Unmarshal(world.Profile, &profile); err != nil {
		panic(err) // the world's own tests load it
	}
	return func(genome gai.Genome) gai.Genome {
		role, highest := "", threshold
		for _, action := range profile.Actions {
			if genome[action.Gene] > highest {
				role, highest = action.Gene, genome[action.Gene]
			}
		}
		played := kernel.Neutral()
		for i := 0; role != "" && i < len(profile.Actions); i++ {
			played[profile.Actions[i].Gene] = indicator(profile.Actions[i].Gene == role)
		}
		return played
	}
}

// A rolesTest breeds in a world, and then as long again in the changed one.
type rolesTest struct {
	exam
	stage  int
	scores *study.Curve
}

func (t rolesTest) run(b breeder, halves int, seed uint64) (measures, error) {
	l, err := b.found(seed)
	if err != nil {
		return nil, err
	}
	m, stages := measures{}, len(t.scores.X)/2
	if m[foundersScore.Key], err = t.score(b.world, nil, l.controller(), seed); err != nil {
		return nil, err
	}
	for half, phase := range []struct {
		numbers       arena.Values
		drifted, bred study.Measure
	}{{nil, driftedScore, examScore}, {b.world.Changed, changedScore, adaptedScore}}[:halves] {
		if m[phase.drifted.Key], err = t.score(b.world, phase.numbers, l.drifted(stages*t.stage).controller(), seed); err != nil {
			return nil, err
		}
		for _, generation := range t.scores.X[half*stages:][:stages] {
			if m[t.scores.At(generation)], err = l.breed(t.stage, phase.numbers); err != nil {
				return nil, err
			}
		}
		if m[phase.bred.Key], err = t.score(b.world, phase.numbers, l.controller(), seed); err != nil {
			return nil, err
		}
		for i := 0; half == 0 && b.express != nil && i < len(l.members); i++ {
			m[withRoles.Key] += indicator(len(b.express(l.members[i])) > 1) / population.Size
		}
	}
	return m, nil
}

func roles(quick bool) *study.Claim {
	const (
		tendencies, cut, reversed, twin         = "tendencies", "roles", "worst first", "other draws"
		threshold, lower                float64 = 0.8, 0.5
	)
	stage, stages := size(quick, 5, 1), size(quick, 4, 1)
	half := float64(stage * stages)
	test := rolesTest{exam{quick}, stage, &study.Curve{Key: "score", Label: "mean score of the population", Variable: "generation", X: steps(float64(stage), 2*half, float64(stage))}}
	arm := func(world *arena.World, name string, x float64, halves int, change func(*breeder)) []study.Arm {
		b := overviewBreeder(world)
		change(&b)
		return one(in(world, name), x, func(seed uint64) (measures, error) { return test.run(b, halves, seed) })
	}
	measured := func(m, scale study.Measure, name string, x float64) contrast {
		return func(r *study.Result, world *arena.World) []float64 { return scaled(r, world, m, scale, name, x) }
	}
	gain := func(name string, x float64) contrast {
		return scoreOf(name, x).less(measured(driftedScore, examScore, name, x))
	}
	final := func(name string, x float64) contrast { return measured(adaptedScore, changedScore, name, x) }
	adapting := func(name string, x float64) contrast {
		return final(name, x).less(measured(changedScore, changedScore, name, x))
	}
	stalls := func(label string, of func(string, float64) contrast) []study.Condition {
		stopped := of(cut, threshold).pooled("Pooled gain under roles, "+label, study.Below(noGain))
		stopped.Elsewhere = append(stopped.Elsewhere, of(cut, lower).pooled(fmt.Sprint("pooled, with the cut at ", lower), stopped.Rule))
		return []study.Condition{stopped, of(tendencies, 0).less(of(cut, threshold)).pooled("Pooled gain, tendencies less roles, "+label, study.Above(0))}
	}
	var gains, levels []row
	for _, kind := range []struct {
		label, name string
		x           float64
	}{{tendencies, tendencies, 0}, {fmt.Sprint("roles at ", threshold), cut, threshold}, {fmt.Sprint("roles at ", lower), cut, lower}} {
		gains = append(gains, row{kind.label + ", first world", gain(kind.name, kind.x)}, row{kind.label + ", changed", adapting(kind.name, kind.x)})
		levels = append(levels, row{kind.label + ", founders", measured(foundersScore, examScore, kind.name, kind.x)},
			row{kind.label + ", bred", scoreOf(kind.name, kind.x)}, row{kind.label + ", bred again in the changed world", final(kind.name, kind.x)})
	}
	claim := &study.Claim{
		ID: "roles", Title: "Genes cut into roles stop evolving", Worlds: arena.Names(pooledWorlds),
		Statement: "Once a threshold turns a gene into a role, the population stops evolving, and it cannot adapt when the world changes.",
		Setup: fmt.Sprintf("A run breeds %d random genomes for %v generations in a world, and %v more in its changed form. ", population.Size, half, half) +
			fmt.Sprintf("Under roles, an agent's highest action gene above %v becomes 1 and the others 0, and an agent with no such gene has 0.5 in all; nothing else of its genome shows. ", threshold) +
			"The loop and the breeding are the same for both. A gain is the score after those generations, less that of the same population bred for as long by lot: blending alone draws genes to the middle, and so out of their roles. " + test.String(),
		Limits: "Roles start from a lower score than tendencies if specialists play badly, which leaves them more to gain, so read the gains beside the table of scores. " +
			"A population may also gain by breeding its way out of its roles, and that counts here as evolving: the shares that still have a role show how far it has. " +
			"Where a changed world asks for much the same genes, there is little for either kind to adapt to.",
		Runs: lineageRuns, QuickRuns: quickRuns, Variable: "threshold of a role",
		Measures: append([]study.Measure{foundersScore, driftedScore, examScore, changedScore, adaptedScore, withRoles}, test.scores.Points()...),
		Parts:    []study.Part{part("Roles stop evolution", stalls("before the change", gain)...), part("Roles cannot adapt", stalls("after the change", adapting)...)},
		Effects: []study.Condition{
			headline(scoreOf(tendencies, 0).less(scoreOf(cut, threshold)).pooled("Pooled score once bred, tendencies less roles", unjudged)),
			final(tendencies, 0).less(final(cut, threshold)).pooled("The same at the end, in the changed worlds", unjudged),
			headline(contrast(func(r *study.Result, world *arena.World) []float64 {
				return r.Values(withRoles.Key, at(in(world, cut), threshold))
			}).pooled("Pooled share of genomes that still have a role once bred", unjudged)),
		},
		Controls: []study.Condition{
			gain(twin, 0).less(gain(tendencies, 0)).pooled("Must find nothing: pooled gain, against tendencies with other draws", study.Within(sameLineage)),
			gain(tendencies, 0).less(gain(reversed, 0)).pooled("Must find it: pooled gain, breeding from the best less breeding from the worst", study.Above(0)),
		},
		Discuss: tabulate("scores", "Scaled scores", "population", levels),
		Figures: []study.Figure{byWorld("gains", "What selection gained in each half of a run, over breeding by lot.", "gain in scaled score", []float64{0}, gains)},
	}
	for _, world := range pooledWorlds {
		claim.Arms = slices.Concat(claim.Arms, test.anchors(world, true), arm(world, tendencies, 0, 2, func(*breeder) {}),
			arm(world, cut, lower, 2, func(b *breeder) { b.express = cutIntoRoles(world, lower) }),
			arm(world, cut, threshold, 2, func(b *breeder) { b.express = cutIntoRoles(world, threshold) }),
			arm(world, reversed, 0, 1, func(b *breeder) { b.rank = worstFirst }), arm(world, twin, 0, 1, func(b *breeder) { b.reseeded = true }))
		claim.Effects = append(claim.Effects, level("Share of genomes with a role at the change, in the "+world.Name, withRoles, at(in(world, cut), threshold), unjudged))
		claim.Controls = append(claim.Controls, versus("Must find it: unscaled score, the script less the random picker, in the changed "+world.Name,
			changedScore, at(in(world, script), 0), at(in(world, randomPicker), 0), study.Above(0)))
		claim.Figures = append(claim.Figures, study.Figure{
			Name: world.Name, Caption: "The unscaled score while breeding in the " + world.Name + ", over the generations since the last point. The changed world is shaded.",
			Draw: func(r *study.Result) figure.Drawing {
				chart := curves(test.scores, r.Trace(tendencies, test.scores, at(in(world, tendencies), 0)),
					r.Trace(fmt.Sprint("roles at ", threshold), test.scores, at(in(world, cut), threshold)), r.Trace(fmt.Sprint("roles at ", lower), test.scores, at(in(world, cut), lower)))
				chart.Band = []float64{half + float64(stage)/2, 2 * half}
				return chart
			},
		})
	}
	return claim
}
