package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
)

// The series of the layers claim, besides one for each mix.
const (
	allUnbred    = "all four, random genomes"
	allRedrawn   = "all four, other draws"
	noTreeGoesOn = "all but the tree, and verbs go on"
)

func layersClaim(quick bool) *study.Claim {
	e := evaluation{quick}
	generations := fullOrQuick(quick, 20, 1)
	text := prose.Load(texts, "layers.txt", prose.Values{
		"mixes":       mixCount,
		"neutral":     kernel.NeutralGene,
		"genomes":     population.Size,
		"generations": generations,
		"evaluation":  e.setup(),
	})
	return text.Describe(study.Claim{
		ID:        "layers",
		Worlds:    arena.Names(pooledWorlds),
		Runs:      lineageRuns,
		QuickRuns: quickRuns,
		Variable:  "none",
		Measures:  []study.Measure{freshScore},
		Arms:      layersArms(e, generations),
		Parts:     layersParts(),
		Effects:   layersEffects(),
		Controls:  layersControls(),
		Figures:   layersFigures(text),
		Discuss: func(r *study.Result) {
			addTable(r, "losses", "What the whole loop loses without each layer, in scaled score", "layer", layerLosses())
			addTable(r, "effects", "Main effects and interactions, in scaled score", "layers", factorialEffects(len(layerNames)))
			noteNeededLayers(r, text)
		},
	})
}

func layersArms(e evaluation, generations int) (arms []study.Arm) {
	add := func(name string, m mix, b breeder, generations int) {
		run := func(seed uint64) (measures, error) { return m.run(b, e, generations, seed) }
		arms = append(arms, singleArm(worldSeries(b.world, name), 0, run)...)
	}
	for _, world := range pooledWorlds {
		usual := overviewBreeder(world)
		goingOn := usual
		goingOn.verbsGoOn = true
		redrawn := usual
		redrawn.redrawn = true

		arms = append(arms, e.scaleArms(world, false)...)
		add(allUnbred, allLayers, usual, 0)
		add(noTreeGoesOn, allLayers.without(treeLayer), goingOn, generations)
		add(allRedrawn, allLayers, redrawn, generations)
		for m := range mix(mixCount) {
			add(m.String(), m, usual, generations)
		}
	}
	return arms
}

// layerLosses gives, for each layer, the scaled score that is lost when it alone is off.
func layerLosses() (rows []row) {
	for _, layer := range mixesOf(1) {
		rows = append(rows, row{layer.String(), allLayers.score().minus(allLayers.without(layer).score())})
	}
	return rows
}

// factorialEffects gives the main effects, and then the interactions of up to so many layers.
func factorialEffects(mostLayers int) (rows []row) {
	for count := 1; count <= mostLayers; count++ {
		for _, m := range mixesOf(count) {
			rows = append(rows, row{strings.ReplaceAll(m.String(), "+", "×"), m.effect()})
		}
	}
	return rows
}

func layersParts() []study.Part {
	var needed []study.Condition
	for _, loss := range layerLosses() {
		needed = append(needed, loss.pooled("Pooled score, all four less all but the "+loss.name, study.Above(0)))
	}
	gain := func(m mix) contrast { return m.score().minus(noLayers.score()) }
	synergy := gain(allLayers)
	for _, layer := range mixesOf(1) {
		synergy = synergy.minus(gain(layer))
	}
	return []study.Part{
		part("The loop needs every layer", needed...),
		part("Together they give more than apart",
			synergy.pooled("Pooled gain from all four, less the sum of each one's gain alone", study.Above(0))),
	}
}

func layersEffects() []study.Condition {
	return []study.Condition{
		allLayers.score().pooled("Pooled score with all four", unjudged),
		headline(scoreOf(allUnbred, 0).minus(allLayers.without(genomeLayer).score()).
			pooled(fmt.Sprint("Pooled score, unbred random genomes less every gene at ", kernel.NeutralGene), unjudged)),
		allLayers.score().minus(scoreOf(noTreeGoesOn, 0)).
			pooled("Pooled score, all four less a restarted tree that lets verbs go on", unjudged),
	}
}

func layersControls() []study.Condition {
	controls := []study.Condition{
		scoreOf(allRedrawn, 0).minus(allLayers.score()).
			pooled("Must find nothing: pooled score, all four against all four with other draws", study.Within(sameLineage)),
	}
	for _, world := range pooledWorlds {
		controls = append(controls, scaleControl(world, freshScore, "in the "+world.Name))
	}
	return controls
}

func layersFigures(text prose.Text) []study.Figure {
	var scores []row
	for count := range len(layerNames) + 1 {
		for _, m := range mixesOf(count) {
			scores = append(scores, row{m.String(), m.score()})
		}
	}
	slices.Reverse(scores)
	return []study.Figure{
		{
			Name: "mixes", Caption: text.Caption("mixes"),
			Draw: dotsByWorld("scaled score", []float64{0, 1}, scores),
		},
		{
			Name: "effects", Caption: text.Caption("effects"),
			Draw: dotsByWorld("effect on the scaled score", []float64{0}, factorialEffects(2)),
		},
	}
}

// noteNeededLayers says what pooling hides: in which worlds each layer's loss is clear.
func noteNeededLayers(r *study.Result, text prose.Text) {
	if r.Runs < study.MinRuns {
		return
	}
	sentences := []string{text.Section("note pooled")}
	needingAll := 0.0 // worlds
	for _, world := range pooledWorlds {
		var needed []string
		for _, loss := range layerLosses() {
			if study.Mean(loss.contrast(r, world)).Low > 0 {
				needed = append(needed, loss.name)
			}
		}
		needingAll += indicator(len(needed) == len(layerNames))
		values := prose.Values{"world": world.Name, "layers": cmp.Or(strings.Join(needed, ", "), "none")}
		sentences = append(sentences, text.With(values).Section("note needed"))
	}
	r.Notes = append(r.Notes, strings.Join(sentences, " "))
	r.Effects = append(r.Effects, study.Finding{
		Label:    "Worlds that by themselves clearly need all four",
		Estimate: stats.Exact(needingAll),
		Verdict:  study.Measured,
		Headline: true,
	})
}
