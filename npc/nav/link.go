package nav

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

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
