package sweep

import (
	"slices"
	"strings"
	"testing"
)

func TestRanges(t *testing.T) {
	for text, want := range map[string][]float64{
		"t=0.3, 0.1,2": {0.1, 0.3, 2}, "t=0:0.4:5": {0, 0.1, 0.2, 0.3, 0.4}, "t=1:-1:3": {-1, 0, 1},
		"t=0,10,20": {0, 10, 20}, "t=0,14.0": {0, 14},
	} {
		r, err := ParseRange(text)
		again, againErr := ParseRange(r.String())
		if err != nil || againErr != nil || !slices.Equal(r.Values, want) || !slices.Equal(again.Values, want) {
			t.Errorf("%s: %v (%v), and from %s %v (%v)", text, r.Values, err, r, again.Values, againErr)
		}
	}
	for text, want := range map[string]string{
		"t": "write NAME=", "t=": "not a number", "t=NaN": "not a number", "t=1,1": "repeated",
		"t=0,14": "decimal comma", "t=0,1:0,5:3": "decimal comma",
		"t=0:1:0.1": "not a step", "t=0:1": "FROM:TO:COUNT", "t=0:1:1e9": "1000000000 values are too many",
	} {
		if _, err := ParseRange(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", text, err, want)
		}
	}
}
