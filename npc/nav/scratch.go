package nav

import "sync"

// A pool lends search buffers to concurrent queries. Unlike sync.Pool it keeps
// them through garbage collections, so a warm query never allocates.
type pool[T any] struct {
	mu   sync.Mutex
	idle []*T
}

func (p *pool[T]) get() *T {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.idle) - 1
	if last < 0 {
		return new(T)
	}
	item := p.idle[last]
	p.idle = p.idle[:last]
	return item
}

func (p *pool[T]) put(item *T) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, item)
}

// A markSet is a set of small integers that empties in constant time.
type markSet struct {
	stamps []uint32 // by integer; it is in the set if its stamp is now
	now    uint32
}

// reset empties the set and makes room for the integers below n.
func (m *markSet) reset(n int) {
	m.now++
	if len(m.stamps) != n || m.now == 0 {
		m.stamps, m.now = make([]uint32, n), 1
	}
}

func (m *markSet) has(i int) bool { return m.stamps[i] == m.now }

// add reports whether i is new to the set.
func (m *markSet) add(i int) bool {
	isNew := !m.has(i)
	m.stamps[i] = m.now
	return isNew
}

// A costTable holds the cheapest known cost of reaching each place.
type costTable struct {
	known markSet
	best  []float64
}

func (c *costTable) reset(n int) {
	c.known.reset(n)
	if len(c.best) != n {
		c.best = make([]float64, n)
	}
}

// improve records cost if it is the first for i, or beats the best by more
// than margin, and reports whether it did.
func (c *costTable) improve(i int, cost, margin float64) bool {
	isNew := c.known.add(i)
	if !isNew && cost >= c.best[i]-margin {
		return false
	}
	c.best[i] = cost
	return true
}

// A queue is a binary heap of search nodes, least estimate first. Ties go to
// the newer node, which tends to be nearer the goal.
type queue []queued

type queued struct {
	estimate float64
	node     int
}

func (a queued) before(b queued) bool {
	return a.estimate < b.estimate || a.estimate == b.estimate && a.node > b.node
}

func (q *queue) push(node int, estimate float64) {
	item := queued{estimate, node}
	heap := append(*q, item)
	i := len(heap) - 1
	for ; i > 0 && item.before(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = item
	*q = heap
}

func (q *queue) pop() int {
	heap := *q
	last := len(heap) - 1
	top, item := heap[0], heap[last]
	i := 0
	for child := 1; child < last; child = 2*i + 1 {
		if child+1 < last && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(item) {
			break
		}
		heap[i] = heap[child]
		i = child
	}
	heap[i] = item
	*q = heap[:last]
	return top.node
}
