package contest

import (
	"runtime"
	"testing"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/tuner"
)

func eachEntry(t *testing.T, test func(*testing.T, *arena.World, Contestant)) {
	for _, world := range Worlds {
		for _, c := range Contestants {
			t.Run(world.Name+"/"+c.ID, func(t *testing.T) {
				t.Parallel()
				test(t, world, c)
			})
		}
	}
}

func scoreAt(t *testing.T, world *arena.World, entry arena.Entry, numbers []float64) float64 {
	t.Helper()
	controller, err := tuner.Build(entry, numbers)
	if err != nil {
		t.Fatal(err)
	}
	scores, err := batch{world: world, seed: 1, episodes: 2}.play(controller)
	if err != nil {
		t.Fatal(err)
	}
	return stats.Average(scores)
}

func TestEntriesRepeatAndRunAtTheEndsOfTheirRanges(t *testing.T) {
	eachEntry(t, func(t *testing.T, world *arena.World, c Contestant) {
		if c.role == bredRole {
			return
		}
		entry := c.entries[world.Name](world)
		var least, most []float64
		for _, n := range entry.Numbers {
			least = append(least, n.Min)
			most = append(most, n.Max)
			if n.Min >= n.Max {
				t.Errorf("%s has no range", n.Name)
			}
		}
		if scoreAt(t, world, entry, least) == scoreAt(t, world, entry, most) {
			t.Error("its numbers change nothing")
		}
		written := scoreAt(t, world, entry, nil)
		if again := scoreAt(t, world, entry, nil); again != written {
			t.Errorf("it scored %v, and then %v", written, again)
		}
	})
}

func TestTheCommittedWinnersAreForTheseWorldsAndEntries(t *testing.T) {
	eachEntry(t, func(t *testing.T, world *arena.World, c Contestant) {
		tuned, err := c.tuned(world)
		if err != nil {
			t.Fatal(err)
		}
		// The tuning is from amd64, and only within an architecture do episodes have the same bits.
		probe, err := tuned.probe(world)
		if err != nil || (probe != tuned.Probe && runtime.GOARCH == "amd64") {
			t.Errorf("a winner scored %v when tuned, and now %v (%v); run make tune", tuned.Probe, probe, err)
		}
	})
}

func TestOutcomesNeedAClearLeadAndEnoughRuns(t *testing.T) {
	for want, leads := range map[string][]stats.Estimate{
		win:  {{Low: 0.1, High: 0.3, N: 10}},
		loss: {{Low: -0.3, High: -0.1, N: 10}},
		tie:  {{Low: -0.1, High: 0.3, N: 10}, {Low: 0.1, High: 0.3, N: 9}},
	} {
		for _, lead := range leads {
			if got := outcome(lead); got != want {
				t.Errorf("%+v is a %s, want a %s", lead, got, want)
			}
		}
	}
}
