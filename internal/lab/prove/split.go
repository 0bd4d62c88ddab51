package prove

import "slices"

// chooseSplit returns the split that should do the most for the bound of the view's box, or nil if none can.
// It needs the view's point. Any choice is sound.
func (s *search) chooseSplit(b *box) func() []*box {
	v := &s.view
	if first := v.first; first != nil {
		return func() []*box { return s.splitOn(b, first) }
	}
	variable, reach := s.widestReach()
	hangs, weight := v.weightiestGate()
	isGateFirst := hangs != nil && (variable == none || weight >= 0.02*min(1, reach/s.game.Temperature))
	if isGateFirst {
		return func() []*box { return s.splitOn(b, hangs) }
	}
	if variable == none || b.depth%2 == 0 {
		if children := s.halveBroken(b, v.point); children != nil {
			return func() []*box { return children }
		}
	}
	if variable == none {
		return nil
	}
	if slack, suffice := s.endsSuffice(variable); suffice {
		b.slack += slack
		ends := b.spans[variable]
		return func() []*box { return s.splitInto(b, variable, span{ends.lo, ends.lo}, span{ends.hi, ends.hi}) }
	}
	if cuts := s.cutsOf(b, variable); len(cuts) > 0 {
		cut := cuts[len(cuts)/2]
		return func() []*box { return s.splitAt(b, variable, cut) }
	}
	return func() []*box { return s.halve(b, variable) }
}

// widestReach returns the variable that can move the weighty scores the most, or none.
// It leaves the rivals weighed by their highest leads.
func (s *search) widestReach() (variable int, reach float64) {
	v := &s.view
	if len(v.rivals) == 0 {
		return none, 0
	}
	reaches := v.slopes
	clear(reaches)
	add := func(f *form, weight float64) {
		for _, p := range f.parts {
			reaches[p.variable] += weight * p.reach
		}
	}
	add(&v.own, 1)
	if s.greatest { // the weights are still those of the bound
		for i := range v.rivals {
			add(&v.rivals[i].score, v.rivals[i].weight)
		}
	}
	v.weigh(s.game.Temperature, highestLead)
	for i := range v.rivals {
		add(&v.rivals[i].score, v.rivals[i].weight+1e-9)
	}
	reach = slices.Max(reaches)
	if reach == 0 {
		return none, 0
	}
	return slices.Index(reaches, reach), reach
}

// weightiestGate returns a comparison of the weightiest rival whose gate hangs, or nil.
func (v *view) weightiestGate() (hangs *comparison, weight float64) {
	for i := range v.rivals {
		if r := &v.rivals[i]; r.hangs != nil && (hangs == nil || r.weight > weight) {
			hangs, weight = r.hangs, r.weight
		}
	}
	return hangs, weight
}

// endsSuffice reports whether the least chance lies at an end of a variable's span. It does if every score is straight
// in the variable, as the odds are then convex. Rounding spoils that a little, by the slack that it returns.
// A goal that may be met exactly has no room for slack.
func (s *search) endsSuffice(variable int) (slack float64, suffice bool) {
	v := &s.view
	for i := range v.rivals {
		slack = max(slack, 2*(v.own.noise()+v.rivals[i].score.noise()))
	}
	isTight := s.hasGoal && s.best-s.goal < 1e-6
	return slack, !s.greatest && !v.leans[variable].bent && !isTight && slack < 1e-8*s.game.Temperature
}

// cutsOf returns the corners that the scores have in a variable's span, in order.
func (s *search) cutsOf(b *box, variable int) (cuts []float64) {
	add := func(action int) {
		for _, term := range s.actions[action].terms() {
			for i := range term.factors {
				if f := &term.factors[i]; f.variable == variable {
					cuts = append(cuts, f.cutsIn(b.spans[variable])...)
				}
			}
		}
	}
	add(s.action)
	for i := range s.view.rivals {
		add(s.view.rivals[i].action)
	}
	slices.Sort(cuts)
	return cuts
}
