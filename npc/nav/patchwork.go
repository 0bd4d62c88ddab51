package nav

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// A patchwork is the walkable triangles, while they are being joined. Two facets join along a side whose ends are the
// same two points of the ground, if their heights agree there. Each keeps its own heights, so a level tile stays level.
//
// Side 3*f+i runs from corner i of facet f to the next corner.
type patchwork struct {
	limits
	input  []r3.Triangle
	points []vec
	facets []facet
	twins  []int // by side: the side that it joins, none or buried
}

// buried is the twin of a side that lies under the foot of a ramp.
const buried = -2

// A facet is an anticlockwise triangle: one of the input, or a part of one.
type facet struct {
	plane
	corners  [3]int // indexes into points
	heights  [3]float64
	cracks   [3]float64 // by side, the height of a crack along it that counts as closed
	triangle int        // its index in the input
	dropped  bool
}

// newPatchwork welds the triangles that have area and are not too steep.
func newPatchwork(triangles []r3.Triangle, maxSlopeDegrees float64, l limits) *patchwork {
	w := &patchwork{limits: l, input: triangles, facets: make([]facet, 0, len(triangles))}
	vertices := newWelder(l.weld, len(triangles))
	leastCosine := cosine(maxSlopeDegrees) * (1 - 1e-12) // a slope exactly at the limit is walkable
	steepest := math.Sqrt(1-float64(leastCosine*leastCosine)) / leastCosine
	for i, t := range triangles {
		outline := piece{a: ground(t[0]), b: ground(t[1]), c: ground(t[2])}
		if math.Abs(outline.width()) <= l.slack {
			continue
		}
		f := facet{plane: planeThrough(t), triangle: i}
		if !gentle(t, f.gradient.length(), math.Abs(outline.width()), steepest, l.noise) {
			continue
		}
		for k, p := range t {
			f.corners[k], f.heights[k] = vertices.point(p), p.Z
		}
		w.points = vertices.points
		if w.outline(&f).width() < 0 {
			f.corners[1], f.corners[2] = f.corners[2], f.corners[1]
			f.heights[1], f.heights[2] = f.heights[2], f.heights[1]
		}
		w.add(f)
	}
	return w
}

// gentle reports whether a triangle of some slope and width rises by no more than the steepest slope and noise allow:
// both across its width, and along each side.
func gentle(t r3.Triangle, slope, width, steepest, noise float64) bool {
	if slope <= steepest {
		return true
	}
	for i, p := range t {
		q := t[(i+1)%3]
		if math.Abs(p.Z-q.Z) > float64(steepest*ground(p).dist(ground(q)))+noise {
			return false
		}
	}
	return (slope-steepest)*width <= noise
}

// add keeps a facet, unless it is too thin to search or is folded over. Its neighbours are then stitched to each other.
func (w *patchwork) add(f facet) {
	if w.outline(&f).width() <= max(min(w.noise, w.weld)/64, w.slack) {
		return
	}
	var moved r3.Triangle
	fits := true
	for i, corner := range f.corners {
		moved[i] = w.points[corner].at(f.heights[i])
		fits = fits && math.Abs(f.height(w.points[corner])-f.heights[i]) <= w.noise
	}
	if !fits {
		f.plane = planeThrough(moved)
	}
	w.facets = append(w.facets, f)
}

func (w *patchwork) outline(f *facet) piece {
	return piece{a: w.points[f.corners[0]], b: w.points[f.corners[1]], c: w.points[f.corners[2]]}
}

// corners returns the indexes of the points at which a side begins and ends.
func (w *patchwork) corners(side int) (from, to int) {
	f := &w.facets[side/3]
	return f.corners[side%3], f.corners[(side+1)%3]
}

func (w *patchwork) segment(side int) segment {
	f, i, j := &w.facets[side/3], side%3, (side+1)%3
	return segment{w.points[f.corners[i]].at(f.heights[i]), w.points[f.corners[j]].at(f.heights[j])}
}

// play returns the difference in height along a side that welding accounts for. It is more on a slope.
func (w *patchwork) play(s segment) float64 {
	const steepestCounted = 4
	return float64(w.weld * (1 + min(math.Abs(s.to.Z-s.from.Z)/s.span().length(), steepestCounted)))
}

// climb returns the greatest difference in height at which two sides join.
func (w *patchwork) climb(a, b int) float64 {
	crack := min(w.facets[a/3].cracks[a%3], w.facets[b/3].cracks[b%3])
	return max(w.play(w.segment(a)), w.play(w.segment(b))) + max(w.step, crack)
}
