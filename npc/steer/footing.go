package steer

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// These suit a game in metres. In smaller units, the body's height and Reach take their place.
const (
	unevenness  = 1 // how far a game's ground may be above or below the path
	tallestBody = 2 // the height that an unmeasured body may have
)

// patience is how many seconds a game must ignore Z for. One that applies it may lag by a physics step or two.
const patience = 0.1

// A footing is what a follower knows of how its agent's height is decided.
type footing struct {
	grounded bool    // whether the game sets the height itself
	ignored  float64 // for how many seconds on end the game has not applied Z
	height   float64 // of the body's origin above the floor
}

// measure takes the body's height from its offset from a path's start, if it is over that or near it.
func (f *footing) measure(offset r3.Vec, near float64) {
	if length(flat(offset)) <= max(near, math.Abs(offset.Z)) {
		f.height = max(0, offset.Z)
	}
}

// onFloor reports whether a body that is so far above a point of the path is on that point's floor.
func (f footing) onFloor(above, reach float64) bool {
	tallest := float64(tallestBody)
	if f.height == 0 {
		tallest = max(tallest, 2*reach)
	}
	return math.Abs(above-f.height) < max(unevenness, reach, f.height) || above >= 0 && above < tallest
}

// observe notes whether the game brought the agent nearer to the path's height, if the last stride asked it to.
func (f *footing) observe(last stride, position r3.Vec) {
	asked, moved := r3.Sub(last.to, last.from), r3.Sub(position, last.from)
	blocked := moved == r3.Vec{} && length(flat(asked)) > math.Abs(last.offLeg)
	if blocked || math.Abs(last.offLeg) < negligible {
		return
	}
	// Each is a share of what was asked. The ground's own slope is no sign that Z was applied.
	var along float64
	if run := length(flat(asked)); run > negligible {
		along = min(1, length(flat(moved))/run)
	}
	vertical := (moved.Z - along*(asked.Z-last.offLeg)) / last.offLeg
	if math.Abs(vertical) <= 0.05+0.25*along {
		f.ignored += last.dt
		f.grounded = f.grounded || f.ignored >= patience
		return
	}
	f.ignored = 0
	if vertical >= 0.5 {
		f.grounded = false
	}
}
