package utilities

import (
	"math"
	"slices"

	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/utility"
)

// Colony makes foraging the job that every other must beat. Each ant has its own place in the
// queue for each of the others, so a job's crew grows with its demand and nobody stampedes.
func Colony(w *arena.World) arena.Entry {
	return newEntry(w, []arena.Number{
		{Name: "nurses", Default: 0.14, Min: 0, Max: 0.3,
			About: "share of the ants that nurse with no demand"},
		{Name: "moreNurses", Default: 0.25, Min: 0, Max: 0.6,
			About: "share that full demand adds"},
		{Name: "diggers", Default: 0.03, Min: -0.1, Max: 0.2,
			About: "share of the ants that dig with no demand"},
		{Name: "moreDiggers", Default: 0.28, Min: 0.02, Max: 0.5,
			About: "share that full demand adds"},
		{Name: "scouts", Default: 0.04, Min: -0.1, Max: 0.2,
			About: "share of the ants that explore with no demand"},
		{Name: "moreScouts", Default: 0.3, Min: 0, Max: 0.8,
			About: "share that full demand adds"},
		{Name: "sweep", Default: 5, Min: 1, Max: 10,
			About: "seconds for which an explorer keeps at it"},
		{Name: "rally", Default: 0.6, Min: 0.1, Max: 0.85,
			About: "smell of a raider at which guarding starts to appeal"},
		{Name: "wounded", Default: 0.35, Min: 0.1, Max: 0.7,
			About: "health at which an ant will not fight, and rests"},
		{Name: "bedtime", Default: 0.32, Min: 0.2, Max: 0.5,
			About: "energy at which an ant in the nest rests"},
		{Name: "spent", Default: 0.15, Min: 0.05, Max: 0.35,
			About: "energy at which an ant comes in from the field to rest"},
		{Name: "nap", Default: 8.5, Min: 3, Max: 12,
			About: "seconds for which a rest holds, with the walk"},
	}, ant)
}

// forageScore is what the other jobs must beat: one consideration does so past the middle of its curve.
const forageScore = 0.5

func ant(k *kit, n arena.Values) ([]action, utility.Options) {
	actions := slices.Concat(fieldJobs(k, n), nestJobs(k, n), selfCare(k, n))
	return actions, utility.Options{Interval: 0.75, Momentum: 0.05, RetryAfter: 1}
}

func fieldJobs(k *kit, n arena.Values) []action {
	scouts := k.crew("exploreDemand", 0.55, n["scouts"], n["moreScouts"])
	return []action{
		k.action("forage", "forage", forageScore, k.when("canForage")),
		k.action("bring in", "forage", 2, k.when("carrying"), k.when("canWork")),
		k.action("load", "forage", 1.5, k.when("atFood"), k.when("canWork")),
		committed(n["sweep"], k.action("scout", "explore", 0.9, scouts, k.when("canWork"))),
		k.action("roam", "explore", forageScore/2, k.when("canWork")),
	}
}

func nestJobs(k *kit, n arena.Values) []action {
	near := k.ramp("distance", 0.8, 0.2)
	nurses := k.crew("nurseDemand", 0, n["nurses"], n["moreNurses"])
	diggers := k.crew("digDemand", 1, n["diggers"], n["moreDiggers"])
	return []action{
		committed(toTheEnd, k.action("nurse", "nurse", 1, k.when("canNurse"), noVeto(nurses), near)),
		committed(toTheEnd, k.action("dig", "dig", 1, k.when("canDig"), noVeto(diggers), near)),
		urgent(k.action("guard", "guard", 1.8,
			k.ramp("alarm", 0, 0.1),
			k.ramp("raiderSmell", n["rally"], n["rally"]+0.15),
			k.ramp("health", n["wounded"], n["wounded"]+0.1),
			k.when("canWork"),
		)),
	}
}

func selfCare(k *kit, n arena.Values) []action {
	tired := func(energy float64) consideration { return k.ramp("energy", energy+0.03, energy-0.03) }
	nap := k.action("nap", "rest", 1.4, k.ramp("distance", 0.2, 0.12), noVeto(tired(n["bedtime"])))
	return []action{
		committed(n["nap"], repeated(nap)),
		k.action("turn in", "rest", 1.4, tired(n["spent"])),
		urgent(k.action("heal", "rest", 1.9, k.ramp("health", n["wounded"]+0.1, n["wounded"]))),
	}
}

// crew is high for the ants that a job needs: those whose rank is nearest to its home.
// It passes a half for a standing share of the ants, and for more of them as the demand grows.
func (k *kit) crew(demand string, home, standing, more float64) consideration {
	const band = 0.04
	sides := 2.0 // on which there are ranks next to home
	if home == 0 || home == 1 {
		sides = 1
	}
	vacancies := derived(k.sensor(demand), func(p *pilot, x float64) float64 {
		return standing + float64(more*x) - float64(sides*math.Abs(p.rank-home))
	})
	return curve("needed", vacancies, -band, band)
}
