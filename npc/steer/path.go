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

// A Follower takes an agent along a path. The zero value has no path, and is done.
type Follower struct {
	// Reach is how near a waypoint counts as reaching it. An agent that others push
	// about needs some; at 0, corners are never cut.
	Reach float64

	path []r3.Vec
	next int // the index in path of the waypoint that it is making for
	// beyond is the length of the path after the next waypoint.
	beyond float64
}

// exactly absorbs the rounding in position + velocity * dt.
const exactly = 1e-6

// Start follows a copy of a path, from its first waypoint.
func (f *Follower) Start(path []r3.Vec) error {
	if err := checkPath(path); err != nil {
		return err
	}
	f.path = append(f.path[:0], path...)
	f.next = 0
	f.beyond = 0
	for i := 1; i < len(path); i++ {
		f.beyond += length(r3.Sub(path[i], path[i-1]))
	}
	return nil
}

func checkPath(path []r3.Vec) error {
	for i, point := range path {
		if err := check.Vec("waypoint", point); err != nil {
			return fmt.Errorf("path[%d]: %w", i, err)
		}
	}
	return nil
}

// Done reports whether the last call of Velocity found the agent at the path's end.
func (f *Follower) Done() bool { return f.next >= len(f.path) }

// Velocity returns the velocity for a frame of dt seconds. It never passes a
// corner, so a long frame neither shuttles about one nor cuts through a wall, but
// loses what is left of it there. For long frames, use Advance.
func (f *Follower) Velocity(m Mover, position r3.Vec, dt float64) (r3.Vec, error) {
	err := cmp.Or(m.check(), check.Size("Reach", f.Reach), check.Vec("position", position), check.Size("dt", dt))
	if err != nil {
		return r3.Vec{}, err
	}
	for !f.Done() && length(r3.Sub(f.path[f.next], position)) <= f.Reach+exactly {
		f.next++
		if !f.Done() {
			f.beyond = max(0, f.beyond-length(r3.Sub(f.path[f.next], f.path[f.next-1])))
		}
	}
	if f.Done() {
		return r3.Vec{}, nil
	}
	return m.towards(r3.Sub(f.path[f.next], position), f.beyond, dt), nil
}

// Advance returns where the agent is after dt seconds along the path, round as many
// corners as that takes. It suits an agent that is updated rarely, and not steered otherwise.
func (f *Follower) Advance(m Mover, position r3.Vec, dt float64) (r3.Vec, error) {
	for {
		velocity, err := f.Velocity(m, position, 0)
		err = cmp.Or(err, check.Size("dt", dt))
		if err != nil || length(velocity) == 0 {
			return position, err
		}
		needed := length(r3.Sub(f.path[f.next], position)) / length(velocity)
		if needed > dt {
			return r3.Add(position, r3.Scale(dt, velocity)), nil
		}
		position = f.path[f.next]
		dt -= needed
	}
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
