package prove

import (
	"math"
	"slices"
)

// A box is the points that lie in a span of each variable and meet some assumptions.
type box struct {
	spans   []span
	assumed []assumption
	order   int // the ordered action, or none
	depth   int // the number of splits that led to it
	// slack is how much further the rivals may lead or trail at the points that this box stands for, but has dropped.
	slack float64
}

// An assumption settles a comparison whose bound moves, which no split of one variable can do.
type assumption struct {
	*comparison
	holds bool
}

func (m *Model) wholeBox() *box {
	b := &box{order: none, spans: make([]span, len(m.ranges))}
	for i, r := range m.ranges {
		b.spans[i] = span{r.Min, r.Max}
	}
	return b
}

func (b *box) child() *box {
	child := *b
	child.spans, child.assumed = slices.Clone(b.spans), slices.Clip(b.assumed)
	child.depth++
	return &child
}

// narrow keeps the numbers of a variable that lie within a span and that it can have. It reports whether any are left.
func (m *Model) narrow(b *box, variable int, to span) bool {
	s := &b.spans[variable]
	s.lo, s.hi = max(s.lo, to.lo), min(s.hi, to.hi)
	if s.lo > s.hi {
		return false
	}
	gap := m.gaps[variable]
	if gap.lo < s.lo && s.lo < gap.hi {
		s.lo = gap.hi
	}
	if gap.lo < s.hi && s.hi < gap.hi {
		s.hi = gap.lo
	}
	return s.lo <= s.hi
}

// allowed returns what an assumption leaves of its variable, given the span of its bound.
func (a assumption) allowed(bound span) span {
	switch {
	case a.above && a.holds:
		return span{after(bound.lo), everything.hi}
	case a.above:
		return span{everything.lo, bound.hi}
	case a.holds:
		return span{everything.lo, before(bound.hi)}
	}
	return span{bound.lo, everything.hi}
}

// tighten narrows a box by its assumptions, and reports whether it may still have a point.
func (m *Model) tighten(b *box) bool {
	for _, a := range b.assumed {
		isLeft := a.variable == none || m.narrow(b, a.variable, a.allowed(a.bound.over(b.spans)))
		if !isLeft || a.bySpans(b.spans) == truthOf(!a.holds) {
			return false
		}
	}
	return true
}

// splitInto returns the parts of a box in which a variable has each of some spans.
func (m *Model) splitInto(b *box, variable int, spans ...span) (children []*box) {
	for _, s := range spans {
		child := b.child()
		if m.narrow(child, variable, s) {
			children = append(children, child)
		}
	}
	return children
}

// splitAt returns the parts of a box below a cut, and from the cut up.
func (m *Model) splitAt(b *box, variable int, cut float64) []*box {
	return m.splitInto(b, variable, span{everything.lo, before(cut)}, span{cut, everything.hi})
}

// splitOn returns the parts of a box in which a comparison holds, and in which it does not.
func (m *Model) splitOn(b *box, c *comparison) []*box {
	holding, failing := assumption{c, true}, assumption{c, false}
	if bound := c.bound.over(b.spans); bound.isPoint() {
		return m.splitInto(b, c.variable, holding.allowed(bound), failing.allowed(bound))
	}
	yes, no := b.child(), b.child()
	yes.assumed, no.assumed = append(yes.assumed, holding), append(no.assumed, failing)
	return []*box{yes, no}
}

// halve splits a variable in the middle: that of its orders of magnitude, if it spans many.
func (m *Model) halve(b *box, variable int) []*box {
	const wide = 1000
	s := b.spans[variable]
	cut := s.middle()
	switch {
	case s.lo < 0 && s.hi > 0 && s.size() > wide:
		cut = 0
	case s.hi > wide*max(s.lo, 1):
		cut = math.Sqrt(s.hi * max(s.lo, 1))
	case -s.lo > wide*max(-s.hi, 1):
		cut = -math.Sqrt(-s.lo * max(-s.hi, 1))
	}
	return m.splitAt(b, variable, max(cut, after(s.lo)))
}

// halveBroken halves the widest variable of the assumptions that a point breaks. It returns nil if there is none.
func (m *Model) halveBroken(b *box, point []float64) []*box {
	widest, width := none, 0.0
	for _, a := range b.assumed {
		if a.holdsAt(point) == a.holds {
			continue
		}
		for _, f := range slices.Concat(a.less.factors, a.more.factors) {
			if s := f.over(b.spans); s.hi-s.lo > width {
				widest, width = f.variable, s.hi-s.lo
			}
		}
	}
	if widest == none {
		return nil
	}
	return m.halve(b, widest)
}

// place puts into point the place in a box that has the given coordinates, each from -1 to 1.
func (m *Model) place(b *box, coordinates, point []float64) {
	for i, s := range b.spans {
		share := (coordinates[i] + 1) / 2
		point[i] = m.possible(i, s.clamp(s.lo*(1-share)+s.hi*share))
	}
}

// possible moves a number out of its variable's gap.
func (m *Model) possible(variable int, x float64) float64 {
	if gap := m.gaps[variable]; gap.lo < x && x < gap.hi {
		return gap.hi
	}
	return x
}

// repair moves a point of a box toward meeting the box's assumptions.
func (m *Model) repair(b *box, point []float64) {
	for range 2 { // one repair can undo an earlier one
		for _, a := range b.assumed {
			if a.variable == none {
				continue
			}
			bound := a.bound.at(point)
			wanted := a.allowed(span{bound, bound}).clamp(point[a.variable])
			point[a.variable] = m.possible(a.variable, b.spans[a.variable].clamp(wanted))
		}
	}
}
