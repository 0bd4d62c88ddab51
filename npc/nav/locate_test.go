package nav_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

// bend is an L whose inner corner is at (0.3, 0.3).
var bend = slices.Concat(room(-2, -2, 0.3, 2, 0), room(0.3, -2, 2, 0.3, 0))

func TestCornerStoredAsFloat32IsAValidStart(t *testing.T) {
	mesh := must(nav.NewMesh(bend, nav.MeshConfig{}))
	corner := asFloat32(xy(0.3, 0.3))
	route, err := mesh.AppendPath(nil, corner, xy(2, 0))
	if err != nil || !mesh.Valid(corner) || math.Abs(groundLength(route)-math.Hypot(1.7, 0.3)) > 1e-6 {
		t.Errorf("valid %t, path %v, error %v", mesh.Valid(corner), route, err)
	}
}

func TestSnap(t *testing.T) {
	config := nav.MeshConfig{HeightTolerance: 1}
	strict, lenient := must(nav.NewMesh(bend, config)), must(nav.NewMeshWith(bend, config, nav.Tolerances{Snap: 0.1}))
	goal := xy(1, -1)
	for start, want := range map[r3.Vec]r3.Vec{
		xy(1, 0.301):             xy(1, 0.3),
		{X: 1, Y: 0.399, Z: 0.9}: xy(1, 0.3),
		{X: 1, Z: 1.09}:          xy(1, 0),
		xy(2.05, -2.05):          xy(2, -2),
	} {
		if _, err := strict.AppendPath(nil, start, goal); !errors.Is(err, nav.ErrInvalidPosition) || lenient.Valid(start) {
			t.Errorf("from %v: valid %t; error without snapping %v", start, lenient.Valid(start), err)
		}
		there, back := must(lenient.AppendPath(nil, start, goal)), must(lenient.AppendPath(nil, goal, start))
		drawn := must(lenient.RandomPoint(seeded(1), start, 0.01))
		if r3.Norm(r3.Sub(there[0], want)) > 1e-12 || back[1] != there[0] || drawn == there[0] || groundDist(drawn, want) > 0.01 {
			t.Errorf("from %v: paths %v and %v, random point %v; want them at %v", start, there, back, drawn, want)
		}
	}
	for _, start := range []r3.Vec{xy(1, 0.401), {X: 1, Z: 1.101}, xy(2.08, -2.08)} {
		wantError(t, errorOf(lenient.AppendPath(nil, start, goal)), "off the mesh")
	}
}

func TestSnapTakesTheNearerFloor(t *testing.T) {
	mesh := must(nav.NewMeshWith(slices.Concat(room(0, 0, 9, 1, 0), room(0, 0, 1, 1, 3)), nav.MeshConfig{}, nav.Tolerances{Snap: 5}))
	for start, want := range map[r3.Vec]r3.Vec{{X: 3, Z: 3}: {X: 1, Z: 3}, {X: 5, Z: 3}: {X: 5}} {
		if got := must(mesh.AppendPath(nil, start, start))[0]; got != want {
			t.Errorf("%v snapped to %v, want %v", start, got, want)
		}
	}
}

func TestWalkerThatCutsACornerCanPlanAgain(t *testing.T) {
	const reach, stride = 0.1, 0.01
	mesh := must(nav.NewMeshWith(bend, nav.MeshConfig{}, nav.Tolerances{Snap: reach}))
	at, goal, strays := xy(0.2, 2), xy(2, 0.2), 0
	for _, waypoint := range must(mesh.AppendPath(nil, at, goal)) {
		for groundDist(at, waypoint) > reach {
			at = asFloat32(r3.Add(at, r3.Scale(stride, r3.Unit(r3.Sub(waypoint, at)))))
			must(mesh.AppendPath(nil, at, goal))
			if !mesh.Valid(at) {
				strays++
			}
		}
	}
	if strays == 0 {
		t.Error("the walker never left the mesh")
	}
}

func TestRoundingDoesNotChangeFloors(t *testing.T) {
	config := nav.MeshConfig{MaxSlopeDegrees: 45, HeightTolerance: 5}
	for seed := range 50 {
		e := exporter{scale: 1, angle: float64(seed), shift: r3.Vec{X: 100.1 * float64(seed), Z: 0.1}}
		// A ramp rises over a floor that carries on beneath it, and the floor under the balcony at its top is an island.
		triangles := slices.Concat(strip(2, 0, 9, 0), strip(0, 0, 2, 0), strip(2, 0, 6, 2), strip(6, 2, 8, 2), room(-1, -1, 9, 3, -1))
		for i, triangle := range triangles {
			triangles[i] = r3.Triangle{e.place(triangle[0]), e.place(triangle[1]), e.place(triangle[2])}
		}
		mesh := must(nav.NewMesh(triangles, config))
		start := e.place(xy(0, 0))
		for _, goal := range []r3.Vec{{X: 8, Y: 2, Z: 2}, {X: 8, Z: 2}} {
			for _, p := range must(mesh.AppendPath(nil, start, e.place(goal))) {
				if route, err := mesh.AppendPath(nil, start, asFloat32(p)); err != nil || r3.Norm(r3.Sub(route[len(route)-1], p)) > 1e-3 {
					t.Fatalf("seed %d, to %v: path %v, error %v", seed, p, route, err)
				}
			}
		}
	}
}

func TestWideWeldDoesNotLiftAPositionOntoARamp(t *testing.T) {
	triangles := slices.Concat(strip(0, 0, 2, 0), strip(2, 0, 9, 0), strip(2, 0, 6, 2))
	mesh := must(nav.NewMeshWith(triangles, nav.MeshConfig{MaxSlopeDegrees: 45, HeightTolerance: 1}, nav.Tolerances{Weld: 0.3}))
	wantPath(t, mesh, xy(3, 1), xy(8, 1))
}

func TestPointWhereIslandsTouchIsOnBoth(t *testing.T) {
	mesh := must(nav.NewMesh(slices.Concat(room(0, 0, 0.3, 0.3, 0), room(0.3, 0.3, 1, 1, 0)), nav.MeshConfig{}))
	for _, goal := range []r3.Vec{xy(0, 0), xy(1, 1)} {
		if _, err := mesh.AppendPath(nil, asFloat32(xy(0.3, 0.3)), goal); err != nil {
			t.Errorf("to %v: %v", goal, err)
		}
	}
	wantNoPath(t, mesh, xy(0, 0), xy(1, 1))
}

func TestNearestMatchesDenseSamples(t *testing.T) {
	const cuts = 16
	for seed := range 20 {
		rng := seeded(seed)
		hills := func(p r3.Vec) r3.Vec { return r3.Add(p, r3.Vec{Z: float64(seed%2) * math.Sin(p.X*p.Y)}) }
		triangles := slices.Concat(randomTiles(rng, 6, 6).triangles(hills), strip(0, 2, 6, 4))
		mesh := must(nav.NewMesh(triangles, nav.MeshConfig{MaxSlopeDegrees: 89}))
		for range 20 {
			p := r3.Vec{X: 10*rng.Float64() - 2, Y: 10*rng.Float64() - 2, Z: 8*rng.Float64() - 3}
			least := math.Inf(1)
			for _, c := range triangles {
				for i := range cuts * cuts {
					u, v := float64(i%cuts)/(cuts-1), float64(i/cuts)/(cuts-1)
					sample := r3.Add(r3.Scale(1-u, c[0]), r3.Add(r3.Scale(u*v, c[1]), r3.Scale(u*(1-v), c[2])))
					least = min(least, r3.Norm(r3.Sub(sample, p)))
				}
			}
			got := must(mesh.Nearest(p))
			if !mesh.Valid(got) || !mesh.Valid(asFloat32(got)) || r3.Norm(r3.Sub(got, p)) > least+1e-9 {
				t.Fatalf("seed %d: nearest to %v is %v, valid %t; a sample is %g away", seed, p, got, mesh.Valid(got), least)
			}
		}
		wantError(t, errorOf(mesh.Nearest(xy(math.NaN(), 0))), "not finite")
		wantError(t, errorOf(mesh.Nearest(xy(1e300, 0))), "too far")
	}
}
