package nav_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

// room is a level rectangle at height z.
func room(x0, y0, x1, y1, z float64) []r3.Triangle {
	return quad(r3.Vec{X: x0, Y: y0, Z: z}, r3.Vec{X: x1, Y: y0, Z: z}, r3.Vec{X: x1, Y: y1, Z: z}, r3.Vec{X: x0, Y: y1, Z: z})
}

func wantPath(t *testing.T, mesh *nav.Mesh, want ...r3.Vec) {
	t.Helper()
	got, err := mesh.AppendPath(nil, want[0], want[len(want)-1])
	if !slices.EqualFunc(got, want, func(a, b r3.Vec) bool { return r3.Norm(r3.Sub(a, b)) < 1e-9 }) {
		t.Errorf("path %v, error %v; want %v", got, err, want)
	}
}

func wantNoPath(t *testing.T, mesh *nav.Mesh, start, goal r3.Vec) {
	t.Helper()
	if got, err := mesh.AppendPath(nil, start, goal); !errors.Is(err, nav.ErrNoPath) {
		t.Errorf("%v to %v: path %v, error %v; want ErrNoPath", start, goal, got, err)
	}
}

func TestTilesThatMeetAtARoundedSum(t *testing.T) {
	tenth := 0.1
	mesh := must(nav.NewMesh(slices.Concat(room(0, 0, tenth+0.2, 1, 0), room(0.3, 0, 1, 1, 0)), nav.MeshConfig{}))
	wantPath(t, mesh, xy(0.1, 0.5), xy(0.9, 0.5))
}

func TestRoomAndHallSharePartOfAnEdge(t *testing.T) {
	mesh := must(nav.NewMesh(slices.Concat(room(0, 0, 4, 4, 0), room(4, 1, 8, 3, 0)), nav.MeshConfig{}))
	wantPath(t, mesh, xy(2, 2), xy(6, 2))
	wantPath(t, mesh, xy(3.5, 0), xy(4, 1), xy(8, 1.5))
}

func TestTriangleOfNoAreaLeavesNoCrack(t *testing.T) {
	for _, off := range []float64{0, 1e-15, -1e-15, 1e-9, -1e-9, 1e-6, -1e-6} {
		a, middle, b, c, d := xy(0, 0), xy(1, off), xy(2, 0), xy(2, 2), xy(0, 2)
		square := []r3.Triangle{{a, middle, b}, {a, b, c}, {a, c, d}}
		mesh := must(nav.NewMesh(slices.Concat(square, quad(a, middle, xy(1, -2), xy(0, -2)), quad(middle, b, xy(2, -2), xy(1, -2))),
			nav.MeshConfig{}))
		wantPath(t, mesh, xy(0.5, 1), xy(0.5, -1))
		wantPath(t, mesh, xy(1.5, -1), xy(1.5, 1))
	}
}

func TestBackOfAQuadMayBeCutTheOtherWay(t *testing.T) {
	twoSided := slices.Concat(room(1, 0, 2, 1, 0), quad(xy(1, 1), xy(2, 1), xy(2, 0), xy(1, 0)))
	for seed := range 50 {
		triangles := slices.Concat(room(0, 0, 1, 1, 0), twoSided, room(2, 0, 3, 1, 0))
		seeded(seed).Shuffle(len(triangles), func(i, j int) { triangles[i], triangles[j] = triangles[j], triangles[i] })
		if islands := must(nav.NewMesh(triangles, nav.MeshConfig{})).Islands(); len(islands) != 1 || islands[0].Area != 3 {
			t.Errorf("seed %d: islands %v, want one of area 3", seed, islands)
		}
	}
}

func TestFloorOfSliversIsWhole(t *testing.T) {
	triangles := slices.Concat(room(-100, 0, 0, 1, 0), room(0.01, 0, 100, 1, 0))
	for i := range 1000 {
		triangles = append(triangles, room(float64(i)*1e-5, 0, float64(i+1)*1e-5, 1, 0)...)
	}
	wantPath(t, must(nav.NewMesh(triangles, nav.MeshConfig{})), xy(-1, 0.5), xy(1, 0.5))
}

// Each layer of the lens is thinner than noise, and together they are far thicker.
func TestLensOfSliversIsWhole(t *testing.T) {
	const layers, thickness = 50, 5e-5
	a, b, apex := xy(0, 0), xy(100, 0), func(i int) r3.Vec { return xy(50, float64(i)*thickness) }
	triangles := []r3.Triangle{{a, b, xy(50, -10)}, {a, b, apex(4)}, {a, apex(layers), xy(50, 10)}, {b, apex(layers), xy(50, 10)}}
	for i := 4; i < layers; i++ {
		triangles = append(triangles, r3.Triangle{a, apex(i), apex(i + 1)}, r3.Triangle{b, apex(i), apex(i + 1)})
	}
	wantPath(t, must(nav.NewMesh(triangles, nav.MeshConfig{})), xy(40, -1), xy(40, 1))
}

func TestNoiseInHeightAddsNoWaypoints(t *testing.T) {
	rng := seeded(1)
	floor := tiles{"........"}.triangles(func(p r3.Vec) r3.Vec { return r3.Add(p, r3.Vec{Z: 1e-6 * rng.Float64()}) })
	if route := must(must(nav.NewMesh(floor, nav.MeshConfig{})).AppendPath(nil, center(0, 0), center(7, 0))); len(route) != 2 {
		t.Errorf("path %v, want only its ends", route)
	}
}

func TestSliverUpACliffIsNotWalkable(t *testing.T) {
	thread := quad(xy(2, 1), r3.Vec{X: 3, Y: 1, Z: 2}, r3.Vec{X: 3, Y: 1 + 1e-6, Z: 2}, xy(2, 1+1e-6))
	triangles := slices.Concat(strip(0, 0, 2, 0), thread, strip(3, 2, 5, 2))
	mesh := must(nav.NewMeshWith(triangles, nav.MeshConfig{MaxSlopeDegrees: 45}, nav.Tolerances{Weld: 1e-30}))
	wantNoPath(t, mesh, xy(1, 1), r3.Vec{X: 4, Y: 1, Z: 2})
}

func TestCentimetreGapStaysUntilWelded(t *testing.T) {
	for _, c := range []struct {
		x, size  float64
		float32s bool
	}{{0, 1, true}, {0, 1000, true}, {1e4, 10, true}, {0, 3e4, true}, {3e4, 10, true}, {5e6, 10, false}} {
		for _, gap := range []r3.Vec{{X: 0.01}, {X: -0.01}, {Z: 0.01}} {
			triangles := slices.Concat(room(c.x-c.size, 0, c.x, c.size, 0), room(c.x+gap.X, 0, c.x+c.size, c.size, gap.Z))
			for i := range triangles {
				for k, p := range triangles[i] {
					if c.float32s {
						triangles[i][k] = asFloat32(p)
					}
				}
			}
			config := nav.MeshConfig{MaxSlopeDegrees: 45, HeightTolerance: 1}
			apart := must(nav.NewMesh(triangles, config))
			wantNoPath(t, apart, xy(c.x-0.5, 0.5), xy(c.x+0.5, 0.5))
			misses := must(apart.NearMisses(0.02))
			if len(apart.Islands()) != 2 || len(misses) != 1 || math.Abs(misses[0].Gap-0.01) > 1e-3 || !misses[0].SplitsIslands {
				t.Errorf("%+v, gap %v: islands %v, near misses %v", c, gap, apart.Islands(), misses)
			}
			welded := must(nav.NewMeshWith(triangles, config, nav.Tolerances{Weld: 0.02}))
			if len(welded.Islands()) != 1 || len(must(welded.NearMisses(0.02))) != 0 {
				t.Errorf("%+v, gap %v, welded: islands %v", c, gap, welded.Islands())
			}
		}
	}
}

func TestWeldCanBeTurnedOff(t *testing.T) {
	triangles := slices.Concat(room(0, 0, 1, 1, 0), room(1+1e-7, 0, 2, 1, 0))
	wantPath(t, must(nav.NewMesh(triangles, nav.MeshConfig{})), center(0, 0), center(1, 0))
	wantNoPath(t, must(nav.NewMeshWith(triangles, nav.MeshConfig{}, nav.Tolerances{Weld: 1e-30})), center(0, 0), center(1, 0))
}

// ridge is a tile from X 0 to x, whose height along Y is given at even spaces from 0 to 6.
func ridge(x float64, heights ...float64) (triangles []r3.Triangle) {
	space := 6 / float64(len(heights)-1)
	for i, z := range heights[1:] {
		near, far := r3.Vec{Y: space * float64(i), Z: heights[i]}, r3.Vec{Y: space * float64(i+1), Z: z}
		triangles = append(triangles, quad(near, far, r3.Add(far, xy(x, 0)), r3.Add(near, xy(x, 0)))...)
	}
	return triangles
}

func TestCracksInHeight(t *testing.T) {
	for _, c := range []struct {
		name            string
		left, right     []float64
		heightTolerance float64
		joins           bool
	}{
		{"one more sample", []float64{0, 1}, []float64{0, 0.7, 1}, 0.5, true},
		{"other samples", []float64{0, 0.5, 0.5, 1}, []float64{0, 0.1, 0.6, 0.9, 1}, 0.5, true},
		{"the same samples", []float64{0, 0.2, 0.2, 0}, []float64{0, 0.1, 0.1, 0}, 0.5, true},
		{"over the height tolerance", []float64{0, 1}, []float64{0, 0.7, 1}, 0.1, false},
		{"an arch", []float64{0, 0}, []float64{0, 2, 0}, 5, false},
		{"a ramp", []float64{0, 0}, []float64{0, 0.1, 0.2}, 0.5, false},
		{"a kerb", []float64{0, 0}, []float64{0.1, 0.1}, 0.5, false},
	} {
		config := nav.MeshConfig{MaxSlopeDegrees: 45, HeightTolerance: c.heightTolerance}
		mesh := must(nav.NewMesh(slices.Concat(ridge(-2, c.left...), ridge(2, c.right...)), config))
		if joins := len(mesh.Islands()) == 1; joins != c.joins {
			t.Errorf("%s: joined %t, want %t", c.name, joins, c.joins)
		}
		if misses := must(mesh.NearMisses(5)); c.joins == (len(misses) > 0) {
			t.Errorf("%s: near misses %v", c.name, misses)
		}
	}
}

func TestStairs(t *testing.T) {
	stairs := slices.Concat(strip(0, 0, 1, 0), strip(1, 0, 1, 0.2), strip(1, 0.2, 2, 0.2), strip(2, 0.4, 3, 0.4))
	at := func(x, z float64) r3.Vec { return r3.Vec{X: x, Y: 1, Z: z} }
	wantPath(t, must(nav.NewMeshWith(stairs, nav.MeshConfig{}, nav.Tolerances{Step: 0.2})),
		at(0.5, 0), at(1, 0), at(1, 0.2), at(2, 0.2), at(2, 0.4), at(2.5, 0.4))
	wantNoPath(t, must(nav.NewMeshWith(stairs, nav.MeshConfig{}, nav.Tolerances{Step: 0.19})), at(0.5, 0), at(2.5, 0.4))
}

func TestStepOntoTheSideOfARampOnlyWhereItIsLow(t *testing.T) {
	triangles := slices.Concat(ridge(-2, 0, 0), ridge(2, 0, 3))
	mesh := must(nav.NewMeshWith(triangles, nav.MeshConfig{MaxSlopeDegrees: 45}, nav.Tolerances{Step: 0.5}))
	wantPath(t, mesh, xy(-1, 4), xy(0, 1), r3.Vec{Y: 1, Z: 0.5}, r3.Vec{X: 1, Y: 4, Z: 2})
}
