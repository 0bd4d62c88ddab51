package planners

import (
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/goap"
)

// Colony returns ants whose goals are the colony's needs, each felt by the ant's own threshold. The
// planner fits rest in before work that needs it, and chooses between a trail and a search.
func Colony(*arena.World) arena.Entry { return entry(colonyNumbers(), colonyDesign) }

func colonyNumbers() []arena.Number {
	return []arena.Number{
		{Name: "nurses", Default: 0.13, Min: 0.03, Max: 0.23,
			About: "share of the ants that nurse with no demand"},
		{Name: "nurseGain", Default: 0.28, Min: 0, Max: 0.6,
			About: "further share that nurse at full demand"},
		{Name: "diggers", Default: 0.06, Min: -0.05, Max: 0.2,
			About: "share of the ants that dig with no demand"},
		{Name: "digGain", Default: 0.25, Min: 0, Max: 0.5,
			About: "further share that dig at full demand"},
		{Name: "loyalty", Default: 0.07, Min: 0, Max: 0.15,
			About: "priority that a nest job gains from being the ant's last"},
		{Name: "nestReach", Default: 0.25, Min: 0.1, Max: 0.6,
			About: "distance within which an ant takes up a nest job"},
		{Name: "rallySmell", Default: 0.75, Min: 0.45, Max: 0.95,
			About: "smell of raiders at which an ant joins a fight"},
		{Name: "fightHealth", Default: 0.3, Min: 0.05, Max: 0.7,
			About: "health that a fight needs"},
		{Name: "tripEnergy", Default: 0.5, Min: 0.25, Max: 0.7,
			About: "energy that a trip for food needs"},
		{Name: "jobEnergy", Default: 0.3, Min: 0.15, Max: 0.45,
			About: "energy that a nest job needs"},
		{Name: "spentEnergy", Default: 0.18, Min: 0.03, Max: 0.3,
			About: "energy at which an ant drops everything for rest"},
		{Name: "risingEnergy", Default: 0.8, Min: 0.5, Max: 0.98,
			About: "energy that an ant wants once it has gone to rest"},
		{Name: "scouts", Default: 0.05, Min: -0.1, Max: 0.2,
			About: "share of the ants for which a search is cheaper than a trail, with no demand"},
		{Name: "scoutGain", Default: 0.25, Min: 0, Max: 0.6,
			About: "further share at full demand"},
		{Name: "walkBack", Default: 0.3, Min: 0, Max: 1,
			About: "cost of a trail for each unit of distance from the store"},
	}
}

func colonyDesign(g game, n arena.Values) design {
	return design{spec: spec{
		Flags: flags{
			"carrying":  g.flag("carrying"),
			"atFood":    g.flag("atFood"),
			"delivered": never,
			"fed":       never,
			"dug":       never,
			"repelled":  never,
		},
		Numbers: amounts{"energy": g.level("energy"), "health": g.level("health")},
		Actions: append(fieldActions(g, n), nestActions(g, n)...),
		Goals:   colonyGoals(g, n),
	}}
}

func colonyGoals(g game, n arena.Values) []goal {
	alarm := g.flag("alarm")
	raiderNear := g.above("raiderSmell", n["rallySmell"])
	fit := g.above("health", n["fightHealth"])
	return []goal{
		{
			Name:     "survive",
			Priority: 9,
			Wants:    needs{goap.AtLeast("energy", n["spentEnergy"]), goap.AtLeast("health", n["fightHealth"])},
		},
		{
			Name:     "repel the raid",
			Priority: 8,
			Wants:    needs{goap.Is("repelled")},
			Allowed:  func(a *agent) bool { return alarm(a) && raiderNear(a) && fit(a) },
		},
		{
			Name:     "sleep on",
			Priority: 7,
			Wants:    needs{goap.AtLeast("energy", n["risingEnergy"])},
			Allowed:  func(a *agent) bool { return a.action == "rest" },
		},
		nestGoal(g, n, nestJob{
			goal:      "feed the brood",
			fact:      "fed",
			demand:    g.level("nurseDemand"),
			base:      n["nurses"],
			gain:      n["nurseGain"],
			threshold: func(a *agent) float64 { return a.rank },
		}),
		nestGoal(g, n, nestJob{
			goal:      "make room",
			fact:      "dug",
			demand:    g.level("digDemand"),
			base:      n["diggers"],
			gain:      n["digGain"],
			threshold: func(a *agent) float64 { return 1 - a.rank },
		}),
		{Name: "bring food", Wants: needs{goap.Is("delivered")}},
	}
}

// A nestJob is work in the nest, which calls for a share base + gain*demand of the ants.
type nestJob struct {
	// goal names the goal, and fact the flag that it wants.
	goal, fact string
	demand     func(*agent) float64
	base, gain float64
	// threshold is the share that must be called for before this ant answers.
	threshold func(*agent) float64
}

// nestGoal outranks bringing food while the share of ants that is called for is above the ant's threshold.
func nestGoal(g game, n arena.Values, job nestJob) goal {
	const midJob = 2 // above any urge, as a change of job wastes the work so far
	away := g.above("distance", n["nestReach"])
	loyalty := n["loyalty"]
	return goal{
		Name:     job.goal,
		Priority: job.base,
		Wants:    needs{goap.Is(job.fact)},
		Allowed:  func(a *agent) bool { return !away(a) },
		ExtraPriority: func(a *agent) float64 {
			urge := float64(job.gain*job.demand(a)) - job.threshold(a)
			switch {
			case a.busyWith(job.goal):
				return urge + midJob
			case a.goal == job.goal:
				return urge + loyalty
			}
			return urge
		},
	}
}

// nestActions include rest. Work lists its use of energy, so that tiring does not cut a unit of it short.
func nestActions(g game, n arena.Values) []action {
	fresh := goap.AtLeast("energy", n["jobEnergy"])
	tire := goap.Add("energy", -0.06)
	return []action{
		g.by("nurse", action{
			Cost:    1,
			Allowed: g.flag("canNurse"),
			Needs:   needs{fresh},
			Effects: effects{goap.Set("fed"), tire},
		}),
		g.by("dig", action{
			Cost:    1,
			Allowed: g.flag("canDig"),
			Needs:   needs{fresh},
			Effects: effects{goap.Set("dug"), tire},
		}),
		g.by("guard", action{Cost: 1, Effects: effects{goap.Set("repelled")}}),
		g.by("rest", action{
			Cost:    3,
			Effects: effects{goap.Add("energy", 0.36), goap.Add("health", 0.16), goap.Clear("atFood")},
		}),
	}
}

// fieldActions are two ways to bring food. A trail costs 2 from the nest, and a search less than that for
// the ants that are called to it, which come from the middle ranks as nurses and diggers come from the ends.
func fieldActions(g game, n arena.Values) []action {
	const nestEdge = 0.15 // distance
	fresh := goap.AtLeast("energy", n["tripEnergy"])
	tire := goap.Add("energy", -0.1)
	distance := g.level("distance")
	demand := g.level("exploreDemand")
	known := g.flag("canForage")
	scouts, scoutGain, walkBack := n["scouts"], n["scoutGain"], n["walkBack"]
	return []action{
		g.by("goToFood", action{
			Cost:      1,
			Needs:     needs{fresh, goap.Not("carrying")},
			Effects:   effects{goap.Set("atFood"), tire},
			Allowed:   known,
			ExtraCost: func(a *agent) float64 { return walkBack * max(0, distance(a)-nestEdge) },
		}),
		g.by("takeFood", action{
			Cost:    0.5,
			Needs:   needs{goap.Is("atFood"), goap.Not("carrying")},
			Effects: effects{goap.Set("carrying")},
		}),
		g.by("carryHome", action{
			Cost:    0.5,
			Needs:   needs{goap.Is("carrying")},
			Effects: effects{goap.Clear("carrying"), goap.Set("delivered")},
		}),
		g.by("explore", action{
			Needs:   needs{fresh},
			Effects: effects{goap.Set("delivered"), tire},
			ExtraCost: func(a *agent) float64 {
				threshold := 2 * max(a.rank-0.5, 0.5-a.rank)
				return 2 + threshold - scouts - float64(scoutGain*demand(a))
			},
		}),
	}
}
