package claims

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
	"github.com/gailab/gailab/internal/sim/worlds"
)

func colonySwing(quick bool) *study.Claim {
	const (
		equal, cloned, random           = "equal genes", "clones", "random genomes"
		metronome, dice, castes         = "metronome", "dice", "castes"
		cold, warm, scorching   float64 = 0.06, 0.26, 1000
	)
	watch := newJobWatch(size(quick, 512, briefly))
	grid, populations := []float64{0, 0.02, 0.04, cold, 0.08, workingLow, workingHigh, warm, 0.5}, []string{equal, cloned, random}
	colony := playing{world: worlds.Colony, numbers: arena.Values{"seconds": float64(settling + watch.seconds)}}.edited(profileedit.Without("personal", "bias"))
	over := func(name string, p playing, genomes arena.Genomes, w jobWatch, temperatures ...float64) (arms []study.Arm) {
		p.genomes = genomes
		for _, t := range temperatures {
			arms = append(arms, study.Arm{Cell: at(name, t), Run: func(trial study.Trial) (measures, error) {
				return w.run(p.edited(profileedit.Set("temperature", t)), trial.Seed, trial.Run == 0 && name == equal && (t == cold || t == workingHigh))
			}})
		}
		return arms
	}
	// The controls' ants do no useful work, and are watched only while they last.
	ungated, brief, ordered := colony.edited(profileedit.Without("gate", "hold")), newJobWatch(briefly), newJobWatch(briefly)
	ungated.numbers, ordered.metronome = arena.Values{"seconds": settling + briefly}, true
	var several []study.Condition
	for _, population := range []string{equal, random} {
		for _, t := range []float64{workingLow, workingHigh, warm} {
			several = append(several, level(fmt.Sprintf("Share of the time with %d jobs or more, %s at T = %v", severalJobs, population, t), severalHeld, at(population, t), study.Above(0.5), population))
		}
	}
	overTime := func(name string, t float64) study.Figure {
		return study.Figure{Name: name, Caption: fmt.Sprintf("The jobs of ants with equal genes at T = %v, in the first run.", t), Draw: func(r *study.Result) figure.Drawing {
			stack := figure.Stack{XLabel: "seconds", YLabel: "share of living ants"}
			for _, curve := range watch.shares {
				stack.Series = append(stack.Series, r.Trace(curve.Label, curve, at(equal, t)))
			}
			return stack
		}}
	}
	band := []float64{workingLow, warm}
	return &study.Claim{
		ID: "colony", Title: "A cold colony swings between two jobs", Worlds: []string{worlds.Colony.Name},
		Statement: "At T = 0.06 an ant colony swings between all foragers and all diggers. Warmed to between 0.10 and 0.26, it keeps several jobs going together.",
		Setup: fmt.Sprintf("A run is one colony of 100 ants, watched for %d s after %d s to settle, with personal and bias at 1. The watch ends early if half the ants die. An ant's job is the action that it has picked. ", watch.seconds, settling) +
			fmt.Sprintf("A job is held if %.0f%% of the living ants are on it. A swing is from %.0f%% on one of foraging and digging to as many on the other. ", 100*jobShare, 100*monoculture) +
			"The ants all have every gene at 0.5, or are clones of one random genome, or are random. The swing is judged on equal genes, which suit it best, since demand alone then decides. " +
			"Division of labour is the information that an ant gives about its picks, over their entropy, less that of the same picks shuffled.",
		Limits: "Whether a colony swings depends on its feedback as much as on T. Our ants sense smells of their own, tire, and finish a piece of work before they pick again, all of which spreads them over jobs. " +
			"The overview does not describe its colony, which may well swing.",
		Runs: 30, QuickRuns: quickRuns, Variable: "temperature T",
		Measures: watch.measures(),
		Arms: slices.Concat(
			over(equal, colony, equalGenes, watch, grid...), over(cloned, colony, oneGenome, watch, grid...), over(random, colony, nil, watch, grid...),
			over(metronome, ungated.ablated(engine.Ablation{ForcedOrder: true}), equalGenes, ordered, cold),
			over(dice, ungated.edited(profileedit.Without("decideOnEnd")), equalGenes, brief, scorching), over(castes, ungated, nil, brief, 0)),
		Parts: []study.Part{
			part("At 0.06 it swings", level(fmt.Sprintf("Share of colonies that swing even once at T = %v", cold), swung, at(equal, cold), study.Above(0.5), populations...)),
			{Statement: "From 0.10 to 0.26 it holds several jobs", Conditions: several},
		},
		Effects: []study.Condition{
			level(fmt.Sprintf("Share of the time with half the ants alive, equal genes at T = %v", cold), standing, at(equal, cold), unjudged),
			level(fmt.Sprintf("Share of ants on the top job, equal genes at T = %v", cold), topShare, at(equal, cold), unjudged),
			headline(level(fmt.Sprintf("Most ants foraging at any time, equal genes at T = %v", cold), mostForaging, at(equal, cold), unjudged)),
			headline(level(fmt.Sprintf("Most ants digging at any time, equal genes at T = %v", cold), mostDigging, at(equal, cold), unjudged)),
			versus(fmt.Sprintf("Jobs held at once, equal genes, T = %v less T = %v", workingHigh, cold), jobs, at(equal, workingHigh), at(equal, cold), unjudged),
			versus(fmt.Sprintf("Score, equal genes, T = %v less T = %v", workingHigh, cold), score, at(equal, workingHigh), at(equal, cold), unjudged),
		},
		Discuss: func(r *study.Result) {
			r.Notes = append(r.Notes, "A colony can have a rhythm that falls short of a swing. With equal genes, "+watch.rhythm(r, at(equal, cold))+", and "+watch.rhythm(r, at(equal, workingHigh))+".")
		},
		Controls: []study.Condition{
			level("Must find it: colonies that swing, when all are made to forage and dig by turns", swung, at(metronome, cold), study.Above(0.5)),
			level("Must find nothing: colonies that swing, when picks are dice", swung, at(dice, scorching), study.Below(0.2)),
			level("Must find nothing: time with several jobs, when all forage and dig by turns", severalHeld, at(metronome, cold), study.Below(0.1)),
			level("Must find it: time with several jobs, when picks are dice", severalHeld, at(dice, scorching), study.Above(0.9)),
			level("Must find nothing: division of labour, when picks are dice", division, at(dice, scorching), study.Within(0.02)),
			level("Must find it: division of labour, random genomes at T = 0", division, at(castes, 0), study.Above(0.1)),
		},
		Figures: []study.Figure{
			overTime("cold", cold), overTime("warm", workingHigh),
			{Name: "jobs", Measure: jobs.Key, Series: populations, Threshold: new(float64(severalJobs)), Band: band, Caption: "How many jobs are held at once. The overview's range for several jobs is shaded."},
			{Name: "spectrum", Caption: "How much the share of foragers moves, by period, for equal genes. A heartbeat would show as a peak, as the planted one does.", Draw: func(r *study.Result) figure.Drawing {
				chart := curves(watch.spectrum, r.Trace(fmt.Sprint("T = ", cold), watch.spectrum, at(equal, cold)), r.Trace(fmt.Sprint("T = ", workingHigh), watch.spectrum, at(equal, workingHigh)),
					r.Trace("T = 0", watch.spectrum, at(equal, 0)), r.Trace("planted swing", watch.spectrum, at(metronome, cold)))
				chart.LogX = true
				return chart
			}},
			{Name: "division", Measure: division.Key, Series: populations, Band: band, Caption: "How far ants keep to jobs of their own."},
			{Name: "score", Measure: score.Key, Series: populations, Band: band, Caption: "How well the colony does."},
		},
	}
}

// equalGenes has every gene at 0.5.
var equalGenes = arena.Given(kernel.Neutral())

func oneGenome(r *rand.Rand, ids []string, n int) []gai.Genome {
	return arena.Given(arena.RandomGenomes(r, ids, 1)...)(r, ids, n)
}
