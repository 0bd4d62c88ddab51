package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// The series of the formation claim. The first four compare a star with a line, and the others two stars.
const (
	gaiSquad          = "GAI squad"
	onePointChain     = "chain that samples one point"
	everyMemberChain  = "chain that reads every member"
	onePointUnderFire = "one point, under fire"
	widerStar         = "GAI, star moved by 1 cm"
	otherGenomesStar  = "GAI, other genomes"
)

const (
	// sameDistribution is the total variation within which two distributions are "the same".
	sameDistribution = 0.02
	judgedRadius     = 4.0  // metres
	starWidening     = 0.01 // metres, for a control
)

func formationClaim(quick bool) *study.Claim {
	scenes := fullOrQuick(quick, 10, 2)
	text := prose.Load(texts, "formation.txt", prose.Values{
		"scenes":     scenes,
		"radius":     judgedRadius,
		"wideningCM": 100 * starWidening,
	})
	return text.Describe(study.Claim{
		ID:        "formation",
		Worlds:    []string{worlds.Corridor.Name},
		Runs:      corridorRuns,
		QuickRuns: quickRuns,
		Variable:  "radius of the formation (m)",
		Measures:  []study.Measure{distance},
		Arms:      formationArms(scenes),
		Parts:     formationParts(),
		Effects:   formationEffects(),
		Controls:  formationControls(),
		Figures: []study.Figure{{
			Name: "distance", Caption: text.Caption("distance"),
			Measure: distance.Key, Series: []string{gaiSquad, onePointChain, everyMemberChain, onePointUnderFire},
			Threshold: new(sameDistribution),
		}},
	})
}

func formationArms(scenes int) []study.Arm {
	byRadius := func(name string, first, second staging, radii ...float64) []study.Arm {
		return series(name, radii, func(radius float64, seed uint64) (measures, error) {
			return compareStagings(first, second, radius, seed, scenes)
		})
	}
	starAndLine := func(name string, s staging) []study.Arm {
		inStar, inLine := s, s
		inStar.shape, inLine.shape = star, line
		return byRadius(name, inStar, inLine, 1, 2, judgedRadius, 6)
	}
	led := inCorridor
	led.genomes = ledBy(nil)
	gaiStar := staging{controller: led.controller, shape: star}
	wider := func(radius float64) []arena.Point { return star(radius + starWidening) }
	return slices.Concat(
		starAndLine(gaiSquad, gaiStar),
		starAndLine(onePointChain, staging{controller: chain(1)}),
		starAndLine(everyMemberChain, staging{controller: chain(stagedSoldiers)}),
		starAndLine(onePointUnderFire, staging{controller: chain(1), enemyFires: true}),
		byRadius(widerStar, gaiStar, staging{controller: led.controller, shape: wider}, judgedRadius),
		byRadius(otherGenomesStar, gaiStar, staging{controller: led.withOtherDraws().controller, shape: star}, judgedRadius),
	)
}

func formationParts() []study.Part {
	return []study.Part{
		part("The chain thinks the same",
			level("Distance between star and line, for a chain that samples one point",
				distance, at(onePointChain, judgedRadius), study.Below(sameDistribution), onePointChain)),
		part("GAI does not",
			level("Distance between star and line, for a GAI squad",
				distance, at(gaiSquad, judgedRadius), study.Above(sameDistribution), gaiSquad)),
	}
}

func formationEffects() []study.Condition {
	return []study.Condition{
		headline(level("The same, for a chain that reads every member",
			distance, at(everyMemberChain, judgedRadius), unjudged)),
		difference("Distance, GAI less the chain that reads every member",
			distance, at(gaiSquad, judgedRadius), at(everyMemberChain, judgedRadius), unjudged),
		level("Distance for the one-point chain, when the enemy fires at whom it can",
			distance, at(onePointUnderFire, judgedRadius), unjudged),
	}
}

func formationControls() []study.Condition {
	return []study.Condition{
		level(fmt.Sprintf("Must find nothing: a GAI star against the same star, %v cm wider", 100*starWidening),
			distance, at(widerStar, judgedRadius), study.Below(sameDistribution)),
		level("Must find it: a GAI star against one with other genomes",
			distance, at(otherGenomesStar, judgedRadius), study.Above(sameDistribution)),
	}
}
