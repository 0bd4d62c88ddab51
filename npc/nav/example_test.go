package nav_test

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

func ExampleGrid() {
	grid, err := nav.NewGrid([]string{
		".#.",
		".#.",
		"...",
	}, 2)
	if err != nil {
		log.Fatal(err)
	}
	guard, thief := r3.Vec{X: 1, Y: 1}, r3.Vec{X: 5, Y: 1}
	fmt.Println(grid.LineOfSight(guard, thief))
	fmt.Println(grid.AppendPath(nil, guard, thief))
	fmt.Println(grid.AppendPath(nil, guard, r3.Vec{X: 3, Y: 1}))
	// Output:
	// false
	// [{1 1 0} {1 5 0} {5 5 0} {5 1 0}] <nil>
	// [] nav: invalid position: goal (3, 1, 0) is inside a wall, at row 0, column 1
}

func ExampleMesh() {
	// A floor, and a ramp that rises from its edge.
	a, b, c, d := r3.Vec{}, r3.Vec{X: 4}, r3.Vec{X: 4, Y: 2}, r3.Vec{Y: 2}
	e, f := r3.Vec{X: 8, Z: 2}, r3.Vec{X: 8, Y: 2, Z: 2}
	mesh, err := nav.NewMesh(
		[]r3.Triangle{{a, b, c}, {a, c, d}, {b, e, f}, {b, f, c}},
		nav.MeshConfig{MaxSlopeDegrees: 45, HeightTolerance: 0.5},
	)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mesh.AppendPath(nil, r3.Vec{X: 1, Y: 1}, r3.Vec{X: 6, Y: 1, Z: 1.25}))
	// Output: [{1 1 0} {4 1 0} {6 1 1}] <nil>
}

// A bake has left 2 cm between a room and a hall.
func ExampleNewMeshWith() {
	rectangle := func(x0, y0, x1, y1 float64) []r3.Triangle {
		a, b, c, d := r3.Vec{X: x0, Y: y0}, r3.Vec{X: x1, Y: y0}, r3.Vec{X: x1, Y: y1}, r3.Vec{X: x0, Y: y1}
		return []r3.Triangle{{a, b, c}, {a, c, d}}
	}
	level := append(rectangle(0, 0, 4, 4), rectangle(4.02, 1, 8, 3)...)

	mesh, err := nav.NewMesh(level, nav.MeshConfig{})
	if err != nil {
		log.Fatal(err)
	}
	misses, err := mesh.NearMisses(0.1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d islands, %.2f apart at Y = %g\n", len(mesh.Islands()), misses[0].Gap, misses[0].A.Y)

	mesh, err = nav.NewMeshWith(level, nav.MeshConfig{}, nav.Tolerances{Weld: 0.05, Snap: 0.5})
	if err != nil {
		log.Fatal(err)
	}
	pushedOff := r3.Vec{X: -0.25, Y: 2}
	fmt.Println(mesh.AppendPath(nil, pushedOff, r3.Vec{X: 6, Y: 2}))
	// Output:
	// 2 islands, 0.02 apart at Y = 2
	// [{0 2 0} {6 2 0}] <nil>
}

func ExampleCache() {
	grid, err := nav.NewGrid([]string{"..."}, 1)
	if err != nil {
		log.Fatal(err)
	}
	cache, err := nav.NewCache(grid, 256)
	if err != nil {
		log.Fatal(err)
	}
	hall, door, vault := r3.Vec{X: 0.5}, r3.Vec{X: 1.5}, r3.Vec{X: 2.5}
	fmt.Println(cache.AppendPath(nil, hall, vault))

	if err := grid.SetBlocked(door, true); err != nil {
		log.Fatal(err)
	}
	if _, err := cache.AppendPath(nil, hall, vault); errors.Is(err, nav.ErrNoPath) {
		fmt.Println("the door is shut")
	}
	// Output:
	// [{0.5 0 0} {2.5 0 0}] <nil>
	// the door is shut
}

// A creature wanders, reusing one slice for all its paths.
func ExampleNavigator() {
	var world nav.Navigator
	world, err := nav.NewGrid([]string{"...#.", "...#."}, 1)
	if err != nil {
		log.Fatal(err)
	}
	rng, home := rand.New(rand.NewPCG(1, 2)), r3.Vec{X: 1, Y: 1}
	var path []r3.Vec
	for range 3 {
		spot, err := world.RandomPoint(rng, home, 10)
		if err != nil {
			log.Fatal(err)
		}
		path, err = world.AppendPath(path[:0], home, spot)
		fmt.Println("this side of the wall:", spot.X < 3, err)
	}
	// Output:
	// this side of the wall: true <nil>
	// this side of the wall: true <nil>
	// this side of the wall: true <nil>
}
