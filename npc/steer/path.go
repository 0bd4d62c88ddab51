package steer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/internal/check"
)

func checkPath(path []r3.Vec) error {
	for i, point := range path {
		if err := check.Vec("waypoint", point); err != nil {
			return fmt.Errorf("path[%d]: %w", i, err)
		}
	}
	return nil
}

// bendsPerLeg limits the points that Vary adds to one leg of a path.
const bendsPerLeg = 16

// Vary appends a path with the same ends that strays by up to amount from the given
// one, so that agents sent the same way do not walk one line. If walkable is not
// nil, a point is moved only if walkable allows the legs on both sides of it.
func Vary(dst, path []r3.Vec, amount float64, random *rand.Rand, walkable func(a, b r3.Vec) bool) ([]r3.Vec, error) {
	if err := cmp.Or(checkPath(path), check.Size("amount", amount)); err != nil {
		return dst, err
	}
	if random == nil {
		return dst, errors.New("random: must not be nil")
	}
	if len(path) < 2 || amount == 0 {
		return append(dst, path...), nil
	}
	// The path may share dst's memory, so the work is done on a copy, and moved down over it.
	start, first := len(dst), len(dst)+len(path)
	dst = append(dst, path...)
	path = dst[start:first]
	dst = append(dst, path[0])
	for i := 1; i < len(path); i++ {
		// A straight leg needs points of its own to stray by.
		leg := r3.Sub(path[i], path[i-1])
		parts := min(bendsPerLeg, math.Ceil(length(leg)/(4*amount)))
		for part := 1.0; part < parts; part++ {
			dst = append(dst, r3.Add(path[i-1], r3.Scale(part/parts, leg)))
		}
		dst = append(dst, path[i])
	}
	for i := first + 1; i < len(dst)-1; i++ {
		direction := Limit(r3.Vec{X: 2*random.Float64() - 1, Y: 2*random.Float64() - 1}, 1)
		moved := r3.Add(dst[i], r3.Scale(amount, direction))
		if walkable == nil || walkable(dst[i-1], moved) && walkable(moved, dst[i+1]) {
			dst[i] = moved
		}
	}
	return append(dst[:start], dst[first:]...), nil
}
