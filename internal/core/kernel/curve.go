package kernel

// A Point is a corner of a Curve.
type Point struct{ X, Y float64 }

// A Curve is two or more points, by rising X (section 11.2 of docs/spec.md).
type Curve []Point

// At returns the curve's height at x. It is flat beyond its ends.
func (c Curve) At(x float64) float64 {
	if x <= c[0].X {
		return c[0].Y
	}
	for i, to := range c[1:] {
		if x < to.X {
			from := c[i]
			return from.Y + float64((to.Y-from.Y)*((x-from.X)/(to.X-from.X)))
		}
	}
	return c[len(c)-1].Y
}
