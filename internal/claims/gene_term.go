package claims

import (
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/study"
)

func geneTerm() *study.Claim {
	const (
		wide, plain, cooled                   = "wide term", "plain term", "plain term at T / 2.2"
		wideSpread, plainSpread, cooledSpread = "wide term, by spread", "plain term, by spread", "plain term at T / 2.2, by spread"
		shuffled, cloned, planted             = "shuffled genes", "clones", "genes alone decide"
		spread                                = "width of the range of genes"

		t        = usualTemperature
		dominant = 0.5
	)
	temperatures := []float64{0.03, 0.06, 0.1, t, 0.18, 0.3, 0.6, 1, 3, 10, 30}
	spreads := []float64{0.003, 0.01, 0.03, 0.1, 0.3, 1}
	term := func(overT, overSpread string, ablation engine.Ablation, cooling float64) []study.Arm {
		return slices.Concat(
			series(overT, temperatures, func(temperature float64, seed uint64) (measures, error) {
				return crowd{temperature: temperature / cooling, genomes: randomGenomes(1), ablation: ablation}.run(seed)
			}),
			series(overSpread, spreads, func(spread float64, seed uint64) (measures, error) {
				return crowd{temperature: t / cooling, genomes: randomGenomes(spread), ablation: ablation}.run(seed)
			}))
	}
	plainTerm, overT, band := engine.Ablation{PlainGeneTerm: true}, []string{wide, plain, cooled}, []float64{workingLow, workingHigh}
	return &study.Claim{
		ID: "gene-term", Title: "The gene term must be wide",
		Statement: "If an action scores plain gene × pull, the softmax washes the genes out, and a gene's correlation with its action falls to zero. " +
			"The wide term, 0.05 + 2.2 × gene, makes the genome dominant.",
		Setup: crowdSetup + " Genes are uniform from 0 to 1, and T is " + study.Number(t) + ", except where one of them is varied. " +
			"Since widening the term is nearly the same as dividing T by 2.2, the plain term is also run at that lower T.",
		Limits: "Nothing here feeds back from action to situation. A world whose pulls vary more, or whose genomes vary less, would weaken the genes under either term.",
		Runs:   crowdRuns, QuickRuns: study.MinRuns, Variable: "temperature T",
		OtherVariables: map[string]string{wideSpread: spread, plainSpread: spread, cooledSpread: spread},
		Measures:       []study.Measure{shareCorrelation, pickCorrelation, genomeVariance, scoreByGene, scoreBySmell, scoreByDemand},
		Arms: slices.Concat(
			term(wide, wideSpread, engine.Ablation{}, 1), term(plain, plainSpread, plainTerm, 1), term(cooled, cooledSpread, plainTerm, 2.2),
			crowd{genomes: randomGenomes(1), shuffled: true}.over(shuffled, t), crowd{genomes: clones}.over(cloned, t),
			crowd{genomes: randomGenomes(1), noReadings: true}.over(planted, 0)),
		Parts: []study.Part{
			{Statement: "The plain term washes the genes out", Conditions: []study.Condition{
				{Label: "Correlation of gene and action's share, plain term", Measure: shareCorrelation.Key, Cell: at(plain, t),
					Rule: study.Within(zeroCorrelation), Scan: []string{plain, plainSpread}},
			}},
			{Statement: "With the wide term the genome dominates", Conditions: []study.Condition{
				{Label: "Share of the variance in an action's probability due to the genome, wide term", Measure: genomeVariance.Key, Cell: at(wide, t),
					Rule: study.Above(dominant), Scan: []string{wide, wideSpread}},
			}},
		},
		Effects: []study.Condition{
			{Label: "Correlation with action's share, wide term less plain", Measure: shareCorrelation.Key, Cell: at(wide, t), Less: new(at(plain, t))},
			{Label: "Correlation with single picks, plain term", Measure: pickCorrelation.Key, Cell: at(plain, t)},
			{Label: "Correlation with single picks, wide term less plain", Measure: pickCorrelation.Key, Cell: at(wide, t), Less: new(at(plain, t))},
			{Label: "Correlation with single picks, wide term less plain at T / 2.2", Measure: pickCorrelation.Key, Cell: at(wide, t), Less: new(at(cooled, t))},
			{Label: "Share of the variance in probability due to the genome, plain term", Measure: genomeVariance.Key, Cell: at(plain, t)},
			{Label: "Share of the score's variance explained by the gene, plain term", Measure: scoreByGene.Key, Cell: at(plain, t)},
			{Label: "Share of the score's variance explained by the gene, wide term", Measure: scoreByGene.Key, Cell: at(wide, t)},
			{Label: "Share of the score's variance explained by smell, wide term", Measure: scoreBySmell.Key, Cell: at(wide, t)},
			{Label: "Share of the score's variance explained by demand, wide term", Measure: scoreByDemand.Key, Cell: at(wide, t)},
		},
		Controls: []study.Condition{
			{Label: "Must find nothing: correlation, with genes shuffled among agents", Measure: shareCorrelation.Key, Cell: at(shuffled, t), Rule: study.Within(zeroCorrelation)},
			{Label: "Must find it: correlation, when each agent always follows its highest gene", Measure: shareCorrelation.Key, Cell: at(planted, 0), Rule: study.Above(zeroCorrelation)},
			{Label: "Must find nothing: variance due to the genome, among clones", Measure: genomeVariance.Key, Cell: at(cloned, t), Rule: study.Below(0.05)},
			{Label: "Must find it: variance due to the genome, when readings never change", Measure: genomeVariance.Key, Cell: at(planted, 0), Rule: study.Above(0.95)},
		},
		Figures: []study.Figure{
			{Name: "share", Measure: shareCorrelation.Key, Series: overT, LogX: true, Threshold: new(zeroCorrelation), Band: band,
				Caption: "How well a gene predicts its action's share of an agent's decisions. The overview's working range of T is shaded."},
			{Name: "picks", Measure: pickCorrelation.Key, Series: overT, LogX: true, Threshold: new(zeroCorrelation), Band: band,
				Caption: "How well a gene predicts a single pick."},
			{Name: "variance", Measure: genomeVariance.Key, Series: overT, LogX: true, Threshold: new(dominant), Band: band,
				Caption: "How much of the variance in an action's probability is due to the genome, and not to smell and demand."},
			{Name: "spread", Measure: shareCorrelation.Key, Series: []string{wideSpread, plainSpread, cooledSpread}, LogX: true,
				Threshold: new(zeroCorrelation),
				Caption:   "The correlation with an action's share, as genomes grow more alike."},
		},
	}
}
