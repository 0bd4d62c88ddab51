package nav_test

import (
	"math"
	"slices"
	"testing"

	"github.com/gailab/gailab/npc/nav"
)

func TestIslandsComeLargestFirst(t *testing.T) {
	mesh := must(nav.NewMesh(slices.Concat(room(9, 0, 10, 1, 0), room(0, 0, 4, 4, 0), room(4, 1, 6, 2, 0)), nav.MeshConfig{}))
	got := mesh.Islands()
	if len(got) != 2 || got[0].Area != 18 || got[1] != (nav.Island{Point: xy(9.5, 0.5), Area: 1}) {
		t.Fatalf("islands %v", got)
	}
	must(mesh.AppendPath(nil, got[0].Point, xy(1, 1)))
}

func TestNearMisses(t *testing.T) {
	// A slit 5 cm wide runs into a room, a plank 2 cm wide sticks out of it, and another room is 1 cm away.
	mesh := must(nav.NewMesh(slices.Concat(
		room(0, 0, 4, 1, 0), room(0, 1, 2, 4, 0), room(2.05, 1, 4, 4, 0), room(-3, 2, 0, 2.02, 0), room(4.01, 2, 6, 3, 0),
	), nav.MeshConfig{}))
	want := []nav.NearMiss{{A: xy(4, 2.5), B: xy(4.01, 2.5), Gap: 0.01, SplitsIslands: true}, {A: xy(2, 2.5), B: xy(2.05, 2.5), Gap: 0.05}}
	alike := func(got, want nav.NearMiss) bool {
		if got.A.X > got.B.X {
			got.A, got.B = got.B, got.A
		}
		off := groundDist(got.A, want.A) + groundDist(got.B, want.B) + math.Abs(got.Gap-want.Gap)
		return off < 1e-9 && got.SplitsIslands == want.SplitsIslands
	}
	for maxGap, count := range map[float64]int{0: 0, 0.02: 1, 0.1: 2} {
		if got := must(mesh.NearMisses(maxGap)); !slices.EqualFunc(got, want[:count], alike) {
			t.Errorf("within %g: %v, want %v", maxGap, got, want[:count])
		}
	}
}
