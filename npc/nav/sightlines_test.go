package nav_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

// pillars returns a square map in which about one cell in every so many is blocked.
func pillars(seed, size, every int) (m tiles) {
	rng := seeded(seed)
	for range size {
		row := []byte(strings.Repeat(".", size))
		for x := range row {
			if rng.IntN(every) == 0 {
				row[x] = '#'
			}
		}
		m = append(m, string(row))
	}
	return m
}

func TestPathsOverSightLinesMatchAVisibilityGraph(t *testing.T) {
	overLines := 0
	for seed := range 8 {
		rng, m := seeded(seed), pillars(seed, 22, 4+seed%3)
		e := exporter{scale: 1, angle: float64(seed % 2), shift: xy(float64(100*seed), 0)}
		mesh := must(nav.NewMesh(e.export(rng, m, 0), nav.MeshConfig{}))
		var ends []r3.Vec
		for len(ends) < 20 {
			if p := r3.Add(m.randomFree(rng), xy(float64(rng.IntN(3)-1)/2, float64(rng.IntN(3)-1)/2)); !m.pinched(p) {
				ends = append(ends, p)
			}
		}
		oracle := m.visibilityGraph(ends)
		for i, start := range ends {
			tree := path.DijkstraFrom(simple.Node(i), oracle)
			for j, goal := range ends {
				route, err := mesh.AppendPath(nil, e.place(start), e.place(goal))
				want := tree.WeightTo(int64(j))
				if errors.Is(err, nav.ErrNoPath) && math.IsInf(want, 1) {
					continue
				}
				for k, p := range route {
					route[k] = e.unplace(p)
				}
				if got, err := m.follow(route, start, goal); err != nil || math.Abs(got-want) > 1e-6 {
					t.Fatalf("seed %d, %v to %v: length %g, error %v; want %g", seed, start, goal, got, err, want)
				}
				if nav.UsedSightLines(mesh) {
					overLines++
				}
			}
		}
	}
	if overLines < 300 {
		t.Errorf("only %d paths were found over sight lines", overLines)
	}
}

// Noise of every size makes the many lines that would graze corners pass them on either side.
func TestSightLinesAgreeWithConesUnderNoise(t *testing.T) {
	const seeds = 11
	overLines := 0
	for seed := range seeds {
		rng, m := seeded(seed), pillars(seed, 32, 7)
		e := exporter{scale: 1, angle: float64(seed % 3), jitter: math.Pow(10, -float64(5+seed%11))}
		mesh := must(nav.NewMesh(e.export(rng, m, 0), nav.MeshConfig{}))
		end := func() r3.Vec {
			p := e.place(r3.Add(m.randomFree(rng), xy(float64(rng.IntN(3)-1)/2, float64(rng.IntN(3)-1)/2)))
			if rng.IntN(2) == 0 {
				return asFloat32(p)
			}
			return p
		}
		for range 100 {
			start, goal := end(), end()
			want, wantErr := nav.PathByCones(mesh, start, goal)
			got, err := mesh.AppendPath(nil, start, goal)
			if !errors.Is(err, wantErr) || math.Abs(groundLength(got)-groundLength(want)) > 1e-7 {
				t.Fatalf("seed %d: got %v, %v; want %v, %v", seed, got, err, want, wantErr)
			}
			if nav.UsedSightLines(mesh) {
				overLines++
			}
		}
	}
	if overLines < 10*seeds {
		t.Errorf("only %d paths were found over sight lines", overLines)
	}
}

// The map winds three times round a spiral, so its floors lie above one another, and its inner wall is one corner.
func TestSightLinesRoundASpiral(t *testing.T) {
	m := pillars(1, 36, 9)
	m[0] = strings.Repeat(".", 36)
	wind := func(p r3.Vec) r3.Vec {
		sin, cos := math.Sincos(p.X * math.Pi / 6)
		return r3.Vec{X: p.Y * cos, Y: p.Y * sin, Z: 0.1 * p.X}
	}
	var steps []r3.Triangle
	for _, triangle := range m.triangles(unmoved) {
		x := math.Floor(min(triangle[0].X, triangle[1].X, triangle[2].X))
		for i, p := range triangle {
			triangle[i] = wind(p)
			triangle[i].Z = 0.1 * x
		}
		steps = append(steps, triangle)
	}
	mesh := must(nav.NewMeshWith(steps, nav.MeshConfig{}, nav.Tolerances{Step: 0.1}))
	rng, home, overLines, byTheAxis := seeded(1), mesh.Islands()[0].Point, 0, 0
	for range 300 {
		start, goal := must(mesh.RandomPoint(rng, home, 1000)), must(mesh.RandomPoint(rng, home, 1000))
		want, got := must(nav.PathByCones(mesh, start, goal)), must(mesh.AppendPath(nil, start, goal))
		if math.Abs(groundLength(got)-groundLength(want)) > 1e-7 {
			t.Fatalf("path %v, want %v", got, want)
		}
		if nav.UsedSightLines(mesh) {
			overLines++
			if slices.ContainsFunc(got, func(p r3.Vec) bool { return p.X == 0 && p.Y == 0 }) {
				byTheAxis++
			}
		}
	}
	if overLines < 100 || byTheAxis < 50 {
		t.Errorf("only %d paths were found over sight lines, and %d of them pass the axis", overLines, byTheAxis)
	}
}

func TestLongPathsDoNotAllocate(t *testing.T) {
	mesh := must(nav.NewMesh(pillars(1, 40, 6).triangles(unmoved), nav.MeshConfig{}))
	start, goal := must(mesh.Nearest(xy(0, 0))), must(mesh.Nearest(xy(40, 30)))
	var route []r3.Vec
	allocs := testing.AllocsPerRun(3, func() { route = must(mesh.AppendPath(route[:0], start, goal)) })
	if allocs != 0 || !nav.UsedSightLines(mesh) {
		t.Errorf("%g allocations; over sight lines: %t", allocs, nav.UsedSightLines(mesh))
	}
}
