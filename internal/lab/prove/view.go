package prove

import (
	"math"
	"slices"
)

// A view is what a search knows of the box at hand. Its memory serves one box after another.
type view struct {
	workspace
	leans  leans
	open   []*comparison // those on which some gate hangs
	first  *comparison   // one on which When or the action's own gate hangs, or nil
	status truth         // of the action's own gate
	own    form          // the action's score
	rivals []rival       // those that may be open, in their order

	// These are by variable.
	slopes      []float64
	coordinates []float64 // of the most promising point, each from -1 to 1
	point       []float64
}

type rival struct {
	action int
	hangs  *comparison // one on which its gate hangs, or nil if that is always open
	score  form
	lead   span    // its score less the action's own
	weight float64 // its share in a mix of the leads
}

func (m *Model) newView() view {
	n := len(m.ranges)
	return view{leans: make(leans, n), slopes: make([]float64, n), coordinates: make([]float64, n), point: make([]float64, n)}
}

// look pins what it can of a box, and fills in the view. It returns false if the box has no point that passes When.
func (s *search) look(b *box) bool {
	v := &s.view
	for s.tighten(b) {
		v.reset(b.spans)
		clear(v.leans)
		v.leans.keep(&v.workspace, b)
		when, whenHangs := s.judge(s.when, b, true)
		if when == never {
			return false
		}
		v.status, v.first, v.rivals = never, nil, v.rivals[:0]
		if !s.cooling[s.action] {
			v.status, v.first = s.judge(s.actions[s.action].gate, b, s.greatest)
		}
		if whenHangs != nil {
			v.first = whenHangs
		}
		if v.status != never {
			s.lookAtScores(b)
		}
		if !v.leans.pin(b) {
			return true
		}
	}
	return false
}

// judge returns the truth of a gate that the search would like open or shut, and a comparison on which it hangs.
func (s *search) judge(g gate, b *box, wantOpen bool) (status truth, hangs *comparison) {
	v := &s.view
	status, v.open = g.in(b, v.open[:0])
	s.work += 1 + len(g) + len(v.open)*(1+len(b.assumed))
	if status != maybe {
		return status, nil
	}
	v.leans.settle(&v.workspace, wantOpen, v.open...)
	return maybe, v.open[0]
}

func (s *search) lookAtScores(b *box) {
	v := &s.view
	score := func(i int) form {
		if i == b.order {
			return v.score(&s.actions[i], &s.order)
		}
		return v.score(&s.actions[i], nil)
	}
	v.own = score(s.action)
	v.leans.toward(&v.own, s.greatest)
	for i := range s.actions {
		if i == s.action || s.cooling[i] {
			continue
		}
		status, hangs := s.judge(s.actions[i].gate, b, !s.greatest)
		if status != never {
			r := rival{action: i, hangs: hangs, score: score(i)}
			v.leans.toward(&r.score, !s.greatest)
			v.rivals = append(v.rivals, r)
		}
	}
}

// leadOf bounds a rival's lead, by the best of three ways.
func (s *search) leadOf(r *rival, b *box) span {
	v := &s.view
	clear(v.slopes)
	v.addSlopes(&r.score, 1)
	v.addSlopes(&v.own, -1)
	centre := r.score.centre - v.own.centre
	radius := v.swing() + r.score.rest + r.score.noise() + v.own.rest + v.own.noise()
	lead := span{max(r.score.lo-v.own.hi, centre-radius), min(r.score.hi-v.own.lo, centre+radius)}
	if lead.hi > 0 && s.neverOutscores(r.action, s.action, b) {
		lead.hi = 0
	}
	if lead.lo < 0 && s.neverOutscores(s.action, r.action, b) {
		lead.lo = 0
	}
	return lead
}

// neverOutscores reports whether no term of one action is ever above that of another. This settles exact ties.
func (m *Model) neverOutscores(one, other int, b *box) bool {
	if one == b.order {
		return false
	}
	others := m.actions[other].terms()
	for i, term := range m.actions[one].terms() {
		if !term.neverAbove(others[i], b.spans) {
			return false
		}
	}
	return true
}

// areTwins reports whether two actions have the same score at every point.
func (m *Model) areTwins(one, other, order int) bool {
	terms, others := m.actions[one].terms(), m.actions[other].terms()
	return one != order && other != order && slices.EqualFunc(terms[:], others[:], (*value).equals)
}

func (v *view) addSlopes(f *form, weight float64) {
	for i := range f.parts {
		v.slopes[f.parts[i].variable] += weight * f.parts[i].slope
	}
}

func (v *view) swing() (sum float64) {
	for _, slope := range v.slopes {
		sum += math.Abs(slope)
	}
	return sum
}

// mix bounds the sum of each rival's lead times its weight, and leaves that sum's slopes in the view.
func (v *view) mix() span {
	clear(v.slopes)
	var total, centre, rest float64
	for i := range v.rivals {
		r := &v.rivals[i]
		v.addSlopes(&r.score, r.weight)
		total += r.weight
		centre += r.weight * (r.score.centre - v.own.centre)
		rest += r.weight * (r.score.rest + r.score.noise())
	}
	v.addSlopes(&v.own, -total)
	radius := v.swing() + rest + total*(v.own.rest+v.own.noise())
	return span{centre - radius, centre + radius}
}

// stepToward moves the coordinates a share of the way to the corner where the slopes times a sign are highest.
func (v *view) stepToward(sign, share float64) {
	for i, slope := range v.slopes {
		if slope != 0 {
			v.coordinates[i] += share * (math.Copysign(1, sign*slope) - v.coordinates[i])
		}
	}
}
