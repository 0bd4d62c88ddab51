package sweep

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Range is the values that one number takes, from least to most.
type Range struct {
	// Name is a path in the profile, or "world." or "genome." and a name.
	Name   string    `json:"name"`
	Values []float64 `json:"values"`
}

// Temperatures is the range of a sweep that names none.
var Temperatures = Range{"temperature", []float64{0.02, 0.04, 0.07, 0.1, 0.14, 0.2, 0.3, 0.5, 1}}

// decimalComma matches "0,14" by itself, and "1,05" anywhere. A list of several such numbers mostly repeats a value.
var decimalComma = regexp.MustCompile(`^\s*-?0,\d\d+\s*$|,0\d`)

// ParseRange reads "NAME=A,B,C" or "NAME=FROM:TO:COUNT".
func ParseRange(text string) (Range, error) {
	name, values, ok := strings.Cut(text, "=")
	r := Range{Name: strings.TrimSpace(name)}
	var err error
	switch {
	case !ok || r.Name == "":
		err = errors.New("write NAME=A,B,C or NAME=FROM:TO:COUNT")
	case decimalComma.MatchString(values) || strings.Contains(values, ":") && strings.Contains(values, ","):
		err = errors.New("this looks like a decimal comma; write 0.14 for one number, or 0,14.0 for two")
	case strings.Contains(values, ":"):
		r.Values, err = parseSpan(values)
	default:
		r.Values, err = parseNumbers(strings.Split(values, ","))
	}
	slices.Sort(r.Values)
	if err == nil && len(slices.Compact(slices.Clone(r.Values))) < len(r.Values) {
		err = errors.New("a value is repeated; decimals take a point, as in 0.1,0.2")
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w", text, err)
	}
	return r, nil
}

func parseSpan(text string) ([]float64, error) {
	span, err := parseNumbers(strings.Split(text, ":"))
	if err != nil {
		return nil, err
	}
	if len(span) != 3 || span[2] < 2 || span[2] != math.Trunc(span[2]) {
		return nil, errors.New("write FROM:TO:COUNT, where COUNT is how many values there are, 2 or more, and not a step")
	}
	if span[2] > maxSettings {
		return nil, fmt.Errorf("%.0f values are too many; a sweep has at most %d settings", span[2], maxSettings)
	}
	values := make([]float64, int(span[2]))
	for i := range values {
		// Twelve digits give 0.3, and not 0.30000000000000004.
		x := (float64(span[0]*float64(len(values)-1-i)) + float64(span[1]*float64(i))) / float64(len(values)-1)
		values[i], _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 12, 64), 64)
	}
	return values, nil
}

func parseNumbers(texts []string) ([]float64, error) {
	values := make([]float64, len(texts))
	for i, text := range texts {
		x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil || !(math.Abs(x) < 1e300) {
			return nil, fmt.Errorf("%s is not a number", jsondoc.Quote(text))
		}
		values[i] = x
	}
	return values, nil
}

// String writes the range as ParseRange reads it.
func (r Range) String() string {
	list := strings.Join(r.labels(), ",")
	if decimalComma.MatchString(list) {
		list += ".0"
	}
	return r.Name + "=" + list
}

func (r Range) labels() []string {
	labels := make([]string, len(r.Values))
	for i, x := range r.Values {
		labels[i] = study.Number(x)
	}
	return labels
}

// suitsLog reports whether the values would crowd one end of a linear axis.
func (r Range) suitsLog() bool {
	first, middle, last := r.Values[0], r.Values[len(r.Values)/2], r.Values[len(r.Values)-1]
	return first > 0 && middle-first < (last-first)/4
}
