package main

import (
	"math"
	"math/rand/v2"

	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// A problem is a noisy score over the unit cube. Each run of the benchmark draws an instance of it.
type problem struct {
	name, about string
	numbers     int
	// known is set if an instance's best mean score is 0. Otherwise the instances differ only in their starts.
	known bool
	draw  func(r *rand.Rand, numbers int) instance
}

type instance struct {
	play func(point []float64, seed uint64) (float64, error)
	// mean is the true mean score, if the problem's best is known.
	mean func(point []float64) float64
}

var problems = []problem{
	{"bowl", "a quadratic bowl; every number matters equally", 10, true, bowl},
	{"sparse", "six numbers matter, each half as much as the last, and 34 do nothing", 40, true, sparse},
	{"ridge", "a rotated quadratic whose curvatures span a factor of 100", 8, true, ridge},
	{"rosenbrock", "Rosenbrock's curved valley, as log(1 + f) over −2 to 2", 4, true, rosenbrock},
	{"hartmann", "Hartmann's function, which has several peaks", 6, true, hartmann},
	{"cliffs", "each number gains slowly up to an edge and then falls fast; an episode is won or lost", 12, true, cliffs},
	inWorld(worlds.Market, "temperature, cadence, two memories, four thresholds and a bias", []span{
		{"temperature", 0.02, 1}, {"cadence", 1, 10}, {"signals.alarm.base", 1, 20}, {"signals.volatility.base", 1, 20},
		{"actions.flee.personal.offset", -20, 0}, {"actions.cover.personal.offset", 0, 20},
		{"actions.invest.personal.offset", 0, 20}, {"actions.short.personal.offset", -20, 0}, {"actions.hold.bias", 0, 3},
	}),
	inWorld(worlds.Corridor, "temperature, cadence and the seven biases", []span{
		{"temperature", 0.02, 1}, {"cadence", 0.1, 2}, {"actions.cover.bias", 0, 3}, {"actions.attack.bias", 0, 3},
		{"actions.reload.bias", 0, 3}, {"actions.recover.bias", 0, 3}, {"actions.capture.bias", 0, 3},
		{"actions.advance.bias", 0, 3}, {"actions.explore.bias", 0, 3},
	}),
}

// instance returns a run's instance, and its start, which is anywhere in the cube.
func (p problem) instance(run int) (instance, []float64) {
	r := arena.Stream(trials.Seed("tuning %s %d", p.name, run), 0)
	return p.draw(r, p.numbers), uniform(r, p.numbers, 0, 1)
}

func uniform(r *rand.Rand, count int, low, high float64) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = low + (high-low)*r.Float64()
	}
	return values
}

// chaos is the chance that shared seeds do not remove: in a game, any change of a number soon changes the whole episode.
func chaos(point []float64, seed uint64) *rand.Rand {
	return arena.Stream(trials.Seed("%v %d", point, seed), 0)
}

// noisy scales a loss so that a random point loses 1 on average. It adds noise of variance 1, half of which comes with the seed.
func noisy(r *rand.Rand, numbers int, loss func(point []float64) float64) instance {
	const samples = 1000
	scale := 0.0
	for range samples {
		scale += loss(uniform(r, numbers, 0, 1)) / samples
	}
	mean := func(point []float64) float64 { return -loss(point) / scale }
	return instance{mean: mean, play: func(point []float64, seed uint64) (float64, error) {
		return mean(point) + (arena.Normal(arena.Stream(seed, 0))+arena.Normal(chaos(point, seed)))/math.Sqrt2, nil
	}}
}

// quadratic has a random best point, and loses the square of the distance along each axis, whose length is its weight.
func quadratic(r *rand.Rand, numbers int, axes [][]float64) instance {
	best := uniform(r, numbers, 0.1, 0.9)
	return noisy(r, numbers, func(point []float64) (loss float64) {
		for _, axis := range axes {
			along := dot(axis, point) - dot(axis, best)
			loss += along * along
		}
		return loss
	})
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// straight returns axes along some of the numbers, with each curvature a fixed ratio of the last.
func straight(r *rand.Rand, numbers, count int, ratio float64) (axes [][]float64) {
	for rank, i := range r.Perm(numbers)[:count] {
		axis := make([]float64, numbers)
		axis[i] = math.Pow(ratio, float64(rank)/2)
		axes = append(axes, axis)
	}
	return axes
}

func bowl(r *rand.Rand, numbers int) instance {
	return quadratic(r, numbers, straight(r, numbers, numbers, 1))
}

func sparse(r *rand.Rand, numbers int) instance {
	return quadratic(r, numbers, straight(r, numbers, 6, 0.5))
}

func ridge(r *rand.Rand, numbers int) instance {
	axes := straight(r, numbers, numbers, math.Pow(0.01, 1/float64(numbers-1)))
	for range numbers { // reflections in random planes
		normal := uniform(r, numbers, -1, 1)
		for _, axis := range axes {
			twice := 2 * dot(axis, normal) / dot(normal, normal)
			for i := range axis {
				axis[i] -= twice * normal[i]
			}
		}
	}
	return quadratic(r, numbers, axes)
}

func rosenbrock(r *rand.Rand, numbers int) instance {
	return noisy(r, numbers, func(point []float64) float64 {
		sum := 0.0
		for i := range numbers - 1 {
			x, next := 4*point[i]-2, 4*point[i+1]-2
			sum += 100*(next-x*x)*(next-x*x) + (1-x)*(1-x)
		}
		return math.Log1p(sum)
	})
}

func hartmann(r *rand.Rand, numbers int) instance {
	const top = 3.32237
	heights := []float64{1, 1.2, 3, 3.2}
	sharpness := [][]float64{{10, 3, 17, 3.5, 1.7, 8}, {0.05, 10, 17, 0.1, 8, 14}, {3, 3.5, 1.7, 10, 17, 8}, {17, 8, 0.05, 10, 0.1, 14}}
	centres := [][]float64{
		{0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886}, {0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991},
		{0.2348, 0.1451, 0.3522, 0.2883, 0.3047, 0.6650}, {0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381},
	}
	return noisy(r, numbers, func(point []float64) float64 {
		loss := top
		for peak, height := range heights {
			distance := 0.0
			for i, x := range point {
				distance += sharpness[peak][i] * (x - centres[peak][i]) * (x - centres[peak][i])
			}
			loss -= height * math.Exp(-distance)
		}
		return loss
	})
}

func cliffs(r *rand.Rand, numbers int) instance {
	const bestChance, slope, fall = 0.9, 0.15, 0.9
	edges := uniform(r, numbers, 0.3, 0.9)
	mean := func(point []float64) float64 {
		loss := 0.0
		for i, x := range point {
			loss += max(slope*(edges[i]-x), fall*(x-edges[i]))
		}
		return bestChance*math.Exp(-loss) - bestChance
	}
	return instance{mean: mean, play: func(point []float64, seed uint64) (float64, error) {
		if chaos(point, seed).Float64() < bestChance+mean(point) {
			return 1 - bestChance, nil
		}
		return -bestChance, nil
	}}
}

type span struct {
	name     string
	from, to float64
}

func inWorld(world *arena.World, about string, spans []span) problem {
	g, setup := game.FromWorld(world, nil), arena.Setup{Profile: world.Profile, Weights: world.Weights}
	play := func(point []float64, seed uint64) (float64, error) {
		setting := game.Setting{}
		for i, s := range spans {
			setting[s.name] = s.from + (s.to-s.from)*point[i]
		}
		entrant, err := g.Enter(setup, setting)
		if err != nil {
			return 0, err
		}
		measured, err := g.Measure(seed, entrant, setup.Weights)
		return measured[game.Score.Key], err
	}
	return problem{world.Name, "our world: " + about, len(spans), false, func(*rand.Rand, int) instance { return instance{play: play} }}
}
