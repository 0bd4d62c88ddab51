package goap

import "slices"

// A stateSet numbers distinct packed states in the order that they are added.
type stateSet struct {
	width int // words in a state
	count int32
	words []uint64 // the states, one after another
	slots []slot   // an open-addressed table, at most half full
	old   []slot   // scratch for growing
}

type slot struct {
	hash uint32
	id   int32 // the state's number plus 1, or 0 if the slot is free
}

// reset empties the set. The table shrinks, keeping its memory, so that a small
// search does not pay to clear up after a large one.
func (s *stateSet) reset(width int) {
	s.width = width
	s.count = 0
	s.words = s.words[:0]
	s.slots = zeroed(s.slots, 64)
}

func (s *stateSet) at(id int32) []uint64 {
	return s.words[int(id)*s.width:][:s.width]
}

// add returns a state's number, and whether it is new to the set.
func (s *stateSet) add(state []uint64) (id int32, added bool) {
	hash := hashOf(state)
	mask := uint32(len(s.slots) - 1)
	i := hash & mask
	for ; s.slots[i].id != 0; i = (i + 1) & mask {
		if found := s.slots[i]; found.hash == hash && slices.Equal(s.at(found.id-1), state) {
			return found.id - 1, false
		}
	}
	s.count++
	s.slots[i] = slot{hash, s.count}
	s.words = append(s.words, state...)
	if int(s.count) > len(s.slots)/2 {
		s.grow()
	}
	return s.count - 1, true
}

func (s *stateSet) grow() {
	s.old = append(s.old[:0], s.slots...)
	s.slots = zeroed(s.slots, 4*len(s.old))
	mask := uint32(len(s.slots) - 1)
	for _, entry := range s.old {
		if entry.id == 0 {
			continue
		}
		i := entry.hash & mask
		for s.slots[i].id != 0 {
			i = (i + 1) & mask
		}
		s.slots[i] = entry
	}
}

func hashOf(state []uint64) uint32 {
	const golden = 0x9e3779b97f4a7c15
	var h uint64
	for _, w := range state {
		h = (h ^ w ^ w>>32) * golden
		h ^= h >> 29
	}
	return uint32(h * golden >> 32)
}

// zeroed returns n zero values, in the memory of s if there is room.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
