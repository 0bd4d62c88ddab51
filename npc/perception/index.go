package perception

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

const (
	noSlot      = -1
	firstSide   = 8
	minCellSize = 1e-3
)

// An index finds the items near a point. The ground is cut into square cells,
// which wrap round onto a square table of lists, so that near cells are near in
// memory however large the world is. Moving an item takes constant time.
type index[T any] struct {
	cellSize float64
	side     int     // of the table; a power of two
	heads    []int32 // the first slot of each list
	slots    []slot[T]
	free     []int32 // the indexes of the slots that are not in use
}

// A slot holds one item, and links it into the list of its bucket.
type slot[T any] struct {
	position   r3.Vec
	next, prev int32
	bucket     int32 // noSlot while the slot is free
	item       T
}

func (x *index[T]) cell(coordinate float64) int64 { return int64(math.Floor(coordinate / x.cellSize)) }

func (x *index[T]) bucket(column, row int64) int32 {
	mask := int64(x.side - 1)
	return int32((row&mask)*int64(x.side) + column&mask)
}

// add returns the item's slot, which is its own until it is removed.
func (x *index[T]) add(position r3.Vec, item T) int32 {
	if len(x.free) == 0 {
		if len(x.slots) >= len(x.heads) {
			x.grow()
		}
		x.free = append(x.free, int32(len(x.slots)))
		x.slots = append(x.slots, slot[T]{})
	}
	i := x.free[len(x.free)-1]
	x.free = x.free[:len(x.free)-1]
	x.slots[i] = slot[T]{position: position, item: item}
	x.link(i)
	return i
}

// grow doubles the table's side. It is called only when no slot is free.
func (x *index[T]) grow() {
	x.side = max(firstSide, 2*x.side)
	x.heads = make([]int32, x.side*x.side)
	for i := range x.heads {
		x.heads[i] = noSlot
	}
	for i := range x.slots {
		x.link(int32(i))
	}
}

func (x *index[T]) move(i int32, position r3.Vec) {
	s := &x.slots[i]
	s.position = position
	if x.bucket(x.cell(position.X), x.cell(position.Y)) != s.bucket {
		x.unlink(i)
		x.link(i)
	}
}

func (x *index[T]) remove(i int32) {
	x.unlink(i)
	x.slots[i].bucket = noSlot
	x.free = append(x.free, i)
}

func (x *index[T]) link(i int32) {
	s := &x.slots[i]
	s.bucket = x.bucket(x.cell(s.position.X), x.cell(s.position.Y))
	s.prev = noSlot
	s.next = x.heads[s.bucket]
	x.heads[s.bucket] = i
	if s.next != noSlot {
		x.slots[s.next].prev = i
	}
}

func (x *index[T]) unlink(i int32) {
	s := &x.slots[i]
	if s.prev == noSlot {
		x.heads[s.bucket] = s.next
	} else {
		x.slots[s.prev].next = s.next
	}
	if s.next != noSlot {
		x.slots[s.next].prev = s.prev
	}
}

// within visits each item no further than radius from centre, with its squared distance.
func (x *index[T]) within(centre r3.Vec, radius float64, visit func(s *slot[T], squared float64)) {
	if len(x.free) == len(x.slots) {
		return
	}
	// A span wider than the table would come round to the same lists again.
	span := func(middle float64) (first, last int64) {
		first = x.cell(middle - radius)
		return first, min(x.cell(middle+radius), first+int64(x.side)-1)
	}
	left, right := span(centre.X)
	bottom, top := span(centre.Y)
	for row := bottom; row <= top; row++ {
		for column := left; column <= right; column++ {
			for i := x.heads[x.bucket(column, row)]; i != noSlot; i = x.slots[i].next {
				if squared := r3.Norm2(r3.Sub(x.slots[i].position, centre)); squared <= radius*radius {
					visit(&x.slots[i], squared)
				}
			}
		}
	}
}
