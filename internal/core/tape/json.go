package tape

import (
	"math"
	"strconv"
)

// JSON builds JSON text with the bytes that encoding/json would give, with no reflection. It is for saves,
// which a recorder writes in the middle of a game's frame. Its numbers must be finite.
type JSON struct{ Text []byte }

// Raw adds text that is JSON already, such as a key with its punctuation.
func (j *JSON) Raw(text string) *JSON {
	j.Text = append(j.Text, text...)
	return j
}

// Comma adds the comma that comes before item i of a list or an object, unless that is the first.
func (j *JSON) Comma(i int) *JSON {
	if i == 0 {
		return j
	}
	return j.Raw(",")
}

// String adds a string.
func (j *JSON) String(s string) *JSON {
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			return j.Raw(encode(s))
		}
	}
	return j.Raw(`"`).Raw(s).Raw(`"`)
}

// Number adds a number.
func (j *JSON) Number(x float64) *JSON {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) { // it takes an exponent
		return j.Raw(encode(x))
	}
	j.Text = strconv.AppendFloat(j.Text, x, 'f', -1, 64)
	return j
}

// Whole adds a whole number.
func (j *JSON) Whole(n int64) *JSON {
	j.Text = strconv.AppendInt(j.Text, n, 10)
	return j
}

// Bool adds true or false.
func (j *JSON) Bool(b bool) *JSON { return j.Raw(strconv.FormatBool(b)) }
