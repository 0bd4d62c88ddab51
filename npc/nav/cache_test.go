package nav_test

import (
	"errors"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

// counter counts the searches that get past a cache.
type counter struct {
	nav.Navigator
	searches int
}

func (c *counter) AppendPath(dst []r3.Vec, start, goal r3.Vec) ([]r3.Vec, error) {
	c.searches++
	return c.Navigator.AppendPath(dst, start, goal)
}

func TestCacheKeepsTheMostRecentUntilTheMapChanges(t *testing.T) {
	const capacity = 4
	rng := seeded(1)
	grid := must(nav.NewGrid([]string{"........"}, 1))
	source := &counter{Navigator: grid}
	cache := must(nav.NewCache(source, capacity))
	var recent []r3.Vec
	for step := range 3000 {
		door := center(5, 0)
		blocked := rng.IntN(2) == 0
		edit := rng.IntN(8) == 0
		if edit {
			if grid.Valid(door) == blocked {
				recent = nil
			}
			if err := grid.SetBlocked(door, blocked); err != nil {
				t.Fatal(err)
			}
		}
		goal := center([]int{0, 1, 2, 3, 4, 6, 7}[rng.IntN(7)], 0)
		before := source.searches
		got, err := cache.AppendPath(nil, center(0, 0), goal)
		want, wantErr := grid.AppendPath(nil, center(0, 0), goal)
		if !slices.Equal(got, want) || !errors.Is(err, wantErr) {
			t.Fatalf("step %d: got %v, %v; want %v, %v", step, got, err, want, wantErr)
		}
		if hit := source.searches == before; hit != slices.Contains(recent, goal) {
			t.Fatalf("step %d: hit is %t for %v after %v", step, hit, goal, recent)
		}
		clear(got) // must not reach the cache's copy
		recent = append(slices.DeleteFunc(recent, func(p r3.Vec) bool { return p == goal }), goal)
		recent = recent[max(len(recent)-capacity, 0):]
	}
}

func TestCacheOverAGridFitsAPathToItsEnds(t *testing.T) {
	grid := must(nav.NewGrid([]string{".#.", "..."}, 1))
	cache := must(nav.NewCache(grid, 1))
	prefix := []r3.Vec{{X: 9}}
	for _, v := range []float64{0.1, 0.5, 0.9} {
		start, goal := r3.Vec{X: v, Y: v, Z: v}, r3.Vec{X: 2 + v, Y: v, Z: -v}
		got := must(cache.AppendPath(prefix, start, goal))
		if want := must(grid.AppendPath(prefix, start, goal)); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
