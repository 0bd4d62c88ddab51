package prove

import "math"

// A form describes a number over a box, in two ways. It lies in span, which is exact for the runtime's rounding.
// It is also within rest + noise() of centre plus each part's slope times its variable, scaled to run from -1 to 1.
// The second way lets a variable cancel between two scores.
type form struct {
	span
	centre, rest float64
	magnitude    float64 // bounds every number that was rounded on the way
	parts        []part
}

// A part is one use of a variable in a form.
type part struct {
	variable     int
	slope        float64
	reach        float64 // roughly how far the variable can move the number, which guides the search only
	rises, falls bool    // whether the rounded number can do so as the variable rises
	bent         bool    // whether the number may be other than straight in the variable, with the others held
}

// noise bounds the rounding in a form and in the runtime, each of which is a few hundred steps of 2^-53 at most.
// The constant covers underflow.
func (f *form) noise() float64 { return 1e-12*f.magnitude + 1e-60 }

// swing returns how far the straight part of a form goes from its centre.
func (f *form) swing() (sum float64) {
	for i := range f.parts {
		sum += math.Abs(f.parts[i].slope)
	}
	return sum
}

func constantForm(x float64) form { return form{span: span{x, x}, centre: x, magnitude: math.Abs(x)} }

// A workspace makes forms over one box. Their parts lie one after another in its memory,
// so the two operands of an operation must be the last two forms made. Both are used up.
type workspace struct {
	spans []span
	parts []part
}

func (w *workspace) reset(spans []span) { w.spans, w.parts = spans, w.parts[:0] }

// finish gives a form the last so many parts, or drops them if it is constant.
func (w *workspace) finish(f form, parts int) form {
	start := len(w.parts) - parts
	if f.isPoint() {
		w.parts = w.parts[:start]
		return constantForm(f.lo)
	}
	f.parts = w.parts[start:]
	return f
}

// last returns the parts of the last two forms, as they may have moved since the first was made.
func (w *workspace) last(f, g *form) (ofF, ofG []part) {
	both := w.parts[len(w.parts)-len(f.parts)-len(g.parts):]
	return both[:len(f.parts)], both[len(f.parts):]
}

// factor follows the chord between a factor's ends, and puts its corners into the rest.
func (w *workspace) factor(f *factor) form {
	if f.variable == none {
		return constantForm(f.offset)
	}
	s := w.spans[f.variable]
	first := f.at(s.lo)
	if s.isPoint() {
		return constantForm(first)
	}
	last := f.at(s.hi)
	p := part{variable: f.variable, slope: (last - first) / 2}
	heights, offChord, previous := span{first, first}, span{}, first
	visit := func(x, y float64) {
		heights = heights.with(y)
		offChord = offChord.with(y - first - (last-first)*((x-s.lo)/(s.hi-s.lo)))
		p.rises, p.falls = p.rises || y > previous, p.falls || y < previous
		previous = y
	}
	for _, cut := range f.cutsIn(s) {
		visit(before(cut), f.at(before(cut)))
		visit(cut, f.at(cut))
	}
	visit(s.hi, last)
	source := s.size()
	if f.curve != nil {
		source = 0
		for _, point := range f.curve {
			source = max(source, math.Abs(point.Y))
		}
	}
	magnitude := source*math.Abs(f.scale) + math.Abs(f.offset)
	// A bend as small as a rounding, such as a clamp at the very end of the span, is within the noise.
	p.bent = offChord.size() > 1e-15*magnitude
	p.reach = heights.radius()
	w.parts = append(w.parts, p)
	return w.finish(form{
		span: heights, centre: (first+last)/2 + offChord.middle(), rest: offChord.radius(), magnitude: magnitude + 2*offChord.size(),
	}, 1)
}

func (w *workspace) value(v *value) form {
	product := w.factor(&v.factors[0])
	for i := 1; i < len(v.factors); i++ {
		product = w.times(product, w.factor(&v.factors[i]))
	}
	product = w.clamp(product, v.clamp)
	if product.noise() > product.radius() && !product.isPoint() {
		return flattened(product)
	}
	return product
}

// flattened keeps only the span of a form. That suits a huge number under a small clamp, whose magnitude could overflow.
func flattened(f form) form {
	for i := range f.parts {
		f.parts[i].slope, f.parts[i].bent = 0, true
	}
	return form{span: f.span, centre: f.middle(), rest: f.radius(), magnitude: f.size(), parts: f.parts}
}

// clamp follows the chord of the clamp over the span of f.
func (w *workspace) clamp(f form, to span) form {
	heights := to.clampAll(f.span)
	if heights == f.span {
		return f
	}
	if heights.isPoint() {
		return w.finish(form{span: heights}, len(f.parts))
	}
	slope := heights.radius() / f.radius()
	chord := func(x float64) float64 { return heights.lo + slope*(x-f.lo) }
	offChord := span{}.with(heights.lo - chord(heights.lo)).with(heights.hi - chord(heights.hi))
	for i := range f.parts {
		p := &f.parts[i]
		p.slope, p.reach, p.bent = p.slope*slope, p.reach*slope, true
	}
	return form{
		span: heights, centre: chord(f.centre) + offChord.middle(), rest: slope*f.rest + offChord.radius(),
		magnitude: 3 * f.magnitude, parts: f.parts,
	}
}

func (w *workspace) times(f, g form) form {
	swingF, swingG := f.swing(), g.swing()
	ofF, ofG := w.last(&f, &g)
	scaleParts(ofF, &g)
	scaleParts(ofG, &f)
	for i := range ofF {
		for j := range ofG {
			ofF[i].bent = ofF[i].bent || ofF[i].variable == ofG[j].variable
		}
	}
	return w.finish(form{
		span:      f.times(g.span),
		centre:    f.centre * g.centre,
		rest:      math.Abs(f.centre)*g.rest + math.Abs(g.centre)*f.rest + (swingF+f.rest)*(swingG+g.rest),
		magnitude: f.magnitude * g.magnitude,
	}, len(ofF)+len(ofG))
}

func scaleParts(parts []part, by *form) {
	for i := range parts {
		p := &parts[i]
		p.slope *= by.centre
		p.reach *= by.size()
		p.rises, p.falls = p.rises && by.hi > 0 || p.falls && by.lo < 0, p.falls && by.hi > 0 || p.rises && by.lo < 0
	}
}

// plus returns f + weight * g, for a positive weight.
func (w *workspace) plus(f form, weight float64, g form) form {
	ofF, ofG := w.last(&f, &g)
	for i := range ofG {
		ofG[i].slope *= weight
		ofG[i].reach *= weight
	}
	return w.finish(form{
		span:      span{f.lo + float64(weight*g.lo), f.hi + float64(weight*g.hi)},
		centre:    f.centre + weight*g.centre,
		rest:      f.rest + weight*g.rest,
		magnitude: f.magnitude + weight*g.magnitude,
	}, len(ofF)+len(ofG))
}

// score takes the steps of kernel.Terms.Score. The order is nil unless the action is the ordered one.
func (w *workspace) score(a *action, order *value) form {
	gene := w.value(&a.gene)
	pull := constantForm(0.5)
	if order != nil {
		pull = w.plus(pull, 0.55, w.value(order))
	}
	pull = w.plus(pull, 0.4, w.value(&a.smell))
	pull = w.plus(pull, 0.2, w.value(&a.demand))
	score := w.times(gene, pull)
	score = w.times(score, w.value(&a.personal))
	return w.times(score, w.value(&a.bias))
}
