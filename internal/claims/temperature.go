package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/evidence/study"
)

// The series of the temperature claim.
const (
	presetsSeries   = "presets"
	sameSmellClones = "clones that share their smells"
	lockstepClones  = "clones in lockstep"
)

const (
	lowestTemperature = 0.02
	hotTemperature    = 0.35 // where genes are judged to have stopped predicting
)

// temperaturePopulations are the series that are run at every temperature.
var temperaturePopulations = []string{clonesSeries, presetsSeries, randomSeries, sameSmellClones}

func temperatureClaim() *study.Claim {
	text := prose.Load(texts, "temperature.txt", prose.Values{
		"crowd":    crowdSetup(),
		"low":      workingLow,
		"high":     workingHigh,
		"jobShare": jobShare,
	})
	return text.Describe(study.Claim{
		ID:        "temperature",
		Runs:      crowdRuns,
		QuickRuns: study.MinRuns,
		Variable:  "temperature T",
		Measures:  []study.Measure{topShare, jobs, entropy, pickCorrelation, shareCorrelation},
		Arms:      temperatureArms(),
		Parts:     temperatureParts(),
		Effects:   temperatureEffects(),
		Controls:  temperatureControls(),
		Figures:   temperatureFigures(text),
	})
}

func temperatureArms() []study.Arm {
	temperatures := []float64{
		lowestTemperature, 0.04, coldTemperature, 0.08, workingLow, usualTemperature, workingHigh,
		0.26, hotTemperature, 0.5, 1, 2, 3, 10,
	}
	return slices.Concat(
		crowd{genomes: clones}.arms(clonesSeries, temperatures...),
		crowd{genomes: clones, sameSmell: true}.arms(sameSmellClones, temperatures...),
		crowd{genomes: presets}.arms(presetsSeries, temperatures...),
		crowd{genomes: randomGenomes(1)}.arms(randomSeries, temperatures...),
		crowd{genomes: randomGenomes(1), shuffled: true}.arms(shuffledSeries, hotTemperature),
		crowd{genomes: clones, sameSmell: true, unsalted: true}.arms(lockstepClones, usualTemperature),
		crowd{genomes: clones}.arms(diceSeries, diceTemperature),
	)
}

func temperatureParts() []study.Part {
	var works []study.Condition
	for _, name := range []string{randomSeries, presetsSeries} {
		for _, t := range workingBand {
			where := fmt.Sprintf(", %s at T = %v", name, t)
			works = append(works,
				level("Jobs held at once"+where, jobs, at(name, t), study.Above(severalJobs), name),
				level("Correlation of gene and pick"+where, pickCorrelation, at(name, t), study.Above(zeroCorrelation)))
		}
	}
	return []study.Part{
		part("Under 0.08, a monoculture",
			level(fmt.Sprintf("Share of clones on one action at T = %v", coldTemperature),
				topShare, at(clonesSeries, coldTemperature), study.Above(monoculture), temperaturePopulations...)),
		part(fmt.Sprintf("From %.2f to %.2f, several jobs, and genes that predict", workingLow, workingHigh), works...),
		part("Over 0.30, genes stop predicting",
			level(fmt.Sprintf("Correlation of gene and pick, random genomes at T = %v", hotTemperature),
				pickCorrelation, at(randomSeries, hotTemperature), study.Within(zeroCorrelation), temperaturePopulations...)),
	}
}

func temperatureEffects() []study.Condition {
	const cold, usual, hot = coldTemperature, usualTemperature, hotTemperature
	return []study.Condition{
		level(fmt.Sprintf("Share on one action at T = %v, clones that share their smells", cold),
			topShare, at(sameSmellClones, cold), unjudged),
		difference(fmt.Sprintf("Entropy of clones' actions in bits, T = %v less T = %v", usual, cold),
			entropy, at(clonesSeries, usual), at(clonesSeries, cold), unjudged),
		difference(fmt.Sprintf("Correlation of gene and pick, random genomes, T = %v less T = %v", hot, usual),
			pickCorrelation, at(randomSeries, hot), at(randomSeries, usual), unjudged),
	}
}

func temperatureControls() []study.Condition {
	dice := at(diceSeries, diceTemperature)
	lockstep := at(lockstepClones, usualTemperature)
	return []study.Condition{
		level("Must find nothing: share on one action, when T is so high that picks are dice",
			topShare, dice, study.Below(0.3)),
		level("Must find it: share on one action, unsalted clones with the same readings",
			topShare, lockstep, study.Above(monoculture)),
		level("Must find nothing: jobs, among those clones", jobs, lockstep, study.Below(2)),
		level("Must find it: jobs, when picks are dice", jobs, dice, study.Above(severalJobs)),
		level("Must find nothing: correlation, with genes shuffled among agents",
			pickCorrelation, at(shuffledSeries, hotTemperature), study.Within(zeroCorrelation)),
		level("Must find it: correlation, at the lowest T",
			pickCorrelation, at(randomSeries, lowestTemperature), study.Above(zeroCorrelation)),
	}
}

func temperatureFigures(text prose.Text) []study.Figure {
	plot := func(name string, m study.Measure, threshold *float64) study.Figure {
		return study.Figure{
			Name: name, Caption: text.Caption(name),
			Measure: m.Key, Series: temperaturePopulations,
			LogX: true, Threshold: threshold, Band: workingBand,
		}
	}
	return []study.Figure{
		plot("monoculture", topShare, new(monoculture)),
		plot("jobs", jobs, new(float64(severalJobs))),
		plot("entropy", entropy, nil),
		plot("prediction", pickCorrelation, new(zeroCorrelation)),
	}
}
