package contest

import (
	"math/rand/v2"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/tuner"
	"github.com/gailab/gailab/internal/sim/worlds"
	"github.com/gailab/gailab/internal/sim/worlds/corridor"
)

type measures = map[string]float64

var (
	score        = study.Measure{Key: "score", Label: "score", Optional: true}
	changedScore = study.Measure{Key: "changedScore", Label: "score in the changed world", Optional: true}
	variety      = study.Measure{Key: "variety", Label: "entropy of verbs (bits)", Optional: true}
	division     = study.Measure{Key: "division", Label: "division of labour, less its null", Optional: true}
	readings     = study.Measure{Key: "readings", Label: "sensor readings for each agent and frame", Optional: true}
	wins         = study.Measure{Key: "wins", Label: "share of fights won", Optional: true}
	learning     = &study.Curve{Key: "learning", Label: "scaled score", Variable: "evaluations spent", X: checkpoints()}
)

func checkpoints() (xs []float64) {
	for _, spent := range tuner.Checkpoints {
		xs = append(xs, float64(spent))
	}
	return xs
}

// A test plays a tuning run's winners on seeds that no tuning has.
type test struct{ quick bool }

// episodes gives the noisier worlds more.
func (t test) episodes(world *arena.World) int {
	if t.quick {
		return 1
	}
	return map[*arena.World]int{worlds.Colony: 12, worlds.Corridor: 60, worlds.Market: 90}[world]
}

// curveEpisodes are the first of those, on which the earlier checkpoints are scored too.
func (t test) curveEpisodes(world *arena.World) int { return max(1, t.episodes(world)/3) }

// fights is the episodes of a duel from each side, or of a difficulty.
func (t test) fights() int { return max(1, t.episodes(worlds.Corridor)/4) }

// play returns the scores of some episodes, and shows each to look if that is not nil.
func play(world *arena.World, numbers arena.Values, seed uint64, episodes int, look func(*arena.Play), sides ...arena.Controller) ([]float64, error) {
	scores := make([]float64, episodes)
	for i := range scores {
		played, err := world.Run(tuner.TestSeed(seed, i), numbers, sides...)
		if err != nil {
			return nil, err
		}
		if scores[i] = played.Score(0); look != nil {
			look(played)
		}
	}
	return scores, nil
}

// examine measures a controller in the world as it is, and as changed.
func (t test) examine(world *arena.World, controller arena.Controller, seed uint64) (measures, error) {
	m, episodes, shuffler := measures{}, t.episodes(world), arena.Stream(seed, 0)
	scores, err := play(world, nil, seed, episodes, func(p *arena.Play) {
		for key, value := range behaviour(p, shuffler) {
			m[key] += value / float64(episodes)
		}
	}, controller)
	if err != nil {
		return nil, err
	}
	changed, err := play(world, world.Changed, seed, episodes, nil, controller)
	m[score.Key], m[changedScore.Key] = stats.Average(scores), stats.Average(changed)
	m[learning.At(tuner.Evaluations)] = stats.Average(scores[:t.curveEpisodes(world)])
	return m, err
}

func behaviour(p *arena.Play, shuffler *rand.Rand) measures {
	var frames [][]float64
	var read, lived float64
	for _, player := range p.Sides[0] {
		counts := make([]float64, len(player.Frames))
		for verb, count := range player.Frames {
			counts[verb] = float64(count)
		}
		frames, read, lived = append(frames, counts), read+float64(player.Readings), lived+float64(player.Lived)
	}
	divided, _ := stats.ExcessDivision(frames, shuffler) // 0 if all did one thing
	return measures{variety.Key: p.Variety(0), division.Key: divided, readings.Key: read / lived}
}

// examineTuning adds the scores of a tuning run's earlier checkpoints to its winner's.
func (t test) examineTuning(world *arena.World, c Contestant, trial study.Trial) (measures, error) {
	tuned, err := c.tuned(world)
	if err != nil {
		return nil, err
	}
	winner, err := tuned.winner(trial.Run)
	if err != nil {
		return nil, err
	}
	m, err := t.examine(world, winner, trial.Seed)
	if err != nil {
		return nil, err
	}
	for i, spent := range learning.X[:len(learning.X)-1] {
		controller, err := tuned.controller(tuned.Runs[trial.Run][i])
		if err != nil {
			return nil, err
		}
		scores, err := play(world, nil, trial.Seed, t.curveEpisodes(world), nil, controller)
		if err != nil {
			return nil, err
		}
		m[learning.At(spent)] = stats.Average(scores)
	}
	return m, nil
}

// won counts a draw as half.
func won(p *arena.Play, side int) float64 {
	return map[int]float64{side: 1, -1: 0.5}[corridor.Winner(p.Episode)]
}

// duel gives the first controller's share of wins. Each fights from both sides, on maps of their own.
func (t test) duel(first, second arena.Controller, seed uint64) (measures, error) {
	sum := 0.0
	for side, sides := range [][]arena.Controller{{first, second}, {second, first}} {
		if _, err := play(worlds.Corridor, nil, seed+uint64(side), t.fights(), func(p *arena.Play) { sum += won(p, side) }, sides...); err != nil {
			return nil, err
		}
	}
	return measures{wins.Key: sum / float64(2*t.fights())}, nil
}

// against plays the script at one of npc/difficulty's presets.
func (t test) against(preset int, controller arena.Controller, seed uint64) (measures, error) {
	sum := 0.0
	scores, err := play(worlds.Corridor, arena.Values{"enemyDifficulty": float64(preset)}, seed, t.fights(), func(p *arena.Play) { sum += won(p, 0) }, controller)
	return measures{wins.Key: sum / float64(t.fights()), score.Key: stats.Average(scores)}, err
}
