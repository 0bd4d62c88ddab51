package planners

import (
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/goap"
)

// Corridor returns soldiers whose goals are to keep safe, to hurt the enemy and to take outposts.
// The planner finds the cover, reloading and walking that these need, and weighs a run for cover
// against a burst from the open.
func Corridor(w *arena.World) arena.Entry {
	return entry(corridorNumbers(), func(g game, n arena.Values) design { return corridorDesign(g, n, w.Dt) })
}

func corridorNumbers() []arena.Number {
	return []arena.Number{
		{Name: "threatSeconds", Default: 0.7, Min: 0.2, Max: 1.5,
			About: "memory of being under fire"},
		{Name: "attack", Default: 0.1, Min: 0, Max: 0.25,
			About: "priority of an attack, before its hit chance is added"},
		{Name: "fear", Default: 0.27, Min: 0, Max: 0.55,
			About: "priority of ducking, at full threat and full health"},
		{Name: "hurtFear", Default: 0.35, Min: 0, Max: 0.8,
			About: "further priority of ducking, at full threat and no health"},
		{Name: "leastChance", Default: 0.08, Min: 0.02, Max: 0.16,
			About: "hit chance below which a burst is not begun"},
		{Name: "openCost", Default: 1.2, Min: 0, Max: 2.5,
			About: "cost of a burst from the open; a run for cover costs 1"},
		{Name: "openThreat", Default: 1, Min: 0, Max: 3,
			About: "further cost of it at full threat"},
		{Name: "openChance", Default: 3, Min: 0, Max: 8,
			About: "what a certain hit takes off that cost"},
		{Name: "watch", Default: 0.06, Min: 0, Max: 0.12,
			About: "priority of lying in wait for a known enemy"},
		{Name: "watchRange", Default: 0.5, Min: 0.1, Max: 0.85,
			About: "enemy distance within which it lies in wait"},
		{Name: "capture", Default: 0.08, Min: 0, Max: 0.2,
			About: "priority of an outpost at hand"},
		{Name: "captureClose", Default: 0.08, Min: 0, Max: 0.4,
			About: "further priority of an outpost at its centre"},
		{Name: "topUpBelow", Default: 0.7, Min: 0.3, Max: 0.95,
			About: "ammunition below which it reloads in a lull"},
		{Name: "healBelow", Default: 0.05, Min: 0, Max: 0.5,
			About: "health below which it goes back to heal"},
		{Name: "heal", Default: 0.09, Min: 0, Max: 0.25,
			About: "priority of healing"},
		{Name: "resolve", Default: 0.2, Min: 0, Max: 0.4,
			About: "priority that an attack gains while it runs for cover"},
	}
}

func corridorDesign(g game, n arena.Values, dt float64) design {
	return design{
		spec: spec{
			Flags: flags{
				"loaded":       g.flag("ammo"),
				"hasReserve":   g.flag("reserve"),
				"inCover":      g.flag("inCover"),
				"lineBlocked":  g.flag("friendInLine"),
				"nearOutpost":  g.flag("canCapture"),
				"awayFromHome": g.flag("canFallBack"),
				"toppedUp":     g.above("ammo", n["topUpBelow"]),
				"enemyHit":     never,
				"hidden":       never,
				"outpostTaken": never,
				"healed":       never,
			},
			Actions: append(fightActions(g, n), marchActions(g)...),
			Goals:   append(fightGoals(g, n), marchGoals(g, n)...),
		},
		signals: []signal{{"threat", g.level("underFire"), arena.NewSmoothed(n["threatSeconds"], dt)}},
	}
}

// threat is a soldier's one signal.
func threat(a *agent) float64 { return a.signals[0].Value }

// attackGoal grows with the chance of a hit. Nothing but an empty magazine outranks a burst once it is begun.
func attackGoal(g game, n arena.Values) goal {
	const name = "hit the enemy"
	const midBurst = 2 // the extra priority of a burst under way
	chance := g.level("hitChance")
	leastChance := n["leastChance"]
	resolve := n["resolve"]
	return goal{
		Name:     name,
		Priority: n["attack"],
		Wants:    needs{goap.Is("enemyHit")},
		Allowed:  func(a *agent) bool { return a.busyWith(name) || chance(a) > leastChance },
		ExtraPriority: func(a *agent) float64 {
			switch {
			case !a.busyWith(name):
				return chance(a)
			case a.action == "takeCover":
				return chance(a) + resolve
			}
			return midBurst
		},
	}
}

func fightGoals(g game, n arena.Values) []goal {
	const leastThreat = 0.05
	health := g.level("health")
	distance := g.level("enemyDistance")
	fear, hurtFear, watchRange := n["fear"], n["hurtFear"], n["watchRange"]
	return []goal{
		attackGoal(g, n),
		{Name: "be armed", Priority: 3, Wants: needs{goap.Is("loaded")}},
		{
			Name:          "duck",
			Wants:         needs{goap.Is("hidden")},
			Allowed:       func(a *agent) bool { return threat(a) > leastThreat },
			ExtraPriority: func(a *agent) float64 { return threat(a) * (fear + float64(hurtFear*(1-health(a)))) },
		},
		{
			Name:     "lie in wait",
			Priority: n["watch"],
			Wants:    needs{goap.Is("hidden")},
			Allowed:  func(a *agent) bool { return distance(a) < watchRange },
		},
	}
}

// outpostRing is the outpostDistance within which a capture needs little or no walking.
const outpostRing = 0.12

func marchGoals(g game, n arena.Values) []goal {
	health := g.level("health")
	nearOutpost := g.flag("canCapture")
	distance := g.level("outpostDistance")
	closeBy := n["captureClose"]
	healBelow := n["healBelow"]
	return []goal{
		{Name: "be ready", Priority: 0.13, Wants: needs{goap.Is("toppedUp")}},
		{
			Name:     "heal",
			Priority: n["heal"],
			Wants:    needs{goap.Is("healed")},
			Allowed:  func(a *agent) bool { return health(a) < healBelow },
		},
		{
			Name:          "take this outpost",
			Priority:      n["capture"],
			Wants:         needs{goap.Is("outpostTaken")},
			Allowed:       nearOutpost,
			ExtraPriority: func(a *agent) float64 { return closeBy * max(0, 1-distance(a)/outpostRing) },
		},
		{Name: "gain ground", Priority: -1, Wants: needs{goap.Is("outpostTaken")}},
	}
}

func fightActions(g game, n arena.Values) []action {
	chance := g.level("hitChance")
	openCost := n["openCost"]
	openThreat := n["openThreat"]
	openChance := n["openChance"]
	loaded := goap.Is("loaded")
	clearLine := goap.Not("lineBlocked")
	hit := effects{goap.Set("enemyHit")}
	filled := effects{goap.Set("loaded"), goap.Set("toppedUp")}
	return []action{
		g.by("shoot", action{
			Name:    "shoot from cover",
			Needs:   needs{loaded, clearLine, goap.Is("inCover")},
			Effects: hit,
		}),
		g.by("shoot", action{
			Needs:   needs{loaded, clearLine},
			Effects: hit,
			ExtraCost: func(a *agent) float64 {
				return max(0.01, openCost+float64(openThreat*threat(a))-float64(openChance*chance(a)))
			},
		}),
		g.by("takeCover", action{
			Cost:    1,
			Allowed: g.flag("canTakeCover"),
			Needs:   needs{goap.Not("inCover")},
			Effects: effects{goap.Set("inCover"), goap.Clear("lineBlocked")},
		}),
		g.by("hold", action{
			Name:    "crouch",
			Cost:    1,
			Needs:   needs{goap.Is("inCover")},
			Effects: effects{goap.Set("hidden")},
		}),
		g.by("reload", action{
			Name:    "reload in cover",
			Cost:    2,
			Needs:   needs{goap.Is("hasReserve"), goap.Is("inCover")},
			Effects: filled,
		}),
		g.by("reload", action{
			Cost:      2.1,
			Needs:     needs{goap.Is("hasReserve")},
			Effects:   filled,
			ExtraCost: func(a *agent) float64 { return 4 * threat(a) },
		}),
	}
}

func marchActions(g game) []action {
	home := goap.Not("awayFromHome")
	return []action{
		g.by("advance", action{Cost: 3, Effects: effects{goap.Set("nearOutpost")}}),
		g.by("capture", action{
			Cost:    4,
			Needs:   needs{goap.Is("nearOutpost")},
			Effects: effects{goap.Set("outpostTaken")},
		}),
		g.by("fallBack", action{
			Cost:    5,
			Needs:   needs{goap.Is("awayFromHome")},
			Effects: effects{goap.Clear("awayFromHome")},
		}),
		g.by("hold", action{
			Name:    "recover",
			Cost:    1,
			Needs:   needs{home},
			Effects: effects{goap.Set("healed"), goap.Set("hasReserve")},
		}),
	}
}
