package colony

import (
	"math"
	"slices"
	"testing"

	"github.com/gailab/gailab/internal/sim/arena"
)

func TestEveryJobMatters(t *testing.T) {
	const seeds = 12
	full := scores(World().Script, seeds)
	for i, j := range jobs {
		without := thresholdWorkers(slices.Delete(slices.Clone(jobs), i, i+1))
		wantBetter(t, "script over script without "+j.verb, full, scores(without, seeds))
	}
}

func TestOneJobAloneDoesBadly(t *testing.T) {
	const seeds = 4
	random := scores(randomController(), seeds)
	bed := jobs[len(jobs)-1]
	for _, j := range jobs[:len(jobs)-1] {
		wantBetter(t, "random over only "+j.verb+" and rest", random, scores(thresholdWorkers([]job{j, bed}), seeds))
	}
}

func TestScriptAndGAIBeatRandom(t *testing.T) {
	const seeds = 6
	random := scores(randomController(), seeds)
	wantBetter(t, "script over random", scores(World().Script, seeds), random)
	wantBetter(t, "GAI over random", scores(gaiController(), seeds), random)
}

func TestFoodIsConserved(t *testing.T) {
	var eaten, stolen, lost, dead int
	for seed, c := range []arena.Controller{World().Script, gaiController(), randomController()} {
		p, e := begin(uint64(seed), arena.Values{"seconds": 200, "raids": 6}, c)
		f := &e.food
		finish(t, p, func() {
			total := f.stored + f.eaten + f.stolen + f.lost
			for _, s := range f.sources {
				total += s.crumbs
			}
			for i := range e.ants {
				if e.ants[i].Alive() {
					total += e.ants[i].load
				}
			}
			if total != f.grown || f.stored < 0 {
				t.Fatalf("seed %d, frame %d: %d crumbs of %d, with %d stored", seed, e.frame, total, f.grown, f.stored)
			}
		})
		eaten = eaten + f.eaten
		stolen = stolen + f.stolen
		lost = lost + f.lost
		for i := range e.ants {
			dead += int(flag(!e.ants[i].Alive()))
		}
	}
	if min(eaten, stolen, lost, dead) == 0 {
		t.Errorf("a way to lose food went untried: %d eaten, %d stolen, %d lost, %d ants dead", eaten, stolen, lost, dead)
	}
}

func TestStatsAddUpToTheColonysTotals(t *testing.T) {
	const minutes = 2
	p, e := begin(1, arena.Values{"seconds": 60 * minutes}, World().Script)
	delivered := 0
	loads := make([]int, len(e.ants))
	for !p.Over() {
		if err := p.Step(nil); err != nil {
			t.Fatal(err)
		}
		for i := range e.ants {
			if a := &e.ants[i]; a.at == store {
				delivered += loads[i]
			}
			loads[i] = e.ants[i].load
		}
	}
	for stat, want := range map[string]int{"food": delivered, "brood": e.nest.raised} {
		sum := 0.0
		for i := range e.ants {
			sum += e.ants[i].Stats()[stat] * minutes
		}
		if want == 0 || math.Abs(sum-float64(want)) > 1e-6 {
			t.Errorf("%s: the ants have %v, the colony %d", stat, sum, want)
		}
	}
}

func TestWorkersReplaceRemovedForagers(t *testing.T) {
	const seeds, removalFrame, settlingFrames = 6, 60 * framesPerSecond, 20 * framesPerSecond
	// The ants that stay are compared with themselves in a run where none is removed.
	foraging := func(seed uint64, remove bool) (frames float64) {
		p, e := begin(seed, nil, World().Script)
		foragers := make([]bool, len(e.ants))
		finish(t, p, func() {
			for i, player := range p.Sides[0] {
				isForaging := player.Verb == p.World.VerbIndex("forage")
				if e.frame == removalFrame {
					foragers[i] = isForaging
					if isForaging && remove {
						e.ants[i].suffer(1)
					}
				}
				frames += flag(e.frame > removalFrame+settlingFrames && isForaging && !foragers[i])
			}
		})
		return frames
	}
	var removed, kept []float64
	for seed := range uint64(seeds) {
		removed = append(removed, foraging(seed, true))
		kept = append(kept, foraging(seed, false))
	}
	wantBetter(t, "frames of foraging by the other ants", removed, kept)
}

func TestSchedulesIgnoreTheAnts(t *testing.T) {
	type draws struct {
		grown                int
		source, raid, caveIn float64
	}
	ending := func(c arena.Controller) draws {
		p, e := begin(2, nil, c)
		finish(t, p, nil)
		return draws{e.food.grown, e.food.untilNext, e.raids.untilNext, e.nest.untilNextFall}
	}
	if script, random := ending(World().Script), ending(randomController()); script != random {
		t.Errorf("under the script %+v, under random %+v", script, random)
	}
}

func TestEveryNumberRunsAtBothEnds(t *testing.T) {
	w := World()
	settings := []arena.Values{w.Changed}
	for _, n := range w.Numbers {
		for _, end := range []float64{n.Min, n.Max} {
			numbers := arena.Values{"ants": 30, "seconds": 60}
			numbers[n.Name] = end
			settings = append(settings, numbers)
		}
	}
	for _, numbers := range settings {
		p, e := begin(3, numbers, w.Script)
		finish(t, p, func() {
			if e.frame%50 == 0 {
				checkAnts(t, p, e)
			}
		})
		if score := p.Score(0); !(score > 0 && score < 100) || p.Frame != e.frames {
			t.Errorf("%v: score %v after %d frames", numbers, score, p.Frame)
		}
		if view := e.View(); len(view.Spots[0]) != len(e.ants) {
			t.Errorf("%v: the view has %d ants", numbers, len(view.Spots[0]))
		}
	}
}

// checkAnts fails if an ant is in a rock, or has a reading that is not from 0 to 1.
func checkAnts(t *testing.T, p *arena.Play, e *episode) {
	for name, read := range p.World.Bindings().Sensors {
		for i, player := range p.Sides[0] {
			if x := read(&player.Agent); !(x >= 0 && x <= 1) || e.grid.rock[e.ants[i].at] {
				t.Fatalf("frame %d: ant %d, at cell %d, has %s %v", e.frame, i, e.ants[i].at, name, x)
			}
		}
	}
}

func BenchmarkEpisode(b *testing.B) {
	w := World()
	for _, player := range []struct {
		name       string
		controller arena.Controller
	}{{"gai", gaiController()}, {"script", w.Script}, {"random", randomController()}} {
		b.Run(player.name, func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				must(w.Run(seed, nil, player.controller))
			}
		})
	}
}
