package steer

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/internal/check"
)

// A Shape is an arrangement of followers about a leader.
type Shape uint8

// The shapes.
const (
	Column Shape = iota // one behind another
	Line                // abreast, to the right and the left in turn
	Wedge               // a V with the leader at its point
	Ring                // evenly round the leader
)

// A Formation places followers about a leader, no nearer to each other than Spacing.
type Formation struct {
	Shape   Shape
	Spacing float64
}

// Slot returns the place of a follower, numbered from 0 up to followers, when the
// leader is at a position and faces along heading.
func (f Formation) Slot(follower, followers int, leader, heading r3.Vec) (r3.Vec, error) {
	err := cmp.Or(check.Size("Spacing", f.Spacing), check.Vec("leader", leader), check.Vec("heading", heading))
	switch {
	case err != nil:
		return r3.Vec{}, err
	case follower < 0 || follower >= followers:
		return r3.Vec{}, fmt.Errorf("follower: %d is not one of %d", follower, followers)
	case length(flat(heading)) == 0:
		return r3.Vec{}, errors.New("heading: must point along the ground")
	}
	var right, ahead float64
	rank := float64(follower/2 + 1)   // of its pair, counted out from the leader
	side := float64(1 - follower%2*2) // 1 for the right, -1 for the left
	switch f.Shape {
	case Column:
		ahead = -float64(follower + 1)
	case Line:
		right = rank * side
	case Wedge:
		right, ahead = rank*side/math.Sqrt2, -rank/math.Sqrt2
	case Ring:
		radius := max(1, 0.5/math.Sin(math.Pi/float64(max(2, followers))))
		sine, cosine := math.Sincos(2 * math.Pi * float64(follower) / float64(followers))
		right, ahead = radius*sine, -radius*cosine
	default:
		return r3.Vec{}, fmt.Errorf("the formation has the unknown shape %d", f.Shape)
	}
	forward := r3.Scale(f.Spacing/length(flat(heading)), flat(heading))
	return r3.Add(leader, r3.Add(r3.Scale(ahead, forward), r3.Scale(right, rightOf(forward)))), nil
}
