package claims

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/tuner"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// An exam scores a controller on episodes that no breeding has used. One seed gives all arms the same ones.
type exam struct{ quick bool }

// episodes gives the noisier worlds more.
func (e exam) episodes(world *arena.World) int {
	return size(e.quick, map[*arena.World]int{worlds.Colony: 4, worlds.Corridor: 24, worlds.Market: 16}[world], 1)
}

func (e exam) score(world *arena.World, numbers arena.Values, controller arena.Controller, seed uint64) (float64, error) {
	var scores ratio
	seeds := arena.Stream(seed, testStream)
	for range e.episodes(world) {
		play, err := world.Run(seeds.Uint64(), numbers, controller)
		if err != nil {
			return 0, err
		}
		scores.add(play.Score(0))
	}
	return scores.sum / scores.count, nil
}

func (e exam) String() string {
	return fmt.Sprintf("A population is scored on episodes that it was not bred on: %d in the colony, %d in the corridor and %d in the market. ",
		e.episodes(worlds.Colony), e.episodes(worlds.Corridor), e.episodes(worlds.Market)) +
		"Scores have no floor, and are scaled so that a random picker is 0 and the world's script is 1; the intervals take that scale as exact. “Pooled” is the mean of the three worlds."
}

// The series that set a world's scale.
const randomPicker, script = "random picker", "script"

var (
	examScore    = study.Measure{Key: "examScore", Label: "score on fresh episodes", Optional: true}
	changedScore = study.Measure{Key: "changedScore", Label: "score on fresh episodes of the changed world", Optional: true}
)

// in names a series of a claim that spans the worlds.
func in(world *arena.World, name string) string { return world.Name + ": " + name }

// anchors are the arms that set the scale, in the world as it is and, if asked, as changed.
func (e exam) anchors(world *arena.World, changedToo bool) []study.Arm {
	run := func(build func() (arena.Controller, error)) func(uint64) (measures, error) {
		return func(seed uint64) (measures, error) {
			m := measures{}
			controller, err := build()
			if err == nil {
				m[examScore.Key], err = e.score(world, nil, controller, seed)
			}
			if err == nil && changedToo {
				m[changedScore.Key], err = e.score(world, world.Changed, controller, seed)
			}
			return m, err
		}
	}
	return slices.Concat(
		one(in(world, randomPicker), 0, run(func() (arena.Controller, error) { return tuner.Build(world.Random(), nil) })),
		one(in(world, script), 0, run(func() (arena.Controller, error) { return world.Script, nil })))
}

// scaled returns a measure of an arm in each run, on the scale that the anchors have in another.
func scaled(r *study.Result, world *arena.World, m, scale study.Measure, name string, x float64) []float64 {
	anchor := func(name string) float64 { return stats.Average(r.Values(scale.Key, at(in(world, name), 0))) }
	zero, unit := anchor(randomPicker), anchor(script)
	values := r.Values(m.Key, at(in(world, name), x))
	for run := range values {
		values[run] = (values[run] - zero) / (unit - zero)
	}
	return values
}
