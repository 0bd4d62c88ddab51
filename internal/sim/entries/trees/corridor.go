package trees

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// Corridor returns the soldiers' tree: take the near outposts, wait in cover for the enemy,
// and from first contact fight by a fixed order of priorities.
func Corridor(w *arena.World) arena.Entry {
	return arena.Entry{
		Numbers: []arena.Number{
			{Name: "march", Default: 13, Min: 9, Max: 19,
				About: "seconds of capturing and advancing before the ambush"},
			{Name: "ambush", Default: 15, Min: 0, Max: 30,
				About: "longest wait in cover for the first contact, in seconds"},
			{Name: "threatSeconds", Default: 0.8, Min: 0.3, Max: 2,
				About: "time constant of the memory of being under fire"},
			{Name: "exposed", Default: 0.1, Min: 0, Max: 0.4,
				About: "threat above which a soldier in the open runs for cover"},
			{Name: "sure", Default: 0.25, Min: 0.1, Max: 0.5,
				About: "chance of a hit above which it fires instead"},
			{Name: "close", Default: 0.2, Min: 0.1, Max: 0.5,
				About: "enemyDistance within which cover is not worth having"},
			{Name: "dash", Default: 1.8, Min: 0.8, Max: 2.8,
				About: "longest run for cover, in seconds"},
			{Name: "shift", Default: 0.4, Min: 0, Max: 1,
				About: "seconds of walking to clear a friend from the line of fire"},
			{Name: "worthFiring", Default: 0.06, Min: 0, Max: 0.14,
				About: "chance of a hit below which a soldier in cover saves its rounds"},
			{Name: "duck", Default: 0.1, Min: 0, Max: 0.4,
				About: "health below which a pinned soldier stays down"},
			{Name: "pinned", Default: 0.3, Min: 0.05, Max: 0.8,
				About: "threat above which a soldier is pinned"},
			{Name: "topUp", Default: 0.4, Min: 0.1, Max: 0.9,
				About: "ammo below which it reloads in a lull"},
			{Name: "heal", Default: 0.15, Min: 0, Max: 0.5,
				About: "health below which it falls back in a lull"},
		},
		Build: func(n arena.Values) (arena.Controller, error) {
			root := tree.Sequence(opening(n), tree.Forever(battle(n)))
			return controller(root, w.Dt, memory{name: "threat", sensor: "underFire", tau: n["threatSeconds"]}), nil
		},
	}
}

// loudestStep is the reading of heard above which a noise is gunfire.
const loudestStep = 0.2

// opening gains ground and then lies in wait, since whoever walks into a fight aims badly. Contact ends it.
func opening(n arena.Values) tree.Node {
	lurk := tree.Selector(
		tree.Verb("capture"),
		tree.Sequence(tree.Verb("takeCover"), tree.Verb("hold")),
		tree.Verb("advance"),
	)
	return tree.ReactiveSelector(
		is("canShoot"), is("underFire"), above("heard", loudestStep),
		tree.Sequence(during(n["march"], takeGround()), during(n["ambush"], lurk)),
	)
}

func takeGround() tree.Node {
	return tree.ReactiveSelector(tree.Verb("capture"), tree.Verb("advance"))
}

// battle lists a soldier's priorities after first contact, highest first.
func battle(n arena.Values) tree.Node {
	return tree.ReactiveSelector(
		tree.Sequence(tree.Inverter(is("ammo")), rearm(n)),
		tree.Sequence(
			is("inCover"),
			below("health", n["duck"]),
			above("threat", n["pinned"]),
			above("enemyDistance", n["close"]),
			stayDown(),
		),
		tree.Sequence(is("canShoot"), fight(n)),
		tree.Sequence(below("ammo", n["topUp"]), tree.Verb("reload")),
		tree.Sequence(below("health", n["heal"]), tree.Selector(tree.Verb("fallBack"), tree.Verb("hold"))),
		takeGround(),
	)
}

// rearm runs for cover if under fire, and otherwise reloads, or goes back for rounds.
func rearm(n arena.Values) tree.Node {
	return tree.Selector(
		tree.Sequence(is("underFire"), is("canReload"), dash(n)),
		tree.Verb("reload"),
		tree.Verb("fallBack"),
	)
}

// stayDown keeps a soldier in cover crouched, and reloads if there is need.
func stayDown() tree.Node { return tree.Selector(tree.Verb("reload"), tree.Verb("hold")) }

// fight is not reactive, so that neither an aim nor a run for cover is thrown away.
func fight(n arena.Values) tree.Node {
	return tree.Selector(
		tree.Sequence(below("hitChance", n["sure"]), above("threat", n["exposed"]), dash(n)),
		tree.ReactiveSequence(is("inCover"), below("hitChance", n["worthFiring"]), tree.Verb("hold")),
		tree.Sequence(not("friendInLine"), tree.Verb("shoot")),
		within(n["shift"], tree.Verb("advance")),
	)
}

// dash runs for cover for a limited time, unless the soldier has some or the enemy is close.
func dash(n arena.Values) tree.Node {
	return tree.Sequence(not("inCover"), above("enemyDistance", n["close"]), within(n["dash"], tree.Verb("takeCover")))
}
