package cases

import (
	"slices"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

// documentFault makes one or two slips in the profile or tree under a key. A few
// slips leave it valid, which tries the edges from within.
func (g *Gen) documentFault(params object, key string) fault {
	return func() {
		for range OneOf(g, 1, 1, 1, 2) {
			if g.contract2 && g.Chance(0.6) {
				params[key] = g.format2Slip(params[key])
				continue
			}
			path, value := g.randomPlace(params[key], func(any) bool { return true })
			params[key] = wire.Replace(params[key], path, g.miswrite(value))
		}
	}
}

// randomPlace returns one of the wanted places in a value, each as likely as any other (reservoir sampling).
func (g *Gen) randomPlace(root any, wanted func(any) bool) (path []any, value any) {
	seen := 0
	wire.Walk(root, func(at []any, found any) {
		if !wanted(found) {
			return
		}
		seen++
		if g.IntN(seen) == 0 {
			path, value = slices.Clone(at), found
		}
	})
	return path, value
}

// strayKeys are misspelt, or are properties of every object, or belong elsewhere in a profile.
var strayKeys = []string{
	"gen", "Name", "tempreature", "__proto__", "constructor",
	"scale", "above", "reactive", "seconds", "times", "need", "args", "sensor", "wait",
}

// miswrite returns a value as someone might get it wrong.
func (g *Gen) miswrite(value any) any {
	if g.Chance(0.25) {
		return OneOf[any](g, nil, true, 0.0, 1.0, "0,14", "", list{}, object{}, list{value})
	}
	switch value := value.(type) {
	case float64:
		return OneOf(g, -1, justBelow0, justAbove1, 0, 0.5, 1.5, 2, 5, 1e6, 1e6+1, 1e9, 1e9+1, -1e9, -1e9-1)
	case string:
		badName := OneOf(g, badNames...)
		otherName := OneOf(g, "walk", "threat", "greed", "Zeal", "sees", "length")
		return OneOf(g, value+"x", value[min(1, len(value)):], badName, otherName)
	case list:
		if len(value) > 0 {
			return OneOf(g, list{}, append(slices.Clone(value), value[0]), slices.Repeat(value[:1], OneOf(g, 16, 17)))
		}
	case object:
		if len(value) > 0 && g.Chance(0.5) {
			return wire.Without(value, OneOf(g, kernel.IDs(value)...))
		}
		key := OneOf(g, strayKeys...)
		if g.contract2 {
			key = OneOf(g, key, OneOf(g, format2Keys...))
		}
		return wire.With(value, key, OneOf[any](g, 1.0, "sees", true))
	}
	return "true"
}
