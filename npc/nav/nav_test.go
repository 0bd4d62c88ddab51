package nav_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

// rooms has a sealed cell at (5, 1).
var rooms = tiles{
	"....###.",
	".##.#.#.",
	"..#.###.",
	"........",
}

func forEachNavigator(t *testing.T, m tiles, test func(*testing.T, nav.Navigator)) {
	grid, mesh := must(nav.NewGrid(m, 1)), must(nav.NewMesh(m.triangles(unmoved), nav.MeshConfig{}))
	t.Run("grid", func(t *testing.T) { test(t, grid) })
	t.Run("mesh", func(t *testing.T) { test(t, mesh) })
	t.Run("cached grid", func(t *testing.T) { test(t, must(nav.NewCache(grid, 3))) })
	t.Run("cached mesh", func(t *testing.T) { test(t, must(nav.NewCache(mesh, 3))) })
}

func errorOf[T any](_ T, err error) error { return err }

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("error %v, want one that says %q", err, words)
	}
}

func TestBadMapsAreNamed(t *testing.T) {
	floor := strip(0, 0, 1, 0)
	grid := must(nav.NewGrid(rooms, 1))
	with := func(extra r3.Triangle) error {
		return errorOf(nav.NewMesh(append(slices.Clip(floor), extra), nav.MeshConfig{}))
	}
	wantError(t, errorOf(nav.NewGrid(nil, 1)), "empty map")
	wantError(t, errorOf(nav.NewGrid([]string{"..", "."}, 1)), "ragged map: row 1")
	wantError(t, errorOf(nav.NewGrid([]string{".é"}, 1)), "row 0, column 1: unknown symbol 'é'")
	for _, bad := range []float64{-1, math.NaN(), math.Inf(-1)} {
		wantError(t, errorOf(nav.NewGrid(rooms, bad)), "cell size")
		wantError(t, errorOf(nav.NewMesh(floor, nav.MeshConfig{MaxSlopeDegrees: bad})), "slope limit")
		wantError(t, errorOf(nav.NewMesh(floor, nav.MeshConfig{HeightTolerance: bad})), "height tolerance")
		wantError(t, errorOf(nav.NewMeshWith(floor, nav.MeshConfig{}, nav.Tolerances{Weld: bad})), "weld distance")
		wantError(t, errorOf(nav.NewMeshWith(floor, nav.MeshConfig{}, nav.Tolerances{Step: bad})), "step height")
		wantError(t, errorOf(nav.NewMeshWith(floor, nav.MeshConfig{}, nav.Tolerances{Snap: bad})), "snap distance")
		wantError(t, errorOf(must(nav.NewMesh(floor, nav.MeshConfig{})).NearMisses(bad)), "gap")
		wantError(t, grid.SetBlocked(xy(bad, 0), true), "invalid position")
	}
	wantError(t, errorOf(nav.NewMesh(nil, nav.MeshConfig{})), "none of the 0 triangles")
	wantError(t, errorOf(nav.NewMesh(strip(0, 0, 1, 1), nav.MeshConfig{})), "none of the 2 triangles")
	wantError(t, errorOf(nav.NewMesh([]r3.Triangle{{}, {xy(0, 0), xy(1, 1), xy(2, 2)}}, nav.MeshConfig{})), "none of the 2 triangles")
	wantError(t, with(r3.Triangle{xy(math.Inf(1), 0)}), "triangle 2")
	wantError(t, with(r3.Triangle{xy(0, 0), xy(1, math.NaN()), xy(2, 0)}), "not finite")
	wantError(t, with(r3.Triangle{xy(0, 0), xy(1, 0), xy(0, 1)}), "triangles 0 and 2 overlap")
	wantError(t, errorOf(nav.NewCache(grid, 0)), "capacity 0")
	for _, source := range []nav.Navigator{nil, (*nav.Grid)(nil), (*nav.Mesh)(nil)} {
		wantError(t, errorOf(nav.NewCache(source, 1)), "nil")
	}
}

func TestBadQueriesAreNamed(t *testing.T) {
	forEachNavigator(t, rooms, func(t *testing.T, n nav.Navigator) {
		good := center(0, 0)
		prefix := []r3.Vec{{X: 9}}
		for _, bad := range []r3.Vec{center(1, 1), xy(-0.1, 0), xy(1e300, 0), xy(math.NaN(), 0), {Z: math.Inf(1)}} {
			kept, err := n.AppendPath(prefix, bad, good)
			if n.Valid(bad) || !slices.Equal(kept, prefix) ||
				!errors.Is(err, nav.ErrInvalidPosition) || errors.Is(err, nav.ErrNoPath) {
				t.Errorf("from %v: valid %t, path %v, error %v", bad, n.Valid(bad), kept, err)
			}
			wantError(t, err, "start")
			wantError(t, errorOf(n.AppendPath(nil, good, bad)), "goal")
			wantError(t, errorOf(n.RandomPoint(seeded(1), bad, 1)), "center")
		}
		wantError(t, errorOf(n.RandomPoint(seeded(1), good, math.NaN())), "radius")
		wantError(t, errorOf(n.RandomPoint(nil, good, 1)), "random source")
		kept, err := n.AppendPath(prefix, good, center(5, 1))
		if !errors.Is(err, nav.ErrNoPath) || !slices.Equal(kept, prefix) {
			t.Errorf("into a sealed cell: path %v, error %v", kept, err)
		}
	})
}

func TestRandomPointsAreNearReachableAndRepeatable(t *testing.T) {
	m := randomTiles(seeded(4), 14, 14)
	m[6] = strings.Repeat("#", 14)
	forEachNavigator(t, m, func(t *testing.T, n nav.Navigator) {
		for seed := range 1200 {
			from := m.randomFree(seeded(seed))
			radius := []float64{0, 1e-6, 0.7, 3, 50, math.Inf(1)}[seed%6]
			p := must(n.RandomPoint(seeded(seed), from, radius))
			_, err := n.AppendPath(nil, from, p)
			if err != nil || groundDist(p, from) > radius || (p == from) != (radius == 0) {
				t.Fatalf("%v drawn within %g of %v; the way there: %v", p, radius, from, err)
			}
			if again := must(n.RandomPoint(seeded(seed), from, radius)); again != p {
				t.Fatalf("seed %d drew %v, then %v", seed, p, again)
			}
		}
	})
}

func TestRandomPointsAreEven(t *testing.T) {
	forEachNavigator(t, rooms, func(t *testing.T, n nav.Navigator) {
		const perBin = 1000
		rng := seeded(1)
		from := xy(3.3, 3.4)
		cells, quadrants := map[r3.Vec]float64{}, map[r3.Vec]float64{}
		reachable := strings.Count(strings.Join(rooms, ""), ".") - 1
		for range perBin * reachable {
			p := must(n.RandomPoint(rng, from, 20))
			cells[center(int(p.X), int(p.Y))]++
		}
		for range perBin * 4 {
			d := r3.Sub(must(n.RandomPoint(rng, from, 0.4)), from)
			quadrants[xy(math.Copysign(1, d.X), math.Copysign(1, d.Y))]++
		}
		for _, bins := range []map[r3.Vec]float64{cells, quadrants} {
			for bin, count := range bins {
				if math.Abs(count-perBin) > 4.5*math.Sqrt(perBin) {
					t.Errorf("%v was drawn %g times, want about %d", bin, count, perBin)
				}
			}
		}
	})
}

func TestWarmQueriesDoNotAllocate(t *testing.T) {
	forEachNavigator(t, rooms, func(t *testing.T, n nav.Navigator) {
		rng := seeded(1)
		route := make([]r3.Vec, 0, 16)
		allocs := testing.AllocsPerRun(1, func() {
			// Each goal comes twice, so a cache hits, misses and evicts.
			for i := range 400 {
				route = must(n.AppendPath(route[:0], center(0, 0), center(i/2%8, 3)))
				route, _ = n.AppendPath(route[:0], center(0, 0), center(5, 1))
				must(n.RandomPoint(rng, center(0, 0), 4))
			}
		})
		if allocs != 0 {
			t.Errorf("%g allocations", allocs)
		}
	})
}

func TestConcurrentQueriesAgree(t *testing.T) {
	m := randomTiles(seeded(2), 20, 20)
	forEachNavigator(t, m, func(t *testing.T, n nav.Navigator) {
		wander := func() (trace []r3.Vec) {
			rng := seeded(1)
			at := center(0, 0)
			for range 200 {
				next := must(n.RandomPoint(rng, at, 10))
				trace = must(n.AppendPath(trace, at, next))
				at = next
			}
			return trace
		}
		want := wander()
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				if !slices.Equal(wander(), want) {
					t.Error("a concurrent walk differs from one alone")
				}
			})
		}
		wg.Wait()
	})
}
