package arena

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/jsondoc"
)

// A Number is a setting of a world or an entry.
type Number struct {
	Name    string  `json:"name"`
	About   string  `json:"about,omitempty"`
	Default float64 `json:"default"`
	// Min and Max are both allowed.
	Min float64 `json:"min"`
	Max float64 `json:"max"`
	// Whole is set if it must be an integer.
	Whole bool `json:"whole,omitempty"`
}

// Values are numbers by name.
type Values = map[string]float64

// Fill returns the given values with the defaults of the rest.
// Its error names the first that is out of range, is not whole when it must be, or is unknown.
func Fill(numbers []Number, given Values) (Values, error) {
	values := Values{}
	for _, n := range numbers {
		x, ok := given[n.Name]
		if !ok {
			x = n.Default
		}
		if !(x >= n.Min && x <= n.Max) {
			return nil, fmt.Errorf("%s: must be from %v to %v, not %v", n.Name, n.Min, n.Max, x)
		}
		if n.Whole && x != math.Trunc(x) {
			return nil, fmt.Errorf("%s: must be a whole number, not %v", n.Name, x)
		}
		values[n.Name] = x
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, ok := values[name]; !ok {
			return nil, fmt.Errorf("%s", jsondoc.Unknown("number", name, slices.Sorted(maps.Keys(values))))
		}
	}
	return values, nil
}
