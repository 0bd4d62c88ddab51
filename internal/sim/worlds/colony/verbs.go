package colony

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// A verb is what an ant does with a frame.
type verb uint8

const (
	idle verb = iota
	forage
	dig
	nurse
	guard
	explore
	rest
	goToFood
	takeFood
	carryHome
)

func verbs() []arena.Verb {
	return []arena.Verb{
		forage.publish("forage",
			"Does whichever of goToFood, takeFood and carryHome comes next. "+
				"Succeeds when a load is stored, after about 15 s. Fails unless canForage."),
		dig.publish("dig",
			"Walks to the digging face and digs for 5 s, adding room for 0.4 larvae. "+
				"Then succeeds. Fails unless canDig."),
		nurse.publish("nurse",
			"Walks to the nursery, works for 4 s, and feeds a larva one stored crumb if any is hungry. "+
				"Then succeeds. A larva needs 2 or 3 feeds. Fails unless canNurse."),
		guard.publish("guard",
			"Chases and bites raiders within 10 steps of the store, which stops their plunder; "+
				"with none, stands at a post 6 steps out. Succeeds on a kill or after 5 s at the post. "+
				"A raider takes 11 ant-seconds to kill. Fails unless canWork."),
		explore.publish("explore",
			"Wanders in search of an unknown food source, then carries a load home from it, "+
				"which makes it known and lays its trail. "+
				"Succeeds when a load is stored, or after 10 s with no find. Fails unless canWork."),
		rest.publish("rest",
			"Walks to the beds and regains 0.09 energy and 0.04 health a second, "+
				"eating a stored crumb for each 0.35 energy. With the store empty it heals nothing, "+
				"and each missed crumb costs 0.1 health. Succeeds after each 4 s in bed. Never fails."),
		goToFood.publish("goToFood",
			"Follows pheromone to a known source, starting again from the store if it loses the trail. "+
				"Succeeds when atFood. Fails if carrying, or unless canForage."),
		takeFood.publish("takeFood",
			"Picks up a load of 4 crumbs in 1 s. Then succeeds. Fails if carrying, or unless atFood and canWork."),
		carryHome.publish("carryHome",
			"Carries the load to the store, laying pheromone. Succeeds when it is stored. "+
				"Fails unless carrying and canWork. Every job also stores a load before it starts."),
	}
}

func (v verb) publish(name, about string) arena.Verb {
	return arena.NewVerb(name, about, func(a *ant, call tree.Call) tree.Status { return a.queue(v, call.First) }, nil)
}

// queue asks for a verb in the coming frame. Success tells of the frame before, so the sensors
// already show it; it queues the verb too, so that no frame is wasted between units of work.
// A halt changes nothing: progress is lost only by doing something else.
func (a *ant) queue(v verb, first bool) tree.Status {
	status := tree.Running
	switch {
	case a.finished == v && !first:
		status = tree.Success
	case !a.can(v):
		return tree.Failure
	case v == goToFood && a.foodHere() != nil:
		status = tree.Success
	}
	a.queued = v
	return status
}

// can reports whether a verb is possible.
func (a *ant) can(v verb) bool {
	if a.energy == 0 {
		return v == rest
	}
	needs := &a.colony.needs
	switch v {
	case forage:
		return a.load > 0 || needs.foodKnown
	case dig:
		return needs.roomToDig
	case nurse:
		return needs.broodAndFood
	case goToFood:
		return a.load == 0 && needs.foodKnown
	case takeFood:
		return a.load == 0 && a.foodHere() != nil
	case carryHome:
		return a.load > 0
	}
	return true
}

// perform plays a frame of a possible verb, and reports whether that ends a unit of its work.
func (a *ant) perform(v verb) bool {
	if v == forage {
		step := a.foragingStep()
		stepEnded := a.perform(step)
		return stepEnded && step == carryHome
	}
	if v != a.task {
		a.task = v
		a.progress = 0
		a.search = search{returning: !a.onTrail()}
	}
	switch v {
	case dig:
		return a.digRoom()
	case nurse:
		return a.feedLarva()
	case guard:
		return a.keepWatch()
	case explore:
		return a.scout()
	case rest:
		return a.nap()
	case takeFood:
		return a.take(a.foodHere())
	case carryHome:
		return a.carry()
	}
	if a.foodHere() == nil {
		a.seekFood()
	}
	return false // goToFood succeeds by where the ant is
}

func (a *ant) foragingStep() verb {
	switch {
	case a.load > 0:
		return carryHome
	case a.foodHere() != nil:
		return takeFood
	}
	return goToFood
}
