// Package kernel is the arithmetic of sections 1 and 2 of docs/spec.md, on which
// package engine, the gene pool and the protocol's kernel methods are built. It
// checks no input: its callers do.
//
// Every product that feeds a sum is wrapped in float64(), which stops the
// compiler from fusing the two into one differently rounded instruction.
package kernel

import "math"

// Clamp limits x to [lo, hi]. NaN gives lo.
func Clamp(x, lo, hi float64) float64 {
	if x > hi {
		return hi
	}
	if x > lo {
		return x
	}
	return lo
}

// Clamp01 limits x to [0, 1]. NaN gives 0.
func Clamp01(x float64) float64 { return ClampUpTo(x, 1) }

// ClampUpTo is Clamp from 0 to a positive hi. One comparison of bits passes every x that is in range already.
func ClampUpTo(x, hi float64) float64 {
	if math.Float64bits(x) > math.Float64bits(hi) {
		if x > 0 {
			return hi
		}
		return 0
	}
	return x
}

// InUnit reports whether Clamp01 would leave every bit of x as it is.
func InUnit(x float64) bool { return math.Float64bits(x) <= math.Float64bits(1) }

// The constants of Exp, which is 0 below ExpCutOff and 1 + x above ExpLinear.
const (
	ExpCutOff = -700
	ExpLinear = -0x1p-28

	Log2E = 1.4426950408889634
	Ln2Hi = 0.6931471803691238
	Ln2Lo = 1.9082149292705877e-10
	P1    = 0.16666666666666602
	P2    = -0.0027777777777015593
	P3    = 6.613756321437934e-05
	P4    = -1.6533902205465252e-06
	P5    = 4.1381367970572385e-08
)

// Exp returns e**x for x <= 0, with the same bits on every platform.
func Exp(x float64) float64 {
	if x < ExpCutOff {
		return 0
	}
	if x > ExpLinear {
		return 1 + x
	}
	k := int(float64(Log2E*x) - 0.5)
	hi := x - float64(float64(k)*Ln2Hi)
	lo := float64(float64(k) * Ln2Lo)
	r := hi - lo
	t := r * r
	series := P4 + float64(t*P5)
	series = P3 + float64(t*series)
	series = P2 + float64(t*series)
	series = P1 + float64(t*series)
	c := r - float64(t*series)
	twoToK := math.Float64frombits(uint64(1023+k) << 52)
	return float64((1 - ((lo - (r*c)/(2-c)) - hi)) * twoToK)
}
