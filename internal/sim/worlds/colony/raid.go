package colony

import (
	"math/rand/v2"
	"slices"
)

const (
	raidParty        = 8
	raiderStepFrames = 2 // frames to a step
	plunderFrames    = 12 * framesPerSecond
	// A plunderer takes a crumb, or a larva, once in this many frames.
	theftFrames, killFrames = 2, 2 * framesPerSecond

	biteRange  = 1    // steps
	raiderBite = 0.15 // of an ant's health, once a second
	// guardExposure is the share of a bite that gets through to an ant on guard.
	guardExposure = 0.2
	guardBite     = 0.09 // of a raider's health a second
)

// A raider walks to its goal, plunders it for a time, and is gone.
type raider struct {
	at, goal cell
	health   float64
	// delay is the frames until it sets out, and plundered those that it has had at its goal.
	delay, plundered int
	// held is true if a guard has bitten it in this frame.
	held bool
}

// raids is the raiders on the map and the schedule of those to come.
type raids struct {
	raiders []raider
	party   int // raiders in a raid

	rand      *rand.Rand
	gateways  []cell  // the open cells at the map's edge, where raids start
	perSecond float64 // raids
	// untilNext is counted in mean intervals between raids.
	untilNext float64
}

func newRaids(r *rand.Rand, g *grid, scale, perMinute float64) raids {
	rs := raids{party: scaled(raidParty, scale), rand: r, perSecond: perMinute / 60, untilNext: r.Float64()}
	for _, c := range g.open {
		if c.x() == 1 || c.x() == columns-2 || c.y() == 1 || c.y() == rows-2 {
			rs.gateways = append(rs.gateways, c)
		}
	}
	return rs
}

// muster starts a raid if one is due. Its raiders walk in file.
func (rs *raids) muster() {
	rs.untilNext -= rs.perSecond * dt
	if rs.untilNext > 0 {
		return
	}
	rs.untilNext = about(rs.rand, 1)
	gateway := rs.gateways[rs.rand.IntN(len(rs.gateways))]
	firstGoal := rs.rand.IntN(2)
	for i := range rs.party {
		goal := [2]cell{store, nursery}[(firstGoal+i)%2]
		rs.raiders = append(rs.raiders, raider{
			at:     gateway,
			goal:   goal,
			health: 1,
			delay:  i % raidParty * raiderStepFrames,
		})
	}
}

func (r *raider) intruding() bool { return r.health > 0 && r.at.stepsTo(store) <= territory }

// nearestIntruder returns the raider in the territory that is nearest to a cell, or nil.
func (rs *raids) nearestIntruder(c cell) (nearest *raider) {
	for i := range rs.raiders {
		if r := &rs.raiders[i]; r.intruding() && (nearest == nil || c.stepsTo(r.at) < c.stepsTo(nearest.at)) {
			nearest = r
		}
	}
	return nearest
}

func (e *episode) moveRaiders() {
	rs := &e.raids
	rs.raiders = slices.DeleteFunc(rs.raiders, func(r raider) bool { return r.health <= 0 || r.plundered >= plunderFrames })
	for i := range rs.raiders {
		r := &rs.raiders[i]
		if (e.frame+i)%framesPerSecond == 0 {
			e.biteBeside(r)
		}
		if !r.held {
			e.pressOn(r)
		}
		r.held = false
	}
	rs.muster()
}

// biteBeside hurts the weakest ant within reach: a guard if the raider is held, and otherwise
// a worker. The search starts elsewhere on the roster each time, so that no index is safer.
func (e *episode) biteBeside(r *raider) {
	var weakest *ant
	i := e.frame % len(e.ants)
	for range e.ants {
		a := &e.ants[i]
		exposed := a.at.stepsTo(r.at) <= biteRange && a.onGuard == r.held && a.Alive()
		if exposed && (weakest == nil || a.health < weakest.health) {
			weakest = a
		}
		i++
		if i == len(e.ants) {
			i = 0
		}
	}
	if weakest != nil {
		weakest.suffer(raiderBite * weakest.exposure())
	}
}

// pressOn plays the frame of a raider that no guard holds.
func (e *episode) pressOn(r *raider) {
	switch {
	case r.delay > 0:
		r.delay--
	case r.at == r.goal:
		e.plunder(r)
	case e.frame%raiderStepFrames != 0: // it is between steps
	case r.intruding():
		r.at = r.at.toward(r.goal)
	default:
		r.at = e.grid.downhill(r.at)
	}
}

func (e *episode) plunder(r *raider) {
	r.plundered++
	if r.goal == store && r.plundered%theftFrames == 0 {
		e.food.stolen += e.food.withdraw(1)
	}
	if r.goal == nursery && r.plundered%killFrames == 0 {
		e.nest.loseLarva()
	}
}
