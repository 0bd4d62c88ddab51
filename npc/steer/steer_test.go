package steer_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/steer"
)

var walker = steer.Mover{Speed: 6, Radius: 0.5, LookAhead: 3, Spacing: 2, MaxPush: 1.5}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func distance(a, b r3.Vec) float64 { return r3.Norm(r3.Sub(a, b)) }

func ExampleFollower() {
	var follower steer.Follower
	var position r3.Vec
	_ = follower.Start([]r3.Vec{{X: 3}, {X: 3, Y: 2}})
	for range 4 {
		velocity, _ := follower.Velocity(steer.Mover{Speed: 2}, position, 1)
		position = r3.Add(position, velocity)
		fmt.Println(position, follower.Done())
	}
	// Output:
	// {2 0 0} false
	// {3 0 0} false
	// {3 2 0} false
	// {3 2 0} true
}

func TestAPathIsWalkedWithoutShuttlingAtAnyFrameRate(t *testing.T) {
	for _, path := range [][]r3.Vec{{{X: 3}}, {{}, {}, {X: 3}, {X: 3}, {X: 3, Y: 4, Z: 1}}, {{}}, {}} {
		length, end := 0.0, r3.Vec{}
		for _, point := range path {
			length = length + distance(end, point)
			end = point
		}
		for _, rate := range []float64{0.5, 5, 60, 240} {
			for _, braking := range []float64{0, 10} {
				m := walker
				f := steer.Follower{}
				position := r3.Vec{}
				walked := 0.0
				frames := 0
				m.Braking = braking
				must(0, f.Start(path))
				for ; !f.Done() && frames < 1000; frames++ {
					step := r3.Scale(1/rate, must(f.Velocity(m, position, 1/rate)))
					position = r3.Add(position, step)
					walked = walked + r3.Norm(step)
				}
				arrived := f.Done() && distance(position, end) < 1e-5
				late := float64(frames-4)/rate > length/6+0.31
				if !arrived || math.Abs(walked-length) > 1e-5 || late {
					t.Errorf("%v at %v Hz, braking %v: at %v after %d frames and %v units",
						path, rate, braking, position, frames, walked)
				}
			}
		}
	}
}

func TestAdvanceLosesNoTimeAtCorners(t *testing.T) {
	for _, frames := range []int{1, 5, 60} {
		var f steer.Follower
		position := r3.Vec{}
		must(0, f.Start([]r3.Vec{{X: 1}, {X: 1, Y: 1}, {X: 2, Y: 1}, {X: 2, Y: 9}}))
		for range frames {
			position = must(f.Advance(walker, position, 1/float64(frames)))
		}
		if distance(position, r3.Vec{X: 2, Y: 4}) > 1e-5 {
			t.Errorf("after a second in %d frames: %v", frames, position)
		}
	}
}

func TestArrivalSlowsAndStops(t *testing.T) {
	m, goal := steer.Mover{Speed: 6, Braking: 2}, r3.Vec{X: 100}
	for x, want := range map[float64]float64{0: 6, 96: 4, 99: 2, 100: 0} {
		for _, dt := range []float64{0, 0.01} {
			if v := must(m.Arrive(r3.Vec{X: x}, goal, dt)); math.Abs(v.X-want) > 1e-9 {
				t.Errorf("at %v: %v", x, v)
			}
		}
	}
}

func TestAgentsOnOneSpotPartTheSameWayEachTime(t *testing.T) {
	part := func(n int) []steer.Body {
		bodies := make([]steer.Body, n)
		for id := range bodies {
			bodies[id].ID = id
		}
		for range 600 {
			before := slices.Clone(bodies)
			for i, body := range before {
				push := must(walker.Separate(body, before))
				if !(r3.Norm(push) <= walker.MaxPush*(1+1e-12)) {
					t.Fatalf("a push of %v", push)
				}
				bodies[i].Position = r3.Add(body.Position, r3.Scale(1.0/60, push))
			}
		}
		return bodies
	}
	for _, n := range []int{2, 9} {
		bodies := part(n)
		for i, a := range bodies {
			for _, b := range bodies[:i] {
				if distance(a.Position, b.Position) < 1.8 {
					t.Errorf("of %d, %v and %v are still close", n, a, b)
				}
			}
		}
		if !slices.Equal(bodies, part(n)) {
			t.Error("they parted another way")
		}
	}
}

func TestObstaclesArePassedAtTheirSide(t *testing.T) {
	for name, obstacles := range map[string][]steer.Obstacle{
		"head on":     {{Position: r3.Vec{X: 10}, Radius: 2}},
		"to one side": {{Position: r3.Vec{X: 10, Y: -1}, Radius: 2}},
		"a wall of them": {
			{Position: r3.Vec{X: 8, Y: -2}, Radius: 1},
			{Position: r3.Vec{X: 8}, Radius: 1},
			{Position: r3.Vec{X: 8, Y: 2}, Radius: 1},
		},
		"with a gap too": {
			{Position: r3.Vec{X: 10, Y: 1.2}, Radius: 1},
			{Position: r3.Vec{X: 10, Y: -1.2}, Radius: 1},
		},
	} {
		for rate, lookAhead := range map[float64]float64{5: 0, 10: 3, 60: 2} {
			walker := walker
			avoider := new(steer.Avoider)
			walker.LookAhead = lookAhead
			position := r3.Vec{}
			goal := r3.Vec{X: 20}
			widest := 0.0
			for range int(5 * rate) {
				wanted := must(walker.Arrive(position, goal, 1/rate))
				velocity := must(avoider.Velocity(walker, position, wanted, obstacles, 1/rate))
				position = r3.Add(position, r3.Scale(1/rate, velocity))
				if math.Abs(position.Y) > math.Abs(widest) {
					widest = position.Y
				}
				for _, o := range obstacles {
					if distance(position, o.Position) < o.Radius+walker.Radius-1e-6 {
						t.Fatalf("%s at %v Hz: inside at %v", name, rate, position)
					}
				}
			}
			if distance(position, goal) > 1e-6 || (widest > 0) != (name == "to one side") {
				t.Errorf("%s at %v Hz: ended at %v, by way of y = %v", name, rate, position, widest)
			}
		}
	}
}

func TestAgentsCrossRandomFields(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	goal := r3.Vec{X: 20}
	stuck := 0
	for range 300 {
		obstacles := make([]steer.Obstacle, 5)
		position := r3.Vec{}
		avoider := new(steer.Avoider)
		for i := range obstacles {
			obstacles[i] = steer.Obstacle{
				Position: r3.Vec{X: 4 + 10*r.Float64(), Y: 6*r.Float64() - 3},
				Radius:   0.5 + r.Float64(),
			}
		}
		for range 300 {
			wanted := must(walker.Arrive(position, goal, 1.0/30))
			velocity := must(avoider.Velocity(walker, position, wanted, obstacles, 1.0/30))
			position = r3.Add(position, r3.Scale(1.0/30, velocity))
		}
		if distance(position, goal) > 1e-6 {
			stuck++
		}
	}
	if stuck > 0 {
		t.Errorf("%d of 300 never arrived", stuck)
	}
}

func TestFormationsKeepTheirSpacingAndTurnWithTheLeader(t *testing.T) {
	leader := r3.Vec{X: 5, Y: 7, Z: 1}
	for shape := steer.Column; shape <= steer.Ring; shape++ {
		for n := 1; n <= 12; n++ {
			f := steer.Formation{Shape: shape, Spacing: 2}
			places := []r3.Vec{leader}
			for i := range n {
				slot := must(f.Slot(i, n, leader, r3.Vec{X: 3}))
				turned := must(f.Slot(i, n, r3.Vec{}, r3.Vec{Y: 1}))
				nearest := slices.MinFunc(places, func(a, b r3.Vec) int {
					return int(1e6 * (distance(a, slot) - distance(b, slot)))
				})
				offset := r3.Sub(slot, leader)
				if distance(nearest, slot) < 2-1e-6 || distance(turned, r3.Vec{X: -offset.Y, Y: offset.X}) > 1e-9 {
					t.Errorf("shape %d, follower %d of %d: %v, and turned %v", shape, i, n, slot, turned)
				}
				places = append(places, slot)
			}
		}
	}
}

func TestVariedPathsDifferBySeedAndStayWalkable(t *testing.T) {
	path := []r3.Vec{{}, {X: 20}}
	northOnly := func(a, b r3.Vec) bool { return a.Y >= 0 && b.Y >= 0 }
	vary := func(seed uint64) []r3.Vec {
		return must(steer.Vary(nil, path, 0.5, rand.New(rand.NewPCG(seed, 0)), northOnly))
	}
	varied := vary(1)
	roomy := append(make([]r3.Vec, 0, 99), path...)
	inPlace := must(steer.Vary(roomy[:0], roomy, 0.5, rand.New(rand.NewPCG(1, 0)), northOnly))
	if !slices.Equal(inPlace, varied) {
		t.Errorf("in place: %v", inPlace)
	}
	followsSeed := slices.Equal(varied, vary(1)) && !slices.Equal(varied, vary(2))
	keepsEnds := varied[0] == path[0] && varied[len(varied)-1] == path[1]
	strays := slices.ContainsFunc(varied, func(p r3.Vec) bool { return p.Y < 0 || p.Y > 0.5 })
	if !followsSeed || !keepsEnds || strays {
		t.Error(varied)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	nan := r3.Vec{Y: math.NaN()}
	fails := func(_ r3.Vec, err error) error { return err }
	for want, err := range map[string]error{
		"goal: must be finite":   fails(walker.Arrive(r3.Vec{}, nan, 1)),
		"Speed: must be from 0":  fails(steer.Mover{Speed: -1}.Arrive(r3.Vec{}, r3.Vec{}, 1)),
		"a neighbour's position": fails(walker.Separate(steer.Body{}, []steer.Body{{Position: nan}})),
		"an obstacle's radius": fails(new(steer.Avoider).Velocity(walker, r3.Vec{}, r3.Vec{},
			[]steer.Obstacle{{Radius: -1}}, 1)),
		"path[1]":            new(steer.Follower).Start([]r3.Vec{{}, nan}),
		"heading":            fails(steer.Formation{}.Slot(0, 1, r3.Vec{}, r3.Vec{Z: 1})),
		"follower: 1 is not": fails(steer.Formation{}.Slot(1, 1, r3.Vec{}, r3.Vec{X: 1})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	var f steer.Follower
	var varied []r3.Vec
	r := rand.New(rand.NewPCG(1, 2))
	path := []r3.Vec{{}, {X: 9}}
	bodies := []steer.Body{{ID: 1}}
	obstacles := []steer.Obstacle{{Position: r3.Vec{X: 2}, Radius: 1}}
	allocations := testing.AllocsPerRun(10, func() {
		varied = must(steer.Vary(varied[:0], path, 0.5, r, nil))
		must(0, f.Start(varied))
		velocity := must(f.Velocity(walker, r3.Vec{}, 0.1))
		push := must(walker.Separate(steer.Body{}, bodies))
		must(new(steer.Avoider).Velocity(walker, r3.Vec{}, r3.Add(velocity, push), obstacles, 0.1))
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
