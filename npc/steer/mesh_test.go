package steer_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
	"github.com/gailab/gailab/npc/nav/navfile"
	"github.com/gailab/gailab/npc/steer"
)

// bend returns an L-shaped hall, 1 wide, whose inner corner is at (4, 1) from an origin.
func bend(origin r3.Vec) []r3.Triangle {
	at := func(x, y float64) r3.Vec { return r3.Add(origin, r3.Vec{X: x, Y: y}) }
	return []r3.Triangle{
		{at(0, 0), at(5, 0), at(4, 1)}, {at(0, 0), at(4, 1), at(0, 1)},
		{at(5, 0), at(5, 5), at(4, 1)}, {at(4, 1), at(5, 5), at(4, 5)},
	}
}

func TestAFollowerCanPlanAgainFromEveryPositionRoundABend(t *testing.T) {
	for _, origin := range []r3.Vec{{}, {X: 100.3, Y: -7.1}, {X: 9000.3, Y: 4000.7}} {
		for i := range 24 {
			trip := trip{
				Mover: steer.Mover{Speed: 3, MaxPush: float64(i % 2)}, reach: []float64{0.1, 0.5}[i/2%2],
				move: []game{inFloat64, inFloat32}[i/4%2], rate: []float64{7, 60, 240}[i/8],
			}
			// Only a mover in a crowd cuts the corner, and needs Snap.
			mesh := must(nav.NewMeshWith(bend(origin), nav.MeshConfig{}, nav.Tolerances{Snap: trip.MaxPush * trip.reach}))
			goal := r3.Add(origin, r3.Vec{X: 4, Y: 4.5})
			trip.start = trip.move(r3.Add(origin, r3.Vec{X: 0.5, Y: 0.9}), r3.Vec{}, 0)
			trip.path = must(mesh.AppendPath(nil, trip.start, goal))
			for _, p := range trip.arrives(t, 0.01, 0) {
				if _, err := mesh.AppendPath(nil, p, goal); err != nil {
					t.Fatalf("%v: %v", trip, err)
				}
			}
		}
	}
}

// bodyHeight is how far above the floor the bodies of these tests are.
const bodyHeight = 0.9

// crossMesh walks a body that is stored as float32, and whose height the game takes from the mesh.
// It asks for a path in every frame, and follows every nth. It returns how many frames it took, and the first path's length.
func crossMesh(t *testing.T, mesh *nav.Mesh, start, goal r3.Vec, reach float64, nth int) (frames int, length float64) {
	t.Helper()
	f, feet := steer.Follower{Reach: reach}, start
	position := rounded(r3.Add(start, r3.Vec{Z: bodyHeight}))
	for ; frames == 0 || !f.Done(); frames++ {
		path, err := mesh.AppendPath(nil, feet, goal)
		if err != nil || frames > 60*60*5 {
			t.Fatalf("from %v to %v, Reach %v, every %d: at %v in frame %d: %v", start, goal, reach, nth, feet, frames, err)
		}
		position.Z = rounded(path[0]).Z + bodyHeight
		for i := 1; frames == 0 && i < len(path); i++ {
			length += distance(path[i-1], path[i])
		}
		if frames%nth == 0 {
			must(0, f.Start(path))
		}
		position = inFloat32(position, ground(must(f.Velocity(steer.Mover{Speed: 4}, position, 1.0/60))), 1.0/60)
		feet = r3.Sub(position, r3.Vec{Z: bodyHeight})
	}
	if distance(ground(feet), ground(goal)) > reach+0.01 || distance(feet, goal) > 1.2 {
		t.Errorf("from %v to %v, Reach %v, every %d: done at %v", start, goal, reach, nth, feet)
	}
	return frames, length
}

func TestBodiesCrossExportedMeshes(t *testing.T) {
	root := os.Getenv("GAILAB_DATA")
	if root == "" {
		t.Skip("GAILAB_DATA is unset: point it at a folder whose meshes/ holds .obj and .glb files")
	}
	names := must(filepath.Glob(filepath.Join(root, "meshes", "*.[og][bl][jb]")))
	if len(names) == 0 {
		t.Fatalf("%s/meshes has no .obj or .glb file", root)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			triangles := must(navfile.ReadMesh(name, navfile.YUp))
			mesh := must(nav.NewMesh(triangles, nav.MeshConfig{MaxSlopeDegrees: 60, HeightTolerance: 0.5}))
			r := rand.New(rand.NewPCG(1, 2))
			crossed := 0
			for i := range 24 {
				start := must(mesh.Nearest(triangles[r.IntN(len(triangles))].Centroid()))
				goal := must(mesh.Nearest(triangles[r.IntN(len(triangles))].Centroid()))
				if _, err := mesh.AppendPath(nil, start, goal); errors.Is(err, nav.ErrNoPath) {
					continue
				}
				crossed++
				frames, length := crossMesh(t, mesh, start, goal, 0.3*float64(i%2), []int{1, 20, 1e6}[i%3])
				if seconds := float64(frames) / 60; seconds > 1.2*length/4+0.5 {
					t.Errorf("from %v to %v, trip %d: %v s for a length of %v", start, goal, i, seconds, length)
				}
			}
			if crossed < 3 {
				t.Errorf("only %d pairs of points had a path", crossed)
			}
		})
	}
}
