package nav_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

func asFloat32(p r3.Vec) r3.Vec {
	return r3.Vec{X: float64(float32(p.X)), Y: float64(float32(p.Y)), Z: float64(float32(p.Z))}
}

// rectangles covers the free cells with rectangles of random sizes, most of which share only parts of their sides.
func (m tiles) rectangles(rng *rand.Rand) (rectangles [][4]r3.Vec) {
	taken := map[[2]int]bool{}
	spare := func(x, y, width int) bool {
		for i := range width {
			if !m.free(x+i, y) || taken[[2]int{x + i, y}] {
				return false
			}
		}
		return true
	}
	for y := range m {
		for x := range m[y] {
			if !spare(x, y, 1) {
				continue
			}
			width, height := 1, 1
			for spare(x, y, width+1) && rng.IntN(4) > 0 {
				width++
			}
			for spare(x, y+height, width) && rng.IntN(4) > 0 {
				height++
			}
			for i := range width * height {
				taken[[2]int{x + i%width, y + i/width}] = true
			}
			x0, y0, x1, y1 := float64(x), float64(y), float64(x+width), float64(y+height)
			rectangles = append(rectangles, [4]r3.Vec{xy(x0, y0), xy(x1, y0), xy(x1, y1), xy(x0, y1)})
		}
	}
	return rectangles
}

// fan cuts a rectangle, with extra vertices along its sides, into a fan. Some of its triangles have no area.
func fan(rng *rand.Rand, corners [4]r3.Vec) (triangles []r3.Triangle) {
	var outline []r3.Vec
	for i, p := range corners {
		outline = append(outline, p)
		for eighth := 1.0; eighth < 8; eighth++ {
			if rng.IntN(10) == 0 {
				outline = append(outline, r3.Add(p, r3.Scale(eighth/8, r3.Sub(corners[(i+1)%4], p))))
			}
		}
	}
	hub := outline[rng.IntN(len(outline))]
	if rng.IntN(4) == 0 {
		hub = r3.Scale(0.5, r3.Add(corners[0], corners[2]))
	}
	for i, p := range outline {
		triangles = append(triangles, r3.Triangle{hub, p, outline[(i+1)%len(outline)]})
	}
	return triangles
}

// An exporter places a map in a world, and spoils it as tools do.
type exporter struct {
	scale, angle float64
	shift, tilt  r3.Vec
	jitter       float64 // the most that a vertex moves along each axis
	step         float64 // the most that a tile is raised
	float32s     bool
}

func (e exporter) place(p r3.Vec) r3.Vec {
	p.Z += r3.Dot(e.tilt, p)
	return r3.Add(r3.Scale(e.scale, r3.Rotate(p, e.angle, r3.Vec{Z: 1})), e.shift)
}

func (e exporter) unplace(p r3.Vec) r3.Vec {
	p = r3.Rotate(r3.Scale(1/e.scale, r3.Sub(p, e.shift)), -e.angle, r3.Vec{Z: 1})
	p.Z -= r3.Dot(e.tilt, xy(p.X, p.Y))
	return p
}

// export returns the triangles of a map at some height. Each copy of a vertex has noise of its own.
func (e exporter) export(rng *rand.Rand, m tiles, height float64) (triangles []r3.Triangle) {
	noise := func() float64 { return e.jitter * (2*rng.Float64() - 1) }
	for _, corners := range m.rectangles(rng) {
		pieces := fan(rng, corners)
		pieces = append(pieces, pieces[rng.IntN(len(pieces))], r3.Triangle{corners[0], corners[1], r3.Add(corners[1], r3.Vec{Z: 1})})
		lift := r3.Vec{Z: height + e.step*rng.Float64()}
		for _, t := range pieces {
			for i, p := range t {
				t[i] = r3.Add(e.place(r3.Add(p, lift)), r3.Vec{X: noise(), Y: noise(), Z: noise()})
				if e.float32s {
					t[i] = asFloat32(t[i])
				}
			}
			rng.Shuffle(3, func(i, j int) { t[i], t[j] = t[j], t[i] })
			triangles = append(triangles, t)
		}
	}
	rng.Shuffle(len(triangles), func(i, j int) { triangles[i], triangles[j] = triangles[j], triangles[i] })
	return triangles
}

// checkFloor compares the paths on one floor of a mesh with those of the map's visibility graph.
func (e exporter) checkFloor(rng *rand.Rand, mesh *nav.Mesh, m tiles, height, tolerance float64) error {
	var ends []r3.Vec
	for len(ends) < 6 {
		p := r3.Add(m.randomFree(rng), xy(float64(rng.IntN(3)-1)/2, float64(rng.IntN(3)-1)/2))
		if !m.pinched(p) {
			ends = append(ends, p)
		}
	}
	oracle := m.visibilityGraph(ends)
	up := r3.Vec{Z: height}
	for i, start := range ends {
		tree := path.DijkstraFrom(simple.Node(i), oracle)
		for j, goal := range ends {
			route, err := mesh.AppendPath(nil, e.place(r3.Add(start, up)), e.place(r3.Add(goal, up)))
			got, want := groundLength(route)/e.scale, tree.WeightTo(int64(j))
			if errors.Is(err, nav.ErrNoPath) && math.IsInf(want, 1) {
				continue
			}
			if err != nil {
				return fmt.Errorf("%v to %v: %w", start, goal, err)
			}
			if math.Abs(got-want) > tolerance {
				return fmt.Errorf("%v to %v: length %g, want %g", start, goal, got, want)
			}
			if err := e.checkWaypoints(mesh, route, height, tolerance); err != nil {
				return fmt.Errorf("%v to %v: %w", start, goal, err)
			}
		}
	}
	return nil
}

// checkWaypoints checks that each waypoint is on its floor, and that the way back from it, stored as float32, is as long.
func (e exporter) checkWaypoints(mesh *nav.Mesh, route []r3.Vec, height, tolerance float64) error {
	for i, p := range route {
		if off := e.unplace(p).Z - height; off < -tolerance || off > e.step+tolerance {
			return fmt.Errorf("waypoint %v is %g above the floor", p, off)
		}
		back, err := mesh.AppendPath(nil, asFloat32(p), asFloat32(route[0]))
		if err != nil {
			return fmt.Errorf("back from waypoint %v: %w", p, err)
		}
		rounding := groundDist(p, asFloat32(p)) + groundDist(route[0], asFloat32(route[0]))
		if got, want := groundLength(back), groundLength(route[:i+1]); math.Abs(got-want) > 2*rounding+tolerance*e.scale {
			return fmt.Errorf("back from waypoint %v: length %g, want %g", p, got, want)
		}
	}
	return nil
}

func TestSpoiledMeshesMatchAVisibilityGraph(t *testing.T) {
	const seeds, storey, float32Step = 90, 3, 1.0 / (1 << 23)
	for _, c := range []struct {
		name       string
		exporter   exporter
		tolerances nav.Tolerances
		lengths    float64 // how far off they may be, in cells
	}{
		{"exact", exporter{scale: 1}, nav.Tolerances{}, 1e-9},
		{"float64 noise", exporter{scale: 0.1, jitter: 1e-15}, nav.Tolerances{}, 1e-9},
		{"float32", exporter{scale: 0.3, shift: xy(80, -20), jitter: 80 * float32Step, float32s: true}, nav.Tolerances{}, 1e-3},
		{"tiny", exporter{scale: 1e-6, shift: xy(2e-5, 0), jitter: 2e-5 * float32Step, float32s: true}, nav.Tolerances{}, 1e-4},
		{"huge", exporter{scale: 1e6, shift: xy(2e7, 0), float32s: true}, nav.Tolerances{}, 1e-4},
		{"far away", exporter{scale: 2, shift: r3.Vec{X: 1e4, Y: -9e3, Z: 500}, jitter: 2e-4, float32s: true}, nav.Tolerances{}, 1e-2},
		{"further away", exporter{scale: 8, shift: xy(1e5, 1e5), float32s: true}, nav.Tolerances{}, 2e-2},
		{"moved away as float64", exporter{scale: 8, shift: xy(5e5, 5e6), jitter: 1e-5}, nav.Tolerances{}, 1e-4},
		{"wide weld", exporter{scale: 4, jitter: 0.005}, nav.Tolerances{Weld: 0.03}, 3e-2},
		{"steps", exporter{scale: 1, shift: xy(30, 0), step: 0.2, float32s: true}, nav.Tolerances{Step: 0.2}, 1e-4},
	} {
		t.Run(c.name, func(t *testing.T) {
			for seed := range seeds {
				rng, e := seeded(seed), c.exporter
				config := nav.MeshConfig{HeightTolerance: e.step}
				if c.tolerances.Weld > 0 {
					config.MaxSlopeDegrees = 45 // Its jitter is a real slope.
				}
				if seed%2 == 1 {
					e.angle = 7 * rng.Float64()
				}
				if seed%3 == 1 {
					e.tilt, config.MaxSlopeDegrees = xy(rng.Float64()-0.5, rng.Float64()-0.5), 45
				}
				floors := []tiles{randomTiles(rng, 3+rng.IntN(7), 3+rng.IntN(7)), randomTiles(rng, 5, 5)}
				triangles := slices.Concat(e.export(rng, floors[0], 0), e.export(rng, floors[1], storey))
				mesh, err := nav.NewMeshWith(triangles, config, c.tolerances)
				if err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				for i, m := range floors {
					if err := e.checkFloor(rng, mesh, m, float64(i*storey), c.lengths); err != nil {
						t.Fatalf("seed %d, floor %d: %v", seed, i, err)
					}
				}
				above := r3.Add(floors[1].randomFree(rng), r3.Vec{Z: storey})
				if _, err := mesh.AppendPath(nil, e.place(floors[0].randomFree(rng)), e.place(above)); !errors.Is(err, nav.ErrNoPath) {
					t.Fatalf("seed %d, between floors: error %v, want ErrNoPath", seed, err)
				}
			}
		})
	}
}
