package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/evidence/study"
)

func argmax() *study.Claim {
	const (
		salted, unsalted       = "salted, same readings", "unsalted, same readings"
		saltedOwn, unsaltedOwn = "salted, own smells", "unsalted, own smells"
		dice                   = "dice"

		t, scorching = usualTemperature, 1000
	)
	grid, all := []float64{0, 0.03, 0.06, 0.1, t, 0.18, 0.26, 0.35, 0.5}, []string{salted, unsalted, saltedOwn, unsaltedOwn}
	return &study.Claim{
		ID: "argmax", Title: "A softmax keeps clones diverse",
		Statement: "With a hard pick of the best action, agents with the same genes do the same thing for ever. A softmax keeps them diverse.",
		Setup: crowdSetup + " All are clones of one random genome. The claim is judged on clones that get the same smells too, so that only the pick can part them, " +
			"and that each have a salt of their own. The overview has no salt: its seed comes from the genome alone, which the unsalted series show.",
		Limits: "The first part follows from the definition of a hard pick, so it tests the runtime more than the idea. " +
			"“Diverse” means only “not a monoculture”; the second figure shows how many jobs that amounts to.",
		Runs: crowdRuns, QuickRuns: study.MinRuns, Variable: "temperature T",
		Measures: []study.Measure{topShare, jobs, entropy},
		Arms: slices.Concat(
			crowd{genomes: clones, sameSmell: true}.over(salted, grid...), crowd{genomes: clones, sameSmell: true, unsalted: true}.over(unsalted, grid...),
			crowd{genomes: clones}.over(saltedOwn, grid...), crowd{genomes: clones, unsalted: true}.over(unsaltedOwn, grid...),
			crowd{genomes: clones, sameSmell: true}.over(dice, scorching)),
		Parts: []study.Part{
			{Statement: "A hard pick makes clones act alike", Conditions: []study.Condition{
				{Label: "Share of clones on one action at T = 0", Measure: topShare.Key, Cell: at(salted, 0), Rule: study.Above(monoculture), Scan: all},
			}},
			{Statement: "A softmax keeps them diverse", Conditions: []study.Condition{
				{Label: fmt.Sprintf("Share of salted clones on one action at T = %v", t), Measure: topShare.Key, Cell: at(salted, t), Rule: study.Below(monoculture), Scan: all},
			}},
		},
		Effects: []study.Condition{
			{Label: fmt.Sprintf("Share on one action at T = %v, unsalted clones with the same readings", t), Measure: topShare.Key, Cell: at(unsalted, t)},
			{Label: "Share on one action at T = 0, clones with their own smells", Measure: topShare.Key, Cell: at(saltedOwn, 0)},
			{Label: fmt.Sprintf("Share on one action, clones with their own smells, T = %v less T = 0", t), Measure: topShare.Key, Cell: at(saltedOwn, t), Less: new(at(saltedOwn, 0))},
			{Label: fmt.Sprintf("Jobs held at once at T = %v, salted clones with the same readings", t), Measure: jobs.Key, Cell: at(salted, t)},
		},
		Controls: []study.Condition{
			{Label: "Must find no diversity: share on one action, one agent against copies of itself", Measure: topShare.Key, Cell: at(unsalted, 0.5), Rule: study.Above(0.999)},
			{Label: "Must find it: share on one action, when T is so high that picks are dice", Measure: topShare.Key, Cell: at(dice, scorching), Rule: study.Below(0.3)},
		},
		Figures: []study.Figure{
			{Name: "alike", Measure: topShare.Key, Series: all, Threshold: new(monoculture), Band: []float64{workingLow, workingHigh},
				Caption: "The share of clones on the most common action at a time. T = 0 is the hard pick, and the overview's working range of T is shaded."},
			{Name: "jobs", Measure: jobs.Key, Series: all, Band: []float64{workingLow, workingHigh},
				Caption: fmt.Sprintf("How many actions have at least %.0f%% of the clones at a time.", 100*jobShare)},
		},
	}
}
