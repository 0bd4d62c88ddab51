package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/profileedit"
)

// The series of the commitment claim.
const (
	statefulTree    = "stateful tree"
	restartedTree   = "tree restarted each frame"
	restartedGoesOn = "restarted, but verbs go on"
	statefulRedrawn = "stateful, other draws"
)

// Cadences, in seconds.
const (
	everyFrame     = 1.0 / framesPerSecond // stands for a cadence of 0, which a log scale cannot show
	profileCadence = 0.5                   // as the corridor's profile has it
)

// The arms that the claim compares.
var (
	committed        = at(statefulTree, profileCadence)
	withoutCadence   = at(statefulTree, everyFrame)
	withoutTreeState = at(restartedTree, profileCadence)
)

func commitmentClaim(quick bool) *study.Claim {
	episodes := fullOrQuick(quick, 10, 2)
	text := prose.Load(texts, "commitment.txt", prose.Values{
		"episodes":        episodes,
		"cadence":         profileCadence,
		"everyFrame":      everyFrame,
		"unseenFor":       unseenFor / framesPerSecond,
		"slowestReaction": slowestReaction / framesPerSecond,
	})
	return text.Describe(study.Claim{
		ID:        "commitment",
		Worlds:    []string{inCorridor.world.Name},
		Runs:      corridorRuns,
		QuickRuns: quickRuns,
		Variable:  "cadence (s)",
		Measures:  []study.Measure{shareFinished, movesFinished, timeToReact, score},
		Arms:      commitmentArms(episodes),
		Parts:     commitmentParts(),
		Effects:   commitmentEffects(),
		Controls:  commitmentControls(),
		Figures:   commitmentFigures(text),
	})
}

func commitmentArms(episodes int) []study.Arm {
	byCadence := func(name string, s scenario, cadences ...float64) []study.Arm {
		return series(name, cadences, func(cadence float64, seed uint64) (measures, error) {
			if cadence == everyFrame {
				cadence = 0
			}
			return watchMoves(s.edited(profileedit.Set("cadence", cadence)), seed, episodes)
		})
	}
	cadences := []float64{everyFrame, 0.2, profileCadence, 1, 2, 4}
	restarting := inCorridor.ablated(engine.Ablation{RestartTrees: true})
	goingOn := restarting
	goingOn.verbsGoOn = true
	return slices.Concat(
		byCadence(statefulTree, inCorridor, cadences...),
		byCadence(restartedTree, restarting, cadences...),
		byCadence(restartedGoesOn, goingOn, cadences...),
		byCadence(statefulRedrawn, inCorridor.withOtherDraws(), profileCadence),
		byCadence(diceSeries, inCorridor.edited(profileedit.Set("temperature", diceTemperature)), everyFrame),
	)
}

func commitmentParts() []study.Part {
	return []study.Part{
		part("A cadence finishes more",
			difference(fmt.Sprintf("Share of moves finished, cadence %v s less every frame", profileCadence),
				shareFinished, committed, withoutCadence, study.Above(0), statefulTree)),
		part("So does a stateful tree",
			difference("Share of moves finished, stateful tree less restarted",
				shareFinished, committed, withoutTreeState, study.Above(0), statefulTree)),
	}
}

func commitmentEffects() []study.Condition {
	goingOn := at(restartedGoesOn, profileCadence)
	return []study.Condition{
		level(fmt.Sprintf("Share of moves finished at a cadence of %v s", profileCadence),
			shareFinished, committed, unjudged),
		difference("Moves finished a minute, that cadence less every frame",
			movesFinished, committed, withoutCadence, unjudged),
		difference("Seconds to react, that cadence less every frame", timeToReact, committed, withoutCadence, unjudged),
		difference("Score, that cadence less every frame", score, committed, withoutCadence, unjudged),
		difference("Score, stateful tree less restarted", score, committed, withoutTreeState, unjudged),
		difference("Share finished, stateful tree less one whose restart lets verbs go on",
			shareFinished, committed, goingOn, unjudged),
		headline(difference("Score, stateful tree less one whose restart lets verbs go on",
			score, committed, goingOn, unjudged)),
	}
}

func commitmentControls() []study.Condition {
	return []study.Condition{
		difference("Must find nothing: share finished, against the same profile with other draws",
			shareFinished, at(statefulRedrawn, profileCadence), committed, study.Within(0.03)),
		difference("Must find it: share finished, if every frame's pick is dice",
			shareFinished, at(diceSeries, everyFrame), committed, study.Below(0)),
	}
}

func commitmentFigures(text prose.Text) []study.Figure {
	trees := []string{statefulTree, restartedTree, restartedGoesOn}
	plot := func(name string, m study.Measure) study.Figure {
		return study.Figure{Name: name, Caption: text.Caption(name), Measure: m.Key, Series: trees, LogX: true}
	}
	return []study.Figure{plot("finished", shareFinished), plot("reaction", timeToReact), plot("score", score)}
}
