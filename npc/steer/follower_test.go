package steer_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/steer"
)

// A game moves an agent by a velocity for one frame.
type game func(position, velocity r3.Vec, dt float64) r3.Vec

func inFloat64(p, v r3.Vec, dt float64) r3.Vec { return r3.Add(p, r3.Scale(dt, v)) }

func inFloat32(p, v r3.Vec, dt float64) r3.Vec {
	add := func(x, speed float64) float64 { return float64(float32(x) + float32(float32(speed)*float32(dt))) }
	return r3.Vec{X: add(p.X, v.X), Y: add(p.Y, v.Y), Z: add(p.Z, v.Z)}
}

func rounded(p r3.Vec) r3.Vec { return inFloat32(p, r3.Vec{}, 0) }

func ground(p r3.Vec) r3.Vec { return r3.Vec{X: p.X, Y: p.Y} }

// onGround is a game that applies only X and Y, and takes Z from height.
func onGround(height func(r3.Vec) float64) game {
	return func(p, v r3.Vec, dt float64) r3.Vec {
		p = inFloat32(p, v, dt)
		p.Z = height(p)
		return rounded(p)
	}
}

func level(z float64) game { return onGround(func(r3.Vec) float64 { return z }) }

// A trip is one agent's walk along a path.
type trip struct {
	steer.Mover
	reach   float64
	path    []r3.Vec
	start   r3.Vec
	move    game
	rate    float64 // frames a second
	advance bool    // whether to use Advance in place of Velocity
}

// walk returns the agent's positions, one for each frame of at most a minute, and whether the follower was done.
func (t trip) walk() (positions []r3.Vec, done bool) {
	f, position, dt := steer.Follower{Reach: t.reach}, t.start, 1/t.rate
	must(0, f.Start(t.path))
	for !f.Done() && float64(len(positions)) < 60*t.rate {
		var velocity r3.Vec
		if t.advance {
			velocity = r3.Scale(t.rate, r3.Sub(must(f.Advance(t.Mover, position, dt)), position))
		} else {
			velocity = must(f.Velocity(t.Mover, position, dt))
		}
		position = t.move(position, velocity, dt)
		positions = append(positions, position)
	}
	return positions, f.Done()
}

func (t trip) String() string {
	return fmt.Sprintf("%+v, Reach %v, at %v Hz, Advance %v, from %v along %v", t.Mover, t.reach, t.rate, t.advance, t.start, t.path)
}

// arrives fails unless the trip ends within Reach and slack of its goal, on the ground, and at most late seconds late.
func (t trip) arrives(test *testing.T, slack, late float64) (positions []r3.Vec) {
	test.Helper()
	positions, done := t.walk()
	var length float64
	for i := 1; i < len(t.path); i++ {
		length += distance(t.path[i-1], t.path[i])
	}
	end := positions[len(positions)-1]
	seconds := float64(len(positions)-len(t.path)) / t.rate
	if !done || distance(ground(end), ground(t.path[len(t.path)-1])) > t.reach+slack || seconds > 1.02*length/t.Speed+late {
		test.Fatalf("%v: done is %v at %v after %v s", t, done, end, seconds)
	}
	return positions
}

// offPath is a position's distance from the nearest leg of a path.
func offPath(p r3.Vec, path []r3.Vec) float64 {
	nearest := math.Inf(1)
	for i := 1; i < len(path); i++ {
		leg := r3.Sub(path[i], path[i-1])
		share := min(1, max(0, r3.Dot(r3.Sub(p, path[i-1]), leg)/r3.Norm2(leg)))
		nearest = min(nearest, distance(p, r3.Add(path[i-1], r3.Scale(share, leg))))
	}
	return nearest
}

func TestADefaultFollowerArrivesInFloat32(t *testing.T) {
	path := []r3.Vec{{X: 100, Y: 100}, {X: 102.3, Y: 100}, {X: 102.3, Y: 104}}
	trip{Mover: steer.Mover{Speed: 3}, path: path, start: path[0], move: inFloat32, rate: 60}.arrives(t, 1e-5, 0)
}

func TestAnUnhinderedAgentKeepsToItsPathAtAnyDistanceFromTheOrigin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, far := range []float64{0, 100, -5e3, 1e5, 1e6} {
		for i := range 72 {
			path := make([]r3.Vec, 4)
			for j := range path {
				path[j] = r3.Vec{X: far + 5*r.Float64(), Y: far/3 + 5*r.Float64(), Z: far/10 + r.Float64()}
			}
			trip := trip{
				Mover: steer.Mover{Speed: 0.5 + 4*r.Float64(), Braking: float64(i % 2 * 4)}, reach: float64(i/2%2) / 2,
				path: path, start: rounded(path[0]), move: inFloat32, rate: []float64{5, 60, 240}[i/4%3], advance: i/12%2 == 1,
			}
			gap := (math.Abs(far) + 5) * 0x1p-23
			for _, p := range trip.arrives(t, 2*gap, 0.6*float64(i%2)+2*gap/trip.Speed) {
				if off := offPath(p, path); off > 2*gap {
					t.Fatalf("%v: %v is %v off the path", trip, p, off)
				}
			}
		}
	}
}

func TestFloat64PositionsFarAwayKeepTheirPrecision(t *testing.T) {
	path := []r3.Vec{{X: 1e8, Y: 1e8}, {X: 1e8 + 9, Y: 1e8}, {X: 1e8 + 9, Y: 1e8 + 3}}
	trip := trip{Mover: steer.Mover{Speed: 4}, path: path[1:], start: path[0], move: inFloat64, rate: 4}
	for _, p := range trip.arrives(t, 1e-6, 9.0/4) {
		if offPath(p, path) > 1e-6 {
			t.Fatalf("%v is off the path", p)
		}
	}
}

func TestAWaypointWithinRoundingOfTheStartCostsNoFrame(t *testing.T) {
	var f steer.Follower
	start := r3.Vec{X: 5000, Y: 2500}
	must(0, f.Start([]r3.Vec{start, {X: 5000.0002, Y: 2500.0003}, {X: 5002, Y: 2503}}))
	if v := must(f.Velocity(walker, start, 0.01)); r3.Norm(v) < 5.9 {
		t.Errorf("got %v, want a speed of 6", v)
	}
}

func TestMakingUpForRoundingKeepsToSpeed(t *testing.T) {
	path := []r3.Vec{{X: 100, Y: 100}, {X: 107.3, Y: 101.9}}
	trip{Mover: steer.Mover{Speed: 3}, path: path, start: path[0], rate: 60, move: func(p, v r3.Vec, dt float64) r3.Vec {
		if r3.Norm(v) > 3+1e-12 {
			t.Fatalf("a speed of %v", r3.Norm(v))
		}
		return inFloat32(p, v, dt)
	}}.arrives(t, 1e-5, 0)
}

// smoothed is a game whose agent takes about so many seconds to change its velocity.
func smoothed(seconds float64) game {
	var actual r3.Vec
	return func(p, v r3.Vec, dt float64) r3.Vec {
		p = inFloat64(p, actual, dt)
		actual = r3.Add(actual, r3.Scale(dt/seconds, r3.Sub(v, actual)))
		return p
	}
}

func TestReachLetsAHinderedAgentRoundACorner(t *testing.T) {
	path := []r3.Vec{{}, {X: 5}, {X: 5, Y: 5}}
	for name, move := range map[string]game{
		"momentum": smoothed(0.1),
		"wind":     func(p, v r3.Vec, dt float64) r3.Vec { return inFloat64(p, r3.Add(v, r3.Vec{Y: 0.5}), dt) },
		"mud":      func(p, v r3.Vec, dt float64) r3.Vec { return inFloat64(p, v, 0.9*dt) },
		"a wall": func(p, v r3.Vec, dt float64) r3.Vec {
			p = inFloat64(p, v, dt)
			p.X = min(p.X, 4.8)
			return p
		},
	} {
		t.Run(name, func(t *testing.T) {
			trip{Mover: steer.Mover{Speed: 3}, reach: 0.3, path: path, move: move, rate: 60}.arrives(t, 0.1, 0.3)
		})
	}
}

func TestAMoverThatCouldBePushedKeepsToItsPathWhileItIsNot(t *testing.T) {
	path := []r3.Vec{{}, {X: 5}, {X: 5, Y: 5}}
	trip := trip{Mover: steer.Mover{Speed: 3, Spacing: 1, MaxPush: 1.5}, reach: 0.5, path: path, move: inFloat64, rate: 60}
	for _, p := range trip.arrives(t, 1e-5, 0) {
		if off := offPath(p, path); off > 1e-6 {
			t.Fatalf("%v is %v off the path", p, off)
		}
	}
}

func TestACrowdGetsRoundOneCorner(t *testing.T) {
	const agents, dt = 12, 1.0 / 60
	for _, push := range []float64{0.5, 1.5, 3} {
		mover := steer.Mover{Speed: 3, Spacing: 1, MaxPush: push}
		followers, bodies := make([]steer.Follower, agents), make([]steer.Body, agents)
		for i := range agents { // they start equally far from the corner, so that all reach it at once
			angle := math.Pi * (0.5 + float64(i)/agents)
			bodies[i] = steer.Body{ID: i, Position: r3.Vec{X: 5 * math.Cos(angle), Y: 5 * math.Sin(angle)}}
			followers[i].Reach = mover.Spacing / 2
			must(0, followers[i].Start([]r3.Vec{bodies[i].Position, {}, {X: 100}}))
		}
		for range 12 * 60 {
			for i := range bodies {
				velocity := r3.Add(must(followers[i].Velocity(mover, bodies[i].Position, dt)), must(mover.Separate(bodies[i], bodies)))
				bodies[i].Position = inFloat64(bodies[i].Position, steer.Limit(velocity, mover.Speed), dt)
			}
		}
		for _, body := range bodies {
			if body.Position.X < 3 {
				t.Errorf("MaxPush %v: agent %d is still at %v", push, body.ID, body.Position)
			}
		}
	}
}

func TestABodyAboveTheFloorArrives(t *testing.T) {
	// A ramp rises from x = 2 to x = 8. The game's own ground is a little uneven.
	floor := func(p r3.Vec) float64 { return min(3, max(0, (p.X-2)/2)) }
	paths := [][]r3.Vec{
		{{}, {X: 1.3}, {X: 1.3, Y: 4}},
		{{}, {X: 2}, {X: 8, Z: 3}, {X: 9, Y: 3, Z: 3}},
		{{X: 7, Z: 2.5}, {X: 4, Y: 1, Z: 1}, {X: 2, Y: 4}, {}},
	}
	for _, path := range paths {
		for _, height := range []float64{-0.2, 0, 0.9, 1.7, 90} {
			for i := range 16 {
				bumps := 0.1 * float64(i%2)
				move := onGround(func(p r3.Vec) float64 { return floor(p) + height + bumps*math.Sin(p.X+p.Y) })
				trip{
					Mover: steer.Mover{Speed: 3, MaxPush: float64(i / 8)}, reach: float64(i/2%2) / 2, path: path,
					start: move(path[0], r3.Vec{}, 0), move: move, rate: 60, advance: i/4%2 == 1,
				}.arrives(t, 1e-5, 0.25)
			}
		}
	}
}

func TestABodyAboveTheFloorSetsOutAtOnce(t *testing.T) {
	var f steer.Follower
	must(0, f.Start([]r3.Vec{{}, {X: 9}}))
	if v := must(f.Velocity(walker, r3.Vec{Z: 0.9}, 0.01)); v.X < 5.9 {
		t.Errorf("got %v, want nearly 6 along X", v)
	}
}

func TestAWaypointOnAnotherFloorIsNotReached(t *testing.T) {
	for _, z := range []float64{3, 2, -2, -3} {
		for _, path := range [][]r3.Vec{
			{{Z: z}}, {{X: 4, Z: z}}, {{}, {Z: z}}, {{}, {X: 4}, {X: 4, Z: z}}, {{}, {X: 4}, {X: 8, Z: z}, {X: 9}},
		} {
			trip := trip{Mover: steer.Mover{Speed: 3}, reach: 0.5, path: path, start: r3.Vec{Z: 0.9}, move: level(0.9), rate: 20}
			if positions, done := trip.walk(); done {
				t.Errorf("%v: done at %v", trip, positions[len(positions)-1])
			}
		}
	}
}

func TestABodyWaitsForALiftAndWalksOn(t *testing.T) {
	seconds := 0.0
	lift := onGround(func(r3.Vec) float64 {
		seconds += 1.0 / 60
		return 0.9 + min(6, max(0, 2*(seconds-3)))
	})
	path := []r3.Vec{{}, {X: 3}, {X: 3, Z: 6}, {X: 9, Z: 6}}
	trip := trip{Mover: steer.Mover{Speed: 3}, reach: 0.5, path: path, start: r3.Vec{Z: 0.9}, move: lift, rate: 60}
	for _, p := range trip.arrives(t, 0, 3.2) {
		if p.X > 3.01 && p.Z < 5 {
			t.Fatalf("it left the lift at %v", p)
		}
	}
}

func TestAFlierGoesToEveryWaypointsHeight(t *testing.T) {
	path := []r3.Vec{{Z: 4}, {Z: 4.8}, {X: 5, Z: 4.8}, {X: 9, Z: 6}, {X: 9, Z: 5.2}}
	frame := 0
	for name, move := range map[string]game{
		"exact":    inFloat64,
		"momentum": smoothed(0.1),
		"slow physics": func(p, v r3.Vec, dt float64) r3.Vec {
			frame++
			return inFloat64(p, v, float64(frame%2)*dt)
		},
	} {
		positions, done := trip{Mover: steer.Mover{Speed: 3}, reach: 0.1, path: path, move: move, rate: 60}.walk()
		for _, waypoint := range path {
			if off := offPath(waypoint, slices.Compact(slices.Clone(positions))); !done || off > 0.1+1e-6 {
				t.Errorf("%s: done is %v, and it missed %v by %v", name, done, waypoint, off)
			}
		}
	}
}

func TestABodyInCentimetresArrivesThoughItsPathDoesNotStartUnderIt(t *testing.T) {
	start := r3.Vec{Z: 90}
	for _, path := range [][]r3.Vec{{{X: 500}}, {{X: 500}, {X: 500, Y: 400}}, {start, {X: 500}}} {
		trip{Mover: steer.Mover{Speed: 300}, reach: 50, path: path, start: start, move: level(90), rate: 60}.arrives(t, 1e-3, 2)
	}
	upstairs := trip{Mover: steer.Mover{Speed: 300}, reach: 50, path: []r3.Vec{{X: 500}}, start: r3.Vec{Z: 390}, move: level(390), rate: 60}
	if _, done := upstairs.walk(); done {
		t.Errorf("%v: done on the floor above", upstairs)
	}
}
