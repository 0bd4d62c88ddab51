package navfile

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// sliver is the height of a triangle, as a share of its base, below which its slope may be mere rounding.
const sliver = 1e-3

var errCrossed = errors.New("the face's edges cross each other: mend it, or triangulate the mesh on export")

// appendPolygon cuts a polygon into triangles by ear clipping. A corner on a straight side is kept,
// because a neighbour's edge may end there. It overwrites corners.
func appendPolygon(dst []r3.Triangle, corners []r3.Vec) ([]r3.Triangle, error) {
	if len(corners) < 3 {
		return nil, fmt.Errorf("a face needs 3 or more vertices, and this has %d", len(corners))
	}
	if len(corners) == 3 {
		return append(dst, r3.Triangle(corners)), nil
	}
	o := newOutline(corners)
	for tip := 1; len(o.corners) >= 3; {
		ear, found := o.findEar(tip, sliver)
		if !found {
			ear, found = o.findEar(tip, 0)
		}
		if !found {
			break
		}
		dst = append(dst, o.triangleAt(ear))
		o.corners = withoutRepeats(slices.Delete(o.corners, ear, ear+1))
		tip = ear
	}
	if !o.empty() {
		return nil, errCrossed
	}
	return dst, nil
}

// An outline is what is left of a polygon, seen along the axis that it faces most.
type outline struct {
	corners []r3.Vec
	facing  r3.Vec  // a unit vector along that axis, from which the corners run anticlockwise
	noise   float64 // twice the area that may be left over as rounding
}

func newOutline(corners []r3.Vec) outline {
	var normal, largest r3.Vec
	var span float64
	for i := 2; i < len(corners); i++ {
		part := cross(r3.Sub(corners[i-1], corners[0]), r3.Sub(corners[i], corners[0]))
		normal = r3.Add(normal, part)
		span = max(span, squared(r3.Sub(corners[i], corners[0])))
		if squared(part) > squared(largest) {
			largest = part
		}
	}
	if normal == (r3.Vec{}) { // the halves of a bow tie cancel
		normal = largest
	}
	facing := r3.Vec{Z: math.Copysign(1, normal.Z)}
	if x, y, z := math.Abs(normal.X), math.Abs(normal.Y), math.Abs(normal.Z); x > max(y, z) {
		facing = r3.Vec{X: math.Copysign(1, normal.X)}
	} else if y > z {
		facing = r3.Vec{Y: math.Copysign(1, normal.Y)}
	}
	return outline{withoutRepeats(corners), facing, sliver * span}
}

// withoutRepeats drops each corner that equals the one before it, round the ring.
func withoutRepeats(corners []r3.Vec) []r3.Vec {
	corners = slices.Compact(corners)
	if last := len(corners) - 1; last > 0 && corners[last] == corners[0] {
		return corners[:last]
	}
	return corners
}

func (o outline) triangleAt(tip int) r3.Triangle {
	n := len(o.corners)
	return r3.Triangle{o.corners[(tip+n-1)%n], o.corners[tip], o.corners[(tip+1)%n]}
}

// leftOf is twice the area of the triangle a, b, p. It is negative if p is to the right of the line from a to b.
func (o outline) leftOf(a, b, p r3.Vec) float64 {
	return r3.Dot(o.facing, cross(r3.Sub(b, a), r3.Sub(p, a)))
}

// findEar looks, from a corner on, for one whose triangle can be cut off.
// The cut must pass the tip and every other corner by more than margin times its own length.
func (o outline) findEar(from int, margin float64) (tip int, found bool) {
	for i := range o.corners {
		tip = (from + i) % len(o.corners)
		t := o.triangleAt(tip)
		least := margin * squared(r3.Sub(t[0], t[2]))
		inTheWay := func(p r3.Vec) bool {
			return o.leftOf(t[2], t[0], p) >= -least && o.leftOf(t[0], t[1], p) >= 0 && o.leftOf(t[1], t[2], p) >= 0 &&
				!slices.Contains(t[:], p)
		}
		if o.leftOf(t[2], t[0], t[1]) > least && !slices.ContainsFunc(o.corners, inTheWay) {
			return tip, true
		}
	}
	return 0, false
}

// empty reports whether the outline encloses nothing but rounding.
func (o outline) empty() bool {
	var area float64
	for i := 2; i < len(o.corners); i++ {
		area += o.leftOf(o.corners[0], o.corners[i-1], o.corners[i])
	}
	return math.Abs(area) <= o.noise
}

// cross and squared round each product, so that no CPU fuses it with a sum and cuts a polygon another way.
func cross(a, b r3.Vec) r3.Vec {
	return r3.Vec{
		X: float64(a.Y*b.Z) - float64(a.Z*b.Y),
		Y: float64(a.Z*b.X) - float64(a.X*b.Z),
		Z: float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

func squared(v r3.Vec) float64 { return float64(v.X*v.X) + float64(v.Y*v.Y) + float64(v.Z*v.Z) }
