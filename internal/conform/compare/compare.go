// Package compare finds where a port's result departs from the expected one: to the
// bit (Exact), against a check's pattern (Pattern), or within a tolerance (Approximate).
// Packages conformance and property turn the Difference into a report.
package compare

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/wire"
)

// A Path leads into a result by keys (strings) and indexes (ints).
type Path []any

func (p Path) String() string {
	var text strings.Builder
	for _, step := range p {
		if key, ok := step.(string); ok {
			text.WriteString("." + key)
		} else {
			fmt.Fprintf(&text, "[%d]", step)
		}
	}
	return cmp.Or(strings.TrimPrefix(text.String(), "."), "result")
}

// Keys returns the path without its indexes.
func (p Path) Keys() (keys []string) {
	for _, step := range p {
		if key, ok := step.(string); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

// Step returns the index of the request's step that the path describes. It is
// -1 for a result with no steps, and math.MaxInt for the save after them.
func (p Path) Step() int {
	switch key := wire.At[string](wire.List(p), 0); {
	case key == "save":
		return math.MaxInt
	case key == "trace" && len(p) > 1:
		return wire.At[int](wire.List(p), 1)
	}
	return -1
}

// Absent stands for a key or an item that one side lacks.
type Absent struct{}

// A Difference is a place where two results disagree.
type Difference struct {
	Path      Path
	Want, Got any
}

// Numbers returns both values, if both are numbers.
func (d Difference) Numbers() (want, got float64, ok bool) {
	want, wantOK := d.Want.(float64)
	got, gotOK := d.Got.(float64)
	return want, got, wantOK && gotOK
}

// Ulps returns how many doubles apart two numbers are.
func Ulps(a, b float64) uint64 {
	ordinal := func(x float64) uint64 {
		size := math.Float64bits(math.Abs(x))
		if x < 0 {
			return 1<<63 - size
		}
		return 1<<63 + size
	}
	return max(ordinal(a), ordinal(b)) - min(ordinal(a), ordinal(b))
}

// Exact returns the first difference, or nil. Of those in one step, it prefers
// the one nearest to the cause: a score before the probabilities that it moves.
func Exact(want, got any) *Difference {
	if equal(want, got) {
		return nil
	}
	return first(differences(want, got, false))
}

// equal settles the usual case much faster than a walk in order.
func equal(a, b any) bool {
	switch a := a.(type) {
	case wire.Object:
		b, ok := b.(wire.Object)
		return ok && maps.EqualFunc(a, b, equal)
	case wire.List:
		b, ok := b.(wire.List)
		return ok && slices.EqualFunc(a, b, equal)
	}
	return a == b
}

// Pattern is Exact for a pattern, in which an object may leave out keys, a null
// key must be absent, and a null item matches anything.
func Pattern(pattern, got any) *Difference { return first(differences(pattern, got, true)) }

// first returns the first difference, unless that is in a probability. It then looks further
// into the same step for another field of a decision, which is more likely to be the cause.
func first(all iter.Seq[Difference]) *Difference {
	var found *Difference
	for d := range all {
		if found != nil && d.Path.Step() != found.Path.Step() {
			break
		}
		isProbability := slices.Contains(d.Path, any("probability"))
		if found == nil || !isProbability && slices.Contains(d.Path, any("decision")) {
			found = &d
		}
		if !isProbability {
			break
		}
	}
	return found
}

// causeFirst orders keys so that a value comes before those computed from it.
var causeFirst = []string{
	"trace", "tau", "probabilities", "generation", "leader", "members", "id", "alive", "brain",
	"signals", "decision", "draw", "open",
	"gene", "order", "smell", "demand", "personal", "bias", "score", "probability",
	"action", "verb", "halted", "target", "events", "status",
}

func byCause(a, b string) int {
	// As a uint, the -1 of a key that is not listed comes last.
	rank := func(key string) uint { return uint(slices.Index(causeFirst, key)) }
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
}

// differences yields every difference, with lists in order and keys in the order of byCause.
func differences(want, got any, pattern bool) iter.Seq[Difference] {
	return func(yield func(Difference) bool) { walker{pattern, yield}.walk(nil, want, got) }
}

// A walker goes through two values side by side.
type walker struct {
	pattern bool // want is a pattern, as in Pattern
	yield   func(Difference) bool
}

// walk reports whether to go on.
func (w walker) walk(path Path, want, got any) bool {
	switch want := want.(type) {
	case wire.Object:
		if got, ok := got.(wire.Object); ok {
			return w.walkObjects(path, want, got)
		}
	case wire.List:
		if got, ok := got.(wire.List); ok {
			return w.walkLists(path, want, got)
		}
	default:
		if want == got { // which holds for 0 and -0
			return true
		}
	}
	return w.yield(Difference{slices.Clone(path), want, got})
}

func (w walker) walkObjects(path Path, want, got wire.Object) bool {
	keys := slices.Collect(maps.Keys(want))
	for key := range got {
		if _, wanted := want[key]; !wanted && !w.pattern {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, byCause)
	field := func(o wire.Object, key string) any {
		if value, ok := o[key]; ok && (value != nil || !w.pattern) {
			return value
		}
		return Absent{}
	}
	for _, key := range keys {
		if !w.walk(append(path, key), field(want, key), field(got, key)) {
			return false
		}
	}
	return true
}

func (w walker) walkLists(path Path, want, got wire.List) bool {
	shared := min(len(want), len(got))
	for i := range shared {
		if w.pattern && want[i] == nil {
			continue
		}
		if !w.walk(append(path, i), want[i], got[i]) {
			return false
		}
	}
	switch {
	case len(want) > shared:
		return w.yield(Difference{append(slices.Clone(path), shared), want[shared], Absent{}})
	case len(got) > shared:
		return w.yield(Difference{append(slices.Clone(path), shared), Absent{}, got[shared]})
	}
	return true
}
