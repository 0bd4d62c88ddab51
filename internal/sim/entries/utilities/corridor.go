package utilities

import (
	"slices"

	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/utility"
)

// advanceScore is what every other action must beat.
const advanceScore = 0.3

// Corridor sends a vanguard to reach the middle outpost first, while the rest take
// those on the way. Soldiers then fight from cover, and fall back to heal.
func Corridor(w *arena.World) arena.Entry {
	return newEntry(w, []arena.Number{
		{Name: "sureShot", Default: 0.1, Min: 0.01, Max: 0.25,
			About: "hit chance at which shooting has its full appeal"},
		{Name: "cover", Default: 1.2, Min: 0.7, Max: 1.8,
			About: "weight of running for cover in a fight"},
		{Name: "standFast", Default: 0.4, Min: 0.15, Max: 0.7,
			About: "hit chance at which a shot is not left for cover"},
		{Name: "engagedSeconds", Default: 0.5, Min: 0.1, Max: 1.5,
			About: "memory of having a shot"},
		{Name: "ambushSeconds", Default: 3, Min: 0.1, Max: 8,
			About: "wait in cover for a new enemy to come into range"},
		{Name: "sidestep", Default: 0.6, Min: 0.2, Max: 1,
			About: "weight of moving out from behind a friend"},
		{Name: "topUp", Default: 0.6, Min: 0.1, Max: 1,
			About: "share of the magazine below which to reload in a lull"},
		{Name: "duckHealth", Default: 0.15, Min: 0, Max: 0.6,
			About: "health below which to crouch under fire"},
		{Name: "retreatHealth", Default: 0.3, Min: 0, Max: 0.7,
			About: "health below which to fall back and heal"},
		{Name: "vanguard", Default: 0.78, Min: 0.2, Max: 0.89,
			About: "share of the squad that leaves the first outposts to the rest"},
		{Name: "front", Default: 0.67, Min: 0.55, Max: 0.8,
			About: "distance from the side door, over 50 m, at which the front begins"},
		{Name: "push", Default: 0.8, Min: 0.3, Max: 1.5,
			About: "weight of pressing on toward a contested outpost"},
		{Name: "storm", Default: 1.4, Min: 0.5, Max: 2,
			About: "weight of taking an outpost at the front"},
		{Name: "stormHealth", Default: 0.75, Min: 0.4, Max: 0.95,
			About: "health that it takes to push or storm"},
	}, soldier)
}

func soldier(k *kit, n arena.Values) ([]action, utility.Options) {
	actions := slices.Concat(gunnery(k, n), sheltering(k, n), takingGround(k, n), withdrawing(k, n))
	return actions, utility.Options{Interval: 0.2, Momentum: 0.08, RetryAfter: 0.3}
}

func gunnery(k *kit, n arena.Values) []action {
	blocked := curve("blocked", k.smoothed("blocked", k.sensor("friendInLine"), 0.5, 0), 0.6, 0.7)
	return []action{
		committed(toTheEnd, k.action("shoot", "shoot", 1,
			k.when("canShoot"), k.ramp("hitChance", 0, n["sureShot"]), atLeast(0.05, k.unless("friendInLine")))),
		committed(0.4, k.action("sidestep", "advance", n["sidestep"], blocked)),
		committed(toTheEnd, k.action("reload", "reload", 1.1, k.ramp("ammo", 0.1, 0), k.when("canReload"))),
		committed(toTheEnd, k.action("top up", "reload", 0.62,
			k.ramp("ammo", n["topUp"], n["topUp"]-0.1), k.when("canReload"))),
	}
}

// sheltering goes by memories, as a soldier who runs for cover turns away and loses sight of the enemy.
func sheltering(k *kit, n arena.Values) []action {
	engaged := curve("engaged", k.smoothed("engaged", k.sensor("canShoot"), n["engagedSeconds"], 0), 0.02, 0.08)
	threat := curve("threat", k.smoothed("threat", k.sensor("underFire"), 0.6, 0), 0, 0.5)
	enemyNear := k.ramp("enemyDistance", 1, 0.98)
	newContact := curve("new contact", k.smoothed("contact", scaled(enemyNear), n["ambushSeconds"], 0), 0.7, 0.6)
	poorShot := k.ramp("hitChance", n["standFast"], n["standFast"]-0.1)
	return []action{
		committed(2, k.action("take cover", "takeCover", n["cover"],
			k.unless("inCover"), noVeto(engaged), noVeto(poorShot), k.when("canTakeCover"))),
		k.action("brace", "takeCover", 0.65, enemyNear, newContact, k.unless("inCover"), k.when("canTakeCover")),
		k.action("ambush", "hold", 0.65, enemyNear, newContact, k.when("inCover")),
		k.action("bide", "hold", 0.5, engaged, k.when("inCover")),
		k.action("duck", "hold", 1.3,
			threat, k.ramp("health", n["duckHealth"]+0.05, n["duckHealth"]-0.05), k.when("inCover")),
	}
}

func takingGround(k *kit, n arena.Values) []action {
	rearguard := curve("rearguard", rank, n["vanguard"], n["vanguard"]+0.01)
	blooded := curve("has fought", k.smoothed("fought", k.sensor("canShoot"), 60, 0), 0, 0.002)
	fit := k.ramp("health", n["stormHealth"]-0.15, n["stormHealth"]+0.05)
	notAhead := k.ramp("outpostLead", 0.6, 0.5)
	outside := curve("not there yet", k.sensor("outpostDistance"), 0.1, 0.14)
	// The side door is near the base, so the walk to it tells how far up the corridor a soldier is.
	atFront := k.ramp("sideRouteDistance", n["front"]-0.02, n["front"]+0.02)
	return []action{
		k.action("advance", "advance", advanceScore),
		k.action("secure", "capture", 0.45, rearguard, k.when("canCapture")),
		k.action("mop up", "capture", 0.45, blooded, k.when("canCapture")),
		k.action("push", "advance", n["push"],
			k.ramp("enemyDistance", 1, 0.98), fit, notAhead, k.ramp("outpostDistance", 0.4, 0.35), outside),
		k.action("storm", "capture", n["storm"],
			fit, atFront, k.when("canCapture"), atLeast(0.2, notAhead), k.ramp("enemyDistance", 0.15, 0.35)),
	}
}

func withdrawing(k *kit, n arena.Values) []action {
	level := n["retreatHealth"]
	return []action{
		k.action("retreat", "fallBack", 1.4, k.ramp("health", level, level-0.1), k.when("canFallBack")),
		k.action("recover", "hold", 0.55, k.ramp("health", level+0.2, level), k.unless("canFallBack")),
		k.action("resupply", "fallBack", 0.9,
			k.ramp("reserve", 0.05, 0), k.ramp("ammo", 0.1, 0), k.when("canFallBack")),
	}
}
