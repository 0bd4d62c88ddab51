package cases

import (
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// longList is the length past which the shrinker tries only some of a list's cuts, and edits only the items at its ends.
const longList = 24

// ends returns all of a short list, and the first and last items of a long one.
func ends[T any](items []T) []T {
	if len(items) <= longList {
		return items
	}
	return slices.Concat(items[:2], items[len(items)-5:])
}

// walkEnds is wire.Walk without the middles of long lists and maps. The visitor may keep the path.
func walkEnds(root any, visit func(path []any, value any)) {
	var walk func(path []any, value any)
	walk = func(path []any, value any) {
		visit(path, value)
		var steps []any
		for i := range wire.At[list](value) {
			steps = append(steps, i)
		}
		for _, key := range kernel.IDs(wire.At[object](value)) {
			steps = append(steps, key)
		}
		for _, step := range ends(steps) {
			walk(append(slices.Clip(path), step), wire.At[any](value, step))
		}
	}
	walk(nil, root)
}

// A span is the items to cut from a list, from its start up to its end.
type span struct{ start, end int }

func middle(n, run int) span { return span{(n - run) / 2, (n-run)/2 + run} }

// spans returns the cuts to try on n items, long ones first and late ones first. A long list is first cut to
// just over each power of two, where a fault of size most often starts.
func spans(n int) (cuts []span) {
	for boundary := 16; boundary+1 < n; boundary *= 2 {
		cuts = append(cuts, middle(n, n-boundary-1))
	}
	for run := n; run > 0; run /= 2 {
		if n <= longList || run > n/4 {
			for end := n; end >= run; end -= run {
				cuts = append(cuts, span{end - run, end})
			}
		} else {
			cuts = append(cuts, middle(n, run), span{n - run, n}, span{0, run})
		}
	}
	return cuts
}

// shorterLists cuts runs from each list, outer lists first.
func shorterLists(root object) (edits []edit) {
	var paths [][]any
	walkEnds(root, func(path []any, value any) {
		if len(wire.At[list](value)) > 0 {
			paths = append(paths, path)
		}
	})
	slices.SortStableFunc(paths, func(a, b []any) int { return len(a) - len(b) })
	for _, path := range paths {
		for _, s := range spans(len(wire.At[list](root, path...))) {
			edits = append(edits, func() any { return cutList(root, path, s) })
		}
	}
	return edits
}

// cutList cuts a span from the list at a path, with what would make no sense without it.
func cutList(root object, path []any, s span) any {
	cut := func(from any, path ...any) any {
		return wire.Replace(from, path, slices.Delete(slices.Clone(wire.At[list](from, path...)), s.start, s.end))
	}
	items, shorter := wire.At[list](root, path...), cut(root, path...)
	switch key := path[len(path)-1]; {
	case key == "genomes" && len(wire.At[list](root, "fitness")) == len(items):
		return cut(shorter, "fitness")
	case len(items) > longList && (key == "sensors" || key == "verbs" || key == "join" || key == "members"):
		gone := map[any]bool{}
		for _, item := range items[s.start:s.end] {
			gone[identity(item)] = true
		}
		delete(gone, nil)
		return forget(shorter, gone)
	}
	return shorter
}

// identity returns the name or id that an item of a list stands for or uses, or nil.
func identity(item any) any {
	switch item := item.(type) {
	case string, float64:
		return item
	case object:
		for _, mention := range []any{item["id"], item["verb"], wire.At[any](item, "condition", "sensor")} {
			if _, isNested := mention.(object); mention != nil && !isNested {
				return identity(mention)
			}
		}
	}
	return nil
}

// forget returns a value without the keys and the items of lists that stand for some names or ids.
func forget(value any, gone map[any]bool) any {
	switch value := value.(type) {
	case list:
		kept := list{}
		for _, item := range value {
			if !gone[identity(item)] {
				kept = append(kept, forget(item, gone))
			}
		}
		return kept
	case object:
		kept := object{}
		for key, field := range value {
			if !gone[key] {
				kept[key] = forget(field, gone)
			}
		}
		return kept
	}
	return value
}

// smallerMaps cuts runs of names from each long map, and from everywhere else at once.
func smallerMaps(root object) (edits []edit) {
	walkEnds(root, func(_ []any, value any) {
		if names := kernel.IDs(wire.At[object](value)); len(names) > longList {
			for _, s := range spans(len(names)) {
				edits = append(edits, func() any { return forgetNames(root, names[s.start:s.end]) })
			}
		}
	})
	return edits
}

func forgetNames(root object, names []string) any {
	gone := map[any]bool{}
	for _, name := range names {
		gone[name] = true
	}
	return forget(root, gone)
}

// longestRun returns the longest stretch of one repeated character, which is how generated texts get their length.
func longestRun(text string) (character string, length int) {
	var last rune
	run := 0
	for _, r := range text {
		if r != last {
			last, run = r, 0
		}
		run++
		if run > length {
			character, length = string(r), run
		}
	}
	return character, length
}

// shortestRun is the least stretch that is worth cutting. No key of the protocol has one.
const shortestRun = 4

// shorterTexts cuts the same number of characters from every long text, so that a name still matches its uses.
func shorterTexts(root object) (edits []edit) {
	for cut := longestRunIn(root) - 1; cut >= 1; cut /= 2 {
		edits = append(edits, func() any { return cutTexts(root, cut) })
	}
	return edits
}

// longestRunIn returns the length of the longest run in any text, or 0 if none is worth cutting.
func longestRunIn(root object) (longest int) {
	walkEnds(root, func(path []any, value any) {
		for _, text := range []string{wire.At[string](value), wire.At[string](path, len(path)-1)} {
			if _, length := longestRun(text); length >= shortestRun {
				longest = max(longest, length)
			}
		}
	})
	return longest
}

func cutTexts(root object, cut int) any {
	return wire.MapTexts(root, func(text string) string {
		character, length := longestRun(text)
		if length < shortestRun || length <= cut {
			return text
		}
		return strings.Replace(text, strings.Repeat(character, length), strings.Repeat(character, length-cut), 1)
	})
}

// OneLess returns well-formed params that each have one part less in the middle of something long: a list, a map,
// a text or a chain of nodes. The parts at the ends are the ones that are likely to matter for their own sake.
func OneLess(method string, root wire.Object) (smaller []wire.Object) {
	const long = 8
	var edited []any
	walkEnds(root, func(path []any, value any) {
		if n := len(wire.At[list](value)); n >= long {
			edited = append(edited, cutList(root, path, middle(n, 1)))
		}
		if names := kernel.IDs(wire.At[object](value)); len(names) >= long {
			edited = append(edited, forgetNames(root, names[len(names)/2:][:1]))
		}
		if len(path) > 0 && path[len(path)-1] == "tree" {
			for _, child := range Nodes(value)[0].Children() {
				if len(Nodes(child)) >= long {
					edited = append(edited, wire.Replace(root, path, child))
				}
			}
		}
	})
	for _, params := range append(edited, cutTexts(root, 1)) {
		if WellFormed(method, wire.At[object](params)) {
			smaller = append(smaller, Refit(root, wire.At[object](params)))
		}
	}
	return smaller
}
