package claims

import (
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// The series of the dissent claim.
const (
	biasedSeries    = "biased orders"
	biasedIncurious = "biased, incurious leader"
	forcedIncurious = "forced, incurious leader"
	biasedRedrawn   = "biased, other draws"
	exploringShut   = "exploring shut"
	exploringForced = "exploring forced"
)

// The values of the corridor's number "sideRoute".
const trap, detour, shortCut = -1.0, 0.0, 1.0

var sideRoutes = []float64{trap, detour, shortCut}

func dissentClaim(quick bool) *study.Claim {
	episodes := fullOrQuick(quick, 20, 2)
	text := prose.Load(texts, "dissent.txt", prose.Values{"episodes": episodes})
	return text.Describe(study.Claim{
		ID:        "dissent",
		Worlds:    []string{inCorridor.world.Name},
		Runs:      corridorRuns,
		QuickRuns: quickRuns,
		Variable:  "side route: −1 a trap, 1 a short cut",
		Measures:  []study.Measure{discovered, score},
		Arms:      dissentArms(episodes),
		Parts:     dissentParts(),
		Effects:   dissentEffects(),
		Controls:  dissentControls(),
		Figures: []study.Figure{
			{Name: "found", Caption: text.Caption("found"), Draw: dotsByRoute(discovered)},
			{Name: "score", Caption: text.Caption("score"), Draw: dotsByRoute(score)},
		},
	})
}

func dissentArms(episodes int) []study.Arm {
	const noCommand = ""
	byRoute := func(name string, s scenario, command string, routes ...float64) []study.Arm {
		return series(name, routes, func(route float64, seed uint64) (measures, error) {
			routed := s
			routed.numbers = arena.Values{"sideRoute": route}
			return watchDiscovery(routed, command, seed, episodes)
		})
	}
	forced := engine.Ablation{ForcedOrder: true}
	incurious := inCorridor
	incurious.genomes = ledBy(gai.Genome{"curiosity": 0})
	noExploring := inCorridor.edited(profileedit.Set("actions.explore.gate.above", 2)) // no reading is so high
	return slices.Concat(
		byRoute(biasedSeries, inCorridor, noCommand, sideRoutes...),
		byRoute(forcedSeries, inCorridor.ablated(forced), noCommand, sideRoutes...),
		byRoute(biasedIncurious, incurious, noCommand, sideRoutes...),
		byRoute(forcedIncurious, incurious.ablated(forced), noCommand, sideRoutes...),
		byRoute(biasedRedrawn, inCorridor.withOtherDraws(), noCommand, shortCut),
		byRoute(exploringShut, noExploring, noCommand, shortCut),
		byRoute(exploringForced, inCorridor.ablated(forced), "explore", shortCut),
	)
}

func dissentParts() []study.Part {
	return []study.Part{
		part("Where the plan leaves the route out, a forced squad does not find it",
			level("Share of fights with the short cut found, forced under an incurious leader",
				discovered, at(forcedIncurious, shortCut), study.Below(0.1), forcedIncurious)),
		part("A squad that can disagree finds it more often",
			difference("Share with the short cut found, biased less forced orders",
				discovered, at(biasedSeries, shortCut), at(forcedSeries, shortCut), study.Above(0), biasedSeries),
			difference("The same under an incurious leader",
				discovered, at(biasedIncurious, shortCut), at(forcedIncurious, shortCut), study.Above(0), biasedIncurious)),
	}
}

func dissentEffects() []study.Condition {
	return []study.Condition{
		headline(level("Share found under forced orders from any leader",
			discovered, at(forcedSeries, shortCut), unjudged)),
		difference("Score, biased less forced orders, with a short cut",
			score, at(biasedSeries, shortCut), at(forcedSeries, shortCut), unjudged),
		difference("Score, biased less forced orders, with a trap",
			score, at(biasedSeries, trap), at(forcedSeries, trap), unjudged),
		difference("Score with a short cut, biased orders less a squad that never explores",
			score, at(biasedSeries, shortCut), at(exploringShut, shortCut), unjudged),
	}
}

func dissentControls() []study.Condition {
	return []study.Condition{
		level("Must find nothing: share found, with exploring shut",
			discovered, at(exploringShut, shortCut), study.Within(0.01)),
		difference("Must find nothing: share found, against the same squads with other draws",
			discovered, at(biasedRedrawn, shortCut), at(biasedSeries, shortCut), study.Within(0.1)),
		level("Must find it: share found, with exploring forced",
			discovered, at(exploringForced, shortCut), study.Above(0.9)),
	}
}

// dotsByRoute draws a measure with a row for each side route, and a dot for each kind of squad.
func dotsByRoute(m study.Measure) func(*study.Result) figure.Drawing {
	return func(r *study.Result) figure.Drawing {
		dots := figure.Dots{XLabel: m.Label, Rows: []string{"a trap", "a detour", "a short cut"}}
		for _, name := range []string{biasedSeries, forcedSeries, biasedIncurious, forcedIncurious} {
			group := figure.Group{Name: name}
			for _, route := range sideRoutes {
				group.Estimates = append(group.Estimates, r.Estimate(m.Key, at(name, route)))
			}
			dots.Groups = append(dots.Groups, group)
		}
		return dots
	}
}
