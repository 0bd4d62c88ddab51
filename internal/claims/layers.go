package claims

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// A mix has a bit for each layer that is on.
type mix uint

const (
	genomeLayer mix = 1 << iota
	utilityLayer
	treeLayer
	signalLayer
	allLayers = 1<<iota - 1
)

var layerNames = []string{"genome", "utility", "tree", "signals"}

func (m mix) String() string {
	var on []string
	for i, name := range layerNames {
		if m&(1<<i) != 0 {
			on = append(on, name)
		}
	}
	if on == nil {
		return "none"
	}
	return strings.Join(on, " + ")
}

func (m mix) score() contrast { return scoreOf(m.String(), 0) }

// effect is the factorial effect of the mix's layers: a main effect for one layer, and an interaction for more.
func (m mix) effect() contrast {
	return func(r *study.Result, world *arena.World) []float64 {
		effect := make([]float64, r.Runs)
		for other := range mix(allLayers + 1) {
			sign := 1 - 2*float64(bits.OnesCount(uint(m&^other))%2)
			for run, score := range other.score()(r, world) {
				effect[run] += sign * score / 8
			}
		}
		return effect
	}
}

// play breeds the genomes first, if that layer is on, so that they suit the other layers as they are.
func (m mix) play(b breeder, e exam, generations int, seed uint64) (measures, error) {
	b.ablation = engine.Ablation{FixedPriority: m&utilityLayer == 0, RestartTrees: m&treeLayer == 0, RawSignals: m&signalLayer == 0}
	if m&treeLayer == 0 { // a restarted tree may run for ever, and so hold off every decision
		b.playing = b.edited(profileedit.Without("hold"))
	}
	l, err := b.found(seed)
	if err != nil {
		return nil, err
	}
	controller := l.brains.Controller(equalGenes)
	if m&genomeLayer != 0 {
		if _, err := l.breed(generations, nil); err != nil {
			return nil, err
		}
		controller = l.controller()
	}
	score, err := e.score(b.world, nil, controller, seed)
	return measures{examScore.Key: score}, err
}

func layers(quick bool) *study.Claim {
	const unbred, twin, lenient = "all four, random genomes", "all four, other draws", "all but the tree, and verbs go on"
	e, generations, whole := exam{quick}, size(quick, 20, 1), mix(allLayers)
	var needed []study.Condition
	var mixes, effects, losses []row
	synergy := whole.score().less(mix(0).score())
	for i, name := range layerNames {
		layer := mix(1 << i)
		losses = append(losses, row{name, whole.score().less((whole &^ layer).score())})
		needed = append(needed, losses[i].pooled("Pooled score, all four less all but the "+name, study.Above(0)))
		synergy = synergy.less(layer.score().less(mix(0).score()))
	}
	for count := range len(layerNames) + 1 {
		for m := range whole + 1 {
			if bits.OnesCount(uint(m)) != count {
				continue
			}
			if mixes = append(mixes, row{m.String(), m.score()}); count > 0 {
				effects = append(effects, row{strings.ReplaceAll(m.String(), "+", "×"), m.effect()})
			}
		}
	}
	slices.Reverse(mixes)
	claim := &study.Claim{
		ID: "layers", Title: "The four layers need each other", Worlds: arena.Names(pooledWorlds),
		Statement: "Genome, utility, tree and signals are one loop, in which each layer needs the others.",
		Setup: "All 16 mixes of the layers play each world. Off means: every gene 0.5; the first open action in the profile's order, which is by urgency; a tree halted before every frame, with no hold; raw readings. " +
			fmt.Sprintf("Where the genome is on, %d random genomes are first bred for %d generations under that same mix. ", population.Size, generations) + e.String(),
		Limits: "Each profile was written for the whole loop, and two of the switches are blunt. Gates shut only what is impossible, so a fixed priority plays very badly. A restarted tree restarts its verbs, which then seldom finish anything. " +
			"With either off the other layers can do little, which alone makes them interact. The genome's worth here includes that of breeding it, against genes of 0.5 that nobody chose. " +
			"The effects give gentler versions for the tree and the genome, and the contest shows what a design made to do without a layer achieves.",
		Runs: lineageRuns, QuickRuns: quickRuns, Variable: "none", Measures: []study.Measure{examScore},
		Parts: []study.Part{
			{Statement: "The loop needs every layer", Conditions: needed},
			part("Together they give more than apart", synergy.pooled("Pooled gain from all four, less the sum of each one's gain alone", study.Above(0))),
		},
		Effects: []study.Condition{
			whole.score().pooled("Pooled score with all four", unjudged),
			headline(scoreOf(unbred, 0).less((whole &^ genomeLayer).score()).pooled("Pooled score, unbred random genomes less every gene at 0.5", unjudged)),
			whole.score().less(scoreOf(lenient, 0)).pooled("Pooled score, all four less a restarted tree that lets verbs go on", unjudged),
		},
		Controls: []study.Condition{
			scoreOf(twin, 0).less(whole.score()).pooled("Must find nothing: pooled score, all four against all four with other draws", study.Within(sameLineage)),
		},
		Discuss: func(r *study.Result) {
			tabulate("losses", "What the whole loop loses without each layer, in scaled score", "layer", losses)(r)
			tabulate("effects", "Main effects and interactions, in scaled score", "layers", effects)(r)
			noteNeeds(r, losses)
		},
		Figures: []study.Figure{
			byWorld("mixes", "The score of every mix of layers. The lines are the random picker and the script.", "scaled score", []float64{0, 1}, mixes),
			byWorld("effects", "Each layer's mean effect over the eight mixes of the others, and the interactions of pairs.", "effect on the scaled score", []float64{0}, effects[:10]),
		},
	}
	for _, world := range pooledWorlds {
		claim.Controls = append(claim.Controls, versus("Must find it: unscaled score, the script less the random picker, in the "+world.Name,
			examScore, at(in(world, script), 0), at(in(world, randomPicker), 0), study.Above(0)))
		b := overviewBreeder(world)
		other, goingOn := b, b
		other.reseeded, goingOn.verbsGoOn = true, true
		claim.Arms = slices.Concat(claim.Arms, e.anchors(world, false),
			one(in(world, unbred), 0, func(seed uint64) (measures, error) { return whole.play(b, e, 0, seed) }),
			one(in(world, lenient), 0, func(seed uint64) (measures, error) { return (whole &^ treeLayer).play(goingOn, e, generations, seed) }),
			one(in(world, twin), 0, func(seed uint64) (measures, error) { return whole.play(other, e, generations, seed) }))
		for m := range whole + 1 {
			claim.Arms = append(claim.Arms, one(in(world, m.String()), 0, func(seed uint64) (measures, error) { return m.play(b, e, generations, seed) })...)
		}
	}
	return claim
}

// noteNeeds says what pooling hides: in which worlds each layer's loss is clear.
func noteNeeds(r *study.Result, losses []row) {
	if r.Runs < study.MinRuns {
		return
	}
	note, needingAll := "The verdict is on the worlds pooled.", 0.0
	for _, world := range pooledWorlds {
		var needed []string
		for _, loss := range losses {
			if study.Mean(loss.contrast(r, world)).Low > 0 {
				needed = append(needed, loss.name)
			}
		}
		needingAll += indicator(len(needed) == len(losses))
		note += fmt.Sprintf(" Clearly needed in the %s: %s.", world.Name, cmp.Or(strings.Join(needed, ", "), "none"))
	}
	r.Notes = append(r.Notes, note)
	r.Effects = append(r.Effects, study.Finding{Label: "Worlds that by themselves clearly need all four", Estimate: stats.Exact(needingAll), Verdict: study.Measured, Headline: true})
}
