// Package nav finds the way for game agents, over a grid of cells or over a
// navigation mesh.
//
// Positions are [r3.Vec] with Z up: the ground is X and Y. Agents are points,
// so leave room for their bodies when you make the map. Write them against
// [Navigator], and hand them one of these:
//
//   - A [Grid] is made from rows of text. Its cells can be blocked and freed
//     while the game runs, and it answers line-of-sight queries.
//   - A [Mesh] is made from triangles, with slopes and with floors above one
//     another. Its paths run at any angle. It joins the seams that baking and
//     export leave, and reports those that it did not: see [NewMesh].
//   - A [Cache] remembers the recent paths of either.
//
// Package [github.com/gailab/gailab/npc/nav/navfile] reads meshes and
// maps from files.
//
// # Errors
//
// [ErrNoPath] says that both ends are fine but nothing joins them. A position
// that is not finite, is inside a wall or is off the map gives an error that
// names it and wraps [ErrInvalidPosition]. Test for both with [errors.Is].
//
// # Concurrency and cost
//
// Any number of goroutines may query one Grid, Mesh or Cache, each with its own
// random source. [Grid.SetBlocked] is the only write: it must not overlap any
// other call on that grid, or on a cache over it.
//
// A map keeps its search buffers, so a query allocates nothing once they and the
// caller's slice have grown. Results depend only on the map, the arguments and
// the random source, never on earlier queries or on the CPU.
package nav

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"
)

var (
	// ErrNoPath reports that no way leads from a valid start to a valid goal.
	ErrNoPath = errors.New("nav: no path")

	// ErrInvalidPosition is wrapped by errors about a position that is not
	// finite, is inside a wall or is off the map.
	ErrInvalidPosition = errors.New("nav: invalid position")
)

// A Navigator answers an agent's questions about where it can go.
type Navigator interface {
	// AppendPath appends the waypoints of a shortest path to dst: the start,
	// every turn, and the goal, so always two or more. The straight line from
	// each to the next is walkable. On error it returns dst unchanged.
	AppendPath(dst []r3.Vec, start, goal r3.Vec) ([]r3.Vec, error)

	// RandomPoint draws a position within radius of center, evenly over the
	// ground that can be reached from center without a detour beyond the
	// cells or polygons which that circle touches.
	RandomPoint(rng *rand.Rand, center r3.Vec, radius float64) (r3.Vec, error)

	// Valid reports whether an agent can stand at p.
	Valid(p r3.Vec) bool

	// Version changes whenever the map does. A path found at another version
	// may be blocked, or no longer the shortest.
	Version() uint64
}

// positionError names the argument at fault and what is wrong with it.
func positionError(role string, p r3.Vec, fault string) error {
	if !finite(p) {
		fault = "not finite"
	}
	return fmt.Errorf("%w: %s (%g, %g, %g) is %s", ErrInvalidPosition, role, p.X, p.Y, p.Z, fault)
}

func finite(p r3.Vec) bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64 && math.Abs(p.Z) <= math.MaxFloat64
}
