package steer

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// A stride is the move that a follower asked of the game in one frame.
type stride struct {
	from, to r3.Vec
	dt       float64
	// offLeg is the part of the move in Z that was to bring the agent to the path's height.
	offLeg float64
}

func (s stride) length() float64 { return length(r3.Sub(s.to, s.from)) }

// extend adds a step that goes some of a way, of whose Z offLeg is off the path.
func (s *stride) extend(step, way r3.Vec, offLeg float64) {
	s.to = r3.Add(s.to, step)
	s.offLeg += offLeg * length(step) / length(way)
}

const (
	// float32Error times a number is from two to four times the gap between float32 values there.
	float32Error = 0x1p-22
	// negligible is a loss that is not worth making up, such as float64's own.
	negligible = 1e-9
)

func isFloat32(x float64) bool { return float64(float32(x)) == x }

// groundRounding is how far float32 may have moved a position along the ground. It is 0 for one that is no float32.
func groundRounding(p r3.Vec) float64 {
	if !isFloat32(p.X) || !isFloat32(p.Y) {
		return 0
	}
	return float32Error * length(flat(p))
}

// unrounded returns the stride's end if position is that end as a float32, and otherwise position.
// It judges height apart, because the game may set that itself.
func (s stride) unrounded(position r3.Vec) r3.Vec {
	rounds := func(exact, stored float64) bool {
		return isFloat32(stored) && math.Abs(exact-stored) <= float32Error*(math.Abs(exact)+s.length())
	}
	if !rounds(s.to.X, position.X) || !rounds(s.to.Y, position.Y) {
		return position
	}
	exact := s.to
	if !rounds(s.to.Z, position.Z) {
		exact.Z = position.Z
	}
	if length(r3.Sub(exact, position)) < negligible {
		return position
	}
	return exact
}

// makeUp returns the velocity that takes an agent from its rounded position to the stride's end.
// It shortens the stride to keep to a speed, unless rounding would then take a noticeable part of every step.
func (s *stride) makeUp(position r3.Vec, speed float64) r3.Vec {
	velocity := r3.Scale(1/s.dt, r3.Sub(s.to, position))
	if length(velocity) > speed && speed*s.dt > 16*float32Error*length(position) {
		velocity = Limit(velocity, speed)
		s.to = r3.Add(position, r3.Scale(s.dt, velocity))
	}
	return velocity
}
