//go:build !purego

package vector

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// HasAVX2 reports whether this build and this processor have the AVX2 path.
var HasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// setBits lists the positions of the set bits of each byte.
var setBits = func() (table [256][8]uint8) {
	for b := range table {
		found := 0
		for rest := uint8(b); rest != 0; rest &= rest - 1 {
			table[b][found] = uint8(bits.TrailingZeros8(rest))
			found++
		}
	}
	return table
}()

func indexesAVX2(out []int32, set []uint64, first int32) int {
	return expandAVX2(out, set, first, &setBits)
}
