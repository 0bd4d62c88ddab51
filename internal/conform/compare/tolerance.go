package compare

import (
	"math"
	"slices"
	"sync"

	"github.com/gailab/gailab/internal/wire"
)

const (
	// float32Rounding is the largest relative error of one rounding to float32.
	float32Rounding = 0x1p-24
	// jitteredProbes is how many copies of a request are run with their numbers moved at random.
	jitteredProbes = 12
	// longTime is the seconds after which a float32 clock no longer resolves a frame.
	longTime = 1e5
)

// Approximate compares an inexact port's result with the exact one; a nil result
// is a refusal. It returns the first difference that the tolerance does not
// excuse, or nil, and whether the case was cut short as too close to call.
//
// A real number may be off by tolerance * max(1, its size). Seeds, draws and
// counts may not be off at all. A pick may differ if its draw is that near a
// boundary. Some cases are ill-conditioned, as when a tiny temperature splits two
// nearly equal scores. There the port may also be off by as much as the exact
// runtime is when the request's own numbers are rounded.
func Approximate(method string, params, want, got wire.Object, tolerance float64) (difference *Difference, tooClose bool) {
	probes := sync.OnceValue(func() []wire.Object { return probe(method, params, tolerance) })
	if want == nil || got == nil {
		if (want == nil) == (got == nil) {
			return nil, false
		}
		if slices.ContainsFunc(probes(), func(p wire.Object) bool { return (p == nil) == (got == nil) }) {
			return nil, true
		}
		return &Difference{Want: want, Got: got}, false
	}
	for d := range differences(want, got, false) {
		expected, actual, numeric := d.Numbers()
		step := d.Path.Step()
		if numeric && isReal(d.Path) {
			size := max(1, math.Abs(expected))
			// A timer or a progress is what is left after subtracting the time gone.
			if key := d.Path[len(d.Path)-1]; key == "timer" || key == "progress" {
				size = max(size, elapsed(params, step))
			}
			excess := math.Abs(expected-actual) - tolerance*size
			if excess <= 0 || excess <= 2*spread(probes(), d.Path, expected) {
				continue
			}
		}
		if pickDiffersAtBoundary(step, params, want, got, tolerance) ||
			tolerance >= float32Rounding && outgrowsFloat32(params, d) ||
			slices.ContainsFunc(probes(), func(p wire.Object) bool { return branchesBy(step, want, p) }) {
			return nil, true
		}
		return &d, false
	}
	return nil, false
}

// outgrowsFloat32 reports whether a difference comes where the request's clock or
// readings are too large for float32. A huge reading excuses no exact number of a trace.
func outgrowsFloat32(params wire.Object, d Difference) bool {
	step := d.Path.Step()
	_, _, numeric := d.Numbers()
	exactInTrace := numeric && !isReal(d.Path) && step != math.MaxInt
	return elapsed(params, step) > longTime || !exactInTrace && hasHugeReading(params, step)
}

// elapsed returns the time on the clock at the end of a step.
func elapsed(params wire.Object, step int) (seconds float64) {
	wire.Walk(params["save"], func(path []any, value any) {
		if len(path) > 0 && path[len(path)-1] == "clock" {
			seconds = max(seconds, wire.At[float64](value))
		}
	})
	for i, s := range wire.At[wire.List](params, "steps") {
		if i <= step {
			seconds += wire.At[float64](s, "dt")
		}
	}
	return seconds
}

// hasHugeReading reports whether a step has a reading so large that, in float32,
// adding an offset to it changes nothing.
func hasHugeReading(params wire.Object, step int) (found bool) {
	steps := wire.At[wire.List](params, "steps")
	if step < len(steps) {
		steps = steps[max(step, 0) : step+1]
	}
	wire.Walk(steps, func(path []any, value any) {
		found = found || slices.Contains(path, any("readings")) && math.Abs(wire.At[float64](value)) > 1<<20
	})
	return found
}

// exactKeys hold whole numbers or draws, in params or in results.
var exactKeys = []string{
	"seed", "salt", "count", "draws", "draw", "index",
	"fingerprint", "profile", "decisionStream", "verbStream", "stream", "format", "shape",
	"id", "agent", "leader", "leave", "kill", "remove", "target", "node", "decisions", "nanReadings",
	"cullPercent", "parents", "generation", "nextId", "born",
}

// fingerprintKeys hold a profile's fingerprint, in a save and in the result of the profile method.
var fingerprintKeys = []string{"profile", "fingerprint"}

// isReal reports whether the number at a path is a measured quantity.
func isReal(path Path) bool {
	keys := path.Keys()
	return len(keys) > 0 && (inNamedMap(keys) || !slices.Contains(exactKeys, keys[len(keys)-1]))
}

// namedMaps hold objects whose keys the user chooses. A gene named "seed" is still a real number.
var namedMaps = []string{"genome", "genomes", "add", "stats", "weights", "readings"}

func inNamedMap(keys []string) bool {
	return len(keys) > 1 && slices.Contains(namedMaps, keys[len(keys)-2])
}

// pickDiffersAtBoundary reports whether a pick in that step differs, with its draw at a boundary.
func pickDiffersAtBoundary(step int, params, want, got wire.Object, tolerance float64) bool {
	if step < 0 { // the pick method, which has no steps
		index, picked := got["index"].(float64)
		isOpen := wire.At[any](params, "scores", int(index)) != nil
		if !picked || !isOpen || want["index"] == got["index"] {
			return false
		}
		probabilities := wire.At[wire.List](want, "probabilities")
		return slices.Contains(reachable(probabilities, wire.At[float64](params, "draw"), tolerance), index)
	}
	theirs := brainRecords(got, step)
	for i, record := range brainRecords(want, step) {
		var probabilities wire.List
		for _, action := range wire.At[wire.List](record, "decision", "actions") {
			if wire.At[bool](action, "open") {
				probabilities = append(probabilities, wire.At[float64](action, "probability"))
			}
		}
		if wire.At[string](record, "action") != wire.At[string](theirs, i, "action") &&
			len(reachable(probabilities, wire.At[float64](record, "decision", "draw"), tolerance)) > 1 {
			return true
		}
	}
	return false
}

// brainRecords returns a step's entry and, for a squad, the records of its members.
func brainRecords(result wire.Object, step int) wire.List {
	records := wire.List{wire.At[wire.Object](result, "trace", step)}
	for _, member := range wire.At[wire.List](records, 0, "members") {
		records = append(records, wire.At[wire.Object](member, "brain"))
	}
	return records
}

// reachable returns the indexes that a draw could pick if it moved by the tolerance.
func reachable(probabilities wire.List, draw, tolerance float64) (indexes []float64) {
	below := 0.0
	for i := range probabilities {
		p := wire.At[float64](probabilities, i)
		if below-tolerance <= draw && draw <= below+p+tolerance {
			indexes = append(indexes, float64(i))
		}
		below += p
	}
	return indexes
}

// spread returns how far the probes stray from the expected number at a path.
func spread(probes []wire.Object, path Path, expected float64) (furthest float64) {
	for _, p := range probes {
		if x, ok := wire.At[any](p, path...).(float64); ok {
			furthest = max(furthest, math.Abs(x-expected))
		}
	}
	return furthest
}

// branchesBy reports whether a probe takes another course at or before a step.
func branchesBy(step int, want, probe wire.Object) bool {
	if probe == nil {
		return false
	}
	for d := range differences(want, probe, false) {
		_, _, numeric := d.Numbers()
		keys := d.Path.Keys()
		// A moved profile has another fingerprint, which is no branch.
		harmless := numeric && (isReal(d.Path) || slices.Contains(fingerprintKeys, keys[len(keys)-1]))
		if !harmless {
			return d.Path.Step() <= step
		}
	}
	return false
}
