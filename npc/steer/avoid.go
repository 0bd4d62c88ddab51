package steer

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/internal/check"
)

// An Obstacle is an upright cylinder. Walls are better left to package nav.
type Obstacle struct {
	Position r3.Vec
	Radius   float64
}

// An Avoider takes one agent round obstacles. It remembers which side it chose,
// so that it does not dither before a wall of them. The zero value is ready to use.
type Avoider struct{ side float64 } // 1 for the right, -1 for the left, 0 while the way is open

// Velocity returns the velocity for a frame of dt seconds, turned if need be to graze
// past the obstacles in its way at the same speed. One dead ahead is passed on the
// right. Pass only the obstacles that are nearer than the agent's goal. A maze of
// them takes a path.
func (a *Avoider) Velocity(m Mover, position, velocity r3.Vec, obstacles []Obstacle, dt float64) (r3.Vec, error) {
	err := cmp.Or(m.check(), check.Vec("position", position), check.Vec("velocity", velocity), check.Size("dt", dt))
	if err != nil {
		return r3.Vec{}, err
	}
	for _, o := range obstacles {
		err := cmp.Or(check.Vec("an obstacle's position", o.Position), check.Size("an obstacle's radius", o.Radius))
		if err != nil {
			return r3.Vec{}, err
		}
	}
	speed := length(flat(velocity))
	if speed == 0 {
		return velocity, nil
	}
	heading := r3.Scale(1/speed, flat(velocity))
	horizon := max(m.LookAhead, speed*dt)
	if open, _ := m.turnClear(position, heading, obstacles, math.Inf(1), 1); open == heading {
		a.side = 0
		return velocity, nil
	}
	if a.side == 0 {
		const tie = 1e-9
		right, rightStray := m.turnClear(position, heading, obstacles, horizon, 1)
		if right == heading {
			return velocity, nil // nothing is near yet
		}
		a.side = 1
		if _, leftStray := m.turnClear(position, heading, obstacles, horizon, -1); leftStray < rightStray-tie {
			a.side = -1
		}
	}
	// Once it has turned, it looks further, or it would turn back into a pocket that it has just left.
	heading, _ = m.turnClear(position, heading, obstacles, math.Inf(1), a.side)
	return r3.Add(r3.Scale(speed, heading), r3.Vec{Z: velocity.Z}), nil
}

// turnClear turns a unit heading to the right (side 1) or left (-1) until no obstacle within the
// horizon is in its way. It also returns how far to that side the agent must go to get past them.
func (m Mover) turnClear(
	position, heading r3.Vec, obstacles []Obstacle, horizon, side float64,
) (_ r3.Vec, stray float64) {
	const graze = 1 - 1e-9 // a tangent must not count as a hit
	sideways := r3.Scale(side, rightOf(heading))
	for range obstacles {
		turned := false
		for _, o := range obstacles {
			offset := flat(r3.Sub(o.Position, position))
			clearance := o.Radius + m.Radius
			distance := length(offset)
			ahead := r3.Dot(offset, heading)
			behind := ahead <= distance*(1-graze)
			tooFar := distance-clearance > horizon
			if behind || tooFar || math.Abs(r3.Dot(offset, rightOf(heading))) >= clearance*graze {
				continue
			}
			// Whatever touches this obstacle must be gone round too.
			horizon = max(horizon, distance+clearance)
			stray = max(stray, r3.Dot(offset, sideways)+clearance)
			direct := r3.Scale(1/distance, offset)
			sine := min(1, clearance/distance)
			heading = r3.Add(r3.Scale(math.Sqrt(1-sine*sine), direct), r3.Scale(side*sine, rightOf(direct)))
			turned = true
		}
		if !turned {
			break
		}
	}
	return heading, stray
}
