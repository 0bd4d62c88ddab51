package bench

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
	"github.com/gailab/gailab/npc/nav/navfile"
)

const pathName, pathQueries = "AuroraPath", 100

// pathContest gives an even sample of the Aurora queries to a grid and to two meshes of that map. An operation is one path.
func pathContest() contest {
	return contest{name: pathName, steps: 1, ops: pathQueries, sides: []side{
		pathSide("grid", openGrid), pathSide("mesh", meshOpener("aurora.mesh")), pathSide("merged-mesh", meshOpener("aurora-merged.mesh")),
	}}
}

// A pathFinder answers a query, and reuses the memory of route.
type pathFinder func(route []r3.Vec, q navfile.Query) ([]r3.Vec, error)

func pathSide(name string, open func(folder string) (pathFinder, error)) side {
	return side{name: name, open: func(context.Context) (*runner, error) {
		data := os.Getenv("GAILAB_DATA")
		if data == "" {
			return nil, noData
		}
		folder := filepath.Join(data, "meshes")
		queries, err := navfile.ReadScenario(filepath.Join(folder, "aurora.scen"))
		if err != nil {
			return nil, err
		}
		find, err := open(folder)
		var route []r3.Vec
		return inProcess(func() (err error) {
			for i := 0; i < pathQueries && err == nil; i++ {
				route, err = find(route[:0], queries[(2*i+1)*len(queries)/(2*pathQueries)])
			}
			return err
		}, nil), err
	}}
}

func openGrid(folder string) (pathFinder, error) {
	rows, err := navfile.ReadMap(filepath.Join(folder, "aurora.map"))
	if err != nil {
		return nil, err
	}
	grid, err := nav.NewGrid(rows, 1)
	toCentre := r3.Vec{X: 0.5, Y: 0.5}
	return func(route []r3.Vec, q navfile.Query) ([]r3.Vec, error) {
		return grid.AppendPath(route, r3.Add(q.Start, toCentre), r3.Add(q.Goal, toCentre))
	}, err
}

// meshOpener's paths must have the published lengths.
func meshOpener(file string) func(folder string) (pathFinder, error) {
	return func(folder string) (pathFinder, error) {
		triangles, err := navfile.ReadMesh(filepath.Join(folder, file), navfile.ZUp)
		if err != nil {
			return nil, err
		}
		mesh, err := nav.NewMesh(triangles, nav.MeshConfig{})
		return func(route []r3.Vec, q navfile.Query) ([]r3.Vec, error) {
			route, err := mesh.AppendPath(route, q.Start, q.Goal)
			length := 0.0
			for i := 1; i < len(route); i++ {
				length += r3.Norm(r3.Sub(route[i], route[i-1]))
			}
			if err == nil && math.Abs(length-q.Length) > 0.01 {
				err = fmt.Errorf("the path from %v to %v has length %g, not %g", q.Start, q.Goal, length, q.Length)
			}
			return route, err
		}, err
	}
}
