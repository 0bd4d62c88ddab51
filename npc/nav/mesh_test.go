package nav_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

// triangles cuts each free cell in two, with the vertices where place puts them.
func (m tiles) triangles(place func(r3.Vec) r3.Vec) (triangles []r3.Triangle) {
	for y := range m {
		for x := range m[y] {
			if m.free(x, y) {
				x, y := float64(x), float64(y)
				square := quad(place(xy(x, y)), place(xy(x+1, y)), place(xy(x+1, y+1)), place(xy(x, y+1)))
				triangles = append(triangles, square...)
			}
		}
	}
	return triangles
}

func quad(a, b, c, d r3.Vec) []r3.Triangle { return []r3.Triangle{{a, b, c}, {a, c, d}} }

func unmoved(p r3.Vec) r3.Vec { return p }

// pinched reports whether only two opposite cells round a lattice point are free.
func (m tiles) pinched(p r3.Vec) bool {
	x, y := int(math.Round(p.X)), int(math.Round(p.Y))
	return math.Hypot(p.X-float64(x), p.Y-float64(y)) < 1e-7 &&
		m.free(x, y) == m.free(x-1, y-1) && m.free(x-1, y) == m.free(x, y-1) && m.free(x, y) != m.free(x-1, y)
}

// clear reports whether a segment keeps to free cells, edges included, and
// squeezes through no pinch.
func (m tiles) clear(a, b r3.Vec) bool {
	cuts := []float64{0, 1}
	for _, axis := range [][2]float64{{a.X, b.X}, {a.Y, b.Y}} {
		for k := math.Ceil(min(axis[0], axis[1])); k < max(axis[0], axis[1]); k++ {
			cuts = append(cuts, (k-axis[0])/(axis[1]-axis[0]))
		}
	}
	slices.Sort(cuts)
	at := func(t float64) r3.Vec { return r3.Add(a, r3.Scale(t, r3.Sub(b, a))) }
	for i, t := range cuts[1:] {
		p := at((cuts[i] + t) / 2)
		touches := false
		for _, d := range [][2]float64{{1e-7, 1e-7}, {1e-7, -1e-7}, {-1e-7, 1e-7}, {-1e-7, -1e-7}} {
			touches = touches || m.free(int(math.Floor(p.X+d[0])), int(math.Floor(p.Y+d[1])))
		}
		if !touches || m.pinched(at(t)) {
			return false
		}
	}
	return true
}

// follow checks an any-angle path and returns its length on the ground.
func (m tiles) follow(route []r3.Vec, start, goal r3.Vec) (length float64, err error) {
	if len(route) < 2 || groundDist(route[0], start) > 1e-7 || groundDist(route[len(route)-1], goal) > 1e-7 {
		return 0, fmt.Errorf("path %v does not join %v to %v", route, start, goal)
	}
	for i, p := range route[1:] {
		if !m.clear(route[i], p) {
			return 0, fmt.Errorf("the leg from %v to %v leaves the mesh", route[i], p)
		}
		length += groundDist(route[i], p)
	}
	return length, nil
}

func groundDist(a, b r3.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// visibilityGraph joins all those in sight of each other among the given points,
// which keep their indexes, and the corners of walls.
func (m tiles) visibilityGraph(points []r3.Vec) *simple.WeightedUndirectedGraph {
	for y := range len(m) + 1 {
		for x := range len(m[0]) + 1 {
			if m.free(x, y) != m.free(x-1, y) != m.free(x, y-1) != m.free(x-1, y-1) {
				points = append(slices.Clip(points), xy(float64(x), float64(y)))
			}
		}
	}
	g := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
	for i, a := range points {
		g.AddNode(simple.Node(i))
		for j, b := range points[:i] {
			if m.clear(a, b) {
				g.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(i), T: simple.Node(j), W: groundDist(a, b)})
			}
		}
	}
	return g
}

func TestMeshPathsMatchAVisibilityGraph(t *testing.T) {
	const seeds = 240
	for seed := range seeds {
		rng := seeded(seed)
		m := randomTiles(rng, 2+rng.IntN(11), 2+rng.IntN(11))

		// Turning the map makes every collinear case inexact; hills stop triangles merging.
		angle := 0.0
		shift := r3.Vec{}
		hills := float64(seed / 2 % 2)
		if seed%2 == 1 {
			angle, shift = 7*rng.Float64(), xy(2000*rng.Float64(), -50)
		}
		place := func(p r3.Vec) r3.Vec {
			p.Z = hills * 0.2 * math.Sin(3*p.X*p.Y+p.X)
			return r3.Add(r3.Rotate(p, angle, r3.Vec{Z: 1}), shift)
		}
		triangles := m.triangles(place)
		if seed%3 == 0 {
			rng.Shuffle(len(triangles), func(i, j int) { triangles[i], triangles[j] = triangles[j], triangles[i] })
		}
		mesh := must(nav.NewMesh(triangles, nav.MeshConfig{MaxSlopeDegrees: 45, HeightTolerance: 1}))
		exact := must(nav.NewMesh(triangles, nav.MeshConfig{MaxSlopeDegrees: 45, HeightTolerance: 1e-7}))

		// Most ends lie on edges and vertices, where it is hardest.
		var ends []r3.Vec
		for len(ends) < 10 {
			offset := xy(float64(rng.IntN(3)-1)/2, float64(rng.IntN(3)-1)/2)
			if len(ends) < 3 {
				offset = xy(rng.Float64()-0.5, rng.Float64()-0.5)
			}
			if p := r3.Add(m.randomFree(rng), offset); !m.pinched(p) {
				ends = append(ends, p)
			}
		}
		oracle := m.visibilityGraph(ends)
		for i, start := range ends {
			tree := path.DijkstraFrom(simple.Node(i), oracle)
			for j, goal := range ends {
				route, err := mesh.AppendPath(nil, place(start), place(goal))
				got := math.Inf(1)
				if !errors.Is(err, nav.ErrNoPath) {
					checkOnSurface(t, exact, route)
					for k, p := range route {
						route[k] = r3.Rotate(r3.Sub(p, shift), -angle, r3.Vec{Z: 1})
					}
					got, err = m.follow(route, start, goal)
					if err != nil {
						t.Fatalf("seed %d, %v to %v: %v", seed, start, goal, err)
					}
				}
				if want := tree.WeightTo(int64(j)); math.Abs(got-want) > 1e-6 {
					t.Fatalf("seed %d, %v to %v: length %g, want %g; path %v", seed, start, goal, got, want, route)
				}
			}
		}
	}
}

// checkOnSurface samples each leg in three dimensions.
func checkOnSurface(t *testing.T, mesh *nav.Mesh, route []r3.Vec) {
	t.Helper()
	for i := 1; i < len(route); i++ {
		for k := range 8 {
			if p := r3.Add(route[i-1], r3.Scale(float64(k)/7, r3.Sub(route[i], route[i-1]))); !mesh.Valid(p) {
				t.Fatalf("%v, on leg %d of %v, is off the surface", p, i, route)
			}
		}
	}
}

func TestInSightAcrossThreeTriangles(t *testing.T) {
	mesh := must(nav.NewMesh([]r3.Triangle{
		{xy(0, 0), xy(2, 0), xy(1, 2)},
		{xy(2, 0), xy(3, 3), xy(1, 2)},
		{xy(2, 0), xy(4, -1), xy(3, 3)},
	}, nav.MeshConfig{}))
	want := []r3.Vec{xy(0.5, 0.5), xy(3.2, 0.5)}
	if got := must(mesh.AppendPath(nil, want[0], want[1])); !slices.Equal(got, want) {
		t.Errorf("path = %v, want %v", got, want)
	}
}

// Moving inner vertices, and adding noise of any size to the rest, changes
// the triangles but hardly the ground that they cover.
func TestMeshPathsDoNotDependOnTheTriangulation(t *testing.T) {
	const seeds = 600
	for seed := range seeds {
		rng := seeded(seed)
		noise := math.Pow(10, -float64(6+seed%10))
		m := randomTiles(rng, 16, 16)
		moved := map[r3.Vec]r3.Vec{}
		irregular := must(nav.NewMesh(m.triangles(func(p r3.Vec) r3.Vec {
			if _, ok := moved[p]; !ok {
				x, y, by := int(p.X), int(p.Y), noise
				if m.canStep(x, y, -1, -1) && rng.IntN(2) == 0 {
					by = 0.4
				}
				moved[p] = r3.Add(p, r3.Scale(by, xy(rng.Float64()-0.5, rng.Float64()-0.5)))
			}
			return moved[p]
		}), nav.MeshConfig{}))
		regular := must(nav.NewMesh(m.triangles(unmoved), nav.MeshConfig{}))
		end := func() r3.Vec {
			p := m.randomFree(rng)
			if m.free(int(p.X)+1, int(p.Y)) && rng.IntN(3) == 0 {
				p.X += 0.5 // all but on an edge
			}
			return p
		}
		for range 50 {
			start, goal := end(), end()
			want, wantErr := regular.AppendPath(nil, start, goal)
			got, err := irregular.AppendPath(nil, start, goal)
			if !errors.Is(err, wantErr) || math.Abs(groundLength(got)-groundLength(want)) > 1e-4 {
				t.Fatalf("seed %d: got %v, %v; want %v, %v", seed, got, err, want, wantErr)
			}
			checkOnSurface(t, irregular, got)
		}
	}
}

func groundLength(route []r3.Vec) (length float64) {
	for i := 1; i < len(route); i++ {
		length += groundDist(route[i-1], route[i])
	}
	return length
}
