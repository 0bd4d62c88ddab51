package nav_test

import (
	"math"
	"os"
	"path/filepath"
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

// BenchmarkMeshAgainstGrid gives the same queries to a grid and to a mesh of one map, in turn.
// Its ns/op is the mesh's time for one path, and x-grid is the grid's time over the mesh's.
func BenchmarkMeshAgainstGrid(b *testing.B) {
	queries := evenSample(must(navfile.ReadScenario(meshFiles(b, "aurora.scen")[0])), 200)
	grid := must(nav.NewGrid(must(navfile.ReadMap(meshFiles(b, "aurora.map")[0])), 1))
	for _, name := range auroraMeshes {
		b.Run(name, func(b *testing.B) {
			triangles := must(navfile.ReadMesh(meshFiles(b, name)[0], navfile.ZUp))
			began := time.Now()
			mesh := must(nav.NewMesh(triangles, nav.MeshConfig{}))
			build := time.Since(began)

			var route []r3.Vec
			var onGrid, onMesh time.Duration
			toCenter := xy(0.5, 0.5)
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
		})
	}
}
