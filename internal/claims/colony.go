package claims

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// The series of the colony claim.
const (
	equalGenesSeries = "equal genes"
	metronomeSeries  = "metronome" // a planted swing
	castesSeries     = "castes"    // a planted division of labour
)

const (
	colonyAnts      = 100
	warmTemperature = 0.26 // the top of the overview's range for several jobs in a colony
)

// colonyPopulations are the series that are run at every temperature.
var colonyPopulations = []string{equalGenesSeries, clonesSeries, randomSeries}

// The arms that the claim compares most. Their jobs are drawn over time.
var (
	coldColony    = at(equalGenesSeries, coldTemperature)
	workingColony = at(equalGenesSeries, workingHigh)
)

func colonyClaim(quick bool) *study.Claim {
	watch := newJobWatch(fullOrQuick(quick, 512, briefWatch))
	text := prose.Load(texts, "colony.txt", prose.Values{
		"cold":        coldTemperature,
		"low":         workingLow,
		"warm":        warmTemperature,
		"ants":        colonyAnts,
		"seconds":     watch.seconds,
		"settling":    settling,
		"jobShare":    jobShare,
		"monoculture": monoculture,
		"neutral":     kernel.NeutralGene,
	})
	return text.Describe(study.Claim{
		ID:        "colony",
		Worlds:    []string{worlds.Colony.Name},
		Runs:      30,
		QuickRuns: quickRuns,
		Variable:  "temperature T",
		Measures:  watch.measures(),
		Arms:      colonyArms(watch),
		Parts:     colonyParts(),
		Effects:   colonyEffects(),
		Controls:  colonyControls(),
		Figures:   colonyFigures(text, watch),
		Discuss:   func(r *study.Result) { r.Notes = append(r.Notes, rhythmNote(r, text, watch.spectrum)) },
	})
}

func colonyArms(watch jobWatch) []study.Arm {
	temperatures := []float64{0, 0.02, 0.04, coldTemperature, 0.08, workingLow, workingHigh, warmTemperature, 0.5}
	colony := scenario{world: worlds.Colony}.edited(profileedit.Without("personal", "bias"))

	// The controls' ants do no useful work, and are watched only while they last.
	ungated := colony.edited(profileedit.Without("gate", "hold"))
	brief := newJobWatch(briefWatch)
	metronome := newJobWatch(briefWatch)
	metronome.metronome = true

	return slices.Concat(
		watch.arms(equalGenesSeries, colony, equalGenes, temperatures...),
		watch.arms(clonesSeries, colony, oneGenome, temperatures...),
		watch.arms(randomSeries, colony, arena.RandomGenomes, temperatures...),
		metronome.arms(metronomeSeries, ungated.ablated(engine.Ablation{ForcedOrder: true}), equalGenes, coldTemperature),
		brief.arms(diceSeries, ungated.edited(profileedit.Without("decideOnEnd")), equalGenes, diceTemperature),
		brief.arms(castesSeries, ungated, arena.RandomGenomes, 0),
	)
}

// arms returns an arm at each temperature, whose episode lasts as long as the watch needs.
func (w jobWatch) arms(name string, s scenario, genomes arena.Genomes, temperatures ...float64) (arms []study.Arm) {
	s.genomes = genomes
	s.numbers = arena.Values{"ants": colonyAnts, "seconds": float64(settling + w.seconds)}
	for _, t := range temperatures {
		cell := at(name, t)
		arms = append(arms, study.Arm{Cell: cell, Run: func(trial study.Trial) (measures, error) {
			drawn := trial.Run == 0 && (cell == coldColony || cell == workingColony)
			return w.run(s.edited(profileedit.Set("temperature", t)), trial.Seed, drawn)
		}})
	}
	return arms
}

func colonyParts() []study.Part {
	var several []study.Condition
	for _, name := range []string{equalGenesSeries, randomSeries} {
		for _, t := range []float64{workingLow, workingHigh, warmTemperature} {
			label := fmt.Sprintf("Share of the time with %d jobs or more, %s at T = %v", severalJobs, name, t)
			several = append(several, level(label, severalHeld, at(name, t), study.Above(0.5), name))
		}
	}
	return []study.Part{
		part(fmt.Sprintf("At %v it swings", coldTemperature),
			level(fmt.Sprintf("Share of colonies that swing even once at T = %v", coldTemperature),
				swung, coldColony, study.Above(0.5), colonyPopulations...)),
		part(fmt.Sprintf("From %.2f to %.2f it holds several jobs", workingLow, warmTemperature), several...),
	}
}

func colonyEffects() []study.Condition {
	whenCold := fmt.Sprintf(", equal genes at T = %v", coldColony.X)
	whenWarmed := fmt.Sprintf(", equal genes, T = %v less T = %v", workingColony.X, coldColony.X)
	return []study.Condition{
		level("Share of the time with half the ants alive"+whenCold, standing, coldColony, unjudged),
		level("Share of ants on the top job"+whenCold, topShare, coldColony, unjudged),
		headline(level("Most ants foraging at any time"+whenCold, mostForaging, coldColony, unjudged)),
		headline(level("Most ants digging at any time"+whenCold, mostDigging, coldColony, unjudged)),
		difference("Jobs held at once"+whenWarmed, jobs, workingColony, coldColony, unjudged),
		difference("Score"+whenWarmed, score, workingColony, coldColony, unjudged),
	}
}

func colonyControls() []study.Condition {
	metronome := at(metronomeSeries, coldTemperature)
	dice := at(diceSeries, diceTemperature)
	return []study.Condition{
		level("Must find it: colonies that swing, when all are made to forage and dig by turns",
			swung, metronome, study.Above(0.5)),
		level("Must find nothing: colonies that swing, when picks are dice",
			swung, dice, study.Below(0.2)),
		level("Must find nothing: time with several jobs, when all forage and dig by turns",
			severalHeld, metronome, study.Below(0.1)),
		level("Must find it: time with several jobs, when picks are dice",
			severalHeld, dice, study.Above(0.9)),
		level("Must find nothing: division of labour, when picks are dice",
			division, dice, study.Within(0.02)),
		level("Must find it: division of labour, random genomes at T = 0",
			division, at(castesSeries, 0), study.Above(0.1)),
	}
}

func colonyFigures(text prose.Text, watch jobWatch) []study.Figure {
	overTime := func(name string, cell study.Cell) study.Figure {
		caption := text.With(prose.Values{"temperature": cell.X}).Caption("over time")
		return study.Figure{Name: name, Caption: caption, Draw: func(r *study.Result) figure.Drawing {
			stack := figure.Stack{XLabel: "seconds", YLabel: "share of living ants"}
			for _, curve := range watch.shares {
				stack.Series = append(stack.Series, r.Trace(curve.Label, curve, cell))
			}
			return stack
		}}
	}
	byTemperature := func(name string, m study.Measure, threshold *float64) study.Figure {
		return study.Figure{
			Name: name, Caption: text.Caption(name),
			Measure: m.Key, Series: colonyPopulations,
			Threshold: threshold, Band: []float64{workingLow, warmTemperature},
		}
	}
	spectra := func(r *study.Result) figure.Drawing {
		chart := curveChart(watch.spectrum,
			r.Trace(fmt.Sprint("T = ", coldColony.X), watch.spectrum, coldColony),
			r.Trace(fmt.Sprint("T = ", workingColony.X), watch.spectrum, workingColony),
			r.Trace("T = 0", watch.spectrum, at(equalGenesSeries, 0)),
			r.Trace("planted swing", watch.spectrum, at(metronomeSeries, coldTemperature)))
		chart.LogX = true
		return chart
	}
	return []study.Figure{
		overTime("cold", coldColony),
		overTime("warm", workingColony),
		byTemperature("jobs", jobs, new(float64(severalJobs))),
		{Name: "spectrum", Caption: text.Caption("spectrum"), Draw: spectra},
		byTemperature("division", division, nil),
		byTemperature("score", score, nil),
	}
}

// rhythmNote says where the spectrum peaks in the cold colony and in the working one.
func rhythmNote(r *study.Result, text prose.Text, spectrum *study.Curve) string {
	describePeak := func(cell study.Cell) string {
		byValue := func(a, b figure.Point) int { return cmp.Compare(a.Value, b.Value) }
		peak := slices.MaxFunc(r.Trace("", spectrum, cell).Points, byValue)
		return text.With(prose.Values{
			"temperature": cell.X,
			"shortest":    peak.X / 2,
			"longest":     peak.X,
			"deviation":   peak.Estimate,
		}).Section("peak")
	}
	peaks := prose.Values{"coldPeak": describePeak(coldColony), "workingPeak": describePeak(workingColony)}
	return text.With(peaks).Section("note rhythm")
}
