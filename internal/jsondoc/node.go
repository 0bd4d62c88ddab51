package jsondoc

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Node is a place in a document, and the value there if there is one. Its
// typed getters record a problem and return a zero value when the value is
// missing or unfit, so a reader can go on and find the other problems.
type Node struct {
	Value   any    // nil, bool, float64, string, []any or map[string]any
	Present bool   // false for a missing key, and true for null
	path    string // such as "actions[2].gene"; "" for the root
	report  *report
}

// A report holds the problems of one document. All its nodes share it.
type report struct {
	root     string   // what messages call the document itself
	problems []string // "place: message", in the order found
	stopped  bool
}

// Read returns the root of a decoded document, which messages call root.
func Read(root string, value any) Node {
	return Node{Value: value, Present: true, report: &report{root: root}}
}

// Err returns the problems of the whole document so far, one to a line, or nil.
func (n Node) Err() error {
	if n.Sound() {
		return nil
	}
	return errors.New(strings.Join(n.report.problems, "\n"))
}

// Sound reports whether the document has had no problem so far.
func (n Node) Sound() bool { return len(n.report.problems) == 0 }

// Problem records a problem at this place.
func (n Node) Problem(format string, args ...any) {
	if n.report.stopped {
		return
	}
	place := n.path
	if place == "" {
		place = n.report.root
	}
	n.report.problems = append(n.report.problems, place+": "+fmt.Sprintf(format, args...))
}

// Stop records the document's last problem: later ones are dropped.
func (n Node) Stop(format string, args ...any) {
	n.Problem(format, args...)
	n.report.stopped = true
}

// Stopped reports whether Stop has been called.
func (n Node) Stopped() bool { return n.report.stopped }

// Key returns the node under a key of this object.
func (n Node) Key(key string) Node {
	object, _ := n.Value.(map[string]any)
	value, present := object[key]
	if n.path != "" {
		key = n.path + "." + key
	}
	return Node{value, present, key, n.report}
}

// Or returns n, with the given value if it has none.
func (n Node) Or(value any) Node {
	if !n.Present {
		n.Value, n.Present = value, true
	}
	return n
}

// WrongType records that the value is missing, or is not what was expected.
func (n Node) WrongType(expected string) {
	if !n.Present {
		n.Problem("is missing")
		return
	}
	found := "null"
	switch value := n.Value.(type) {
	case bool:
		found = strconv.FormatBool(value)
	case float64:
		found = "a number"
	case string:
		found = "the text " + Quote(value)
	case []any:
		found = "a list"
	case map[string]any:
		found = "an object"
	}
	n.Problem("must be %s, not %s", expected, found)
}

// as returns the value as a T, or records that it must be what expected describes.
func as[T any](n Node, expected string) (T, bool) {
	value, ok := n.Value.(T)
	if !ok {
		n.WrongType(expected)
	}
	return value, ok
}

// List returns the items of a list that has from least to most of them.
func (n Node) List(least, most int) []Node {
	list, ok := as[[]any](n, "a list")
	if ok && (len(list) < least || len(list) > most) {
		n.Problem("must have from %d to %d items", least, most)
		return nil
	}
	items := make([]Node, len(list))
	for i, value := range list {
		items[i] = n.Place(i).Or(value)
	}
	return items
}

// Place returns the place of a list's item, with no value.
func (n Node) Place(i int) Node {
	return Node{path: n.path + "[" + strconv.Itoa(i) + "]", report: n.report}
}

// Items returns the items of a list of any length.
func (n Node) Items() []Node { return n.List(0, math.MaxInt) }

// Bool returns a boolean.
func (n Node) Bool() bool {
	value, _ := as[bool](n, "true or false")
	return value
}

// Text returns a string.
func (n Node) Text() string {
	value, _ := as[string](n, "text")
	return value
}

// Number returns a number in [lo, hi].
func (n Node) Number(lo, hi float64) float64 {
	value, ok := as[float64](n, "a number")
	if ok && (math.IsNaN(value) || value < lo || value > hi) {
		n.Problem("must be from %s to %s", bound(lo), bound(hi))
		return 0
	}
	return value
}

// Whole returns a whole number in [lo, hi].
func (n Node) Whole(lo, hi float64) int64 {
	value, _ := n.CheckedWhole(lo, hi)
	return value
}

// CheckedWhole is Whole, and reports whether the value was fit.
func (n Node) CheckedWhole(lo, hi float64) (int64, bool) {
	value, ok := as[float64](n, "a number")
	if ok && (value < lo || value > hi || value != math.Floor(value)) {
		n.Problem("must be a whole number from %s to %s", bound(lo), bound(hi))
		return 0, false
	}
	return int64(value), ok
}

// Uint32 returns a whole number of 32 bits.
func (n Node) Uint32() uint32 { return uint32(n.Whole(0, math.MaxUint32)) }

// bound writes the end of a range as messages have it: in plain digits, or such as 1e24 if it is huge.
func bound(x float64) string {
	if x >= 1e21 {
		return strings.Replace(strconv.FormatFloat(x, 'g', -1, 64), "+", "", 1)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Names returns the keys of an object that are names, in id order. It reports each other key when it is reached.
func (n Node) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		object, _ := as[map[string]any](n, "an object")
		for _, key := range slices.Sorted(maps.Keys(object)) {
			isName := n.checkName(key)
			if isName && !yield(key) {
				return
			}
		}
	}
}

// NamedNumbers returns an object whose keys are names and whose values are in [lo, hi].
func (n Node) NamedNumbers(lo, hi float64) map[string]float64 { return n.numbersOf(nil, lo, hi) }

// numbersOf is NamedNumbers, with the keys limited to genes unless that is nil.
func (n Node) numbersOf(genes []string, lo, hi float64) map[string]float64 {
	numbers := map[string]float64{}
	for key := range n.Names() {
		if genes != nil && !slices.Contains(genes, key) {
			n.Problem("%s", Unknown("gene", key, genes))
			continue
		}
		numbers[key] = n.Key(key).Number(lo, hi)
	}
	return numbers
}

// Genome returns a genome.
func (n Node) Genome() map[string]float64 { return n.GenomeOf(nil) }

// GenomeOf returns a genome that has only known genes, or any if that is nil.
func (n Node) GenomeOf(known []string) map[string]float64 {
	if object, ok := n.Value.(map[string]any); ok && len(object) == 0 {
		n.Problem("has no genes")
	}
	return n.numbersOf(known, 0, 1)
}
