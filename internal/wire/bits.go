package wire

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
)

var (
	stringOrNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*`)
	bitsString     = regexp.MustCompile(`"0x[0-9a-fA-F]{16}"`)
)

// ToBits rewrites the numbers of JSON text as strings of their bits, except
// for small whole numbers (section 9.2).
func ToBits(text []byte) []byte {
	return stringOrNumber.ReplaceAllFunc(text, func(token []byte) []byte {
		if token[0] == '"' {
			return token
		}
		x, _ := strconv.ParseFloat(string(token), 64)
		if x == math.Trunc(x) && math.Abs(x) < 1<<31 {
			return strconv.AppendInt(nil, int64(x), 10)
		}
		return fmt.Appendf(nil, `"0x%016x"`, math.Float64bits(x))
	})
}

// FromBits undoes ToBits. NaN and the infinities, which JSON cannot hold, become their names.
func FromBits(text []byte) []byte {
	return bitsString.ReplaceAllFunc(text, func(token []byte) []byte {
		bits, _ := strconv.ParseUint(string(token[3:19]), 16, 64)
		x := math.Float64frombits(bits)
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Appendf(nil, `"%v"`, x)
		}
		return []byte(FormatNumber(x))
	})
}
