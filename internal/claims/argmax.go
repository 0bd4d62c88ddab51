package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/evidence/study"
)

// The series of the argmax claim. All are clones.
const (
	saltedSame   = "salted, same readings"
	unsaltedSame = "unsalted, same readings"
	saltedOwn    = "salted, own smells"
	unsaltedOwn  = "unsalted, own smells"
)

var argmaxSeries = []string{saltedSame, unsaltedSame, saltedOwn, unsaltedOwn}

func argmaxClaim() *study.Claim {
	text := prose.Load(texts, "argmax.txt", prose.Values{"crowd": crowdSetup(), "jobShare": jobShare})
	return text.Describe(study.Claim{
		ID:        "argmax",
		Runs:      crowdRuns,
		QuickRuns: study.MinRuns,
		Variable:  "temperature T",
		Measures:  []study.Measure{topShare, jobs, entropy},
		Arms:      argmaxArms(),
		Parts:     argmaxParts(),
		Effects:   argmaxEffects(),
		Controls:  argmaxControls(),
		Figures:   argmaxFigures(text),
	})
}

func argmaxArms() []study.Arm {
	temperatures := []float64{0, 0.03, 0.06, 0.1, usualTemperature, 0.18, 0.26, 0.35, 0.5}
	return slices.Concat(
		crowd{genomes: clones, sameSmell: true}.arms(saltedSame, temperatures...),
		crowd{genomes: clones, sameSmell: true, unsalted: true}.arms(unsaltedSame, temperatures...),
		crowd{genomes: clones}.arms(saltedOwn, temperatures...),
		crowd{genomes: clones, unsalted: true}.arms(unsaltedOwn, temperatures...),
		crowd{genomes: clones, sameSmell: true}.arms(diceSeries, diceTemperature),
	)
}

func argmaxParts() []study.Part {
	return []study.Part{
		part("A hard pick makes clones act alike",
			level("Share of clones on one action at T = 0",
				topShare, at(saltedSame, 0), study.Above(monoculture), argmaxSeries...)),
		part("A softmax keeps them diverse",
			level(fmt.Sprintf("Share of salted clones on one action at T = %v", usualTemperature),
				topShare, at(saltedSame, usualTemperature), study.Below(monoculture), argmaxSeries...)),
	}
}

func argmaxEffects() []study.Condition {
	const t = usualTemperature
	return []study.Condition{
		level(fmt.Sprintf("Share on one action at T = %v, unsalted clones with the same readings", t),
			topShare, at(unsaltedSame, t), unjudged),
		level("Share on one action at T = 0, clones with their own smells",
			topShare, at(saltedOwn, 0), unjudged),
		difference(fmt.Sprintf("Share on one action, clones with their own smells, T = %v less T = 0", t),
			topShare, at(saltedOwn, t), at(saltedOwn, 0), unjudged),
		level(fmt.Sprintf("Jobs held at once at T = %v, salted clones with the same readings", t),
			jobs, at(saltedSame, t), unjudged),
	}
}

func argmaxControls() []study.Condition {
	return []study.Condition{
		level("Must find no diversity: share on one action, one agent against copies of itself",
			topShare, at(unsaltedSame, 0.5), study.Above(0.999)),
		level("Must find it: share on one action, when T is so high that picks are dice",
			topShare, at(diceSeries, diceTemperature), study.Below(0.3)),
	}
}

func argmaxFigures(text prose.Text) []study.Figure {
	return []study.Figure{
		{
			Name: "alike", Caption: text.Caption("alike"),
			Measure: topShare.Key, Series: argmaxSeries,
			Threshold: new(monoculture), Band: workingBand,
		},
		{
			Name: "jobs", Caption: text.Caption("jobs"),
			Measure: jobs.Key, Series: argmaxSeries,
			Band: workingBand,
		},
	}
}
