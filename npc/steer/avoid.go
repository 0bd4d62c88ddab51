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
// right. A maze of them takes a path.
//
// Pass every obstacle on the agent's floor. Velocity knows of no goal, so it also turns
// from an obstacle that lies beyond one. For an agent with a goal, use [Avoider.VelocityTo].
func (a *Avoider) Velocity(m Mover, position, velocity r3.Vec, obstacles []Obstacle, dt float64) (r3.Vec, error) {
	if err := checkAvoidance(m, position, velocity, obstacles, dt); err != nil {
		return r3.Vec{}, err
	}
	return a.turn(course{Mover: m, position: position, obstacles: obstacles}, velocity, dt), nil
}

// VelocityTo is [Avoider.Velocity] for an agent that will stop at a goal. Pass every obstacle on
// the agent's floor: those beyond the goal do not turn it. If an obstacle leaves no room for the
// agent at the goal, the agent stops against that obstacle.
func (a *Avoider) VelocityTo(m Mover, position, goal, velocity r3.Vec, obstacles []Obstacle, dt float64) (r3.Vec, error) {
	if err := cmp.Or(checkAvoidance(m, position, velocity, obstacles, dt), check.Vec("goal", goal)); err != nil {
		return r3.Vec{}, err
	}
	c := course{Mover: m, position: position, obstacles: obstacles, hasGoal: true, goal: goal}
	return c.stopShort(a.turn(c, velocity, dt), dt), nil
}

func checkAvoidance(m Mover, position, velocity r3.Vec, obstacles []Obstacle, dt float64) error {
	err := cmp.Or(m.check(), check.Vec("position", position), check.Vec("velocity", velocity), check.Size("dt", dt))
	for _, o := range obstacles {
		err = cmp.Or(err, check.Vec("an obstacle's position", o.Position), check.Size("an obstacle's radius", o.Radius))
	}
	return err
}

// A course is an agent among obstacles, in one frame.
type course struct {
	Mover
	position  r3.Vec
	obstacles []Obstacle
	hasGoal   bool
	goal      r3.Vec
}

// graze shrinks an obstacle a little, so that a tangent does not count as a hit.
const graze = 1 - 1e-9

// room returns how far the agent can go along a unit heading before it touches an obstacle.
func (c course) room(o Obstacle, heading r3.Vec) float64 {
	offset, clearance := flat(r3.Sub(o.Position, c.position)), o.Radius+c.Radius
	ahead, aside := r3.Dot(offset, heading), r3.Dot(offset, rightOf(heading))
	if behind := ahead <= length(offset)*(1-graze); behind || math.Abs(aside) >= clearance*graze {
		return math.Inf(1)
	}
	return max(0, ahead-math.Sqrt(clearance*clearance-aside*aside))
}

// blocks reports whether the agent must go round an obstacle to keep a unit heading.
func (c course) blocks(o Obstacle, heading r3.Vec) bool {
	room := c.room(o, heading)
	if !c.hasGoal {
		return !math.IsInf(room, 1)
	}
	coversGoal := length(flat(r3.Sub(o.Position, c.goal))) < (o.Radius+c.Radius)*graze
	return !coversGoal && room < length(flat(r3.Sub(c.goal, c.position)))*graze
}

// stopShort slows a velocity along the ground, so that the frame ends before the agent enters an obstacle.
func (c course) stopShort(velocity r3.Vec, dt float64) r3.Vec {
	speed := length(flat(velocity))
	if speed == 0 || dt == 0 {
		return velocity
	}
	heading, allowed := r3.Scale(1/speed, flat(velocity)), speed
	for _, o := range c.obstacles {
		allowed = min(allowed, c.room(o, heading)/dt)
	}
	return r3.Vec{X: velocity.X * (allowed / speed), Y: velocity.Y * (allowed / speed), Z: velocity.Z}
}

func (a *Avoider) turn(c course, velocity r3.Vec, dt float64) r3.Vec {
	speed := length(flat(velocity))
	if speed == 0 {
		return velocity
	}
	heading := r3.Scale(1/speed, flat(velocity))
	horizon := max(c.LookAhead, speed*dt)
	if open, _ := c.turnClear(heading, math.Inf(1), 1); open == heading {
		a.side = 0
		return velocity
	}
	if a.side == 0 {
		const tie = 1e-9
		right, rightStray := c.turnClear(heading, horizon, 1)
		if right == heading {
			return velocity // nothing is near yet
		}
		a.side = 1
		if _, leftStray := c.turnClear(heading, horizon, -1); leftStray < rightStray-tie {
			a.side = -1
		}
	}
	// Once it has turned, it looks further, or it would turn back into a pocket that it has just left.
	heading, _ = c.turnClear(heading, math.Inf(1), a.side)
	return r3.Add(r3.Scale(speed, heading), r3.Vec{Z: velocity.Z})
}

// turnClear turns a unit heading to the right (side 1) or left (-1) until no obstacle within the
// horizon is in its way. It also returns how far to that side the agent must go to get past them.
func (c course) turnClear(heading r3.Vec, horizon, side float64) (_ r3.Vec, stray float64) {
	sideways := r3.Scale(side, rightOf(heading))
	for range c.obstacles {
		turned := false
		for _, o := range c.obstacles {
			offset := flat(r3.Sub(o.Position, c.position))
			clearance := o.Radius + c.Radius
			distance := length(offset)
			tooFar := distance-clearance > horizon
			if tooFar || !c.blocks(o, heading) {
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
