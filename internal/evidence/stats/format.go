package stats

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Short writes six digits, or more if that would leave fewer than three after the point.
func Short(x float64) string {
	digits := 6
	for size := 1e3; math.Abs(x) >= size && digits < 15; size *= 10 {
		digits++
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

// Significant rounds to so many significant digits.
func Significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return rounded
}

// String writes an estimate with enough places to show the interval's width.
func (e Estimate) String() string {
	places := 2
	if width := e.High - e.Low; width > 0 {
		places = min(max(0, 1-int(math.Floor(math.Log10(width)))), 4)
	}
	// An end that is close to zero shows which side of it it is on.
	for nearest := min(math.Abs(e.Low), math.Abs(e.High)); nearest > 0 && nearest < 0.5*math.Pow10(-places) && places < 4; {
		places++
	}
	number := func(x float64) string {
		text := strconv.FormatFloat(x, 'f', places, 64)
		if strings.Trim(text, "-0.") == "" {
			text = strings.TrimPrefix(text, "-")
		}
		return strings.Replace(text, "-", "−", 1)
	}
	switch {
	case e.N == 0:
		return "no data"
	case e.N == 1 && e.Value == math.Trunc(e.Value):
		return strconv.FormatFloat(e.Value, 'f', 0, 64)
	case e.N == 1:
		return number(e.Value) + " (one run)"
	}
	return fmt.Sprintf("%s [%s, %s]", number(e.Value), number(e.Low), number(e.High))
}
