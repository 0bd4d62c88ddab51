package nav

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

const (
	// relativeSlack times the largest coordinate is a mesh's allowance for rounding.
	relativeSlack = 1e-11

	// straightness is the sine of the largest bend that counts as no bend.
	straightness = 1e-12
)

// MeshConfig says what an agent can walk on. The zero value admits only level
// triangles, and only positions that lie on them.
type MeshConfig struct {
	// MaxSlopeDegrees is the steepest walkable slope, from 0 up to but not
	// including 90. Steeper triangles are left out. A baked navmesh is all
	// walkable, and has small triangles far steeper than the ground, so give it 89.
	MaxSlopeDegrees float64

	// HeightTolerance is how far above or below the surface a position may be
	// and still count as standing on it.
	HeightTolerance float64
}

// Tolerances let [NewMeshWith] forgive more than rounding. Each is a distance in
// the mesh's own units. The zero value gives the mesh that [NewMesh] makes.
type Tolerances struct {
	// Weld is the widest gap or overlap between triangles that is closed.
	// Vertices move by about this much, and details that are smaller are lost.
	// A position this near the mesh is valid. Zero stands for float32 noise at
	// the mesh's scale; a tiny value, such as 1e-30, turns welding off.
	Weld float64

	// Step is the tallest step that an agent climbs, up or down. Borders that
	// are one line as seen from above join wherever their heights differ by no
	// more. Use it for stairs, and for tiles that were baked at different heights.
	Step float64

	// Snap is how far a start, a goal or the center of [Mesh.RandomPoint] may be
	// from a valid position. It then moves to the nearest border or floor, which
	// may be beyond a thin wall. Set it to about an agent's radius, so that one
	// that cuts a corner or is pushed off the mesh finds its way back.
	Snap float64
}

// limits are the distances below which a mesh ignores a difference.
type limits struct {
	slack            float64 // float64 rounding
	noise            float64 // float32 rounding
	reach            float64 // the height tolerance
	weld, step, snap float64 // as in Tolerances, with weld's default filled in
}

// NewMesh makes a mesh from those triangles that are not too steep, whichever
// way they wind. An agent can pass between two triangles that share an edge, or
// part of one. Touching at a point does not join them. Where a ramp rises from an
// edge of a floor that carries on beneath it, the part of the edge under its foot
// leads onto the ramp. Headroom is not checked.
//
// It takes meshes as tools export them:
//
//   - Vertices and edges that differ only by float32 noise are joined. That is
//     up to two millionths of the largest coordinate, so 0.1 mm in a level of
//     100 m. A gap of 1 cm stays a gap anywhere within 32 km of the origin.
//   - Two tiles join across a crack in height, if it closes at both ends, is no
//     taller than the height tolerance, and is at least four times as long.
//   - Triangles with no area, upright ones and repeats are left out, and leave
//     no crack. Other triangles that overlap from a shared edge, in one plane,
//     are an error.
//
// [NewMeshWith] closes wider gaps, and climbs steps. [Mesh.Islands] and
// [Mesh.NearMisses] show what was left apart.
//
// Triangles in one plane are merged, so cutting a floor finely costs little. A
// mesh with many walls also works out which corners see each other, which
// speeds up long paths. So make a mesh at load, and not during a frame.
func NewMesh(triangles []r3.Triangle, config MeshConfig) (*Mesh, error) {
	return NewMeshWith(triangles, config, Tolerances{})
}

// NewMeshWith is [NewMesh] with wider tolerances.
func NewMeshWith(triangles []r3.Triangle, config MeshConfig, tolerances Tolerances) (*Mesh, error) {
	l, err := limitsOf(triangles, config, tolerances)
	if err != nil {
		return nil, err
	}
	w := newPatchwork(triangles, config.MaxSlopeDegrees, l)
	if err := w.stitch(); err != nil {
		return nil, err
	}
	s := newSurface(w)
	s.merge()
	m := &Mesh{limits: l}
	m.polygons, m.edges, m.starts = s.polygons()
	if len(m.polygons) == 0 {
		return nil, fmt.Errorf("nav: none of the %d triangles is walkable at a slope limit of %g degrees and a weld distance of %.2g",
			len(triangles), config.MaxSlopeDegrees, l.weld)
	}
	m.markCorners()
	m.markBranchPoints()
	m.markLevels()
	m.markDeadEnds()
	m.buildIndex()
	m.drawSightLines(m.markIslands())
	return m, nil
}

// limitsOf checks the input, and works out what rounding means at its scale.
func limitsOf(triangles []r3.Triangle, config MeshConfig, t Tolerances) (limits, error) {
	switch {
	case !(config.MaxSlopeDegrees >= 0 && config.MaxSlopeDegrees < 90):
		return limits{}, fmt.Errorf("nav: slope limit %g is not at least 0 and under 90 degrees", config.MaxSlopeDegrees)
	case !(config.HeightTolerance >= 0):
		return limits{}, fmt.Errorf("nav: height tolerance %g is not zero or more", config.HeightTolerance)
	case !(t.Weld >= 0 && t.Weld <= maxLength):
		return limits{}, fmt.Errorf("nav: weld distance %g is not between 0 and %g", t.Weld, maxLength)
	case !(t.Step >= 0):
		return limits{}, fmt.Errorf("nav: step height %g is not zero or more", t.Step)
	case !(t.Snap >= 0):
		return limits{}, fmt.Errorf("nav: snap distance %g is not zero or more", t.Snap)
	}
	extent, err := extentOf(triangles)
	if err != nil {
		return limits{}, err
	}
	slack := float64(extent * relativeSlack)
	noise := max(noiseOf(triangles, extent), slack)
	return limits{slack, noise, config.HeightTolerance, max(cmp.Or(t.Weld, noise), slack), t.Step, t.Snap}, nil
}

// extentOf returns the size of the largest coordinate, and at least minLength.
func extentOf(triangles []r3.Triangle) (float64, error) {
	extent := minLength
	for i, t := range triangles {
		for _, p := range t {
			extent = max(extent, largestCoordinate(p))
		}
		if !(extent <= maxLength) {
			return 0, fmt.Errorf("nav: triangle %d %v has a coordinate that is not finite or is beyond %g",
				i, t, maxLength)
		}
	}
	return extent, nil
}

// cosine sums the Taylor series, for up to 90 degrees, because the last bits of
// math.Cos depend on the CPU.
func cosine(degrees float64) float64 {
	x, sum := degrees*(math.Pi/180), 1.0
	for n := 24.0; n > 0; n -= 2 {
		sum = 1 - sum*x*x/(n*(n-1))
	}
	return sum
}
