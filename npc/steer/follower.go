package steer

import (
	"cmp"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/internal/check"
)

// A Follower takes an agent along a path. The zero value has no path, and is done.
// Keep one for each agent, and call it once a frame: it learns from how the game moves the agent.
//
// Positions may be stored as float32. The follower makes up in each frame what rounding lost in
// the last, so the agent keeps to its line. Where a step is under about 64 times the gap between
// float32 values, Speed holds on average rather than in every frame.
//
// The game may set the agent's height itself, and apply only X and Y. After a tenth of a second
// of that, the follower measures the way to a waypoint along the ground, if both are on one floor.
// A body's height is how far it is above the first waypoint when it sets out from there.
// It is on a waypoint's floor while it keeps that height to within 1, Reach or the height itself,
// whichever is most, or is less than 2 above the waypoint. A body whose height is
// unknown or 0 may also be up to twice Reach above it.
type Follower struct {
	// Reach is how near a waypoint counts as reaching it. An agent that is pushed or blocked needs some.
	//
	// An agent still walks right up to a corner of the path while nothing hinders it, and so stays on
	// the map. At 0, corners are never cut.
	Reach float64

	path []r3.Vec
	next int // the index in path of the waypoint that it is making for
	// beyond is the length of the path after the next waypoint.
	beyond float64
	// underWay is whether the last stride was towards the next waypoint.
	underWay bool

	last    stride
	footing footing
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
	f.underWay = false
	f.beyond = 0
	for i := 1; i < len(path); i++ {
		f.beyond += length(r3.Sub(path[i], path[i-1]))
	}
	return nil
}

// Done reports whether the last call of Velocity found the agent at the path's end.
func (f *Follower) Done() bool { return f.next >= len(f.path) }

// Velocity returns the velocity for a frame of dt seconds. It never passes a
// corner, so a long frame neither shuttles about one nor cuts through a wall, but
// loses what is left of it there. For long frames, use Advance.
func (f *Follower) Velocity(m Mover, position r3.Vec, dt float64) (r3.Vec, error) {
	if err := f.check(m, position, dt); err != nil {
		return r3.Vec{}, err
	}
	exact := f.locate(position, m.Speed*dt)
	f.passReached(exact)
	f.last = stride{from: exact, to: exact, dt: dt}
	if f.Done() {
		return r3.Vec{}, nil
	}
	offset, offLeg := f.wayFrom(exact)
	velocity := m.towards(offset, f.beyond, dt)
	f.last.extend(r3.Scale(dt, velocity), offset, offLeg)
	f.underWay = true
	if exact != position && dt > 0 {
		velocity = f.last.makeUp(position, m.Speed)
	}
	return velocity, nil
}

// Advance returns where the agent is after dt seconds along the path, round as many
// corners as that takes. It suits an agent that is updated rarely, and not steered otherwise.
func (f *Follower) Advance(m Mover, position r3.Vec, dt float64) (r3.Vec, error) {
	if err := f.check(m, position, dt); err != nil {
		return position, err
	}
	position = f.locate(position, m.Speed*dt)
	f.passReached(position)
	f.last = stride{from: position, to: position, dt: dt}
	for !f.Done() {
		offset, offLeg := f.wayFrom(f.last.to)
		velocity := m.towards(offset, f.beyond, 0)
		if length(velocity) == 0 {
			break
		}
		needed := length(offset) / length(velocity)
		if needed > dt {
			f.last.extend(r3.Scale(dt, velocity), offset, offLeg)
			f.underWay = true
			break
		}
		f.last.extend(offset, offset, offLeg)
		f.last.to.X, f.last.to.Y = f.path[f.next].X, f.path[f.next].Y
		if !f.footing.grounded {
			f.last.to.Z = f.path[f.next].Z
		}
		dt -= needed
		f.pass()
		f.passReached(f.last.to)
	}
	return f.last.to, nil
}

func (f *Follower) check(m Mover, position r3.Vec, dt float64) error {
	return cmp.Or(m.check(), check.Size("Reach", f.Reach), check.Vec("position", position), check.Size("dt", dt))
}

// locate learns from where the game has put the agent, and returns that position as it was before rounding.
func (f *Follower) locate(position r3.Vec, step float64) r3.Vec {
	exact := f.last.unrounded(position)
	f.footing.observe(f.last, exact)
	if f.next == 0 && !f.underWay && len(f.path) > 1 {
		f.setOut(position, step)
	}
	return exact
}

// setOut passes the start of a path that begins on the floor under the agent. It also passes the waypoints that are
// within rounding of that start, or an agent that plans in every frame would spend each frame on one of them.
func (f *Follower) setOut(position r3.Vec, step float64) {
	rounding := exactly + min(groundRounding(position), step/4)
	offset := r3.Sub(position, f.path[0])
	f.footing.measure(offset, f.Reach+rounding)
	if length(flat(offset)) > f.Reach+rounding || !(footing{}).onFloor(offset.Z, 0) {
		return
	}
	f.pass()
	for f.next < len(f.path)-1 && length(r3.Sub(f.path[f.next], f.path[0])) <= rounding {
		f.pass()
	}
}

// wayFrom returns the way from a position to the next waypoint. Of its Z, offLeg is
// what the slope of the leg does not account for: it would bring the agent to the leg's height.
func (f *Follower) wayFrom(position r3.Vec) (offset r3.Vec, offLeg float64) {
	offset = r3.Sub(f.path[f.next], position)
	leg := r3.Sub(f.path[f.next], f.path[max(0, f.next-1)])
	var climb float64
	if run := r3.Norm2(flat(leg)); run > 0 {
		climb = leg.Z * min(1, max(0, r3.Dot(flat(offset), leg)/run))
	}
	if f.footing.grounded {
		if f.footing.onFloor(climb-offset.Z, f.Reach) {
			offset.Z = climb
		} else {
			offset.Z += f.footing.height
		}
	}
	return offset, offset.Z - climb
}

func (f *Follower) distanceFrom(position r3.Vec) float64 {
	offset, _ := f.wayFrom(position)
	return length(offset)
}

func (f *Follower) passReached(position r3.Vec) {
	for !f.Done() && f.reached(position) {
		f.pass()
	}
}

// pass makes for the waypoint after the next.
func (f *Follower) pass() {
	f.next++
	f.underWay = false
	if !f.Done() {
		f.beyond = max(0, f.beyond-length(r3.Sub(f.path[f.next], f.path[f.next-1])))
	}
}

// reached reports whether the agent has finished with the next waypoint.
func (f *Follower) reached(position r3.Vec) bool {
	distance := f.distanceFrom(position)
	near := distance <= f.Reach+exactly
	isCorner := f.next > 0 && f.next < len(f.path)-1
	if !isCorner || f.Reach == 0 || distance <= exactly {
		return near
	}
	// Momentum can carry an agent through Reach and out again in one frame.
	wasNear := f.underWay && f.distanceFrom(f.last.from) <= f.Reach
	expected := f.distanceFrom(f.last.to)
	sentThere := f.underWay && expected <= exactly
	hindered := distance-expected > exactly+0.75*f.last.length()
	return (near || wasNear) && (sentThere || hindered)
}
