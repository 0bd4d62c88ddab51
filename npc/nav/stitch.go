package nav

import (
	"cmp"
	"math"
	"slices"
)

// maxStitchRounds bounds stitching. A round can fold a sliver, which the next one mends; few meshes need a third.
const maxStitchRounds = 8

// A seam is a stretch along which two open sides run opposite ways, and are one line as seen from above.
type seam struct {
	side, other int
	ends        [2]int     // indexes of points, in the direction of side
	drops       [2]float64 // how far other is below side, at each end
}

func (s seam) tallest() float64 { return max(math.Abs(s.drops[0]), math.Abs(s.drops[1])) }

// alterations are what one round of stitching does to the facets.
type alterations struct {
	cuts  map[int][]int // by side, the points at which to cut it
	moves map[int]int   // by point, an earlier point that replaces it
}

// stitch links the facets. It cuts those that share only part of a side, until the parts that they share are whole sides.
func (w *patchwork) stitch() error {
	if err := w.link(); err != nil {
		return err
	}
	w.dropSlivers()
	for range maxStitchRounds {
		openSides := w.openSides()
		seams := w.seams(openSides)
		closedAny := w.closeCracks(seams)
		plan := alterations{map[int][]int{}, map[int]int{}}
		for _, s := range seams {
			if s.side < s.other {
				w.sew(s, plan)
			}
		}
		w.sewRamps(openSides, plan)
		if !closedAny && len(plan.cuts) == 0 && len(plan.moves) == 0 {
			break
		}
		w.alter(plan)
		if err := w.link(); err != nil {
			return err
		}
	}
	return nil
}

// dropSlivers drops the facets that are thinner than the weld distance, which a cut would fold over. The gap that they
// leave is a seam. Where several lie side by side, they stay if they would leave a wider one.
func (w *patchwork) dropSlivers() {
	seen := make([]bool, len(w.facets))
	var group []int
	gather := func(id int) {
		if !seen[id] && !w.facets[id].dropped && w.outline(&w.facets[id]).width() <= w.weld {
			group = append(group, id)
		}
		seen[id] = true
	}
	for first := range w.facets {
		group = group[:0]
		gather(first)
		bounds, area := w.outline(&w.facets[first]).bounds(), 0.0
		for i := 0; i < len(group); i++ { // The list grows.
			outline := w.outline(&w.facets[group[i]])
			bounds, area = bounds.union(outline.bounds()), area+outline.area()
			for _, twin := range w.twins[3*group[i]:][:3] {
				if twin >= 0 {
					gather(twin / 3)
				}
			}
		}
		if 2*area <= w.weld*bounds.hi.dist(bounds.lo) {
			for _, id := range group {
				w.drop(id)
			}
		}
	}
}

// drop leaves a linked facet out, and opens its neighbours' sides.
func (w *patchwork) drop(id int) {
	w.facets[id].dropped = true
	for side := 3 * id; side < 3*id+3; side++ {
		if twin := w.twins[side]; twin >= 0 {
			w.twins[side], w.twins[twin] = none, none
		}
	}
}

// openSides indexes the sides that could take a twin.
func (w *patchwork) openSides() boxTree {
	var leaves []boxNode
	for side := range w.twins {
		if w.open(side) {
			leaves = append(leaves, boxNode{box: w.segment(side).bounds(w.weld), item: side})
		}
	}
	return newBoxTree(leaves)
}

// seams returns every seam twice, once from each of its sides.
func (w *patchwork) seams(openSides boxTree) (seams []seam) {
	for a, b := range openSides.pairs() {
		if s, ok := w.seamOf(a, b); ok {
			seams = append(seams, s, seam{b, a, [2]int{s.ends[1], s.ends[0]}, [2]float64{-s.drops[1], -s.drops[0]}})
		}
	}
	return seams
}

func (w *patchwork) seamOf(side, other int) (seam, bool) {
	a, b := w.segment(side), w.segment(other)
	if side/3 == other/3 || a.span().dot(b.span()) >= 0 {
		return seam{}, false
	}
	s := seam{side: side, other: other}
	s.ends[0], s.ends[1] = w.corners(side)
	otherFrom, otherTo := w.corners(other)
	if a.share(ground(b.to)) > 0 {
		s.ends[0] = otherTo
	}
	if a.share(ground(b.from)) < 1 {
		s.ends[1] = otherFrom
	}
	for i, end := range s.ends {
		p := w.points[end]
		onA, onB := a.under(p), b.under(p)
		if p.dist(ground(onA)) > w.weld || p.dist(ground(onB)) > w.weld {
			return seam{}, false
		}
		s.drops[i] = onA.Z - onB.Z
	}
	return s, w.points[s.ends[1]].sub(w.points[s.ends[0]]).dot(a.span().unit()) > w.weld
}

// sew plans to make a whole side, on both facets, of that part of a seam where the heights agree.
func (w *patchwork) sew(s seam, plan alterations) {
	ends, ok := w.climbable(s)
	if !ok {
		return
	}
	for _, side := range [...]int{s.side, s.other} {
		from, to := w.corners(side)
		for _, end := range ends {
			p, corner := w.points[end], from
			if p.dist(w.points[to]) < p.dist(w.points[from]) {
				corner = to
			}
			if p.dist(w.points[corner]) > w.weld {
				plan.cuts[side] = append(plan.cuts[side], end)
			} else if corner != end {
				plan.moves[max(corner, end)] = min(corner, end)
			}
		}
	}
}

// climbable returns the ends of that part of a seam which an agent can step across. It adds a point where the step
// grows too tall, as it does beside a ramp.
func (w *patchwork) climbable(s seam) (ends [2]int, ok bool) {
	climb := w.climb(s.side, s.other)
	if s.tallest() <= climb {
		return s.ends, true
	}
	if w.step == 0 || min(s.drops[0], s.drops[1]) >= w.step || max(s.drops[0], s.drops[1]) <= -w.step {
		return ends, false
	}
	whole := [2]vec{w.points[s.ends[0]], w.points[s.ends[1]]}
	part := whole
	for i, drop := range s.drops {
		if math.Abs(drop) > climb {
			part[i] = whole[0].lerp(whole[1], (math.Copysign(w.step, drop)-s.drops[0])/(s.drops[1]-s.drops[0]))
		}
	}
	if part[0].dist(part[1]) <= 2*w.weld {
		return ends, false
	}
	ends = s.ends
	for i, p := range part {
		if p != whole[i] {
			ends[i] = len(w.points)
			w.points = append(w.points, p)
		}
	}
	return ends, true
}

// alter replaces the facets with their moved and cut parts.
func (w *patchwork) alter(plan alterations) {
	moved := func(point int) int {
		for {
			to, moves := plan.moves[point]
			if !moves {
				return point
			}
			point = to
		}
	}
	whole := w.facets
	w.facets = make([]facet, 0, len(whole)+len(plan.cuts))
	for id, f := range whole {
		if f.dropped {
			continue
		}
		var cuts [3][]int
		for i := range cuts {
			f.corners[i] = moved(f.corners[i])
			for _, cut := range plan.cuts[3*id+i] {
				cuts[i] = append(cuts[i], moved(cut))
			}
			from := w.points[f.corners[i]]
			slices.SortFunc(cuts[i], func(a, b int) int { return cmp.Or(cmp.Compare(from.dist(w.points[a]), from.dist(w.points[b])), a-b) })
			cuts[i] = slices.Compact(cuts[i])
		}
		w.addCut(f, cuts)
	}
}

// addCut adds the parts of a facet that is cut at some points along each side, which are given in order.
func (w *patchwork) addCut(f facet, cuts [3][]int) {
	i := slices.IndexFunc(cuts[:], func(points []int) bool { return len(points) > 0 })
	if i == none {
		w.add(f)
		return
	}
	j, k, middle := (i+1)%3, (i+2)%3, len(cuts[i])/2
	cut := cuts[i][middle]
	height := segment{w.points[f.corners[i]].at(f.heights[i]), w.points[f.corners[j]].at(f.heights[j])}.under(w.points[cut]).Z

	before, cutsBefore := f, cuts
	before.corners[j], before.heights[j], before.cracks[j] = cut, height, 0
	cutsBefore[i], cutsBefore[j] = cuts[i][:middle], nil
	w.addCut(before, cutsBefore)

	after, cutsAfter := f, cuts
	after.corners[i], after.heights[i], after.cracks[k] = cut, height, 0
	cutsAfter[i], cutsAfter[k] = cuts[i][middle+1:], nil
	w.addCut(after, cutsAfter)
}
