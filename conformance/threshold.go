package conformance

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/conform/reach"
	"github.com/gailab/gailab/internal/wire"
)

const (
	thresholdTime = 8 * time.Second
	// leastThreshold is the smallest size that is worth a mention. Any counterexample needs a few parts.
	leastThreshold = 9
)

// A boundary is where a machine's number runs out, with what that suggests about a count and about a value.
type boundary struct {
	at               float64
	ofCount, ofValue string
}

var boundaries = []boundary{
	{8, fixedBuffer, ""},
	{16, "a 16-bit mask, or " + fixedBuffer, ""},
	{32, "a 32-bit mask", ""},
	{64, "a 64-bit mask", ""},
	{1 << 7, "a signed byte, or " + fixedBuffer, "a signed byte"},
	{1 << 8, "a byte, or " + fixedBuffer, "a byte"},
	{1 << 10, fixedBuffer, ""},
	{1 << 12, fixedBuffer, ""},
	{1 << 15, "a 16-bit counter", "a signed 16-bit integer"},
	{1 << 16, "a 16-bit counter", "a 16-bit integer"},
	{1 << 24, fixedBuffer, "a float32"},
	{1 << 31, fixedBuffer, "a signed 32-bit integer"},
	{1 << 32, fixedBuffer, "a 32-bit integer"},
}

const fixedBuffer = "a fixed buffer"

// guessAt returns what is likely to make a failure start at a size.
func guessAt(d reach.Dimension, size int) string {
	b, distance := nearest(float64(size))
	switch {
	case d == reach.PoolMembers && size < 100:
		return "a sort that is stable only for short lists"
	case d == reach.Depth:
		return "a fixed stack"
	case d == reach.NameLength || d == reach.OrderLength || d == reach.Args || !b.explains(distance):
		return fixedBuffer
	case d == reach.Steps && b.at <= 1<<8:
		return "an 8-bit counter, or " + fixedBuffer
	}
	return b.ofCount
}

// nearest returns the boundary that best explains a failure which starts at a size, and how far off it is.
func nearest(size float64) (best boundary, distance float64) {
	distance = math.Inf(1)
	for _, b := range boundaries {
		if d := math.Abs(size - 1 - b.at); d < distance {
			best, distance = b, d
		}
	}
	return best, distance
}

// explains allows a wider miss at a higher boundary, as a request needs a few parts besides those that are counted.
func (b boundary) explains(distance float64) bool { return distance <= 1+min(8, b.at/128) }

// findThreshold says at which size or number a shrunk failure starts, or returns "". It also returns
// the case on the other side of the threshold, which the port answers rightly.
func (r *run) findThreshold(ctx context.Context, p *session, f *finding) (cause string, passed *finding) {
	ctx, cancel := context.WithTimeout(ctx, thresholdTime)
	defer cancel()
	params, _ := wire.Decode(f.params) // our own JSON
	// A request that the Go runtime now refuses, or now accepts, says nothing of a threshold.
	passes := func(candidate wire.Object) bool {
		if ctx.Err() != nil {
			return false
		}
		q := f.with(candidate)
		want := q.goAnswer()
		if (want.err == nil) != (f.want.err == nil) || r.askHastily(ctx, p, f, candidate) != nil || ctx.Err() != nil {
			return false
		}
		passed = &finding{question: q, want: want, got: want}
		return true
	}
	cause = sizeThreshold(f.method, params, passes)
	if cause == "" && len(f.params) <= largeRequest {
		cause = numberThreshold(f.method, params, passes)
	}
	if cause == "" {
		return "", nil
	}
	return cause, passed
}

// sizeThreshold looks for a dimension in which one part less passes. Dimensions often grow together,
// so it starts with the one that is nearest to a boundary.
func sizeThreshold(method string, params wire.Object, passes func(wire.Object) bool) string {
	sizes := reach.Measure(params)
	all := slices.Concat(reach.Contract2Dimensions, reach.Dimensions)
	large := slices.DeleteFunc(all, func(d reach.Dimension) bool { return sizes[d] < leastThreshold })
	slices.SortStableFunc(large, func(a, b reach.Dimension) int {
		_, fromA := nearest(float64(sizes[a]))
		_, fromB := nearest(float64(sizes[b]))
		return cmp.Compare(fromA, fromB)
	})
	smaller := cases.OneLess(method, params)
	for _, d := range large {
		size := sizes[d]
		if !slices.ContainsFunc(smaller, func(less wire.Object) bool { return reach.Measure(less)[d] == size-1 && passes(less) }) {
			continue
		}
		return fmt.Sprintf("fails with %d %s and passes with %d; %s?", size, d, size-1, guessAt(d, size))
	}
	return ""
}

// numberThreshold bisects each large whole number that shrinking has left, and reports one that ends at a boundary.
func numberThreshold(method string, params wire.Object, passes func(wire.Object) bool) (cause string) {
	wire.Walk(params, func(path []any, value any) {
		x := wire.At[float64](value)
		if cause != "" || x < 100 || x > 1<<40 || x != math.Trunc(x) {
			return
		}
		// Its other uses change too, as those of an id must.
		passesWith := func(y float64) bool {
			changed := wire.At[wire.Object](wire.MapNumbers(params, func(z float64) float64 {
				if z == x {
					return y
				}
				return z
			}))
			return cases.WellFormed(method, changed) && passes(cases.Refit(params, changed))
		}
		passing, failing := 0.0, x
		for failing-passing > 1 {
			if half := math.Floor((passing + failing) / 2); passesWith(half) {
				passing = half
			} else {
				failing = half
			}
		}
		if b, distance := nearest(failing); b.ofValue != "" && b.explains(distance) {
			cause = fmt.Sprintf("fails with %s = %.0f and passes with %.0f; %s?", compare.Path(path), failing, passing, b.ofValue)
		}
	})
	return cause
}
