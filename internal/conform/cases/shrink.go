package cases

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// Shrink returns the smallest params that it finds for which fails still holds,
// stopping early if ctx ends.
func Shrink(ctx context.Context, method string, params wire.Object, fails func(wire.Object) bool) wire.Object {
	shrinker := NewShrinker(ctx, method)
	next := shrinker.Candidates(params)
	for {
		candidate, ok := next()
		if !ok {
			return params
		}
		if fails(candidate) {
			params = candidate
			next = shrinker.Candidates(params)
		}
	}
}

// A Shrinker proposes smaller, well-formed params for a method.
type Shrinker struct {
	ctx    context.Context
	method string
	// last is the position of the last edit proposed. After a success the search
	// goes on from there, and comes round to the earlier edits at the end.
	last int
}

// NewShrinker returns a Shrinker that proposes nothing once ctx has ended.
func NewShrinker(ctx context.Context, method string) *Shrinker {
	return &Shrinker{ctx: ctx, method: method}
}

// Candidates returns a source of every params one edit smaller than these.
func (s *Shrinker) Candidates(params wire.Object) func() (wire.Object, bool) {
	edits := slices.Concat(shorterLists(params), fewerKeys(params), simplerValues(params))
	start, tried := s.last, 0
	return func() (wire.Object, bool) {
		for tried < len(edits) && s.ctx.Err() == nil {
			s.last = (start + tried) % len(edits)
			tried++
			candidate := wire.At[object](edits[s.last]())
			if WellFormed(s.method, candidate) {
				return Refit(params, candidate), true
			}
		}
		return nil, false
	}
}

// An edit returns a changed copy of the params. It is a function so that only the edits that are tried are built.
type edit func() any

// shorterLists cuts runs from each list, long runs first and late ones first.
func shorterLists(root object) (edits []edit) {
	cut := func(from any, path []any, start, end int) any {
		items := wire.At[list](from, path...)
		return wire.Replace(from, path, append(slices.Clone(items[:start]), items[min(end, len(items)):]...))
	}
	var paths [][]any
	wire.Walk(root, func(path []any, value any) {
		if len(wire.At[list](value)) > 0 {
			paths = append(paths, slices.Clone(path))
		}
	})
	slices.SortStableFunc(paths, func(a, b []any) int { return len(a) - len(b) })
	for _, path := range paths {
		n := len(wire.At[list](root, path...))
		for run := n; run > 0; run /= 2 {
			for end := n; end >= run; end -= run {
				edits = append(edits, func() any {
					shorter := cut(root, path, end-run, end)
					if path[0] == "genomes" && len(wire.At[list](root, "fitness")) == n { // these two go in step
						return cut(shorter, []any{"fitness"}, end-run, end)
					}
					return shorter
				})
			}
		}
	}
	return edits
}

// fewerKeys drops a key from every object that has it, as a gene must go from
// all genomes at once, and then each key by itself.
func fewerKeys(root object) []edit {
	var everywhere, singly []edit
	owners := map[string][][]any{}
	wire.Walk(root, func(path []any, value any) {
		fields := wire.At[object](value)
		path = slices.Clone(path)
		for _, key := range kernel.IDs(fields) {
			owners[key] = append(owners[key], path)
			singly = append(singly, func() any { return wire.Replace(root, path, wire.Without(fields, key)) })
		}
	})
	for _, key := range kernel.IDs(owners) {
		if len(owners[key]) > 1 {
			everywhere = append(everywhere, func() any {
				var smaller any = root
				for _, path := range slices.Backward(owners[key]) {
					smaller = wire.Replace(smaller, path, wire.Without(wire.At[object](smaller, path...), key))
				}
				return smaller
			})
		}
	}
	return append(everywhere, singly...)
}

// simplerValues replaces a node by one of its children, a derived value by a
// constant, and a number by a shorter one.
func simplerValues(root object) []edit {
	var structures, numbers []edit
	wire.Walk(root, func(path []any, value any) {
		path = slices.Clone(path)
		if x, ok := value.(float64); ok {
			for _, shorter := range shorterNumbers(x) {
				numbers = append(numbers, func() any { return wire.Replace(root, path, shorter) })
			}
		}
		for _, simpler := range simplerObjects(wire.At[object](value)) {
			structures = append(structures, func() any { return wire.Replace(root, path, simpler) })
		}
	})
	return append(structures, numbers...)
}

// simplerObjects returns what could stand in for an object: a node's children, or 0 and 1 for a derived value.
func simplerObjects(fields object) (simpler list) {
	for _, key := range []string{"sequence", "selector", "parallel"} {
		simpler = append(simpler, wire.At[list](fields, key)...)
	}
	for _, key := range []string{"inverter", "repeat", "cooldown", "timeout"} {
		if child, ok := fields[key]; ok {
			simpler = append(simpler, child)
		}
	}
	rest := wire.Without(fields, "scale", "offset")
	hasSource := rest["gene"] != nil || rest["sensor"] != nil || rest["signal"] != nil
	if hasSource && len(rest) == 1 {
		simpler = append(simpler, 0.0, 1.0)
	}
	return simpler
}

// shorterNumbers returns numbers that are shorter to write than x, or as short
// and nearer to 0, the shortest first.
func shorterNumbers(x float64) (shorter []float64) {
	options := []float64{0, 1, -1, 2, 0.5, math.Trunc(x / 2), math.Trunc(x)}
	for _, digits := range []int{1, 2, 3, 4, 5, 7, 10, 13} {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
		options = append(options, rounded)
	}
	length := len(wire.FormatNumber(x))
	for _, y := range options {
		n := len(wire.FormatNumber(y))
		simpler := n < length || n == length && math.Abs(y) < math.Abs(x)
		if simpler && !math.IsInf(y, 0) && !slices.Contains(shorter, y) {
			shorter = append(shorter, y)
		}
	}
	return shorter
}
