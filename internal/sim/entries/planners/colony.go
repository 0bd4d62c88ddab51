package planners

import (
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/goap"
)

// Colony returns ants whose goals are the colony's needs, each felt by the ant's own threshold. The
// planner fits rest in before work that needs it, and chooses between a trail and a search.
func Colony(*arena.World) arena.Entry {
	return entry([]arena.Number{
		{Name: "nurses", About: "share of the ants that nurse with no demand", Default: 0.13, Min: 0.03, Max: 0.23},
		{Name: "nurseGain", About: "further share that nurse at full demand", Default: 0.28, Min: 0, Max: 0.6},
		{Name: "diggers", About: "share of the ants that dig with no demand", Default: 0.06, Min: -0.05, Max: 0.2},
		{Name: "digGain", About: "further share that dig at full demand", Default: 0.25, Min: 0, Max: 0.5},
		{Name: "loyalty", About: "priority that a nest job gains from being the ant's last", Default: 0.07, Min: 0, Max: 0.15},
		{Name: "nestReach", About: "distance within which an ant takes up a nest job", Default: 0.25, Min: 0.1, Max: 0.6},
		{Name: "rallySmell", About: "smell of raiders at which an ant joins a fight", Default: 0.75, Min: 0.45, Max: 0.95},
		{Name: "fightHealth", About: "health that a fight needs", Default: 0.3, Min: 0.05, Max: 0.7},
		{Name: "tripEnergy", About: "energy that a trip for food needs", Default: 0.5, Min: 0.25, Max: 0.7},
		{Name: "jobEnergy", About: "energy that a nest job needs", Default: 0.3, Min: 0.15, Max: 0.45},
		{Name: "spentEnergy", About: "energy at which an ant drops everything for rest", Default: 0.18, Min: 0.03, Max: 0.3},
		{Name: "risingEnergy", About: "energy that an ant wants once it has gone to rest", Default: 0.8, Min: 0.5, Max: 0.98},
		{Name: "scouts", About: "share of the ants for which a search is cheaper than a trail, with no demand", Default: 0.05, Min: -0.1, Max: 0.2},
		{Name: "scoutGain", About: "further share at full demand", Default: 0.25, Min: 0, Max: 0.6},
		{Name: "walkBack", About: "cost of a trail for each unit of distance from the store", Default: 0.3, Min: 0, Max: 1},
	}, func(g game, n arena.Values) design {
		return design{spec: spec{
			Flags: flags{
				"carrying": g.flag("carrying"), "atFood": g.flag("atFood"),
				"delivered": never, "fed": never, "dug": never, "repelled": never,
			},
			Numbers: amounts{"energy": g.level("energy"), "health": g.level("health")},
			Actions: append(fieldActions(g, n), nestActions(g, n)...),
			Goals:   colonyGoals(g, n),
		}}
	})
}

func colonyGoals(g game, n arena.Values) []goal {
	alarm, raiderNear, fit := g.flag("alarm"), g.above("raiderSmell", n["rallySmell"]), g.above("health", n["fightHealth"])
	return []goal{
		{Name: "survive", Priority: 9, Wants: needs{goap.AtLeast("energy", n["spentEnergy"]), goap.AtLeast("health", n["fightHealth"])}},
		{Name: "repel the raid", Priority: 8, Wants: needs{goap.Is("repelled")},
			Allowed: func(a *agent) bool { return alarm(a) && raiderNear(a) && fit(a) }},
		{Name: "sleep on", Priority: 7, Wants: needs{goap.AtLeast("energy", n["risingEnergy"])},
			Allowed: func(a *agent) bool { return a.action == "rest" }},
		nestGoal(g, n, "feed the brood", "fed", g.level("nurseDemand"), n["nurses"], n["nurseGain"], func(a *agent) float64 { return a.rank }),
		nestGoal(g, n, "make room", "dug", g.level("digDemand"), n["diggers"], n["digGain"], func(a *agent) float64 { return 1 - a.rank }),
		{Name: "bring food", Wants: needs{goap.Is("delivered")}},
	}
}

// nestGoal outranks bringing food while the share of ants that is called for is above the ant's threshold.
func nestGoal(g game, n arena.Values, name, fact string, demand func(*agent) float64, base, gain float64, threshold func(*agent) float64) goal {
	const midJob = 2 // above any urge, as a change of job wastes the work so far
	away, loyalty := g.above("distance", n["nestReach"]), n["loyalty"]
	return goal{Name: name, Priority: base, Wants: needs{goap.Is(fact)},
		Allowed: func(a *agent) bool { return !away(a) },
		ExtraPriority: func(a *agent) float64 {
			urge := float64(gain*demand(a)) - threshold(a)
			switch {
			case a.busyWith(name):
				return urge + midJob
			case a.goal == name:
				return urge + loyalty
			}
			return urge
		}}
}

// nestActions include rest. Work lists its use of energy, so that tiring does not cut a unit of it short.
func nestActions(g game, n arena.Values) []action {
	fresh, tire := goap.AtLeast("energy", n["jobEnergy"]), goap.Add("energy", -0.06)
	return []action{
		g.by("nurse", action{Cost: 1, Allowed: g.flag("canNurse"), Needs: needs{fresh}, Effects: effects{goap.Set("fed"), tire}}),
		g.by("dig", action{Cost: 1, Allowed: g.flag("canDig"), Needs: needs{fresh}, Effects: effects{goap.Set("dug"), tire}}),
		g.by("guard", action{Cost: 1, Effects: effects{goap.Set("repelled")}}),
		g.by("rest", action{Cost: 3, Effects: effects{goap.Add("energy", 0.36), goap.Add("health", 0.16), goap.Clear("atFood")}}),
	}
}

// fieldActions are two ways to bring food. A trail costs 2 from the nest, and a search less than that for
// the ants that are called to it, which come from the middle ranks as nurses and diggers come from the ends.
func fieldActions(g game, n arena.Values) []action {
	const nestEdge = 0.15 // distance
	fresh, tire := goap.AtLeast("energy", n["tripEnergy"]), goap.Add("energy", -0.1)
	distance, demand, known := g.level("distance"), g.level("exploreDemand"), g.flag("canForage")
	scouts, scoutGain, walkBack := n["scouts"], n["scoutGain"], n["walkBack"]
	return []action{
		g.by("goToFood", action{Cost: 1, Needs: needs{fresh, goap.Not("carrying")}, Effects: effects{goap.Set("atFood"), tire},
			Allowed:   known,
			ExtraCost: func(a *agent) float64 { return walkBack * max(0, distance(a)-nestEdge) }}),
		g.by("takeFood", action{Cost: 0.5, Needs: needs{goap.Is("atFood"), goap.Not("carrying")}, Effects: effects{goap.Set("carrying")}}),
		g.by("carryHome", action{Cost: 0.5, Needs: needs{goap.Is("carrying")}, Effects: effects{goap.Clear("carrying"), goap.Set("delivered")}}),
		g.by("explore", action{Needs: needs{fresh}, Effects: effects{goap.Set("delivered"), tire},
			ExtraCost: func(a *agent) float64 {
				threshold := 2 * max(a.rank-0.5, 0.5-a.rank)
				return 2 + threshold - scouts - float64(scoutGain*demand(a))
			}}),
	}
}
