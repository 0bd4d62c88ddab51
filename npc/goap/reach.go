package goap

import "math"

// A reach bounds the values that each fact can ever take, by pretending that
// actions undo nothing. It shows many goals to be impossible that a search,
// given a counter to raise for ever, could not.
type reach struct {
	words []wordReach
	used  []bool // by move
}

type wordReach struct {
	ones, zeros uint64  // for flags: the bits that can be 1, and 0
	low, high   float64 // for a number
}

// possible is false only if no plan exists.
func (r *reach) possible(p *problem, costs []float64, start []uint64) bool {
	r.words, r.used = r.words[:0], r.used[:0]
	for _, w := range start {
		x := math.Float64frombits(w)
		r.words = append(r.words, wordReach{w, ^w, x, x})
	}
	for _, cost := range costs {
		r.used = append(r.used, ruledOut(cost))
	}
	for grew := true; grew; {
		if r.allows(p.wants) {
			return true
		}
		grew = false
		for i := range p.moves {
			if m := &p.moves[i]; !r.used[i] && r.allows(m.needs) {
				r.widen(m.changes)
				r.used[i] = true
				grew = true
			}
		}
	}
	return false
}

// allows reports whether each test could hold, for some values within the bounds.
func (r *reach) allows(tests []test) bool {
	for _, t := range tests {
		w := &r.words[t.word]
		if t.numeric() && (w.high < t.low || w.low > t.high) {
			return false
		}
		if t.want&^w.ones != 0 || t.mask&^t.want&^w.zeros != 0 {
			return false
		}
	}
	return true
}

// widen extends the bounds by all that some changes could do, however often they were made.
func (r *reach) widen(changes []change) {
	for _, c := range changes {
		w := &r.words[c.word]
		switch {
		case c.delta > 0:
			w.high = math.Inf(1)
		case c.delta < 0:
			w.low = math.Inf(-1)
		default: // Widen both views of the word; tests read only the right one.
			x := math.Float64frombits(c.bits)
			*w = wordReach{w.ones | c.bits, w.zeros | c.mask&^c.bits, min(w.low, x), max(w.high, x)}
		}
	}
}
