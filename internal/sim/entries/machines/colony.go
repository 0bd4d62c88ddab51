package machines

import "github.com/gailab/gailab/internal/sim/arena"

// Colony returns the machine for ants. Between jobs an ant passes through "free", where its rank
// and the demands send it to the nursery, the face or the field. The same ranks are always called
// first, so most ants keep to one job and save the walks.
func Colony(*arena.World) arena.Entry { return entry(colonyNumbers(), antMachine) }

func colonyNumbers() []arena.Number {
	return []arena.Number{
		{Name: "nurses", Default: 0.16, Max: 0.3,
			About: "share of the ants that nurse with no demand"},
		{Name: "moreNurses", Default: 0.35, Max: 0.7,
			About: "further share that nurse at full demand"},
		{Name: "diggers", Default: 0.12, Max: 0.25,
			About: "share of the ants that dig with no demand"},
		{Name: "moreDiggers", Default: 0.13, Max: 0.35,
			About: "further share that dig at full demand"},
		{Name: "scouts", Default: 0.08, Max: 0.3,
			About: "share of the ants that explore with no demand"},
		{Name: "moreScouts", Default: 0.3, Max: 0.8,
			About: "further share that explore at full demand"},
		{Name: "stay", Default: 0.06, Max: 0.15,
			About: "share of the ants by which a nest job may be overstaffed before they leave it"},
		{Name: "rally", Default: 0.7, Min: 0.3, Max: 0.95,
			About: "raiderSmell at which an ant answers the alarm"},
		{Name: "spent", Default: 0.18, Min: 0.02, Max: 0.35,
			About: "energy at which an ant goes to bed from anywhere"},
		{Name: "tired", Default: 0.42, Min: 0.2, Max: 0.65,
			About: "energy at which it goes to bed between jobs"},
		{Name: "rested", Default: 0.95, Min: 0.7, Max: 0.99,
			About: "energy at which it gets up"},
		{Name: "hurt", Default: 0.3, Min: 0.05, Max: 0.6,
			About: "health at which it goes to bed"},
	}
}

func antMachine(k *Kit, n arena.Values) ([]State, []Transition) {
	states := []State{
		{Name: "free"},
		{Name: "forage", Enter: k.Run("forage")},
		{Name: "explore", Enter: k.Run("explore")},
		{Name: "nurse", Enter: k.Run("nurse")},
		{Name: "dig", Enter: k.Run("dig")},
		{Name: "guard", Enter: k.Run("guard")},
		{Name: "rest", Enter: k.Run("rest")},
	}
	return states, inOrder(antSafety(k, n), antJobs(k, n))
}

// antSafety has the ways into and out of bed and battle.
func antSafety(k *Kit, n arena.Values) []Transition {
	const healed = 0.15 // health to regain, so that one bite does not send an ant back to bed
	energy, health, alarm := k.Sensor("energy"), k.Sensor("health"), k.Is("alarm")
	working := []string{"forage", "explore", "nurse", "dig"}
	awake := append([]string{"guard"}, working...)
	raidersNear := All(alarm, Not(k.Is("carrying")), k.Sensor("raiderSmell").Above(n["rally"]))
	recovered := All(energy.Above(n["rested"]), health.Above(n["hurt"]+healed))
	return []Transition{
		{Name: "spent or hurt", From: awake, To: "rest",
			When: Any(energy.Below(n["spent"]), health.Below(n["hurt"]))},
		{Name: "raiders near", From: working, To: "guard", When: raidersNear},
		{Name: "tired", From: []string{"free"}, To: "rest", When: energy.Below(n["tired"])},
		{Name: "tired", From: []string{"nurse", "dig"}, To: "rest", When: All(Ended, energy.Below(n["tired"]))},
		{Name: "rested", From: []string{"rest"}, To: "free", When: recovered},
		{Name: "all clear", From: []string{"guard"}, To: "free", When: Not(alarm)},
	}
}

// antJobs staffs the nursery from the lowest ranks, the face from the highest and the scouts from the middle.
func antJobs(k *Kit, n arena.Values) []Transition {
	fromTop := func(a *Actor) float64 { return 1 - a.rank }
	fromMiddle := func(a *Actor) float64 { return 2 * max(a.rank-0.5, 0.5-a.rank) }
	nursing := surplus(rank, k.Sensor("nurseDemand"), n["nurses"], n["moreNurses"])
	digging := surplus(fromTop, k.Sensor("digDemand"), n["diggers"], n["moreDiggers"])
	scouting := surplus(fromMiddle, k.Sensor("exploreDemand"), n["scouts"], n["moreScouts"])
	free := []string{"free"}
	return []Transition{
		{Name: "nurses wanted", From: free, To: "nurse", When: All(nursing.Below(0), k.Is("canNurse"))},
		{Name: "diggers wanted", From: free, To: "dig", When: All(digging.Below(0), k.Is("canDig"))},
		{Name: "scouts wanted", From: free, To: "explore", When: Any(scouting.Below(0), Not(k.Is("canForage")))},
		{Name: "food known", From: free, To: "forage", When: always},
		{Name: "nurses to spare", From: []string{"nurse"}, To: "free",
			When: Any(failed, All(Ended, nursing.Above(n["stay"])))},
		{Name: "diggers to spare", From: []string{"dig"}, To: "free",
			When: Any(failed, All(Ended, digging.Above(n["stay"])))},
		{Name: "food underfoot", From: []string{"explore"}, To: "forage", When: k.Is("atFood")},
		{Name: "trip over", From: []string{"forage", "explore"}, To: "free", When: Ended},
	}
}

// surplus reads how far an ant's place in a queue is behind the share of the ants that a demand calls for.
func surplus(place, demand Reading, least, more float64) Reading {
	return func(a *Actor) float64 { return place(a) - least - float64(more*demand(a)) }
}
