package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/evidence/study"
)

func temperature() *study.Claim {
	const (
		cloned, preset, random           = "clones", "presets", "random genomes"
		huddled                          = "clones that share their smells"
		shuffled, lockstep, dice         = "shuffled genes", "clones in lockstep", "dice"
		cold, hot, scorching     float64 = 0.06, 0.35, 1000
	)
	grid := []float64{0.02, 0.04, cold, 0.08, workingLow, usualTemperature, workingHigh, 0.26, hot, 0.5, 1, 2, 3, 10}
	populations, band := []string{cloned, preset, random, huddled}, []float64{workingLow, workingHigh}
	var works []study.Condition
	for _, population := range []string{random, preset} {
		for _, t := range band {
			where := fmt.Sprintf(", %s at T = %v", population, t)
			works = append(works,
				study.Condition{Label: "Jobs held at once" + where, Measure: jobs.Key, Cell: at(population, t), Rule: study.Above(severalJobs), Scan: []string{population}},
				study.Condition{Label: "Correlation of gene and pick" + where, Measure: pickCorrelation.Key, Cell: at(population, t), Rule: study.Above(zeroCorrelation)})
		}
	}
	return &study.Claim{
		ID: "temperature", Title: "Temperature works only in a narrow range",
		Statement: "Under T = 0.08 a population becomes a monoculture. From 0.10 to 0.18 it works. Over 0.30, genes stop predicting behaviour.",
		Setup: crowdSetup + " The agents are salted clones of one random genome, the five presets in equal parts, or random genomes. " +
			fmt.Sprintf("A job is an action that at least %.0f%% of them are on. ", 100*jobShare) +
			"Each part is judged on the population that suits it best: the monoculture among clones, the working range in the two mixed populations, " +
			"and the loss of prediction on single picks, which genes predict less well than shares.",
		Limits: "The overview saw its monoculture in a colony, where work done changes the demand for it. This crowd has no such feedback. " +
			"Each clone also has smells of its own, which keep clones apart however low T is. " +
			"Clones that share their smells were added after the first full run, to show how much that matters; they are reported and not judged.",
		Runs: crowdRuns, QuickRuns: study.MinRuns, Variable: "temperature T",
		Measures: []study.Measure{topShare, jobs, entropy, pickCorrelation, shareCorrelation},
		Arms: slices.Concat(
			crowd{genomes: clones}.over(cloned, grid...), crowd{genomes: clones, sameSmell: true}.over(huddled, grid...),
			crowd{genomes: presets}.over(preset, grid...),
			crowd{genomes: randomGenomes(1)}.over(random, grid...), crowd{genomes: randomGenomes(1), shuffled: true}.over(shuffled, hot),
			crowd{genomes: clones, sameSmell: true, unsalted: true}.over(lockstep, usualTemperature), crowd{genomes: clones}.over(dice, scorching)),
		Parts: []study.Part{
			{Statement: "Under 0.08, a monoculture", Conditions: []study.Condition{
				{Label: fmt.Sprintf("Share of clones on one action at T = %v", cold), Measure: topShare.Key, Cell: at(cloned, cold),
					Rule: study.Above(monoculture), Scan: populations},
			}},
			{Statement: "From 0.10 to 0.18, several jobs, and genes that predict", Conditions: works},
			{Statement: "Over 0.30, genes stop predicting", Conditions: []study.Condition{
				{Label: fmt.Sprintf("Correlation of gene and pick, random genomes at T = %v", hot), Measure: pickCorrelation.Key, Cell: at(random, hot),
					Rule: study.Within(zeroCorrelation), Scan: populations},
			}},
		},
		Effects: []study.Condition{
			{Label: fmt.Sprintf("Share on one action at T = %v, clones that share their smells", cold), Measure: topShare.Key, Cell: at(huddled, cold)},
			{Label: fmt.Sprintf("Entropy of clones' actions in bits, T = %v less T = %v", usualTemperature, cold), Measure: entropy.Key,
				Cell: at(cloned, usualTemperature), Less: new(at(cloned, cold))},
			{Label: fmt.Sprintf("Correlation of gene and pick, random genomes, T = %v less T = %v", hot, usualTemperature), Measure: pickCorrelation.Key,
				Cell: at(random, hot), Less: new(at(random, usualTemperature))},
		},
		Controls: []study.Condition{
			{Label: "Must find nothing: share on one action, when T is so high that picks are dice", Measure: topShare.Key, Cell: at(dice, scorching), Rule: study.Below(0.3)},
			{Label: "Must find it: share on one action, unsalted clones with the same readings", Measure: topShare.Key, Cell: at(lockstep, usualTemperature), Rule: study.Above(monoculture)},
			{Label: "Must find nothing: jobs, among those clones", Measure: jobs.Key, Cell: at(lockstep, usualTemperature), Rule: study.Below(2)},
			{Label: "Must find it: jobs, when picks are dice", Measure: jobs.Key, Cell: at(dice, scorching), Rule: study.Above(severalJobs)},
			{Label: "Must find nothing: correlation, with genes shuffled among agents", Measure: pickCorrelation.Key, Cell: at(shuffled, hot), Rule: study.Within(zeroCorrelation)},
			{Label: "Must find it: correlation, at the lowest T", Measure: pickCorrelation.Key, Cell: at(random, grid[0]), Rule: study.Above(zeroCorrelation)},
		},
		Figures: []study.Figure{
			{Name: "monoculture", Measure: topShare.Key, Series: populations, LogX: true, Threshold: new(monoculture), Band: band,
				Caption: "The share of agents on the most common action at a time. The overview's working range of T is shaded."},
			{Name: "jobs", Measure: jobs.Key, Series: populations, LogX: true, Threshold: new(float64(severalJobs)), Band: band,
				Caption: "How many jobs are held at once."},
			{Name: "entropy", Measure: entropy.Key, Series: populations, LogX: true, Band: band,
				Caption: "The entropy of the actions that the agents are on at a time."},
			{Name: "prediction", Measure: pickCorrelation.Key, Series: populations, LogX: true, Threshold: new(zeroCorrelation), Band: band,
				Caption: "How well a gene predicts a single pick."},
		},
	}
}
