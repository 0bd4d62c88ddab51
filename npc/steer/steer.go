// Package steer turns goals into velocities: arriving, following a path, keeping
// apart, going round obstacles and holding a formation. Z is up; separation,
// avoidance and formations work on the ground plane. Nothing here moves an
// agent: the game adds velocity * dt to its position.
package steer

import (
	"cmp"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/internal/check"
)

// A Mover says how an agent moves.
type Mover struct {
	// Speed is the fastest that it goes.
	Speed float64
	// Braking is how fast it slows before a goal, in speed a second. At 0 it stops dead.
	Braking float64
	// Radius is its size, for avoiding obstacles, and LookAhead how far off it starts to.
	Radius, LookAhead float64
	// Spacing is the distance within which neighbours push it, and MaxPush the
	// speed that all their pushes add up to at most.
	Spacing, MaxPush float64
}

func (m Mover) check() error {
	return cmp.Or(
		check.Size("Speed", m.Speed),
		check.Size("Braking", m.Braking),
		check.Size("Radius", m.Radius),
		check.Size("LookAhead", m.LookAhead),
		check.Size("Spacing", m.Spacing),
		check.Size("MaxPush", m.MaxPush),
	)
}

// length is r3.Norm without its guard against overflow, whose bits vary by platform.
func length(v r3.Vec) float64 { return math.Sqrt(r3.Norm2(v)) }

func flat(v r3.Vec) r3.Vec { return r3.Vec{X: v.X, Y: v.Y} }

// rightOf turns a direction on the ground a quarter turn clockwise.
func rightOf(v r3.Vec) r3.Vec { return r3.Vec{X: v.Y, Y: -v.X} }

// Limit returns v, shortened if need be to that length. Use it on a sum of velocities.
func Limit(v r3.Vec, most float64) r3.Vec {
	if size := length(v); size > max(most, 0) {
		return r3.Scale(max(most, 0)/size, v)
	}
	return v
}

// Arrive returns the velocity for a frame of dt seconds that brings the agent to
// a goal and stops it there. It never overshoots, however long the frame.
// The goal is where position should end up: for a body above the floor, give it that height too.
func (m Mover) Arrive(position, goal r3.Vec, dt float64) (r3.Vec, error) {
	err := cmp.Or(m.check(), check.Vec("position", position), check.Vec("goal", goal), check.Size("dt", dt))
	if err != nil {
		return r3.Vec{}, err
	}
	return m.towards(r3.Sub(goal, position), 0, dt), nil
}

// towards returns the velocity along offset, with that much further to go beyond it.
func (m Mover) towards(offset r3.Vec, beyond, dt float64) r3.Vec {
	distance := length(offset)
	speed := m.Speed
	if distance == 0 {
		return r3.Vec{}
	}
	if m.Braking > 0 {
		speed = min(speed, math.Sqrt(2*m.Braking*(distance+beyond)))
	}
	return r3.Scale(min(speed/distance, 1/math.Abs(dt)), offset)
}

// A Body is an agent's place. Ids must differ, as they decide which way two agents on one spot part.
type Body struct {
	ID       int
	Position r3.Vec
}

// Separate returns the velocity with which neighbours push an agent away, the
// nearer the harder. The agent itself may be among them.
func (m Mover) Separate(self Body, neighbours []Body) (r3.Vec, error) {
	if err := cmp.Or(m.check(), check.Vec("position", self.Position)); err != nil {
		return r3.Vec{}, err
	}
	var push r3.Vec
	for _, other := range neighbours {
		if err := check.Vec("a neighbour's position", other.Position); err != nil {
			return r3.Vec{}, err
		}
		away := r3.Sub(self.Position, other.Position)
		distance := length(away)
		if other.ID == self.ID || distance >= m.Spacing {
			continue
		}
		away = flat(away)
		if length(away) == 0 {
			away = partingDirection(self.ID, other.ID)
		}
		push = r3.Add(push, r3.Scale(m.MaxPush*(1-distance/m.Spacing)/length(away), away))
	}
	return Limit(push, m.MaxPush), nil
}

// partingDirection depends on the pair alone, and is opposite for its two members.
func partingDirection(self, other int) r3.Vec {
	var source rand.PCG
	source.Seed(uint64(min(self, other)), uint64(max(self, other)))
	bits := source.Uint64()
	direction := r3.Vec{X: float64(int32(bits)) + 0.5, Y: float64(int32(bits>>32)) + 0.5}
	return r3.Scale(float64(cmp.Compare(self, other)), direction)
}
