package colony

import "math/rand/v2"

const (
	// routeRoom is the steps of route for which an ant has memory ready; it may use more.
	routeRoom = 32
	// trailBlindness is the pheromone that a forager imagines everywhere, so that it may stray.
	trailBlindness = 0.004
	// inwardLiking weighs a forager's step toward the store against one away from it.
	inwardLiking = 0.03
	turnChance   = 0.2 // of an explorer, at each step
)

// legs is what an ant keeps in mind in order to walk.
type legs struct {
	heading int // an index into headings
	// stride is the part of a step that is saved up.
	stride float64
	// route leads back from ground where the compass fails, and is empty elsewhere. Its last cell is a neighbour.
	route []cell
	// post is where the ant stands guard.
	post cell
	search
}

func newLegs(r *rand.Rand) legs {
	return legs{heading: r.IntN(len(headings)), route: make([]cell, 0, routeRoom), post: guardPost(r)}
}

// ready saves up a frame of walking, and reports whether that makes a step.
func (a *ant) ready() bool {
	a.stride += a.vigour()
	if a.stride < 1 {
		return false
	}
	a.stride--
	return true
}

// step moves to a neighbour. Food is handed in at the store, whatever the ant is doing.
func (a *ant) step(to cell) {
	if a.colony.grid.compass[to] != 0 {
		a.route = a.route[:0]
	} else {
		a.remember(to)
	}
	a.at = to
	if to == store && a.load > 0 {
		a.deliver()
	}
}

// remember extends the route to a neighbour, and cuts out any loop that this closes.
func (a *ant) remember(to cell) {
	for i, c := range a.route {
		if c.stepsTo(to) == 1 {
			a.route = a.route[:i+1]
			return
		}
	}
	a.route = append(a.route, a.at)
}

// stepHome takes a step toward the store, and lays pheromone if the ant has food.
func (a *ant) stepHome() {
	if a.load > 0 {
		a.colony.trails.mark(a.at, a.markStrength())
	}
	if len(a.route) > 0 {
		a.step(a.route[len(a.route)-1])
	} else {
		a.step(a.colony.grid.compass[a.at])
	}
}

// reach reports whether the ant is at a place in the territory, and if not walks a frame toward it.
// An ant with food goes by way of the store.
func (a *ant) reach(place cell) bool {
	if a.at == place && a.load == 0 {
		return true
	}
	stepDue := a.ready()
	if !stepDue {
		return false
	}
	if a.load > 0 || a.at.stepsTo(store) > territory {
		a.stepHome()
	} else {
		a.stepWithinTerritory(place)
	}
	return false
}

// stepWithinTerritory steps toward a place, or inward if that step would leave the territory.
func (a *ant) stepWithinTerritory(place cell) {
	next := a.at.toward(place)
	if next.stepsTo(store) > territory {
		next = a.colony.grid.compass[a.at]
	}
	a.step(next)
}

// followTrail steps ahead, left or right by the square of the pheromone there. It turns
// back only at a dead end, and at the store it may go any way.
func (a *ant) followTrail() {
	var sums [len(headings)]float32 // of the weights of the headings up to each
	total := float32(0)
	back := a.reverse()
	out := a.at.stepsTo(store)
	for h, step := range headings {
		if c := a.at + step; !a.colony.grid.rock[c] && (h != back || out == 0) {
			weight := a.colony.trails.level[c] + trailBlindness
			weight *= weight
			if c.stepsTo(store) < out {
				weight *= inwardLiking
			}
			total += weight
		}
		sums[h] = total
	}
	a.heading = back
	draw := a.rand.Float32() * total
	for h, sum := range sums {
		if draw < sum {
			a.heading = h
			break
		}
	}
	a.step(a.at + headings[a.heading])
}

// wander steps on, turning now and then and at rocks.
func (a *ant) wander() {
	turn := 1 // to the right
	draw := a.rand.Float64()
	if draw < turnChance/2 || draw > (1+turnChance)/2 {
		turn = len(headings) - 1
	}
	if draw < turnChance {
		a.heading = (a.heading + turn) % len(headings)
	}
	for a.colony.grid.rock[a.at+headings[a.heading]] {
		a.heading = (a.heading + turn) % len(headings)
	}
	a.step(a.at + headings[a.heading])
}

// reverse returns the heading opposite the ant's.
func (a *ant) reverse() int { return (a.heading + len(headings)/2) % len(headings) }
