package nav

import "math/bits"

// bitLines holds one bit for each cell, set if it is free, so that a scan along
// a line tests 64 cells at a time. A blocked border, at line and position -1
// and one past the last, ends every scan.
type bitLines struct {
	words  []uint64
	stride int // words to a line
}

func newBitLines(lines, length int) bitLines {
	stride := (length + 2 + 63) / 64
	return bitLines{make([]uint64, (lines+2)*stride), stride}
}

func (b *bitLines) address(line, pos int) (word int, bit uint) {
	return (line+1)*b.stride + (pos+1)>>6, uint(pos+1) & 63
}

func (b *bitLines) get(line, pos int) bool {
	word, bit := b.address(line, pos)
	return b.words[word]>>bit&1 != 0
}

func (b *bitLines) set(line, pos int, free bool) {
	word, bit := b.address(line, pos)
	b.words[word] &^= 1 << bit
	if free {
		b.words[word] |= 1 << bit
	}
}

// scan moves along a line from pos in direction step, +1 or -1. It stops at the
// first cell that is blocked or is beside an opening (a free cell that follows
// a blocked one on a neighbouring line), and reports whether that cell is free.
func (b *bitLines) scan(line, pos, step int) (stop int, free bool) {
	word, bit := b.address(line, pos)
	base := pos - int(bit)
	var carryAbove, carryBelow uint64
	if step > 0 {
		for ahead := ^uint64(1) << bit; ; ahead = ^uint64(0) {
			here, above, below := b.words[word], b.words[word-b.stride], b.words[word+b.stride]
			openings := above&^(above<<1|carryAbove) | below&^(below<<1|carryBelow)
			if stops := (^here | openings) & ahead; stops != 0 {
				n := bits.TrailingZeros64(stops)
				return base + n, here>>n&1 != 0
			}
			word++
			base += 64
			carryAbove, carryBelow = above>>63, below>>63
		}
	}
	for ahead := uint64(1)<<bit - 1; ; ahead = ^uint64(0) {
		here, above, below := b.words[word], b.words[word-b.stride], b.words[word+b.stride]
		openings := above&^(above>>1|carryAbove) | below&^(below>>1|carryBelow)
		if stops := (^here | openings) & ahead; stops != 0 {
			n := bits.Len64(stops) - 1
			return base + n, here>>n&1 != 0
		}
		word--
		base -= 64
		carryAbove, carryBelow = above<<63, below<<63
	}
}
