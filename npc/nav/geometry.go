package nav

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// A vec is a point or a direction on the ground.
//
// Products in this package are wrapped in float64(), which forbids the compiler
// to fuse them with an addition: fused results differ between architectures.
type vec struct{ x, y float64 }

func ground(p r3.Vec) vec { return vec{p.X, p.Y} }

func (a vec) at(z float64) r3.Vec { return r3.Vec{X: a.x, Y: a.y, Z: z} }
func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y} }
func (a vec) scale(k float64) vec { return vec{float64(a.x * k), float64(a.y * k)} }
func (a vec) dot(b vec) float64   { return float64(a.x*b.x) + float64(a.y*b.y) }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) dist(b vec) float64  { return a.sub(b).length() }

// taxicab is a cheap stand-in for length, and at most half as much again.
func (a vec) taxicab() float64 { return math.Abs(a.x) + math.Abs(a.y) }

// cross is positive when b points to the left of a. For a unit a, it is the
// distance of b from a's line.
func (a vec) cross(b vec) float64 { return float64(a.x*b.y) - float64(a.y*b.x) }

// unit returns a at length one, or zero for zero.
func (a vec) unit() vec {
	length := a.length()
	if length == 0 {
		return vec{}
	}
	return a.scale(1 / length)
}

func (a vec) lerp(b vec, t float64) vec { return a.add(b.sub(a).scale(t)) }

// clampTo returns the point between the distinct points p and q that is nearest to a.
func (a vec) clampTo(p, q vec) vec {
	along := q.sub(p)
	t := a.sub(p).dot(along) / along.dot(along)
	return p.lerp(q, min(max(t, 0), 1))
}

// A plane is a point on it, and its rise for each unit of X and of Y.
type plane struct {
	origin   r3.Vec
	gradient vec
}

// planeThrough returns the plane of a triangle that has area as seen from above.
func planeThrough(t r3.Triangle) plane {
	normal := cross3(r3.Sub(t[1], t[0]), r3.Sub(t[2], t[0]))
	return plane{t[0], vec{-normal.X / normal.Z, -normal.Y / normal.Z}}
}

func (p plane) height(at vec) float64 { return p.origin.Z + p.gradient.dot(at.sub(ground(p.origin))) }
func (p plane) lift(at vec) r3.Vec    { return at.at(p.height(at)) }
func (p plane) parallel(q plane) bool { return p.gradient.dist(q.gradient) <= 1e-10 }

// gap returns the distance in height between two planes at a point.
func (p plane) gap(q plane, at vec) float64 { return math.Abs(p.height(at) - q.height(at)) }

// A box is an axis-aligned rectangle, edges included.
type box struct{ lo, hi vec }

func boxAround(p vec, reach float64) box {
	return box{vec{p.x - reach, p.y - reach}, vec{p.x + reach, p.y + reach}}
}

func (b box) union(c box) box {
	return box{vec{min(b.lo.x, c.lo.x), min(b.lo.y, c.lo.y)}, vec{max(b.hi.x, c.hi.x), max(b.hi.y, c.hi.y)}}
}

func (b box) intersect(c box) box {
	return box{vec{max(b.lo.x, c.lo.x), max(b.lo.y, c.lo.y)}, vec{min(b.hi.x, c.hi.x), min(b.hi.y, c.hi.y)}}
}

func (b box) contains(p vec) bool {
	return b.lo.x <= p.x && p.x <= b.hi.x && b.lo.y <= p.y && p.y <= b.hi.y
}

func (b box) touches(c box) bool {
	return b.lo.x <= c.hi.x && c.lo.x <= b.hi.x && b.lo.y <= c.hi.y && c.lo.y <= b.hi.y
}

func (b box) area() float64 {
	return float64(max(b.hi.x-b.lo.x, 0) * max(b.hi.y-b.lo.y, 0))
}

func (b box) distTo(p vec) float64 {
	return p.dist(vec{min(max(p.x, b.lo.x), b.hi.x), min(max(p.y, b.lo.y), b.hi.y)})
}

// Senses of rotation, seen from above.
const anticlockwise, clockwise = 1.0, -1.0

// sweepsPast is for a sweep round a vertex that began opposite heading and has
// not yet passed it. It reports whether the next wedge, of at most half a turn
// from near to far, does. All three are unit directions.
func sweepsPast(heading, near, far vec, sense float64) bool {
	return sense*heading.cross(far) > straightness ||
		heading.dot(near) > 0 && sense*heading.cross(near) >= -straightness
}

func dist3(a, b r3.Vec) float64 {
	flat, rise := ground(a).sub(ground(b)), a.Z-b.Z
	return math.Sqrt(flat.dot(flat) + float64(rise*rise))
}

func cross3(a, b r3.Vec) r3.Vec {
	return r3.Vec{
		X: vec{a.Y, a.Z}.cross(vec{b.Y, b.Z}),
		Y: vec{a.Z, a.X}.cross(vec{b.Z, b.X}),
		Z: ground(a).cross(ground(b)),
	}
}
