//go:build !amd64 || purego

package vector

// HasAVX2 reports whether this build and this processor have the AVX2 path.
var HasAVX2 = false

const noAVX2 = "vector: this build has no AVX2 path"

func expAVX2([]float64)                                  { panic(noAVX2) }
func scoreAVX2(_, _, _, _, _, _, _ []float64)            { panic(noAVX2) }
func exponentsAVX2([]float64, int, int, float64)         { panic(noAVX2) }
func pickAVX2([]int32, []float64, []float64, int)        { panic(noAVX2) }
func signalsAVX2(_, _, _ []float64, _ []uint64)          { panic(noAVX2) }
func risingSignalsAVX2(_, _, _, _ []float64, _ []uint64) { panic(noAVX2) }
func countDownAVX2([]float64, float64, []uint64)         { panic(noAVX2) }
func aboveAVX2([]float64, float64, []uint64)             { panic(noAVX2) }
func belowAVX2([]float64, float64, []uint64)             { panic(noAVX2) }
func reachedAVX2(_, _ []float64, _ []uint64)             { panic(noAVX2) }
func hasNaNAVX2([]float64) bool                          { panic(noAVX2) }
func indexesAVX2([]int32, []uint64, int32) int           { panic(noAVX2) }
func prefetchAVX2(*byte, int)                            { panic(noAVX2) }
