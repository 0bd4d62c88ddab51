package prove

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
)

const none = engine.None

// A span is the numbers from lo to hi, with both ends.
type span struct{ lo, hi float64 }

var everything = span{math.Inf(-1), math.Inf(1)}

func (s span) isPoint() bool           { return s.lo == s.hi }
func (s span) middle() float64         { return (s.lo + s.hi) / 2 }
func (s span) radius() float64         { return (s.hi - s.lo) / 2 }
func (s span) size() float64           { return max(-s.lo, s.hi) }
func (s span) with(x float64) span     { return span{min(s.lo, x), max(s.hi, x)} }
func (s span) clamp(x float64) float64 { return kernel.Clamp(x, s.lo, s.hi) }
func (s span) clampAll(t span) span    { return span{s.clamp(t.lo), s.clamp(t.hi)} }

func (s span) times(t span) span {
	a, b, c, d := float64(s.lo*t.lo), float64(s.lo*t.hi), float64(s.hi*t.lo), float64(s.hi*t.hi)
	return span{min(a, b, c, d), max(a, b, c, d)}
}

func after(x float64) float64  { return math.Nextafter(x, math.Inf(1)) }
func before(x float64) float64 { return math.Nextafter(x, math.Inf(-1)) }

// A factor is a function of one variable, or is the constant offset if its variable is none.
type factor struct {
	variable      int
	curve         kernel.Curve // nil if it has none
	scale, offset float64
	clamp         span
	// cuts are where its straight pieces start, in rising order. Within a piece it is monotone, to the last bit.
	cuts []float64
}

func (f *factor) at(x float64) float64 {
	if f.curve != nil {
		x = f.curve.At(x)
	}
	return f.clamp.clamp(float64(x*f.scale) + f.offset)
}

// cutsIn returns the cuts that would split a span of the factor's variable.
func (f *factor) cutsIn(s span) []float64 {
	cuts := f.cuts
	for len(cuts) > 0 && cuts[0] <= s.lo {
		cuts = cuts[1:]
	}
	for len(cuts) > 0 && cuts[len(cuts)-1] > s.hi {
		cuts = cuts[:len(cuts)-1]
	}
	return cuts
}

func (f *factor) over(spans []span) span {
	if f.variable == none {
		return span{f.offset, f.offset}
	}
	s := spans[f.variable]
	first := f.at(s.lo)
	result := span{first, first}.with(f.at(s.hi))
	for _, cut := range f.cutsIn(s) {
		result = result.with(f.at(before(cut))).with(f.at(cut))
	}
	return result
}

// findCuts returns the curve's points, and the places where the clamp starts or stops to act.
func (f *factor) findCuts() (cuts []float64) {
	addCrossings := func(lo, hi float64) {
		for _, isClamped := range []func(float64) bool{
			func(x float64) bool { return f.at(x) == f.clamp.lo },
			func(x float64) bool { return f.at(x) == f.clamp.hi },
		} {
			if isClamped(lo) != isClamped(hi) {
				cuts = append(cuts, firstChange(lo, hi, isClamped))
			}
		}
	}
	if f.curve == nil {
		addCrossings(-MaxReading, MaxReading)
	}
	for i, point := range f.curve {
		cuts = append(cuts, point.X)
		if i > 0 {
			addCrossings(f.curve[i-1].X, before(point.X))
		}
	}
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

// firstChange returns the least number at which a property differs from that of lo. It must change once, by hi.
func firstChange(lo, hi float64, property func(float64) bool) float64 {
	// flip turns a double's bits into an integer of the same order, and back.
	flip := func(bits int64) int64 { return bits ^ (bits >> 63 & math.MaxInt64) }
	number := func(rank int64) float64 { return math.Float64frombits(uint64(flip(rank))) }
	from, to, atFirst := flip(int64(math.Float64bits(lo))), flip(int64(math.Float64bits(hi))), property(lo)
	for from+1 < to {
		middle := from + int64(uint64(to-from)/2)
		if property(number(middle)) == atFirst {
			from = middle
		} else {
			to = middle
		}
	}
	return number(to)
}

// A value is a clamped product of one or more factors. A lone factor has the clamp in it too.
type value struct {
	factors []factor
	clamp   span
}

func newValue(clamp span, factors ...factor) value {
	for i := range factors {
		f := &factors[i]
		f.clamp = everything
		if len(factors) == 1 {
			f.clamp = clamp
		}
		if f.variable != none {
			f.cuts = f.findCuts()
		}
	}
	return value{factors, clamp}
}

func (v *value) over(spans []span) span {
	product := v.factors[0].over(spans)
	for i := 1; i < len(v.factors); i++ {
		product = product.times(v.factors[i].over(spans))
	}
	return v.clamp.clampAll(product)
}

func (v *value) at(point []float64) float64 {
	product := 1.0
	for i := range v.factors {
		if f := &v.factors[i]; f.variable == none {
			product *= f.offset
		} else {
			product *= f.at(point[f.variable])
		}
	}
	return v.clamp.clamp(product)
}

func (f *factor) sameSource(g *factor) bool {
	return f.variable == g.variable && slices.Equal(f.curve, g.curve)
}

func (v *value) equals(w *value) bool {
	return slices.EqualFunc(v.factors, w.factors, func(f, g factor) bool {
		return f.sameSource(&g) && f.scale == g.scale && f.offset == g.offset
	})
}

// neverAbove reports whether v is sure to be at most w, at each point of a box. The two must have the same clamp.
func (v *value) neverAbove(w *value, spans []span) bool {
	if v.equals(w) || v.over(spans).hi <= w.over(spans).lo {
		return true
	}
	f, g := &v.factors[0], &w.factors[0]
	if len(v.factors) > 1 || len(w.factors) > 1 || f.variable == none || !f.sameSource(g) || f.offset > g.offset {
		return false
	}
	return f.scale == g.scale || f.scale < g.scale && f.curve == nil && spans[f.variable].lo >= 0
}
