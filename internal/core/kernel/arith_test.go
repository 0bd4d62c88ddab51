package kernel

import (
	"math"
	"testing"
)

func TestClampsOnBitsAgreeWithClamp(t *testing.T) {
	for _, hi := range []float64{1, MaxMultiplier} {
		for _, size := range []float64{0, 5e-324, 0.5, math.Nextafter(hi, 0), hi, math.Nextafter(hi, 2*hi), math.Inf(1), math.NaN()} {
			for _, x := range []float64{size, math.Copysign(size, -1)} {
				got, want := ClampUpTo(x, hi), Clamp(x, 0, hi)
				if math.Float64bits(got) != math.Float64bits(want) {
					t.Errorf("ClampUpTo(%v, %v) is %v, not %v", x, hi, got, want)
				}
				if InUnit(x) != (math.Float64bits(x) == math.Float64bits(Clamp(x, 0, 1))) {
					t.Errorf("InUnit(%v) is %v", x, InUnit(x))
				}
			}
		}
	}
}
