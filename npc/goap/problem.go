package goap

import (
	"math"
	"slices"
)

// A problem is the part of a domain that bears on one goal. Leaving out the
// rest loses no cheapest plan, and merges states that differ only in what does
// not matter.
type problem struct {
	wants []test
	masks []uint64 // the bits of a state that matter
	moves []move   // in the order of their actions

	// Each move is filed under one flag that it needs, or in unfiled, so that a
	// state tries few moves that do not apply.
	filed   [][]int32
	filedAt []uint64 // the flags with moves filed under them
	unfiled []int32

	landmarks []landmark
	roots     uint64 // the landmarks that the goal itself wants
}

// A move is an action within a problem, with its tests and changes joined.
type move struct {
	rule
	action int
}

// A writer is an action's change to some fact.
type writer struct {
	change
	action int
}

func writersByFact(rules []rule, facts int) [][]writer {
	writers := make([][]writer, facts)
	for action, r := range rules {
		for _, c := range r.changes {
			writers[c.fact] = append(writers[c.fact], writer{c, action})
		}
	}
	return writers
}

// newProblem cuts a domain down to one goal. flags is the number of flags, and width the words in a state.
func newProblem(wants []test, rules []rule, writers [][]writer, flags, width int) *problem {
	p := &problem{
		wants:   joinTests(wants),
		masks:   make([]uint64, width),
		filed:   make([][]int32, flags),
		filedAt: make([]uint64, wordsFor(flags)),
	}
	useful := p.traceBack(wants, rules, writers)
	moveOf := make([]int, len(rules))
	for action, r := range rules {
		if !useful[action] {
			continue
		}
		changes := slices.DeleteFunc(slices.Clone(r.changes), func(c change) bool { return p.masks[c.word]&c.mask == 0 })
		moveOf[action] = len(p.moves)
		p.file(int32(len(p.moves)), r.needs)
		p.moves = append(p.moves, move{rule{joinTests(r.needs), joinChanges(changes)}, action})
	}
	p.findLandmarks(wants, rules, writers, moveOf)
	return p
}

// traceBack works back from the goal, marking in p.masks the facts that matter
// and returning which actions can help.
func (p *problem) traceBack(wants []test, rules []rule, writers [][]writer) []bool {
	useful := make([]bool, len(rules))
	seen := map[test]bool{}
	for queue := slices.Clone(wants); len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if seen[t] {
			continue
		}
		seen[t] = true
		p.masks[t.word] |= t.mask
		if t.numeric() {
			p.masks[t.word] = math.MaxUint64
		}
		for _, w := range writers[t.fact] {
			// Any assignment may bring a number within reach of an addition.
			assigns := t.numeric() && w.delta == 0
			if !useful[w.action] && (assigns || w.achieves(&t)) {
				useful[w.action] = true
				queue = append(queue, rules[w.action].needs...)
			}
		}
	}
	return useful
}

// file puts a move under whichever of its flags has the fewest so far.
func (p *problem) file(move int32, needs []test) {
	best := -1
	for _, t := range needs {
		if t.want != 0 && (best < 0 || len(p.filed[t.fact]) < len(p.filed[best])) {
			best = t.fact
		}
	}
	if best < 0 {
		p.unfiled = append(p.unfiled, move)
		return
	}
	p.filed[best] = append(p.filed[best], move)
	p.filedAt[best/64] |= 1 << (best % 64)
}
