// Package check makes the errors that the toolkit gives for bad numbers. A good
// number costs a comparison and no allocation.
package check

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Limit bounds lengths, coordinates and times, so that their products stay finite.
const Limit = 1e9

// Range returns an error that names x unless it is from lo to hi.
func Range(name string, x, lo, hi float64) error {
	if x >= lo && x <= hi {
		return nil
	}
	return fmt.Errorf("%s: must be from %v to %v, not %v", name, lo, hi, x)
}

// Size is Range for a length, a speed or a time.
func Size(name string, x float64) error { return Range(name, x, 0, Limit) }

// Vec returns an error that names v unless every coordinate is within Limit of 0.
func Vec(name string, v r3.Vec) error {
	if math.Abs(v.X) <= Limit && math.Abs(v.Y) <= Limit && math.Abs(v.Z) <= Limit {
		return nil
	}
	return fmt.Errorf("%s: must be finite and within %v of the origin, not %v", name, Limit, v)
}
