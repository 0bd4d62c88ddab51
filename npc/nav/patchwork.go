package nav

import (
	"fmt"
	"iter"
	"math"
	"slices"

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

// A sideIndex lists the sides that run from one point to another.
type sideIndex struct {
	newest map[[2]int]int // one more than the last such side
	older  []int          // by side: the one before it in its list, or none
}

func (x sideIndex) last(from, to int) int { return x.newest[[2]int{from, to}] - 1 }

// link finds each side's twin.
func (w *patchwork) link() error {
	sides := 3 * len(w.facets)
	index := sideIndex{make(map[[2]int]int, sides), make([]int, sides)}
	for side := range sides {
		from, to := w.corners(side)
		index.older[side] = index.last(from, to)
		index.newest[[2]int{from, to}] = side + 1
	}
	w.twins = slices.Repeat([]int{none}, sides)
	for older, newer := range w.rivals(index) {
		w.dropRepeat(older, newer, index)
	}
	for older, newer := range w.rivals(index) {
		if err := w.buryLower(older, newer); err != nil {
			return err
		}
	}
	choices := make([]int, sides)
	for side := range sides {
		choices[side] = w.bestTwin(side, index)
	}
	for side, twin := range choices {
		if twin != none && choices[twin] == side {
			w.twins[side] = twin
		}
	}
	return nil
}

// rivals yields the pairs of sides that run the same way between the same points, at the same heights.
func (w *patchwork) rivals(index sideIndex) iter.Seq2[int, int] {
	return func(yield func(older, newer int) bool) {
		for newer, older := range index.older {
			for ; older != none && !w.facets[newer/3].dropped; older = index.older[older] {
				a, b := w.segment(older), w.segment(newer)
				rival := !w.facets[older/3].dropped && a.mismatch(b) <= w.play(a)
				if rival && !yield(older, newer) {
					return
				}
			}
		}
	}
}

// dropRepeat drops the facet of one of two rival sides if it adds no ground: if it is a copy, such as the back of a
// two-sided face, or a sliver that noise has folded over the other.
func (w *patchwork) dropRepeat(older, newer int, index sideIndex) {
	a, b := &w.facets[older/3], &w.facets[newer/3]
	i, j := (older+2)%3, (newer+2)%3
	widthA, widthB := w.outline(a).width(), w.outline(b).width()
	switch {
	case a.corners[i] == b.corners[j] && math.Abs(a.heights[i]-b.heights[j]) <= 2*w.weld:
		b.dropped = true
	case widthB <= min(widthA, w.weld):
		b.dropped = true
	case widthA <= w.weld:
		a.dropped = true
	case w.inQuad(newer, older, index):
		b.dropped = true
	case w.inQuad(older, newer, index):
		a.dropped = true
	}
}

// inQuad reports whether the facet of a side is half of a flat quad that the facet of its rival and a neighbour
// already cover, cut along the other diagonal.
func (w *patchwork) inQuad(side, rival int, index sideIndex) bool {
	f, r := &w.facets[side/3], &w.facets[rival/3]
	apex, height := f.corners[(side+2)%3], f.heights[(side+2)%3]
	atApex := func(p plane) bool { return math.Abs(p.height(w.points[apex])-height) <= 2*w.weld }
	for i := range 3 {
		from, to := w.corners(rival/3*3 + i)
		for other := index.last(to, from); other != none; other = index.older[other] {
			if n := &w.facets[other/3]; !n.dropped && n.corners[(other+2)%3] == apex && atApex(n.plane) && atApex(r.plane) {
				return true
			}
		}
	}
	return false
}

// buryLower leaves an edge to that one of two rival sides whose facet rises above the other's.
func (w *patchwork) buryLower(older, newer int) error {
	a, b := &w.facets[older/3], &w.facets[newer/3]
	switch {
	case a.parallel(b.plane) && shareSide(w.input[a.triangle], w.input[b.triangle]):
		return fmt.Errorf("nav: triangles %d and %d overlap in one plane", a.triangle, b.triangle)
	case w.segment(older).span().cross(b.gradient.sub(a.gradient)) > 0:
		w.twins[older] = buried
	default:
		w.twins[newer] = buried
	}
	return nil
}

// shareSide reports whether two triangles have exactly two vertices in common.
func shareSide(a, b r3.Triangle) bool {
	return len(slices.DeleteFunc(a[:], func(p r3.Vec) bool { return !slices.Contains(b[:], p) })) == 2
}

// open reports whether a side could take a twin, and has none.
func (w *patchwork) open(side int) bool { return w.twins[side] == none && !w.facets[side/3].dropped }

// bestTwin returns the open side that runs back along a side and is nearest to it in height, or none if all are too far.
func (w *patchwork) bestTwin(side int, index sideIndex) int {
	if !w.open(side) {
		return none
	}
	from, to := w.corners(side)
	best, least := none, math.Inf(1)
	for other := index.last(to, from); other != none; other = index.older[other] {
		mismatch := w.segment(side).mismatch(w.segment(other).reversed())
		if w.open(other) && mismatch < least && (mismatch == 0 || mismatch <= w.climb(side, other)) {
			best, least = other, mismatch
		}
	}
	return best
}
