package nav

import (
	"cmp"
	"math"
	"slices"
)

// closeCracks finds the straight runs of seams whose sides part in height and meet again, as where two tiles sample a
// slope at different points. It lets the shallow ones join, and reports whether there were any.
func (w *patchwork) closeCracks(seams []seam) (closedAny bool) {
	const shallow = 0.25 // height over length
	byCorner := map[int][]seam{}
	for _, s := range seams {
		from, _ := w.corners(s.side)
		byCorner[from] = append(byCorner[from], s)
	}
	for _, first := range seams {
		if !w.meets(first, 0) || w.meets(first, 1) {
			continue
		}
		run := w.followCrack(first, byCorner)
		if run == nil {
			continue
		}
		height := slices.MaxFunc(run, func(a, b seam) int { return cmp.Compare(a.tallest(), b.tallest()) }).tallest()
		length := w.points[first.ends[0]].dist(w.points[run[len(run)-1].ends[1]])
		if height > w.reach+w.weld || height > shallow*length {
			continue
		}
		for _, s := range run {
			crack := &w.facets[s.side/3].cracks[s.side%3]
			closedAny = closedAny || height > *crack
			*crack = max(*crack, height)
		}
	}
	return closedAny
}

// meets reports whether a seam's sides are at one height at one of its ends.
func (w *patchwork) meets(s seam, end int) bool {
	return math.Abs(s.drops[end]) <= w.play(w.segment(s.side))
}

// followCrack returns the seams that carry straight on from first until their sides meet, or nil if they never do.
func (w *patchwork) followCrack(first seam, byCorner map[int][]seam) []seam {
	const straightOn = 0.99 // a cosine
	heading := w.segment(first.side).span().unit()
	run := []seam{first}
	for last := first; !w.meets(last, 1); last = run[len(run)-1] {
		from, to := w.corners(last.side)
		end, side := w.points[last.ends[1]], w.segment(last.side)
		candidates := slices.Concat(byCorner[from], byCorner[to])
		next := slices.IndexFunc(candidates, func(s seam) bool {
			onward := w.segment(s.side)
			return w.points[s.ends[0]].dist(end) <= w.weld && w.points[s.ends[1]].sub(end).unit().dot(heading) > straightOn &&
				math.Abs(onward.under(end).Z-side.under(end).Z)+math.Abs(s.drops[0]-last.drops[1]) <= 2*w.play(side)
		})
		if next == none {
			return nil
		}
		run = append(run, candidates[next])
	}
	return run
}
