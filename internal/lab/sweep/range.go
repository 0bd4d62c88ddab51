package sweep

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Range is the values that one number takes, from least to most.
type Range struct {
	// Name is a path in the profile, or "world." or "genome." and a name.
	Name   string    `json:"name"`
	Values []float64 `json:"values"`
	// Switch is set for a key that is false or true, which Values has as 0 or 1.
	Switch bool `json:"switch,omitempty"`
}

// Temperatures is the range of a sweep that names none. It includes the profile's own.
func Temperatures(own float64) Range {
	values := []float64{0.02, 0.04, 0.07, 0.1, 0.14, 0.2, 0.3, 0.5, 1, own}
	slices.Sort(values)
	return Range{Name: "temperature", Values: slices.Compact(values)}
}

var switchWords = []string{"false", "true"}

// decimalComma matches "0,14" by itself, and "1,05" anywhere. A list of several such numbers mostly repeats a value.
var decimalComma = regexp.MustCompile(`^\s*-?0,\d\d+\s*$|,0\d`)

// ParseRange reads "NAME=A,B,C", "NAME=FROM:TO:COUNT" or "NAME=true,false".
func ParseRange(text string) (Range, error) {
	name, values, ok := strings.Cut(text, "=")
	r := Range{Name: strings.TrimSpace(name)}
	var err error
	switch {
	case !ok || r.Name == "":
		err = errors.New("write NAME=A,B,C or NAME=FROM:TO:COUNT")
	case strings.Contains(strings.ToLower(values), "true") || strings.Contains(strings.ToLower(values), "false"):
		r.Switch = true
		r.Values, err = parseSwitches(values)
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
	return evenlySpaced(span[0], span[1], int(span[2])), nil
}

func evenlySpaced(from, to float64, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		// Twelve digits give 0.3, and not 0.30000000000000004.
		x := (float64(from*float64(len(values)-1-i)) + float64(to*float64(i))) / float64(len(values)-1)
		values[i] = stats.Significant(x, 12)
	}
	return values
}

func parseSwitches(list string) (values []float64, err error) {
	for text := range strings.SplitSeq(list, ",") {
		value := slices.Index(switchWords, strings.ToLower(strings.TrimSpace(text)))
		if value < 0 {
			return nil, fmt.Errorf("%s is neither true nor false; write true,false", jsondoc.Quote(text))
		}
		values = append(values, float64(value))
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
	exact, count := r.exact(), len(r.Values)
	if !slices.Equal(exact, r.labels()) && slices.Equal(r.Values, evenlySpaced(r.Values[0], r.Values[count-1], count)) {
		return fmt.Sprintf("%s=%s:%s:%d", r.Name, exact[0], exact[count-1], count)
	}
	list := strings.Join(exact, ",")
	if decimalComma.MatchString(list) {
		list += ".0"
	}
	return r.Name + "=" + list
}

// value returns one of the values, as a game.Setting holds it.
func (r Range) value(i int) any {
	if r.Switch {
		return r.Values[i] == 1
	}
	return r.Values[i]
}

// exact writes the values in full, for data files.
func (r Range) exact() []string {
	texts := make([]string, len(r.Values))
	for i, x := range r.Values {
		texts[i] = study.Number(x)
		if r.Switch {
			texts[i] = switchWords[int(x)]
		}
	}
	return texts
}

// labels writes the values for people. One of more than six digits is cut to three,
// or to as many more as keep it within a twentieth of the smallest step.
func (r Range) labels() []string {
	labels, step := r.exact(), math.Inf(1)
	for i := 1; i < len(r.Values); i++ {
		step = min(step, r.Values[i]-r.Values[i-1])
	}
	for i, x := range r.Values {
		if stats.Significant(x, 6) == x {
			continue
		}
		digits := 3
		for math.Abs(stats.Significant(x, digits)-x) > min(step/20, 0.5) {
			digits++
		}
		labels[i] = study.Number(stats.Significant(x, digits))
	}
	return labels
}

// suitsLog reports whether the values would crowd one end of a linear axis.
func (r Range) suitsLog() bool {
	first, middle, last := r.Values[0], r.Values[len(r.Values)/2], r.Values[len(r.Values)-1]
	return first > 0 && middle-first < (last-first)/4
}
