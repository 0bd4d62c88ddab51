package contest

import (
	"embed"

	"github.com/gailab/gailab/internal/claims/prose"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
	"github.com/gailab/gailab/internal/sim/tuner"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// The series that are no contestant's.
const (
	scriptSeries  = "script"
	redrawnSeries = "GAI, other draws"
)

// presets are the values of the corridor's number "enemyDifficulty", from 0.
var presets = []string{"easy", "normal", "hard", "nightmare"}

//go:embed *.txt
var texts embed.FS

// cell names the arm of a contestant, or of another series, in a world.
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
	e := evaluation{quick}
	text := prose.Load(texts, "claim.txt", prose.Values{
		"tuningRuns":  tuningRuns,
		"evaluations": tuner.Evaluations,
		"genomes":     population.Size,
		"colony":      e.episodes(worlds.Colony),
		"corridor":    e.episodes(worlds.Corridor),
		"market":      e.episodes(worlds.Market),
	})
	return text.Describe(study.Claim{
		ID:        "baselines",
		Worlds:    arena.Names(Worlds),
		Runs:      tuningRuns,
		QuickRuns: 2,
		Variable:  "enemy's difficulty",
		Measures:  append([]study.Measure{score, changedScore, variety, division, readings, wins}, learning.Points()...),
		Arms:      e.arms(),
		Controls:  controls(),
		Figures:   figures(text),
		Discuss:   func(r *study.Result) { discuss(r, text) },
	})
}

func (e evaluation) arms() (arms []study.Arm) {
	for _, world := range Worlds {
		arms = append(arms, e.worldArms(world)...)
	}
	arms = append(arms, e.duelArm(tunedGAI, tunedGAI))
	for i, c := range Contestants {
		for _, other := range Contestants[i+1:] {
			arms = append(arms, e.duelArm(c, other))
		}
		for preset := range presets {
			arms = append(arms, e.presetArm(c, preset))
		}
	}
	return arms
}

// worldArms score the script, GAI with other draws, and each contestant.
func (e evaluation) worldArms(world *arena.World) []study.Arm {
	arms := []study.Arm{
		{Cell: cell(world, scriptSeries), Run: func(trial study.Trial) (measures, error) {
			return e.measure(world, world.Script, trial.Seed)
		}},
		{Cell: cell(world, redrawnSeries), Run: func(trial study.Trial) (measures, error) {
			winner, err := tunedGAI.Winner(world, trial.Run)
			if err != nil {
				return nil, err
			}
			return e.measure(world, winner.Redrawn(), trial.Seed)
		}},
	}
	for _, c := range Contestants {
		arms = append(arms, study.Arm{Cell: cell(world, c.Name), Run: func(trial study.Trial) (measures, error) {
			return e.measureTuning(world, c, trial)
		}})
	}
	return arms
}

// duelArm sets two contestants' winners against each other in the corridor.
func (e evaluation) duelArm(first, second Contestant) study.Arm {
	return study.Arm{Cell: duelCell(first, second), Run: func(trial study.Trial) (measures, error) {
		ours, err := first.Winner(worlds.Corridor, trial.Run)
		if err != nil {
			return nil, err
		}
		theirs, err := second.Winner(worlds.Corridor, trial.Run)
		if err != nil {
			return nil, err
		}
		return e.duel(ours, theirs, trial.Seed)
	}}
}

// presetArm sets a contestant's winner against the corridor's script at a difficulty.
func (e evaluation) presetArm(c Contestant, preset int) study.Arm {
	return study.Arm{Cell: presetCell(c, preset), Run: func(trial study.Trial) (measures, error) {
		winner, err := c.Winner(worlds.Corridor, trial.Run)
		if err != nil {
			return nil, err
		}
		return e.againstPreset(preset, winner, trial.Seed)
	}}
}

func controls() []study.Condition {
	all := []study.Condition{
		{
			Label:  "Must find nothing: GAI's share of fights against itself, less a half",
			Sample: leadInOwnDuel,
			Rule:   study.Within(0.15),
		},
		{
			Label:  "Must find nothing: pooled scaled score, GAI against the same winners with other draws",
			Sample: leadOverOtherDraws,
			Rule:   study.Within(0.15),
		},
	}
	for _, world := range Worlds {
		for _, m := range []study.Measure{score, changedScore} {
			all = append(all, study.Condition{
				Label:   "Must find it: the script's unscaled " + m.Label + ", less the random picker's: " + world.Name,
				Measure: m.Key,
				Cell:    cell(world, scriptSeries),
				Less:    new(cell(world, random.Name)),
				Rule:    study.Above(0),
			})
		}
	}
	return all
}

func leadInOwnDuel(r *study.Result) []float64 {
	lead := r.Values(wins.Key, duelCell(tunedGAI, tunedGAI))
	for run := range lead {
		lead[run] -= 0.5
	}
	return lead
}

func leadOverOtherDraws(r *study.Result) []float64 {
	usual := scaled(r, score, tunedGAI.Name, Worlds...)
	redrawn := scaled(r, score, redrawnSeries, Worlds...)
	return study.Minus(study.Pool(usual...), study.Pool(redrawn...))
}
