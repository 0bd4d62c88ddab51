package property

import (
	"cmp"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// maxSent is the largest number that a request may hold (9.1).
const maxSent = 1e12

func clamp01(x float64) float64 { return min(max(x, 0), 1) }

func number(params any, path ...any) float64 { return wire.At[float64](params, path...) }

func numberOr(params object, key string, fallback float64) float64 {
	if x, given := params[key].(float64); given {
		return x
	}
	return fallback
}

// items returns the list under a key, with T's zero value for an item of another type.
func items[T any](params object, key string) []T {
	return mapped(wire.At[list](params, key), func(item any) T { return wire.At[T](item) })
}

// mapped returns f of each item.
func mapped[From, To any](from []From, f func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = f(item)
	}
	return to
}

func stepsOf(params object) []object { return items[object](params, "steps") }

func withSteps(params object, steps []object) object {
	return wire.With(params, "steps", mapped(steps, func(step object) any { return step }))
}

// thinks and acts report which halves of a tick a brain's step runs.
func thinks(step object) bool { return step["only"] != "act" }
func acts(step object) bool   { return step["only"] != "think" }

// forcedDecision returns a brain's step that makes it decide, and runs no verb.
func forcedDecision(step object) object {
	return wire.With(wire.With(step, "decide", true), "only", "think")
}

// resultOf returns what a scripted verb gives in a step (9.4).
func resultOf(step object, verb string) string {
	return cmp.Or(wire.At[string](step, "results", verb), "running")
}

// geneOf reads a gene as a brain does (5.1).
func geneOf(profile, genome object, id string) float64 {
	fallback := 0.5
	for _, extra := range items[object](profile, "genes") {
		if extra["id"] == id {
			fallback = numberOr(extra, "default", fallback)
		}
	}
	return numberOr(genome, id, fallback)
}

// indexOfName returns the position of a profile's action or signal, or -1.
func indexOfName(profile object, key, name string) int {
	return slices.IndexFunc(items[object](profile, key), func(item object) bool { return item["name"] == name })
}
