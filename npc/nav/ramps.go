package nav

// sewRamps plans to cut the floor's inner edges where the foot of a ramp lies along only a part of them.
// Once the foot is a whole side of all three facets, linking leads it onto the ramp.
func (w *patchwork) sewRamps(openSides boxTree, plan alterations) {
	for side, twin := range w.twins {
		if twin < side {
			continue
		}
		bounds := w.segment(side).bounds(0)
		for i := openSides.find(0, bounds); i != none; i = openSides.find(i+1, bounds) {
			w.sewFoot(openSides[i].item, side, twin, plan)
			w.sewFoot(openSides[i].item, twin, side, plan)
		}
	}
}

// sewFoot plans those cuts if foot is the foot of a ramp, which faces the side before and rises over its twin, beneath.
func (w *patchwork) sewFoot(foot, before, beneath int, plan alterations) {
	ramp, floor := &w.facets[foot/3], &w.facets[beneath/3]
	if ramp.parallel(floor.plane) {
		return
	}
	s, ok := w.seamOf(foot, before)
	if !ok || !w.meets(s, 0) || !w.meets(s, 1) {
		return
	}
	apex := (foot + 2) % 3
	if rise := ramp.heights[apex] - floor.height(w.points[ramp.corners[apex]]); rise > 2*w.weld {
		w.sew(s, plan)
		s.other = beneath
		w.sew(s, plan)
	}
}
