// Package vector applies the arithmetic of package kernel to whole columns of
// agents, for gai/swarm, or to all the actions of a lone agent. Each function has an AVX2 path and a portable one,
// which give the same bits: neither fuses a multiplication with an addition.
//
// The AVX2 path takes as much of a column as fills its vectors, and the
// portable path takes the rest. Nothing here checks its numbers.
package vector

//go:generate go run -tags avo ./generate -out avx2_amd64.s -stubs avx2_amd64.go -pkg vector

// Width is the number of agents in a vector.
const Width = 4

// UseAVX2 selects the path. It starts as HasAVX2. A test or a benchmark may
// clear it, and set it back, while no kernel is running.
var UseAVX2 = HasAVX2

// vectored returns how many of n elements the AVX2 path takes, in steps of a power of two.
func vectored(n, step int) int {
	if !UseAVX2 {
		return 0
	}
	return n &^ (step - 1)
}
