package trees

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// Colony returns the ants' tree. Exhaustion and raids interrupt anything; otherwise an ant finishes
// a unit of work before it chooses again. Rank gives each ant a caste, whose size follows demand.
func Colony(w *arena.World) arena.Entry {
	return arena.Entry{
		Numbers: []arena.Number{
			{Name: "spent", Default: 0.18, Min: 0.02, Max: 0.35,
				About: "energy below which an ant drops its work for bed"},
			{Name: "tired", Default: 0.38, Min: 0.15, Max: 0.6,
				About: "energy below which an ant in the nest goes to bed between jobs"},
			{Name: "rested", Default: 0.93, Min: 0.7, Max: 0.99,
				About: "energy at which an ant gets up"},
			{Name: "hurt", Default: 0.35, Min: 0.1, Max: 0.7,
				About: "health below which an ant goes to bed"},
			{Name: "rally", Default: 0.8, Min: 0.5, Max: 0.99,
				About: "smell of a raider at which an ant answers the alarm"},
			{Name: "nurses", Default: 0.28, Min: 0.14, Max: 0.42,
				About: "share of the ants that nurse at no demand"},
			{Name: "moreNurses", Default: 0.25, Min: 0, Max: 0.6,
				About: "further share that nurse at full demand"},
			{Name: "diggers", Default: 0.16, Min: 0, Max: 0.32,
				About: "share of the ants that dig at no demand"},
			{Name: "moreDiggers", Default: 0.25, Min: 0, Max: 0.5,
				About: "further share that dig at full demand"},
			{Name: "scouts", Default: 0, Min: -0.2, Max: 0.2,
				About: "share of the ants that explore at no demand"},
			{Name: "moreScouts", Default: 0.2, Min: 0, Max: 0.5,
				About: "further share that explore at full demand"},
			{Name: "search", Default: 14, Min: 6, Max: 30,
				About: "seconds for which a forager seeks known food before it explores"},
		},
		Build: func(n arena.Values) (arena.Controller, error) { return controller(ant(n), w.Dt), nil },
	}
}

// ant returns the root of an ant's tree.
func ant(n arena.Values) tree.Node {
	return tree.ReactiveSelector(
		tree.Sequence(tree.Selector(below("energy", n["spent"]), below("health", n["hurt"])), sleep(n)),
		tree.ReactiveSequence(is("alarm"), above("raiderSmell", n["rally"]), tree.Verb("guard")),
		nextJob(n),
	)
}

// healedBy is how far above "hurt" an ant's health must be before it gets up.
const healedBy = 0.2

// sleep rests until both energy and health are back.
func sleep(n arena.Values) tree.Node {
	return until(tree.Sequence(above("energy", n["rested"]), above("health", n["hurt"]+healedBy)), tree.Verb("rest"))
}

// inNest is the reading of distance within which the beds are a short walk away.
const inNest = 0.2

// nextJob is not reactive, since a change of job loses the unit of work under way.
func nextJob(n arena.Values) tree.Node {
	return tree.Selector(
		tree.Verb("carryHome"),
		tree.Sequence(below("energy", n["tired"]), below("distance", inNest), sleep(n)),
		tree.Sequence(under("rank", tree.Sensor("nurseDemand", n["moreNurses"], n["nurses"])), tree.Verb("nurse")),
		tree.Sequence(over("rank", tree.Sensor("digDemand", -n["moreDiggers"], 1-n["diggers"])), tree.Verb("dig")),
		tree.Sequence(isScout(n), tree.Verb("explore")),
		tree.Sequence(within(n["search"], tree.Verb("goToFood")), tree.Verb("takeFood"), tree.Verb("carryHome")),
		tree.Verb("explore"),
	)
}

// isScout holds for a band of middle ranks, between the nurses at one end and the diggers at the other.
func isScout(n arena.Values) tree.Node {
	const middle = 0.55
	return tree.Condition(tree.Test{
		Sensor: "rank",
		Above:  tree.Sensor("exploreDemand", -n["moreScouts"]/2, middle-n["scouts"]/2),
		Below:  tree.Sensor("exploreDemand", n["moreScouts"]/2, middle+n["scouts"]/2),
	})
}
