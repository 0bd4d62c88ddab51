package colony

const (
	loadCrumbs = 4
	takingTime = 1  // s
	sweepTime  = 10 // s of fruitless exploring that make a unit of work
	// A forager gives up after searchSteps in all, or after straySteps off a trail that it had.
	searchSteps, straySteps = 64, 6
	finderCredit            = 0.2 // share of each load
)

// A search is a forager's way out.
type search struct {
	// steps counts all its steps, and strayed those since it was last on a trail.
	steps, strayed int
	hadTrail       bool
	// returning is true while it goes back to the store, where trails start.
	returning bool
}

func (a *ant) onTrail() bool { return a.colony.trails.level[a.at] >= faintTrail }

// foodHere returns the known source that the ant stands on, or nil.
func (a *ant) foodHere() *source { return a.colony.food.near(a.at, 0, true) }

// seekFood walks a frame toward food: by smell if it is close, and otherwise by pheromone.
func (a *ant) seekFood() {
	stepDue := a.ready()
	if !stepDue {
		return
	}
	if a.returning && a.at == store {
		a.search = search{}
	}
	if s := a.colony.food.near(a.at, smellRange, true); s != nil {
		a.step(a.at.toward(s.at))
	} else if a.returning {
		a.stepHome()
	} else {
		a.followTrail()
		a.countStep(a.onTrail())
	}
}

func (s *search) countStep(onTrail bool) {
	s.steps++
	if onTrail {
		s.hadTrail, s.strayed = true, 0
	} else if s.hadTrail {
		s.strayed++
	}
	s.returning = s.steps >= searchSteps || s.strayed >= straySteps
}

// take works a frame at a source, and reports whether the ant now has a load.
func (a *ant) take(s *source) bool {
	done := a.toil(takingTime)
	if !done {
		return false
	}
	a.load = min(loadCrumbs, s.crumbs)
	a.origin = s
	s.crumbs -= a.load
	return true
}

// carry walks a frame toward the store, and reports whether the load is in it.
func (a *ant) carry() bool {
	stepDue := a.ready()
	if stepDue {
		a.stepHome()
	}
	return a.load == 0
}

// markStrength is greater for news of a source that the colony does not know.
func (a *ant) markStrength() float32 {
	if a.origin.known() {
		return foragerMark
	}
	return scoutMark
}

// deliver stores the load, shares out the credit, and makes its source known.
func (a *ant) deliver() {
	s := a.origin
	crumbs := float64(a.load)
	if !s.known() {
		s.finder = a
	}
	s.remembered = sourceMemory
	if s.finder != nil {
		s.finder.delivered += finderCredit * crumbs
		crumbs *= 1 - finderCredit
	}
	a.delivered += crumbs
	a.colony.food.stored += a.load
	a.load, a.origin = 0, nil
}

// scout plays a frame of exploring, and reports whether that ends a sweep or brings a find home.
func (a *ant) scout() bool {
	if a.load > 0 {
		return a.carry()
	}
	s := a.colony.food.near(a.at, smellRange, false)
	if s != nil && s.at == a.at {
		a.take(s)
		return false
	}
	stepDue := a.ready()
	if s == nil {
		if stepDue {
			a.wander()
		}
		return a.toil(sweepTime)
	}
	if stepDue {
		a.step(a.at.toward(s.at))
		a.progress = 0
	}
	return false
}
