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
	edits := slices.Concat(shorterLists(params), smallerMaps(params), fewerKeys(params), shorterTexts(params), simplerValues(params))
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

// fewerKeys drops a key from every object that has it, as a gene must go from
// all genomes at once, and then each key by itself.
func fewerKeys(root object) []edit {
	var everywhere, singly []edit
	owners := map[string]int{}
	walkEnds(root, func(path []any, value any) {
		fields := wire.At[object](value)
		for _, key := range ends(kernel.IDs(fields)) {
			owners[key]++
			singly = append(singly, func() any { return wire.Replace(root, path, wire.Without(fields, key)) })
		}
	})
	for _, key := range kernel.IDs(owners) {
		if owners[key] > 1 {
			everywhere = append(everywhere, func() any { return withoutKey(root, key) })
		}
	}
	return append(everywhere, singly...)
}

func withoutKey(root object, key string) object {
	smaller := wire.Clone(root)
	wire.Walk(smaller, func(_ []any, value any) { delete(wire.At[object](value), key) })
	return smaller
}

// simplerValues replaces a node by one of its children, a derived value by a
// constant, and a number by a shorter one.
func simplerValues(root object) []edit {
	var structures, numbers []edit
	walkEnds(root, func(path []any, value any) {
		if x, ok := value.(float64); ok {
			for _, shorter := range shorterNumbers(x) {
				numbers = append(numbers, func() any { return wire.Replace(root, path, shorter) })
			}
		}
		for _, simpler := range append(simplerObjects(wire.At[object](value)), namedTree(root, path)...) {
			structures = append(structures, func() any { return wire.Replace(root, path, simpler) })
		}
	})
	return append(structures, numbers...)
}

// namedTree returns the tree that a use in an action stands for, if that is what a path leads to.
// It returns none if the profile has a cycle, or expands too far, as the shrinking would then never end.
func namedTree(root object, path []any) list {
	name, actions := wire.At[string](wire.At[any](root, path...), "use"), slices.Index(path, any("actions"))
	if name == "" || actions < 0 {
		return nil
	}
	profile := wire.At[object](root, path[:actions]...)
	if tree := wire.At[any](profile, "trees", name); tree != nil && Expanded(profile)["trees"] == nil {
		return list{tree}
	}
	return nil
}

// simplerObjects returns what could stand in for an object: a node's children, the parts of a product
// or an any, or 0 and 1 for a derived value.
func simplerObjects(fields object) (simpler list) {
	for _, key := range append([]string{"product", "any"}, Composites...) {
		simpler = append(simpler, ends(wire.At[list](fields, key))...)
	}
	for _, key := range Decorators {
		if child, ok := fields[key]; ok && fields["name"] == nil { // an action's cooldown is no child
			simpler = append(simpler, child)
		}
	}
	rest := wire.Without(fields, "scale", "offset", "curve")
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
