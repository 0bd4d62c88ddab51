package prove

import (
	"container/heap"
	"context"
	"math"
	"slices"
)

// A search looks for the least or the greatest chance of an action. The other actions are its rivals.
// It works on the chance times sign, called the cost, so that it always seeks the least.
type search struct {
	*Model
	ctx      context.Context
	action   int
	greatest bool
	sign     float64 // -1 if it seeks the greatest chance, and otherwise 1
	when     gate
	anyOrder bool
	orders   []int
	cooling  []bool // by action: the choice that suits the search best

	hasGoal bool
	goal    float64 // the search ends at a cost below this, and drops each box that has none

	best      float64 // the least cost that the runtime has given, at bestPoint under bestOrder
	bestPoint []float64
	bestOrder int
	floor     float64 // the least bound of any box that is done with

	queue         queue
	overflow      []*node // taken depth first, while the queue is full
	work, maxWork int     // counted in scores and comparisons that were bounded
	stopped       bool

	referee *referee
	view    view
}

// A node is a box that has been bounded.
type node struct {
	bound   float64 // no cost in the box is lower
	urgency float64 // in the order of -bound, but still tells boxes apart where chances round to 0 or 1
	depth   int
	split   func() []*box // nil if splitting cannot help
}

// A queue is a heap of nodes, the most urgent first.
type queue []*node

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].urgency > q[j].urgency || q[i].urgency == q[j].urgency && q[i].depth > q[j].depth
}
func (q *queue) Push(n any) { *q = append(*q, n.(*node)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = slices.Delete(*q, len(*q)-1, len(*q))
	return last
}

// queuedSpans limits the queue to about 100 MB.
const queuedSpans = 6 << 20

func (m *Model) newSearch(ctx context.Context, q Question, maxWork int) *search {
	s := &search{
		Model: m, ctx: ctx, action: q.Action, greatest: q.Greatest, sign: 1, when: m.gate(q.When),
		anyOrder: q.Order == AnyOrder, orders: m.orders(q), maxWork: maxWork,
		best: math.Inf(1), floor: math.Inf(1), referee: m.newReferee(), view: m.newView(),
	}
	if q.Greatest {
		s.sign = -1
	}
	for i, a := range m.actions {
		s.cooling = append(s.cooling, a.cools && q.Greatest != (i == q.Action))
	}
	return s
}

func (s *search) mustStop() bool {
	s.stopped = s.stopped || s.work >= s.maxWork || s.ctx.Err() != nil
	return s.stopped
}

func (s *search) isRefuted() bool { return s.hasGoal && s.best < s.goal }

// cutoff returns the bound from which a box is of no interest.
func (s *search) cutoff() float64 {
	if s.hasGoal {
		return s.goal
	}
	return s.best - Tolerance
}

func (s *search) run() error {
	start, impossible := s.find([]need{{s.when, true}}, func() bool { s.work += len(s.when); return s.mustStop() })
	if impossible {
		return ErrImpossible
	}
	if start == nil {
		s.floor = min(0, s.sign)
		return nil
	}
	s.try(start, s.orders[0])
	for _, order := range s.orders {
		if s.best == min(0, s.sign) || s.mustStop() {
			s.floor = min(0, s.sign) // which no cost is below
			break
		}
		root := s.wholeBox()
		root.order = order
		s.add(root)
	}
	for len(s.queue)+len(s.overflow) > 0 && !s.isRefuted() && !s.mustStop() {
		n := s.take()
		if n.bound >= s.cutoff() {
			s.floor = min(s.floor, n.bound)
			continue
		}
		for _, child := range n.split() {
			s.add(child)
		}
	}
	for _, n := range slices.Concat(s.queue, s.overflow) {
		s.floor = min(s.floor, n.bound)
	}
	return nil
}

func (s *search) take() *node {
	if len(s.overflow) == 0 {
		return heap.Pop(&s.queue).(*node)
	}
	n := s.overflow[len(s.overflow)-1]
	s.overflow = s.overflow[:len(s.overflow)-1]
	return n
}

// add bounds a box, tries its most promising point, and keeps it if it is still of interest.
func (s *search) add(b *box) {
	if !s.look(b) {
		return
	}
	chance, lead := s.bound(b)
	n := &node{bound: s.sign * chance, urgency: s.sign * lead, depth: b.depth}
	if n.bound < s.cutoff() || !s.hasGoal {
		v := &s.view
		s.place(b, v.coordinates, v.point)
		n.split = s.chooseSplit(b)
		s.repair(b, v.point)
		s.try(v.point, b.order)
	}
	switch {
	case n.bound >= s.cutoff() || n.split == nil:
		s.floor = min(s.floor, n.bound)
	case len(s.queue)*(len(b.spans)+16) < queuedSpans:
		heap.Push(&s.queue, n)
	default:
		s.overflow = append(s.overflow, n)
	}
}

// try puts a point to the runtime, and keeps it if it is the best so far.
func (s *search) try(point []float64, order int) {
	if !s.when.openAt(point) {
		return
	}
	cost := s.sign * s.referee.chance(&Witness{Point: s.point(point), Order: order, Cooling: s.cooling}, s.action)
	if cost < s.best {
		s.best, s.bestPoint, s.bestOrder = cost, slices.Clone(point), order
	}
}

func (s *search) extreme() Extreme {
	proved, reached := math.Abs(s.floor), math.Abs(min(s.best, max(0, s.sign)))
	if s.greatest {
		return Extreme{reached, proved}
	}
	return Extreme{proved, reached}
}
