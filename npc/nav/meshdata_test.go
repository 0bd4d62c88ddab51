package nav_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
	"github.com/gailab/gailab/npc/nav/navfile"
)

// auroraMeshes are one StarCraft map, as triangles and as merged polygons.
var auroraMeshes = []string{"aurora.mesh", "aurora-merged.mesh"}

// meshFiles returns the one or more public files under meshes/ that match a pattern.
func meshFiles(tb testing.TB, pattern string) []string {
	root := os.Getenv("GAILAB_DATA")
	if root == "" {
		tb.Skip("GAILAB_DATA is unset: point it at a folder whose meshes/ holds navigation meshes")
	}
	files := must(filepath.Glob(filepath.Join(root, "meshes", pattern)))
	if len(files) == 0 {
		tb.Fatalf("found no %s under %s/meshes", pattern, root)
	}
	return files
}

// evenSample returns up to n items, spread evenly through a list.
func evenSample[T any](list []T, n int) []T {
	sample := make([]T, min(len(list), n))
	for i := range sample {
		sample[i] = list[i*len(list)/len(sample)]
	}
	return sample
}

func TestAurora(t *testing.T) {
	queries := must(navfile.ReadScenario(meshFiles(t, "aurora.scen")[0]))
	for _, name := range auroraMeshes {
		mesh := must(nav.NewMesh(must(navfile.ReadMesh(meshFiles(t, name)[0], navfile.ZUp)), nav.MeshConfig{}))
		for _, q := range queries {
			// The published lengths have six digits.
			route, err := mesh.AppendPath(nil, q.Start, q.Goal)
			if length := groundLength(route); err != nil || math.Abs(length-q.Length) > 1e-5*q.Length {
				t.Errorf("%s, %+v: length %g, error %v", name, q, length, err)
			}
		}
	}
}

// Each row of a queries file is a start and a goal with Y up, and the length of Detour's path as seen from above.
func TestNoPathIsLongerThanDetours(t *testing.T) {
	for _, file := range meshFiles(t, "*.queries.json") {
		var rows [][7]float64
		if err := json.Unmarshal(must(os.ReadFile(file)), &rows); err != nil || len(rows) == 0 {
			t.Fatalf("%s: %d rows, error %v", file, len(rows), err)
		}
		triangles := must(navfile.ReadMesh(strings.TrimSuffix(file, ".queries.json")+".obj", navfile.YUp))
		mesh := must(nav.NewMesh(triangles, nav.MeshConfig{MaxSlopeDegrees: 89, HeightTolerance: 0.5}))
		for i, row := range rows {
			start, goal := r3.Vec{X: row[0], Y: row[1], Z: row[2]}, r3.Vec{X: row[3], Y: row[4], Z: row[5]}
			route, err := mesh.AppendPath(nil, navfile.YUp.ToNav(start), navfile.YUp.ToNav(goal))
			rounding := 1e-6 * (r3.Norm(start) + row[6])
			if length := groundLength(route); err != nil || length > row[6]+rounding {
				t.Errorf("%s, row %d: length %g, error %v; Detour's is %g", file, i, length, err, row[6])
			}
		}
	}
}

func TestExportedMeshes(t *testing.T) {
	for _, file := range slices.Concat(meshFiles(t, "*.obj"), meshFiles(t, "*.glb")) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			mesh := must(nav.NewMesh(must(navfile.ReadMesh(file, navfile.YUp)), nav.MeshConfig{MaxSlopeDegrees: 89}))
			if misses := must(mesh.NearMisses(1e-3)); len(misses) > 0 {
				t.Errorf("near misses: %v", misses)
			}
			rng := seeded(1)
			for _, island := range mesh.Islands() {
				for range 30 {
					goal := must(mesh.RandomPoint(rng, island.Point, math.Inf(1)))
					route := must(mesh.AppendPath(nil, island.Point, goal))
					checkOnSurface(t, mesh, route)
					for _, p := range route {
						must(mesh.AppendPath(nil, asFloat32(p), asFloat32(goal)))
					}
				}
			}
			t.Logf("%d islands", len(mesh.Islands()))
		})
	}
}

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkMeshAgainstGrid gives the same queries to a grid and to a mesh of one map, in turn.
// Its ns/op is the mesh's time for one path, and x-grid is the grid's time over the mesh's.
func BenchmarkMeshAgainstGrid(b *testing.B) {
	queries := evenSample(must(navfile.ReadScenario(meshFiles(b, "aurora.scen")[0])), 1000)
	grid := must(nav.NewGrid(must(navfile.ReadMap(meshFiles(b, "aurora.map")[0])), 1))
	for _, name := range auroraMeshes {
		b.Run(name, func(b *testing.B) {
			triangles := must(navfile.ReadMesh(meshFiles(b, name)[0], navfile.ZUp))
			before, began := liveMegabytes(), time.Now()
			mesh := must(nav.NewMesh(triangles, nav.MeshConfig{}))
			build := time.Since(began)
			size := liveMegabytes() - before
			runtime.KeepAlive(triangles)

			var route []r3.Vec
			var onGrid, onMesh time.Duration
			toCenter := xy(0.5, 0.5)
			longest := queries[len(queries)-1] // It grows both sides' buffers before they are timed.
			route = must(grid.AppendPath(route, r3.Add(longest.Start, toCenter), r3.Add(longest.Goal, toCenter)))
			route = must(mesh.AppendPath(route, longest.Start, longest.Goal))
			for b.Loop() {
				began = time.Now()
				for _, q := range queries {
					route = must(grid.AppendPath(route[:0], r3.Add(q.Start, toCenter), r3.Add(q.Goal, toCenter)))
				}
				onGrid += time.Since(began)

				began = time.Now()
				for _, q := range queries {
					route = must(mesh.AppendPath(route[:0], q.Start, q.Goal))
					if length := groundLength(route); math.Abs(length-q.Length) > 0.01 {
						b.Fatalf("mesh, %+v: length %g", q, length)
					}
				}
				onMesh += time.Since(began)
			}
			paths := float64(b.N * len(queries))
			b.ReportMetric(float64(onMesh)/paths, "ns/op")
			b.ReportMetric(float64(onGrid)/paths, "grid-ns/op")
			b.ReportMetric(float64(onGrid)/float64(onMesh), "x-grid")
			b.ReportMetric(build.Seconds()*1000, "build-ms")
			b.ReportMetric(size, "mesh-MB")
		})
	}
}
