package colony

import "math/rand/v2"

const (
	workDrain = 1.0 / 75  // energy a second
	idleDrain = 1.0 / 300 // energy a second
	// Below tiredEnergy an ant slows, down to leastVigour of its speed at no energy.
	tiredEnergy, leastVigour = 0.3, 0.4
	exhaustionHarm           = 1.0 / 40 // health a second
	leastFirstEnergy         = 0.4

	// The parts of a raised larva that go to each kind of work.
	nursingCredit, diggingCredit, guardingCredit = 0.5, 0.25, 0.25
)

// An ant is one agent's body.
type ant struct {
	colony *episode
	rand   *rand.Rand

	at             cell
	energy, health float64 // each from 0 to 1
	// queued is the verb for the coming frame, and finished the one that ended a unit of work in the last.
	queued, finished verb
	// task is the verb last applied, with forage resolved to its step, and progress its seconds of work.
	task     verb
	progress float64
	onGuard  bool // whether it guarded in the territory, unladen, in the last frame

	load   int     // crumbs
	origin *source // where the load came from
	// appetite is the part of a crumb that the ant owes for its rest.
	appetite float64
	legs

	delivered   float64 // crumbs
	work        broodWork
	framesLived int
}

// broodWork is the work that earns a share in the brood: larvae fed, room dug and harm done to raiders.
type broodWork [3]float64

// The kinds of broodWork.
const (
	nursing = iota
	digging
	guarding
)

func newAnt(e *episode, r *rand.Rand) ant {
	return ant{
		colony: e,
		rand:   r,
		at:     store,
		health: 1,
		energy: leastFirstEnergy + (1-leastFirstEnergy)*r.Float64(),
		legs:   newLegs(r),
	}
}

// Alive implements arena.Body.
func (a *ant) Alive() bool { return a.health > 0 }

// Stats implements arena.Body.
func (a *ant) Stats() map[string]float64 {
	frames := float64(a.colony.frames)
	minutes := frames * dt / 60
	return map[string]float64{
		"food":     a.delivered / minutes,
		"brood":    float64(a.colony.nest.raised) * a.broodShare() / minutes,
		"survival": float64(a.framesLived) / frames,
	}
}

// broodShare returns the ant's share of the raised larvae, from 0 to 1.
func (a *ant) broodShare() float64 {
	share, whole := 0.0, 0.0
	for kind, credit := range (broodWork{nursingCredit, diggingCredit, guardingCredit}) {
		if total := a.colony.work[kind]; total > 0 {
			share += credit * a.work[kind] / total
			whole += credit
		}
	}
	if whole == 0 {
		return 0
	}
	return share / whole
}

// credit records work of one kind, for the ant and in the colony's total.
func (a *ant) credit(kind int, amount float64) {
	a.work[kind] += amount
	a.colony.work[kind] += amount
}

// advance applies the queued verb, if there is one, and a frame of wear.
func (a *ant) advance() {
	v := a.queued
	a.queued, a.finished = idle, idle
	a.onGuard = false
	a.framesLived++
	if !a.can(v) {
		v = idle
	}
	if v != idle {
		ended := a.perform(v)
		if ended {
			a.finished = v
		}
	}
	drain := workDrain
	if v == idle || v == rest {
		drain = idleDrain
	}
	a.energy = max(0, a.energy-drain*dt)
	if a.energy == 0 && v != rest {
		a.suffer(exhaustionHarm * dt)
	}
}

// vigour is the share of its full speed at which the ant walks, works and bites.
func (a *ant) vigour() float64 {
	if a.energy >= tiredEnergy {
		return 1
	}
	return leastVigour + (1-leastVigour)/tiredEnergy*a.energy
}

// toil adds a frame to the unit of work under way, and reports whether that ends it.
func (a *ant) toil(seconds float64) bool {
	a.progress += a.vigour() * dt
	if a.progress < seconds {
		return false
	}
	a.progress = 0
	return true
}

// exposure is the share of a bite that harms the ant.
func (a *ant) exposure() float64 {
	if a.onGuard {
		return guardExposure
	}
	return 1
}

// suffer takes health. The load of an ant that dies is lost.
func (a *ant) suffer(harm float64) {
	a.health = max(0, a.health-harm)
	if a.health == 0 {
		a.colony.food.lost += a.load
		a.load = 0
	}
}
