package colony

import (
	"testing"

	"github.com/gailab/gailab/internal/sim/arena"
)

// The two bridges part just east of the store and meet again before the food. Each bends
// away from the line between them, so that the compass is no help on either.
const (
	forkX, joinX, foodX = columns/2 + 3, columns/2 + 9, columns/2 + 13
	shortBend, longBend = 3, 9 // rows: the bridges are 12 and 24 steps long
	// foragers is about as many as a default colony has at work. Far more would saturate both trails.
	foragers = 30
)

// bridges stages the experiment, with the short bridge north (-1) or south (1) of the long one.
func bridges(seed uint64, shortSide int) *episode {
	e := staged(seed, arena.Values{"ants": foragers, "raids": 0})
	y := store.y()
	for c := range e.grid.rock {
		e.grid.rock[c] = true
	}
	carve := func(x0, y0, x1, y1 int) {
		for y := min(y0, y1); y <= max(y0, y1); y++ {
			for x := x0; x <= x1; x++ {
				e.grid.rock[cellAt(x, y)] = false
			}
		}
	}
	carve(store.x(), y, forkX, y)
	carve(joinX, y, foodX, y)
	for _, bend := range []int{y + shortSide*shortBend, y - shortSide*longBend} {
		carve(forkX, y, forkX, bend)
		carve(forkX, bend, joinX, bend)
		carve(joinX, y, joinX, bend)
	}
	e.grid.survey(arena.Stream(seed, mapStream))
	const plenty = 1e6
	e.trails = trails{}
	e.food.untilNext = plenty
	e.food.sources = []*source{{at: cellAt(foodX, y), crumbs: plenty, fresh: plenty, remembered: plenty}}
	return e
}

// shortShare lets tireless foragers out one by one for 90 s, and returns the short bridge's
// share of the eastward crossings in the last 30 s.
func shortShare(seed uint64, pheromone bool) float64 {
	const frames, countFrom = 90 * framesPerSecond, 60 * framesPerSecond
	side := int(seed%2)*2 - 1
	e := bridges(seed, side)
	middle := (forkX + joinX) / 2
	short, long := 0.0, 0.0
	for e.frame < frames {
		for i := range e.ants[:min(e.frame, len(e.ants))] {
			a := &e.ants[i]
			// Moved here, and not by Advance, so that a mark can be wiped before the next ant smells it.
			a.energy = 1
			a.perform(forage)
			if !pheromone {
				e.trails = trails{}
			}
			if e.frame >= countFrom && a.load == 0 && !a.returning && headings[a.heading] == 1 {
				short += flag(a.at == cellAt(middle, store.y()+side*shortBend))
				long += flag(a.at == cellAt(middle, store.y()-side*longBend))
			}
		}
		e.Advance()
	}
	return short / (short + long)
}

func TestTheShorterBridgeWinsByPheromone(t *testing.T) {
	const seeds, mostTraffic = 20, 0.8
	wins, blindShare := 0, 0.0
	for seed := range uint64(seeds) {
		wins += int(flag(shortShare(seed, true) > mostTraffic))
		blindShare += shortShare(seed, false) / seeds
	}
	t.Logf("the short bridge won %d of %d; without pheromone its share is %.2f", wins, seeds, blindShare)
	if wins < seeds*3/4 {
		t.Error("the short bridge does not usually win")
	}
	if !(blindShare > 0.45 && blindShare < 0.55) {
		t.Error("something other than pheromone favours a bridge")
	}
}

func TestPheromoneSpreadsAndFades(t *testing.T) {
	e := staged(0, nil)
	trail := trails{}
	trail.mark(store, 1)
	trail.spreadAndFade(&e.grid)
	if centre, beside := trail.level[store], trail.level[store+1]; !(0 < beside && beside < centre && centre < 1) {
		t.Errorf("after a second: %v at the mark and %v beside it", centre, beside)
	}
	for range 60 {
		trail.spreadAndFade(&e.grid)
	}
	if left := trail.level[store]; left >= faintTrail {
		t.Errorf("after a minute: %v at the mark", left)
	}
}
