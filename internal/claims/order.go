package claims

import (
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// The series of the order claim.
const (
	byTeamwork      = "teamwork"
	byCuriosity     = "curiosity"
	byTeamworkAlone = "teamwork, with personal at 1"
	byUnreadGene    = "a gene that the profile does not read"
	orderAlone      = "no smell or demand"
)

func orderClaim(quick bool) *study.Claim {
	episodes := fullOrQuick(quick, 10, 2)
	text := prose.Load(texts, "order.txt", prose.Values{"episodes": episodes, "neutral": kernel.NeutralGene})
	return text.Describe(study.Claim{
		ID:        "order",
		Worlds:    []string{inCorridor.world.Name},
		Runs:      corridorRuns,
		QuickRuns: quickRuns,
		Variable:  "the gene's value",
		Measures:  orderMeasures(),
		Arms:      orderArms(episodes),
		Parts:     orderParts(),
		Effects:   orderEffects(),
		Controls:  orderControls(),
		Figures:   orderFigures(text),
	})
}

func orderMeasures() []study.Measure {
	all := []study.Measure{compliance, peelingOff, orderLead}
	for _, term := range scoreTerms {
		all = append(all, term.effect())
	}
	return all
}

func orderArms(episodes int) []study.Arm {
	arm := func(name string, s scenario) []study.Arm {
		return singleArm(name, 0, func(seed uint64) (measures, error) { return watchOrders(s, seed, episodes) })
	}
	// byGene sets one gene to each value in turn, for the whole squad.
	byGene := func(name, gene string, s scenario, values ...float64) []study.Arm {
		return series(name, values, func(x float64, seed uint64) (measures, error) {
			fixed := s
			fixed.genomes = arena.Genomes(arena.RandomGenomes).With(gai.Genome{gene: x})
			return watchOrders(fixed, seed, episodes)
		})
	}
	values := steps(0, 1, 0.25)
	return slices.Concat(
		arm(randomSeries, inCorridor),
		byGene(byTeamwork, "teamwork", inCorridor, values...),
		byGene(byCuriosity, "curiosity", inCorridor, values...),
		byGene(byTeamworkAlone, "teamwork", inCorridor.edited(profileedit.Without("personal", "bias")), values...),
		byGene(byUnreadGene, "favouriteNumber", inCorridor, 0, 1),
		arm(forcedSeries, inCorridor.ablated(engine.Ablation{ForcedOrder: true})),
		arm(orderAlone, inCorridor.edited(profileedit.Without("smell", "demand"))),
	)
}

func orderParts() []study.Part {
	return []study.Part{
		part("No other bias is as strong",
			level("Order's effect on the pick, less the larger of smell's and demand's",
				orderLead, at(randomSeries, 0), study.Above(0), byTeamwork, byTeamworkAlone)),
		part("It scales with teamwork",
			difference("Share of picks that obey, teamwork 1 less teamwork 0",
				compliance, at(byTeamwork, 1), at(byTeamwork, 0), study.Above(0))),
		part("It is no leash",
			level("Share of picks that obey, at teamwork 1",
				compliance, at(byTeamwork, 1), study.Below(monoculture), byTeamwork),
			difference("Share that explore against orders, curiosity 1 less curiosity 0",
				peelingOff, at(byCuriosity, 1), at(byCuriosity, 0), study.Above(0))),
	}
}

func orderEffects() (effects []study.Condition) {
	for _, term := range scoreTerms {
		effect := level("Effect of "+term.name+" on the pick, random genomes", term.effect(), at(randomSeries, 0), unjudged)
		effect.Headline = term.name == orderTerm.name || term.name == geneTerm.name
		effects = append(effects, effect)
	}
	return effects
}

func orderControls() []study.Condition {
	return []study.Condition{
		difference("Must find nothing: share that obey, against a gene that the profile does not read",
			compliance, at(byUnreadGene, 1), at(byUnreadGene, 0), study.Within(0.03)),
		level("Must find it: share that obey, when orders are forced",
			compliance, at(forcedSeries, 0), study.Above(0.99)),
		level("Must find nothing: effect of smell, in a profile with none",
			smellTerm.effect(), at(orderAlone, 0), study.Within(1e-9)),
		level("Must find it: the order's lead, in that profile",
			orderLead, at(orderAlone, 0), study.Above(0)),
	}
}

func orderFigures(text prose.Text) []study.Figure {
	return []study.Figure{
		{Name: "terms", Caption: text.Caption("terms"), Draw: drawTermEffects},
		{
			Name: "obeying", Caption: text.Caption("obeying"),
			Measure: compliance.Key, Series: []string{byTeamwork, byCuriosity, byTeamworkAlone},
		},
	}
}

func drawTermEffects(r *study.Result) figure.Drawing {
	dots := figure.Dots{XLabel: "effect on the pick (total variation)", Marks: []float64{0}}
	for _, term := range scoreTerms {
		dots.Rows = append(dots.Rows, term.name)
	}
	group := func(name string, cell study.Cell) figure.Group {
		g := figure.Group{Name: name}
		for _, term := range scoreTerms {
			g.Estimates = append(g.Estimates, r.Estimate(term.effect().Key, cell))
		}
		return g
	}
	dots.Groups = []figure.Group{
		group(randomSeries, at(randomSeries, 0)),
		group("teamwork 1", at(byTeamwork, 1)),
		group("teamwork 1, personal 1", at(byTeamworkAlone, 1)),
	}
	return dots
}
