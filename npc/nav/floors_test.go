package nav_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

// strip is a surface between Y 0 and 2, from (x0, z0) to (x1, z1).
func strip(x0, z0, x1, z1 float64) []r3.Triangle {
	return quad(r3.Vec{X: x0, Z: z0}, r3.Vec{X: x1, Z: z1}, r3.Vec{X: x1, Y: 2, Z: z1}, r3.Vec{X: x0, Y: 2, Z: z0})
}

func TestSlopeLimit(t *testing.T) {
	hill := slices.Concat(strip(0, 0, 2, 0), strip(2, 0, 4, 2), strip(4, 2, 6, 2))
	want := []r3.Vec{{X: 1, Y: 1}, {X: 2, Y: 1}, {X: 4, Y: 1, Z: 2}, {X: 5, Y: 1, Z: 2}}
	atLimit := must(nav.NewMesh(hill, nav.MeshConfig{MaxSlopeDegrees: 45}))
	if got := must(atLimit.AppendPath(nil, want[0], want[3])); !slices.Equal(got, want) {
		t.Errorf("at the limit: path = %v, want %v", got, want)
	}
	overLimit := must(nav.NewMesh(hill, nav.MeshConfig{MaxSlopeDegrees: 44.99}))
	if _, err := overLimit.AppendPath(nil, want[0], want[3]); !errors.Is(err, nav.ErrNoPath) {
		t.Errorf("over the limit: error %v, want ErrNoPath", err)
	}
}

func TestRampOverAFloor(t *testing.T) {
	floor := slices.Concat(strip(0, 0, 2, 0), strip(2, 0, 6, 0))
	ramp := strip(2, 0, 6, 2)
	for _, triangles := range [][]r3.Triangle{slices.Concat(floor, ramp), slices.Concat(ramp, floor, ramp)} {
		mesh := must(nav.NewMesh(triangles, nav.MeshConfig{MaxSlopeDegrees: 45, HeightTolerance: 5}))
		got := must(mesh.AppendPath(nil, xy(1, 1), r3.Vec{X: 6, Y: 1, Z: 1.1}))
		if want := []r3.Vec{xy(1, 1), xy(2, 1), {X: 6, Y: 1, Z: 2}}; !slices.Equal(got, want) {
			t.Errorf("up the ramp: path = %v, want %v", got, want)
		}
		if _, err := mesh.AppendPath(nil, xy(1, 1), r3.Vec{X: 6, Y: 1, Z: 0.9}); !errors.Is(err, nav.ErrNoPath) {
			t.Errorf("through the ramp: error %v, want ErrNoPath", err)
		}
	}
}

func TestSpiralKeepsItsFloorsApart(t *testing.T) {
	const sides, turns = 6, 3
	at := func(step int, radius float64) r3.Vec {
		sin, cos := math.Sincos(2 * math.Pi * float64(step) / sides)
		return r3.Vec{X: radius * cos, Y: radius * sin, Z: 0.4 * float64(step)}
	}
	var spiral []r3.Triangle
	for i := range sides * turns {
		spiral = append(spiral, quad(at(i, 2), at(i, 5), at(i+1, 5), at(i+1, 2))...)
	}
	mesh := must(nav.NewMesh(spiral, nav.MeshConfig{MaxSlopeDegrees: 30, HeightTolerance: 1e-7}))
	for i := range sides*turns + 1 {
		for j := range sides*turns + 1 {
			route := must(mesh.AppendPath(nil, at(i, 3), at(j, 3)))
			checkOnSurface(t, mesh, route)
			// Beyond one step the path hugs the inner hexagon, whose sides are 2 long.
			steps := math.Abs(float64(i - j))
			want := 3 * steps
			if steps > 1 {
				want = 2*math.Sqrt(7) + 2*(steps-2)
			}
			if length := groundLength(route); math.Abs(length-want) > 1e-9 {
				t.Errorf("step %d to %d: length %g, want %g", i, j, length, want)
			}
		}
	}
}

func TestRampFromPartOfAFloorsInnerEdge(t *testing.T) {
	floor := slices.Concat(room(0, -3, 2, 5, 0), room(2, -3, 8, 5, 0))
	for seed := range 40 {
		rng := seeded(seed)
		e := exporter{scale: 1, angle: float64(seed / 2), shift: xy(float64(50*(seed%3)), 0)}
		triangles := slices.Concat(floor, strip(2, 0, 6, 2))
		for i := range triangles {
			for k, p := range triangles[i] {
				triangles[i][k] = e.place(p)
				if seed%2 == 1 {
					triangles[i][k] = asFloat32(e.place(p))
				}
			}
			rng.Shuffle(3, func(j, k int) { triangles[i][j], triangles[i][k] = triangles[i][k], triangles[i][j] })
		}
		rng.Shuffle(len(triangles), func(i, j int) { triangles[i], triangles[j] = triangles[j], triangles[i] })
		mesh := must(nav.NewMesh(triangles, nav.MeshConfig{MaxSlopeDegrees: 45}))
		for goal, want := range map[r3.Vec]float64{
			{X: 5, Y: 1, Z: 1.5}: 4,                             // up the ramp
			{X: 7, Y: -2.5}:      math.Sqrt2 + math.Sqrt(31.25), // round its foot
			{X: 3, Y: 4}:         math.Sqrt(13),                 // past it
		} {
			route, err := mesh.AppendPath(nil, e.place(xy(1, 1)), e.place(goal))
			if err != nil || math.Abs(groundLength(route)-want) > 1e-4 {
				t.Errorf("seed %d, to %v: length %g, error %v; want %g", seed, goal, groundLength(route), err, want)
			}
		}
	}
}

// The floor goes twice round the origin and passes through itself, so no wall meets there.
func TestPathsTurnWhereAFloorGoesRoundTwice(t *testing.T) {
	const sides, steps = 6, 12
	rim := func(step int) r3.Vec {
		sin, cos := math.Sincos(2 * math.Pi * float64(step%sides) / sides)
		return r3.Vec{X: 4 * cos, Y: 4 * sin, Z: math.Sin(2*math.Pi*float64(step%steps)/steps + 0.1)}
	}
	var triangles []r3.Triangle
	for i := range steps {
		triangles = append(triangles, r3.Triangle{{}, rim(i), rim(i + 1)})
	}
	mesh := must(nav.NewMesh(triangles, nav.MeshConfig{MaxSlopeDegrees: 60}))
	for i, from := range triangles {
		for j, to := range triangles {
			want := groundDist(from.Centroid(), to.Centroid())
			if apart := (i - j + steps) % steps; min(apart, steps-apart) > sides/2 {
				want = 2 * groundDist(from.Centroid(), r3.Vec{})
			}
			route, err := mesh.AppendPath(nil, from.Centroid(), to.Centroid())
			if err != nil || math.Abs(groundLength(route)-want) > 1e-9 {
				t.Errorf("triangle %d to %d: length %g, error %v; want %g", i, j, groundLength(route), err, want)
			}
		}
	}
}
