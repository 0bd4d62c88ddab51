package goap

import (
	"math/bits"
	"slices"
)

// doubtAfter is the number of expansions after which a search checks that its
// goal is within reach at all. Most end sooner, and never pay for the check.
const doubtAfter = 64

// A search is A* with its reusable memory.
type search struct {
	costs []float64 // by move, set by the caller; +Inf rules a move out
	path  []int32   // the moves of the plan found

	states    stateSet
	nodes     []node // by state
	open      frontier
	estimator estimator
	reach     reach
	next      []uint64 // the state being built
	usable    []uint64 // the set of moves that apply to the state being expanded
}

// A node is the cheapest way to a state that is known so far.
type node struct {
	cost, estimate float64
	parent, move   int32
}

// run leaves a cheapest plan in s.path, or returns ErrNoPlan or ErrBudget.
func (s *search) run(p *problem, start []uint64, budget int) (expanded int, err error) {
	s.begin(p, start)
	for len(s.open) > 0 {
		best := s.open.pop()
		if best.cost > s.nodes[best.id].cost {
			continue // A cheaper way there has been found since.
		}
		if s.nodes[best.id].estimate == 0 && allHold(p.wants, s.states.at(best.id)) {
			s.trace(best.id)
			return expanded, nil
		}
		if expanded == min(budget, doubtAfter) && !s.reach.possible(p, s.costs, start) {
			break
		}
		if expanded == budget {
			return expanded, ErrBudget
		}
		expanded++
		s.expand(p, best.id)
	}
	return expanded, ErrNoPlan
}

func (s *search) begin(p *problem, start []uint64) {
	s.states.reset(len(start))
	s.nodes, s.open = s.nodes[:0], s.open[:0]
	s.usable = zeroed(s.usable, wordsFor(len(p.moves)))
	s.next = append(s.next[:0], start...)
	s.estimator.price(p, s.costs)
	s.visit(p, -1, -1, 0)
}

// expand visits each successor of a state, in the order of the moves.
func (s *search) expand(p *problem, id int32) {
	state := s.states.at(id)
	cost := s.nodes[id].cost
	s.markUsable(p, p.unfiled, state)
	for word, flags := range p.filedAt {
		for set := flags & state[word]; set != 0; set &= set - 1 {
			s.markUsable(p, p.filed[word*64+bits.TrailingZeros64(set)], state)
		}
	}
	for word, moves := range s.usable {
		s.usable[word] = 0
		for ; moves != 0; moves &= moves - 1 {
			m := word*64 + bits.TrailingZeros64(moves)
			copy(s.next, state)
			applyAll(p.moves[m].changes, s.next)
			s.visit(p, id, int32(m), cost+s.costs[m])
		}
	}
}

func (s *search) markUsable(p *problem, moves []int32, state []uint64) {
	for _, m := range moves {
		if allHold(p.moves[m].needs, state) && !ruledOut(s.costs[m]) {
			s.usable[m>>6] |= 1 << (m & 63)
		}
	}
}

// visit records a way to s.next, and opens that state if the way is its
// cheapest yet, even if it was expanded before.
func (s *search) visit(p *problem, parent, move int32, cost float64) {
	id, added := s.states.add(s.next)
	if added {
		s.nodes = append(s.nodes, node{estimate: s.estimator.estimate(p, s.next)})
	} else if cost >= s.nodes[id].cost {
		return
	}
	n := &s.nodes[id]
	n.cost, n.parent, n.move = cost, parent, move
	if !ruledOut(n.estimate) {
		s.open.push(candidate{cost + n.estimate, cost, id})
	}
}

// trace puts in s.path the moves that lead from the start to a state.
func (s *search) trace(id int32) {
	s.path = s.path[:0]
	for n := s.nodes[id]; n.parent >= 0; n = s.nodes[n.parent] {
		s.path = append(s.path, n.move)
	}
	slices.Reverse(s.path)
}
