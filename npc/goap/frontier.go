package goap

// A frontier is a binary heap of the states that are yet to be expanded. It is
// not container/heap, which would allocate for each entry.
type frontier []candidate

type candidate struct {
	total float64 // the cost so far plus the estimate
	cost  float64
	id    int32
}

// before is a total order, so ties do not depend on the heap's shape.
func (c *candidate) before(other *candidate) bool {
	if c.total != other.total {
		return c.total < other.total
	}
	if c.cost != other.cost {
		return c.cost > other.cost
	}
	return c.id < other.id
}

func (f *frontier) push(c candidate) {
	*f = append(*f, c)
	f.raise(len(*f)-1, c)
}

// raise puts c in the hole at i, or as far above it as it belongs.
func (f *frontier) raise(i int, c candidate) {
	heap := *f
	for i > 0 && c.before(&heap[(i-1)/2]) {
		heap[i] = heap[(i-1)/2]
		i = (i - 1) / 2
	}
	heap[i] = c
}

// pop removes the first candidate. The hole sinks to a leaf, and the last entry is raised from there.
func (f *frontier) pop() candidate {
	heap := *f
	last := len(*f) - 1
	first := heap[0]
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		if child+1 < last && heap[child+1].before(&heap[child]) {
			child++
		}
		heap[hole] = heap[child]
		hole = child
	}
	f.raise(hole, heap[last])
	*f = heap[:last]
	return first
}
