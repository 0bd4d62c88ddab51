package colony

import "math/rand/v2"

const (
	// The seconds of a unit of work, once the ant is in place.
	diggingTime, nursingTime, watchTime, napTime = 5, 4, 5, 4

	roomPerDig  = 0.4  // places
	postSteps   = 6    // from the store
	restGain    = 0.09 // energy a second
	restHealing = 0.04 // health a second
	crumbEnergy = 0.35 // energy that a crumb pays for
	// missedMealHarm is the health lost for each crumb that the store cannot give.
	missedMealHarm = 0.1
)

// workAt walks a frame toward a place or, once there, works a frame. It reports whether that ends a unit of work.
func (a *ant) workAt(place cell, seconds float64) bool {
	arrived := a.reach(place)
	if !arrived {
		return false
	}
	return a.toil(seconds)
}

// Each job below plays one frame, and reports whether that ends a unit of work.

func (a *ant) digRoom() bool {
	done := a.workAt(face, diggingTime)
	if !done {
		return false
	}
	n := &a.colony.nest
	dug := min(roomPerDig, n.maxRoom-n.room)
	n.room += dug
	a.credit(digging, dug)
	return true
}

func (a *ant) feedLarva() bool {
	done := a.workAt(nursery, nursingTime)
	if !done {
		return false
	}
	l := a.colony.nest.nextToFeed()
	if l == nil {
		return true
	}
	gotCrumb := a.colony.food.eat()
	if gotCrumb {
		l.fed = feedLasts
		a.credit(nursing, 1)
	}
	return true
}

// guardPost picks a cell on the ring of posts round the store.
func guardPost(r *rand.Rand) cell {
	side, along := r.IntN(len(headings)), cell(r.IntN(postSteps))
	return store + headings[side]*(postSteps-along) + headings[(side+1)%len(headings)]*along
}

// keepWatch fights the nearest intruder, or else stands at the post. A fight is not broken up into watches.
func (a *ant) keepWatch() bool {
	a.onGuard = a.load == 0 && a.at.stepsTo(store) <= territory
	r := a.colony.raids.nearestIntruder(a.at)
	if r == nil {
		return a.workAt(a.post, watchTime)
	}
	if !a.onGuard || a.at.stepsTo(r.at) > biteRange {
		a.reach(r.at)
		return false
	}
	harm := min(r.health, guardBite*dt*a.vigour())
	r.health -= harm
	r.held = true
	a.credit(guarding, harm)
	return r.health == 0
}

func (a *ant) nap() bool {
	inBed := a.reach(beds)
	if !inBed {
		return false
	}
	gain := min(restGain*dt, 1-a.energy)
	a.energy += gain
	if a.colony.food.stored > 0 {
		a.health = min(1, a.health+restHealing*dt)
	}
	a.appetite += gain / crumbEnergy
	if a.appetite >= 1 {
		a.appetite--
		gotCrumb := a.colony.food.eat()
		if !gotCrumb {
			a.suffer(missedMealHarm)
		}
	}
	a.progress += dt
	if a.progress < napTime {
		return false
	}
	a.progress = 0
	return true
}
