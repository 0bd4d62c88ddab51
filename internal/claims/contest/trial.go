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

// An evaluation plays a tuning run's winners on seeds that no tuning has.
type evaluation struct{ quick bool }

// testEpisodes is how many episodes a full run's score is the mean of. The noisier worlds have more.
var testEpisodes = map[*arena.World]int{worlds.Colony: 12, worlds.Corridor: 60, worlds.Market: 90}

func (e evaluation) episodes(world *arena.World) int {
	if e.quick {
		return 1
	}
	return testEpisodes[world]
}

// curveEpisodes are the first of those, on which the earlier checkpoints are scored too.
func (e evaluation) curveEpisodes(world *arena.World) int { return max(1, e.episodes(world)/3) }

// fights is the episodes of a duel from each side, or of a difficulty.
func (e evaluation) fights() int { return max(1, e.episodes(worlds.Corridor)/4) }

// A batch is some test episodes of a world.
type batch struct {
	world    *arena.World
	numbers  arena.Values // the world's numbers that are not at their defaults
	seed     uint64
	episodes int
	observe  func(*arena.Play) // if set, is shown each episode once it has ended
}

// play returns the first side's score in each episode.
func (b batch) play(sides ...arena.Controller) ([]float64, error) {
	scores := make([]float64, b.episodes)
	for i := range scores {
		played, err := b.world.Run(tuner.TestSeed(b.seed, i), b.numbers, sides...)
		if err != nil {
			return nil, err
		}
		scores[i] = played.Score(0)
		if b.observe != nil {
			b.observe(played)
		}
	}
	return scores, nil
}

// measure measures a controller in the world as it is, and as changed.
func (e evaluation) measure(world *arena.World, controller arena.Controller, seed uint64) (measures, error) {
	m := measures{}
	episodes := e.episodes(world)
	shuffler := arena.Stream(seed, 0)
	addBehaviour := func(p *arena.Play) {
		for key, value := range behaviour(p, shuffler) {
			m[key] += value / float64(episodes)
		}
	}
	scores, err := batch{world: world, seed: seed, episodes: episodes, observe: addBehaviour}.play(controller)
	if err != nil {
		return nil, err
	}
	changed, err := batch{world: world, numbers: world.Changed, seed: seed, episodes: episodes}.play(controller)
	if err != nil {
		return nil, err
	}
	m[score.Key] = stats.Average(scores)
	m[changedScore.Key] = stats.Average(changed)
	m[learning.At(tuner.Evaluations)] = stats.Average(scores[:e.curveEpisodes(world)])
	return m, nil
}

// behaviour measures how the first side played an episode.
func behaviour(p *arena.Play, shuffler *rand.Rand) measures {
	var frames [][]float64 // by agent and verb
	var read, lived float64
	for _, player := range p.Sides[0] {
		counts := make([]float64, len(player.Frames))
		for verb, count := range player.Frames {
			counts[verb] = float64(count)
		}
		frames = append(frames, counts)
		read += float64(player.Readings)
		lived += float64(player.Lived)
	}
	divided, _ := stats.ExcessDivision(frames, shuffler) // 0 if all did one thing
	return measures{variety.Key: p.Variety(0), division.Key: divided, readings.Key: read / lived}
}

// measureTuning adds the scores of a tuning run's earlier checkpoints to its winner's.
func (e evaluation) measureTuning(world *arena.World, c Contestant, trial study.Trial) (measures, error) {
	tuned, err := c.tuned(world)
	if err != nil {
		return nil, err
	}
	winner, err := tuned.winner(trial.Run)
	if err != nil {
		return nil, err
	}
	m, err := e.measure(world, winner, trial.Seed)
	if err != nil {
		return nil, err
	}
	for i, spent := range learning.X[:len(learning.X)-1] {
		controller, err := tuned.controller(tuned.Runs[trial.Run][i])
		if err != nil {
			return nil, err
		}
		scores, err := batch{world: world, seed: trial.Seed, episodes: e.curveEpisodes(world)}.play(controller)
		if err != nil {
			return nil, err
		}
		m[learning.At(spent)] = stats.Average(scores)
	}
	return m, nil
}

// won returns 1 if a side won a fight, 0 if it lost, and a half for a draw.
func won(p *arena.Play, side int) float64 {
	const draw = -1
	switch corridor.Winner(p.Episode) {
	case side:
		return 1
	case draw:
		return 0.5
	}
	return 0
}

// duel gives the first controller's share of wins. Each fights from both sides, on maps of their own.
func (e evaluation) duel(first, second arena.Controller, seed uint64) (measures, error) {
	sum := 0.0
	for side, sides := range [][]arena.Controller{{first, second}, {second, first}} {
		fights := batch{
			world:    worlds.Corridor,
			seed:     seed + uint64(side),
			episodes: e.fights(),
			observe:  func(p *arena.Play) { sum += won(p, side) },
		}
		if _, err := fights.play(sides...); err != nil {
			return nil, err
		}
	}
	return measures{wins.Key: sum / float64(2*e.fights())}, nil
}

// againstPreset plays the script at one of npc/difficulty's presets.
func (e evaluation) againstPreset(preset int, controller arena.Controller, seed uint64) (measures, error) {
	sum := 0.0
	fights := batch{
		world:    worlds.Corridor,
		numbers:  arena.Values{"enemyDifficulty": float64(preset)},
		seed:     seed,
		episodes: e.fights(),
		observe:  func(p *arena.Play) { sum += won(p, 0) },
	}
	scores, err := fights.play(controller)
	return measures{wins.Key: sum / float64(e.fights()), score.Key: stats.Average(scores)}, err
}
