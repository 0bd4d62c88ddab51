package contest

import (
	"fmt"

	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
	"github.com/gailab/gailab/internal/sim/tuner"
	"github.com/gailab/gailab/internal/sim/worlds"
)

const script, twin = "script", "GAI, other draws"

var presets = []string{"easy", "normal", "hard", "nightmare"}

func cell(world *arena.World, name string) study.Cell {
	return study.Cell{Series: world.Name + ": " + name}
}

func duelCell(first, second Contestant) study.Cell {
	return study.Cell{Series: "duel: " + first.Name + " against " + second.Name}
}

func presetCell(c Contestant, preset int) study.Cell {
	return study.Cell{Series: "difficulty: " + c.Name, X: float64(preset)}
}

// Claim returns the contest. A run is a tuning run, whose committed winners are tested afresh.
func Claim(quick bool) *study.Claim {
	t := test{quick}
	claim := &study.Claim{
		ID: "baselines", Title: "GAI against trees, utility, GOAP and state machines", Worlds: arena.Names(Worlds),
		Statement: "The overview leaves open how GAI compares with other architectures. This is a comparison, with no claim to judge.",
		Setup: "Each contestant has the same sensors and verbs. Each is ticked on every frame and may decide on any; how often it does is its author's choice. All may smooth readings, share a leader's order, run short trees and give agents numbers of their own. " +
			"Each architecture's entries were written by a language model briefed as its advocate, under the same rules and without sight of the others. " +
			fmt.Sprintf("One optimiser then tuned each entry's numbers %d times over, each time with %d episodes. ", tuningRuns, tuner.Evaluations) +
			fmt.Sprintf("“GAI, bred” is GAI's entry with its numbers as written, and the same episodes spent on breeding %d genomes by GAI's own rules. In the corridor, the opponent is the script. ", population.Size) +
			fmt.Sprintf("Each tuning run's winner is tested on seeds that tuning cannot have: %d episodes in the colony, %d in the corridor and %d in the market, and as many in a changed world. ", t.episodes(worlds.Colony), t.episodes(worlds.Corridor), t.episodes(worlds.Market)) +
			"Scores have no floor. They are taken less the script's on the same episodes, and scaled so that the tuned random picker is 0 and the script is 1; the intervals take that scale as exact. " +
			"IQM is the mean of the middle half of the runs. It and the chances of improvement have bootstrap intervals, which resample tuning runs within each world and are widened for the small sample.",
		Limits: "These are our implementations, and not commercial middleware. Each architecture has one author's entries, and the intervals cover tuning and luck but not authorship: " +
			"another author might well change the order, the more so where tuning adds little to what the author wrote. The optimiser starts from the author's numbers, while breeding starts from random genomes and selects each agent for its own fitness, not the side's. " +
			"When a verb ends, the other architectures can start another in the same frame, while GAI's loop can do so only inside an action's tree.",
		Runs: tuningRuns, QuickRuns: 2, Variable: "enemy's difficulty",
		Measures: append([]study.Measure{score, changedScore, variety, division, readings, wins}, learning.Points()...),
		Controls: []study.Condition{
			{Label: "Must find nothing: GAI's share of fights against itself, less a half", Rule: study.Within(0.15), Sample: func(r *study.Result) []float64 {
				lead := r.Values(wins.Key, duelCell(tunedGAI, tunedGAI))
				for run := range lead {
					lead[run] -= 0.5
				}
				return lead
			}},
			{Label: "Must find nothing: pooled scaled score, GAI against the same winners with other draws", Rule: study.Within(0.15), Sample: func(r *study.Result) []float64 {
				return study.Minus(study.Pool(scaled(r, score, tunedGAI.Name, Worlds...)...), study.Pool(scaled(r, score, twin, Worlds...)...))
			}},
		},
		Figures: figures(), Discuss: discuss,
	}
	for _, world := range Worlds {
		claim.Arms = append(claim.Arms, t.worldArms(world)...)
		for _, m := range []study.Measure{score, changedScore} {
			claim.Controls = append(claim.Controls, study.Condition{
				Label:   "Must find it: the script's unscaled " + m.Label + ", less the random picker's: " + world.Name,
				Measure: m.Key, Cell: cell(world, script), Less: new(cell(world, random.Name)), Rule: study.Above(0),
			})
		}
	}
	claim.Arms = append(claim.Arms, t.corridorArms()...)
	return claim
}

func (t test) worldArms(world *arena.World) []study.Arm {
	arms := []study.Arm{
		{Cell: cell(world, script), Run: func(trial study.Trial) (measures, error) { return t.examine(world, world.Script, trial.Seed) }},
		{Cell: cell(world, twin), Run: func(trial study.Trial) (measures, error) {
			winner, err := tunedGAI.Winner(world, trial.Run)
			if err != nil {
				return nil, err
			}
			return t.examine(world, winner.Redrawn(), trial.Seed)
		}},
	}
	for _, c := range Contestants {
		arms = append(arms, study.Arm{Cell: cell(world, c.Name), Run: func(trial study.Trial) (measures, error) { return t.examineTuning(world, c, trial) }})
	}
	return arms
}

func (t test) corridorArms() (arms []study.Arm) {
	duel := func(first, second Contestant) study.Arm {
		return study.Arm{Cell: duelCell(first, second), Run: func(trial study.Trial) (measures, error) {
			ours, err := first.Winner(worlds.Corridor, trial.Run)
			if err != nil {
				return nil, err
			}
			theirs, err := second.Winner(worlds.Corridor, trial.Run)
			if err != nil {
				return nil, err
			}
			return t.duel(ours, theirs, trial.Seed)
		}}
	}
	arms = append(arms, duel(tunedGAI, tunedGAI))
	for i, c := range Contestants {
		for _, other := range Contestants[i+1:] {
			arms = append(arms, duel(c, other))
		}
		for preset := range presets {
			arms = append(arms, study.Arm{Cell: presetCell(c, preset), Run: func(trial study.Trial) (measures, error) {
				winner, err := c.Winner(worlds.Corridor, trial.Run)
				if err != nil {
					return nil, err
				}
				return t.against(preset, winner, trial.Seed)
			}})
		}
	}
	return arms
}
