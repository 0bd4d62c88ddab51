package goap

import (
	"math"
	"slices"
)

// A test is a Condition on a packed state. Its mask is 0 if it is numeric.
type test struct {
	fact, word int     // the fact's id, and the index of its word in a state
	mask, want uint64  // for flags: the bits to look at, and their wanted values
	low, high  float64 // for a number: the range allowed, ends included
}

func (t *test) numeric() bool { return t.mask == 0 }

func (t *test) accepts(word uint64) bool {
	if !t.numeric() {
		return word&t.mask == t.want
	}
	x := math.Float64frombits(word)
	return t.low <= x && x <= t.high
}

func allHold(tests []test, state []uint64) bool {
	for i := range tests {
		if t := &tests[i]; !t.accepts(state[t.word]) {
			return false
		}
	}
	return true
}

// A change is an Effect on a packed state. It adds delta if that is not 0, and
// otherwise replaces the masked bits.
type change struct {
	fact, word int
	mask, bits uint64
	delta      float64
}

func applyAll(changes []change, state []uint64) {
	for i := range changes {
		c := &changes[i]
		if c.delta != 0 {
			state[c.word] = math.Float64bits(math.Float64frombits(state[c.word]) + c.delta)
		} else {
			state[c.word] = state[c.word]&^c.mask | c.bits
		}
	}
}

// achieves reports whether c, a change to t's fact, can turn t from false to true.
func (c *change) achieves(t *test) bool {
	switch {
	case c.delta > 0:
		return !math.IsInf(t.low, -1)
	case c.delta < 0:
		return !math.IsInf(t.high, 1)
	}
	return t.accepts(c.bits)
}

// joinTests folds the tests of flags in one word into one test, which is quicker
// to run but no longer has a single fact.
func joinTests(tests []test) []test {
	var joined []test
	for _, t := range tests {
		i := slices.IndexFunc(joined, func(j test) bool { return j.word == t.word })
		if i < 0 || t.numeric() {
			joined = append(joined, t)
			continue
		}
		joined[i].mask |= t.mask
		joined[i].want |= t.want
	}
	return joined
}

// joinChanges does for changes what joinTests does for tests.
func joinChanges(changes []change) []change {
	var joined []change
	for _, c := range changes {
		i := slices.IndexFunc(joined, func(j change) bool { return j.word == c.word })
		if i < 0 {
			joined = append(joined, c)
			continue
		}
		joined[i].mask |= c.mask
		joined[i].bits |= c.bits
	}
	return joined
}

// wordsFor is the number of words that hold n bits.
func wordsFor(n int) int { return (n + 63) / 64 }
