package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/study"
)

// The series of the gene-term claim. Each term is run over temperatures, and over spreads of the genes.
const (
	wideTerm       = "wide term"
	plainTerm      = "plain term"
	cooledTerm     = "plain term at T / 2.2"
	wideBySpread   = wideTerm + ", by spread"
	plainBySpread  = plainTerm + ", by spread"
	cooledBySpread = cooledTerm + ", by spread"
	genesAlone     = "genes alone decide"
)

const (
	wideSlope = 2.2 // what the wide term multiplies a gene by
	dominant  = 0.5 // the share of the variance above which the genome dominates
)

func geneTermClaim() *study.Claim {
	const spread = "width of the range of genes"
	text := prose.Load(texts, "gene_term.txt", prose.Values{
		"crowd":       crowdSetup(),
		"temperature": usualTemperature,
		"offset":      kernel.GeneTerm(0),
		"slope":       wideSlope,
	})
	return text.Describe(study.Claim{
		ID:             "gene-term",
		Runs:           crowdRuns,
		QuickRuns:      study.MinRuns,
		Variable:       "temperature T",
		OtherVariables: map[string]string{wideBySpread: spread, plainBySpread: spread, cooledBySpread: spread},
		Measures: []study.Measure{
			shareCorrelation, pickCorrelation, genomeVariance, scoreByGene, scoreBySmell, scoreByDemand,
		},
		Arms:     geneTermArms(),
		Parts:    geneTermParts(),
		Effects:  geneTermEffects(),
		Controls: geneTermControls(),
		Figures:  geneTermFigures(text),
	})
}

func geneTermArms() []study.Arm {
	temperatures := []float64{0.03, 0.06, 0.1, usualTemperature, 0.18, 0.3, 0.6, 1, 3, 10, 30}
	spreads := []float64{0.003, 0.01, 0.03, 0.1, 0.3, 1}
	// term gives a term's two series, with every temperature divided by cooling.
	term := func(byTemperature, bySpread string, ablation engine.Ablation, cooling float64) []study.Arm {
		run := func(temperature, spread float64, seed uint64) (measures, error) {
			return crowd{temperature: temperature / cooling, genomes: randomGenomes(spread), ablation: ablation}.run(seed)
		}
		return slices.Concat(
			series(byTemperature, temperatures, func(temperature float64, seed uint64) (measures, error) {
				return run(temperature, 1, seed)
			}),
			series(bySpread, spreads, func(spread float64, seed uint64) (measures, error) {
				return run(usualTemperature, spread, seed)
			}),
		)
	}
	return slices.Concat(
		term(wideTerm, wideBySpread, engine.Ablation{}, 1),
		term(plainTerm, plainBySpread, engine.Ablation{PlainGeneTerm: true}, 1),
		term(cooledTerm, cooledBySpread, engine.Ablation{PlainGeneTerm: true}, wideSlope),
		crowd{genomes: randomGenomes(1), shuffled: true}.arms(shuffledSeries, usualTemperature),
		crowd{genomes: clones}.arms(clonesSeries, usualTemperature),
		crowd{genomes: randomGenomes(1), noReadings: true}.arms(genesAlone, 0),
	)
}

func geneTermParts() []study.Part {
	return []study.Part{
		part("The plain term washes the genes out",
			level("Correlation of gene and action's share, plain term",
				shareCorrelation, at(plainTerm, usualTemperature), study.Within(zeroCorrelation), plainTerm, plainBySpread)),
		part("With the wide term the genome dominates",
			level("Share of the variance in an action's probability due to the genome, wide term",
				genomeVariance, at(wideTerm, usualTemperature), study.Above(dominant), wideTerm, wideBySpread)),
	}
}

func geneTermEffects() []study.Condition {
	wide := at(wideTerm, usualTemperature)
	plain := at(plainTerm, usualTemperature)
	cooled := at(cooledTerm, usualTemperature)
	return []study.Condition{
		difference("Correlation with action's share, wide term less plain", shareCorrelation, wide, plain, unjudged),
		level("Correlation with single picks, plain term", pickCorrelation, plain, unjudged),
		difference("Correlation with single picks, wide term less plain", pickCorrelation, wide, plain, unjudged),
		difference(fmt.Sprint("Correlation with single picks, wide term less plain at T / ", wideSlope),
			pickCorrelation, wide, cooled, unjudged),
		level("Share of the variance in probability due to the genome, plain term", genomeVariance, plain, unjudged),
		level("Share of the score's variance explained by the gene, plain term", scoreByGene, plain, unjudged),
		level("Share of the score's variance explained by the gene, wide term", scoreByGene, wide, unjudged),
		level("Share of the score's variance explained by smell, wide term", scoreBySmell, wide, unjudged),
		level("Share of the score's variance explained by demand, wide term", scoreByDemand, wide, unjudged),
	}
}

func geneTermControls() []study.Condition {
	return []study.Condition{
		level("Must find nothing: correlation, with genes shuffled among agents",
			shareCorrelation, at(shuffledSeries, usualTemperature), study.Within(zeroCorrelation)),
		level("Must find it: correlation, when each agent always follows its highest gene",
			shareCorrelation, at(genesAlone, 0), study.Above(zeroCorrelation)),
		level("Must find nothing: variance due to the genome, among clones",
			genomeVariance, at(clonesSeries, usualTemperature), study.Below(0.05)),
		level("Must find it: variance due to the genome, when readings never change",
			genomeVariance, at(genesAlone, 0), study.Above(0.95)),
	}
}

func geneTermFigures(text prose.Text) []study.Figure {
	byTemperature := func(name string, m study.Measure, threshold float64) study.Figure {
		return study.Figure{
			Name: name, Caption: text.Caption(name),
			Measure: m.Key, Series: []string{wideTerm, plainTerm, cooledTerm},
			LogX: true, Threshold: &threshold, Band: workingBand,
		}
	}
	return []study.Figure{
		byTemperature("share", shareCorrelation, zeroCorrelation),
		byTemperature("picks", pickCorrelation, zeroCorrelation),
		byTemperature("variance", genomeVariance, dominant),
		{
			Name: "spread", Caption: text.Caption("spread"),
			Measure: shareCorrelation.Key, Series: []string{wideBySpread, plainBySpread, cooledBySpread},
			LogX: true, Threshold: new(zeroCorrelation),
		},
	}
}
