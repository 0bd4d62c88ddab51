package lod_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/npc/lod"
)

func Example() {
	timer := lod.Default().NewTimer(0)
	for range 8 {
		if update, _ := timer.Step(0.0625, 200); update.Due {
			fmt.Println("update by", update.Elapsed, "s at level", update.Level)
		}
	}
	// Output:
	// update by 0.25 s at level 2
	// update by 0.1875 s at level 2
}

func TestFarAgentsGetFewerUpdatesSpreadOverFrames(t *testing.T) {
	const agents, frames = 600, 600
	for distance, rate := range map[float64]int{0: 60, 50: 60, 51: 10, 100: 10, 101: 5, math.Inf(1): 5} {
		due := make([]int, frames)
		for id := range agents {
			timer := lod.Default().NewTimer(id)
			updates := 0
			for frame := range frames {
				if update, _ := timer.Step(1.0/60, distance); update.Due {
					due[frame]++
					updates++
				}
			}
			if updates < rate*10-1 || updates > rate*10 {
				t.Fatalf("%d updates in 10 s at distance %v", updates, distance)
			}
		}
		if even := agents * rate / 60; slices.Max(due) > even+4 {
			t.Errorf("at distance %v, one frame has %d updates, where %d would be even",
				distance, slices.Max(due), even)
		}
	}
}

func TestNoTimeIsLostAsAnAgentComesAndGoes(t *testing.T) {
	timer := lod.Default().NewTimer(7)
	passed := 0.0
	given := 0.0
	for frame := range 1000 {
		dt := float64(frame%7*frame%5) / 64
		update, _ := timer.Step(dt, float64(frame*37%150))
		passed += dt
		given += update.Elapsed
		if update.Due && given != passed {
			t.Fatalf("frame %d: %v s passed, and %v were given", frame, passed, given)
		}
	}
	if given < passed-0.2 {
		t.Errorf("%v of %v s were given", given, passed)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	_, unordered := lod.New(lod.Level{Within: 9}, lod.Level{Within: 3}, lod.Level{})
	_, negative := lod.New(lod.Level{Rate: -1})
	_, nan := lod.Default().NewTimer(0).Step(1, math.NaN())
	for want, err := range map[string]error{
		"levels[1].Within: must be from 9": unordered,
		"levels[0].Rate":                   negative,
		"distance":                         nan,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
