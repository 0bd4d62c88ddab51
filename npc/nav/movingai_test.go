package nav_test

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
	"github.com/gailab/gailab/npc/nav/navfile"
)

// A scenario is a file of the grid benchmarks of N. R. Sturtevant, "Benchmarks
// for Grid-Based Pathfinding", IEEE TCIAIG 4(2), 2012, or its part for one map.
type scenario struct {
	name    string
	tiles   tiles
	queries []query
}

type query struct {
	start, goal r3.Vec
	length      float64
}

func readScenarios(tb testing.TB) (scenarios []scenario) {
	root := os.Getenv("GAILAB_DATA")
	if root == "" {
		tb.Skip("GAILAB_DATA is unset: point it at a folder whose movingai/ holds .scen and .map files")
	}
	err := fs.WalkDir(os.DirFS(filepath.Join(root, "movingai")), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(name) == ".scen" {
			scenarios = append(scenarios, readScen(filepath.Join(root, "movingai", name))...)
		}
		return err
	})
	if err != nil || len(scenarios) == 0 {
		tb.Fatalf("found %d scenarios under %s/movingai; error: %v", len(scenarios), root, err)
	}
	return scenarios
}

func readScen(file string) (scenarios []scenario) {
	toCenter := xy(0.5, 0.5)
	for _, q := range must(navfile.ReadScenario(file)) {
		if len(scenarios) == 0 || scenarios[len(scenarios)-1].name != q.Map {
			scenarios = append(scenarios, scenario{name: q.Map, tiles: must(navfile.ReadMap(filepath.Join(filepath.Dir(file), q.Map)))})
		}
		s := &scenarios[len(scenarios)-1]
		s.queries = append(s.queries, query{r3.Add(q.Start, toCenter), r3.Add(q.Goal, toCenter), q.Length})
	}
	return scenarios
}

func TestMovingAI(t *testing.T) {
	total := 0
	for _, s := range readScenarios(t) {
		total += len(s.queries)
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			grid := must(nav.NewGrid(s.tiles, 1))
			mesh := must(nav.NewMesh(s.tiles.triangles(unmoved), nav.MeshConfig{}))
			var onGrid, onMesh float64
			for _, q := range s.queries {
				// Published lengths may have only six digits.
				tolerance := 1e-2
				if q.length < 1000 {
					tolerance = 1e-3
				}
				gridLength, err := s.tiles.walk(must(grid.AppendPath(nil, q.start, q.goal)), q.start, q.goal)
				if err != nil || math.Abs(gridLength-q.length) > tolerance {
					t.Fatalf("grid, %+v: length %g, error %v", q, gridLength, err)
				}
				meshLength, err := s.tiles.follow(must(mesh.AppendPath(nil, q.start, q.goal)), q.start, q.goal)
				if err != nil || meshLength > gridLength+1e-9 {
					t.Fatalf("mesh, %+v: length %g, error %v", q, meshLength, err)
				}
				onGrid += gridLength
				onMesh += meshLength
			}
			t.Logf("%d optimal grid paths; no mesh path is longer, and in all they are %.1f%% shorter",
				len(s.queries), 100*(1-onMesh/onGrid))
		})
	}
	t.Logf("%d queries", total)
}

// sample returns up to 40 queries, spread evenly through the file.
func (s scenario) sample() []query { return evenSample(s.queries, 40) }

// BenchmarkGridPath gives the same queries to a grid and to gonum's A* in turn.
// Its ns/op is the grid's time for one path.
func BenchmarkGridPath(b *testing.B) {
	for _, s := range readScenarios(b) {
		b.Run(s.name, func(b *testing.B) {
			grid := must(nav.NewGrid(s.tiles, 1))
			graph := s.tiles.graph()
			octile := s.tiles.octile()
			queries := s.sample()
			route := must(grid.AppendPath(nil, queries[0].start, queries[0].goal))
			var ours, gonum time.Duration
			for b.Loop() {
				began := time.Now()
				for _, q := range queries {
					route = must(grid.AppendPath(route[:0], q.start, q.goal))
				}
				ours += time.Since(began)

				began = time.Now()
				for _, q := range queries {
					tree, _ := path.AStar(s.tiles.node(q.start), s.tiles.node(q.goal), graph, octile)
					if _, length := tree.To(s.tiles.node(q.goal).ID()); math.Abs(length-q.length) > 0.01 {
						b.Fatalf("gonum, %+v: length %g", q, length)
					}
				}
				gonum += time.Since(began)
			}
			paths := float64(b.N * len(queries))
			b.ReportMetric(float64(ours)/paths, "ns/op")
			b.ReportMetric(float64(gonum)/paths, "gonum-ns/op")
			b.ReportMetric(float64(gonum)/float64(ours), "x-gonum")
		})
	}
}

func BenchmarkMeshPath(b *testing.B) {
	for _, s := range readScenarios(b) {
		b.Run(s.name, func(b *testing.B) {
			mesh := must(nav.NewMesh(s.tiles.triangles(unmoved), nav.MeshConfig{}))
			queries := s.sample()
			var route []r3.Vec
			for b.Loop() {
				for _, q := range queries {
					route = must(mesh.AppendPath(route[:0], q.start, q.goal))
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(queries)), "ns/op")
		})
	}
}
