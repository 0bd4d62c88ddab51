package prove

// A lean says which ways a search would like to move a variable. If it has but one way, then the end of the
// variable's span is as good as any other place, and the rest of the span can be dropped.
type lean struct {
	up, down bool
	bent     bool // the variable is in an open comparison, or some score is not straight in it
}

// leans are by variable.
type leans []lean

// toward records the wish that a number be high, or else low.
func (l leans) toward(f *form, high bool) {
	for _, p := range f.parts {
		at := &l[p.variable]
		at.up = at.up || p.rises && high || p.falls && !high
		at.down = at.down || p.falls && high || p.rises && !high
		at.bent = at.bent || p.bent
	}
}

// settle records the wish that some comparisons hold, or else fail.
func (l leans) settle(w *workspace, hold bool, comparisons ...*comparison) {
	for _, c := range comparisons {
		for _, side := range []*value{c.less, c.more} {
			f := w.value(side)
			l.toward(&f, hold == (side == c.more))
			for _, p := range f.parts {
				l[p.variable].bent = true
			}
		}
	}
}

// keep records the need to go on meeting a box's assumptions.
func (l leans) keep(w *workspace, b *box) {
	for _, a := range b.assumed {
		if a.bySpans(b.spans) == maybe {
			l.settle(w, a.holds, a.comparison)
		}
	}
}

// pin shrinks to one end each span that is not pulled both ways, and reports whether any that mattered did shrink.
func (l leans) pin(b *box) (changed bool) {
	for i, at := range l {
		s := &b.spans[i]
		switch {
		case s.isPoint() || at.up && at.down:
			continue
		case at.up:
			s.lo = s.hi
		default:
			s.hi = s.lo
		}
		changed = changed || at.up || at.down
	}
	return changed
}
