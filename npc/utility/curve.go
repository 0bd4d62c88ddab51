package utility

import (
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// A Curve maps [0, 1] to [0, 1]. The zero Curve is Linear. Compile reports a
// curve with bad parameters. To mirror a curve, swap the consideration's From
// and To.
type Curve struct {
	shape shape
	a, b  float64 // the constructor's arguments, in order
}

type shape uint8

const (
	linear shape = iota
	inverse
	step
	bell
	clamp
	power
	logistic
)

// Linear is x.
func Linear() Curve { return Curve{} }

// Inverse is 1 - x.
func Inverse() Curve { return Curve{shape: inverse} }

// Step is 1 above the threshold, and otherwise 0.
func Step(threshold float64) Curve { return Curve{shape: step, a: threshold} }

// Bell is 1 at the peak, and falls in a straight line to 0 at width from it.
func Bell(peak, width float64) Curve { return Curve{bell, peak, width} }

// Clamp is x held between low and high. A low above 0 takes away the veto.
func Clamp(low, high float64) Curve { return Curve{clamp, low, high} }

// Power is x to an exponent above 0.
func Power(exponent float64) Curve { return Curve{shape: power, a: exponent} }

// Logistic is an S that passes 0.5 at the midpoint. It falls if the steepness
// is negative, and about 10 spans the range. It only nears 0, so is no veto.
func Logistic(midpoint, steepness float64) Curve { return Curve{logistic, midpoint, steepness} }

// At returns the curve's value at x, which is first clamped to [0, 1] with NaN
// as 0. The result is always in [0, 1].
func (c Curve) At(x float64) float64 {
	x = kernel.Clamp01(x)
	switch c.shape {
	case linear:
		return x
	case inverse:
		return 1 - x
	case step:
		if x > c.a {
			return 1
		}
		return 0
	case bell:
		x = 1 - math.Abs(x-c.a)/c.b
	case clamp:
		x = kernel.Clamp(x, c.a, c.b)
	case power:
		x = raise(x, c.a)
	case logistic:
		x = sigmoid(float64(c.b * (x - c.a)))
	}
	return kernel.Clamp01(x)
}

// raise and sigmoid avoid math.Pow and math.Exp, whose bits depend on the CPU.
func raise(x, exponent float64) float64 {
	if exponent == 2 || x == 0 {
		return x * x
	}
	return kernel.Exp(min(0, float64(exponent*math.Log(x))))
}

func sigmoid(z float64) float64 {
	e := kernel.Exp(-math.Abs(z))
	if z < 0 {
		return e / (1 + e)
	}
	return 1 / (1 + e)
}

// fault says what is wrong with the parameters, or is empty.
func (c Curve) fault() string {
	switch {
	case c.shape == step && !within(c.a, 1):
		return fmt.Sprintf("Step(%v) needs a threshold from 0 to 1", c.a)
	case c.shape == bell && (!within(c.a, 1) || !finite(c.b) || c.b <= 0):
		return fmt.Sprintf("Bell(%v, %v) needs a peak from 0 to 1 and a finite width above 0", c.a, c.b)
	case c.shape == clamp && (!within(c.a, c.b) || c.b > 1):
		return fmt.Sprintf("Clamp(%v, %v) needs 0 <= low <= high <= 1", c.a, c.b)
	case c.shape == power && (!finite(c.a) || c.a <= 0):
		return fmt.Sprintf("Power(%v) needs a finite exponent above 0", c.a)
	case c.shape == logistic && (!within(c.a, 1) || !finite(c.b)):
		return fmt.Sprintf("Logistic(%v, %v) needs a midpoint from 0 to 1 and a finite steepness", c.a, c.b)
	}
	return ""
}
