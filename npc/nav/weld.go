package nav

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// float32Step returns the distance between neighbouring float32 values of a given size.
func float32Step(size float64) float64 {
	_, exponent := math.Frexp(max(size, minLength))
	return math.Ldexp(1, exponent-24)
}

func isFloat32(x float64) bool { return float64(float32(x)) == x }

func largestCoordinate(p r3.Vec) float64 { return max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) }

// noiseOf returns how far apart float32 arithmetic may have left two copies of one vertex.
//
// Near the origin it allows for a long chain of roundings. Far away that would close real gaps, so it allows for
// few, and for none if the coordinates show that they were moved there as float64.
func noiseOf(triangles []r3.Triangle, extent float64) float64 {
	const (
		manySteps, fewSteps = 16, 3
		widestGenerous      = 0.004 // in metres, well under a gap of 1 cm
		shareOfSide         = 1.0 / 16
	)
	var bounds box
	var sides []float64
	allFloat32 := true
	for _, t := range triangles {
		outline := piece{a: ground(t[0]), b: ground(t[1]), c: ground(t[2])}
		if outline.width() == 0 {
			continue
		}
		if len(sides) == 0 {
			bounds = outline.bounds()
		}
		bounds = bounds.union(outline.bounds())
		sides = append(sides, outline.longestSide())
		for _, p := range t {
			allFloat32 = allFloat32 && isFloat32(p.X) && isFloat32(p.Y) && isFloat32(p.Z)
		}
	}
	if len(sides) == 0 {
		return 0
	}
	scale := extent
	if !allFloat32 {
		scale = min(extent, max(bounds.hi.x-bounds.lo.x, bounds.hi.y-bounds.lo.y))
	}
	noise := max(min(manySteps*float32Step(extent), widestGenerous), fewSteps*float32Step(scale))
	slices.Sort(sides)
	return min(noise, sides[len(sides)/2]*shareOfSide) // A typical triangle must survive.
}

// A welder gives each vertex a point on the ground: that of the nearest vertex within reach that kept its own, or
// else its own. So no vertex moves further than reach, however many lie in a row.
type welder struct {
	reach    float64
	points   []vec
	pointIDs map[vec]int    // indexes into points; floors above one another share them
	known    map[r3.Vec]int // the point of each vertex so far
	anchors  []anchor
	newest   map[[2]int64]int // by square of the ground, one more than the index of its last anchor
}

// An anchor is a vertex that did not move.
type anchor struct {
	at    r3.Vec
	point int
	older int // the anchor before it in its square, or none
}

func newWelder(reach float64, vertices int) *welder {
	return &welder{
		reach:    reach,
		pointIDs: make(map[vec]int, vertices),
		known:    make(map[r3.Vec]int, vertices),
		newest:   make(map[[2]int64]int, vertices),
	}
}

// point returns the index in points of a vertex's point.
func (w *welder) point(p r3.Vec) int {
	id, known := w.known[p]
	if known {
		return id
	}
	id = w.nearest(p)
	if id == none {
		id = w.anchor(p)
	}
	w.known[p] = id
	return id
}

// nearest returns the point of the nearest anchor within reach of p, or none.
func (w *welder) nearest(p r3.Vec) int {
	id, least := none, w.reach
	around := boxAround(ground(p), w.reach)
	lo, hi := w.square(around.lo), w.square(around.hi)
	for x := lo[0]; x <= hi[0]; x++ {
		for y := lo[1]; y <= hi[1]; y++ {
			for i := w.newest[[2]int64{x, y}] - 1; i != none; i = w.anchors[i].older {
				if d := dist3(p, w.anchors[i].at); d <= least {
					id, least = w.anchors[i].point, d
				}
			}
		}
	}
	return id
}

func (w *welder) anchor(p r3.Vec) int {
	id, known := w.pointIDs[ground(p)]
	if !known {
		id = len(w.points)
		w.pointIDs[ground(p)] = id
		w.points = append(w.points, ground(p))
	}
	square := w.square(ground(p))
	w.anchors = append(w.anchors, anchor{p, id, w.newest[square] - 1})
	w.newest[square] = len(w.anchors)
	return id
}

// square returns the square that holds p. Squares are wide enough that most vertices have only one within reach.
func (w *welder) square(p vec) [2]int64 {
	side := 15 * w.reach
	return [2]int64{int64(math.Round(p.x / side)), int64(math.Round(p.y / side))}
}
