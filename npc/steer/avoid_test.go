package steer_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/steer"
)

var slim = steer.Mover{Speed: 3, Radius: 0.3, LookAhead: 2}

// avoidTo walks for 20 seconds. It returns where it ends, and how deep it ever was in an obstacle.
func avoidTo(position, goal r3.Vec, obstacles []steer.Obstacle, move game, dt float64, tellGoal bool) (_ r3.Vec, depth float64) {
	var avoider steer.Avoider
	for range int(20 / dt) {
		velocity := must(slim.Arrive(position, goal, dt))
		if tellGoal {
			velocity = must(avoider.VelocityTo(slim, position, goal, velocity, obstacles, dt))
		} else {
			velocity = must(avoider.Velocity(slim, position, velocity, obstacles, dt))
		}
		position = move(position, velocity, dt)
		for _, o := range obstacles {
			depth = max(depth, o.Radius+slim.Radius-distance(position, o.Position))
		}
	}
	return position, depth
}

var pillar = []steer.Obstacle{{Position: r3.Vec{X: 5}, Radius: 1}}

func TestAGoalJustBehindAPillarIsReachedWithoutTouchingIt(t *testing.T) {
	goal := r3.Vec{X: 6.4}
	for _, tellGoal := range []bool{false, true} {
		for _, dt := range []float64{0.2, 1.0 / 60} {
			if end, depth := avoidTo(r3.Vec{}, goal, pillar, inFloat64, dt, tellGoal); distance(end, goal) > 1e-6 || depth > 1e-6 {
				t.Errorf("told the goal: %v, dt %v: ended at %v, and was %v deep", tellGoal, dt, end, depth)
			}
		}
	}
}

func TestAnObstacleBeyondTheGoalTurnsNobody(t *testing.T) {
	wanted := r3.Vec{X: 3}
	if got := must(new(steer.Avoider).VelocityTo(slim, r3.Vec{X: 3}, r3.Vec{X: 3.7}, wanted, pillar, 0.01)); got != wanted {
		t.Errorf("got %v, want %v", got, wanted)
	}
}

func TestAnAgentStopsAgainstAnObstacleThatCoversItsGoal(t *testing.T) {
	if end, depth := avoidTo(r3.Vec{}, r3.Vec{X: 5.5}, pillar, inFloat64, 0.1, true); distance(end, r3.Vec{X: 3.7}) > 1e-6 || depth > 1e-6 {
		t.Errorf("ended at %v, and was %v deep", end, depth)
	}
}

func TestGoalsBesideObstaclesAreReachedFromEverySide(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 600 {
		origin, move, slack := r3.Vec{}, inFloat64, 1e-6
		if i%2 == 1 {
			origin, move, slack = r3.Vec{X: 2000, Y: -900}, inFloat32, 1e-3
		}
		around := func(centre r3.Vec, radius float64) r3.Vec {
			sine, cosine := math.Sincos(2 * math.Pi * r.Float64())
			return r3.Add(centre, r3.Vec{X: radius * cosine, Y: radius * sine})
		}
		obstacles := []steer.Obstacle{{Position: origin, Radius: 0.2 + r.Float64()}}
		goal := around(origin, obstacles[0].Radius+slim.Radius+0.2*r.Float64())
		for range i % 3 {
			if o := (steer.Obstacle{Position: around(origin, 1+3*r.Float64()), Radius: 0.7}); distance(o.Position, goal) > 1 {
				obstacles = append(obstacles, o)
			}
		}
		start := around(origin, 6)
		if end, depth := avoidTo(start, goal, obstacles, move, 1.0/30, true); distance(end, goal) > slack || depth > slack {
			t.Errorf("from %v to %v among %v: ended at %v, and was %v deep", start, goal, obstacles, end, depth)
		}
	}
}
