package genetic

import "github.com/gailab/gailab/internal/sim/arena"

// Corridor enters a squad that closes to good range, fights from cover, and saves its rounds for good chances.
func Corridor(w *arena.World) arena.Entry { return corridorDesign.entry(w) }

var corridorDesign = design{
	spread: 0.1,
	means: []arena.Number{
		number("teamwork", "mean pull of the leader's choice", 0.5, 0, 1),
	},
	profile: []arena.Number{
		number("signals.contact.base", "seconds for which a target is remembered", 0.6, 0.2, 1.6),
		number("actions.snipe.personal.offset", "readiness to fire from cover at poor odds", -10, -15, -3),
		number("actions.attack.personal.scale", "appeal of good odds in the open", 20, 5, 45),
		number("actions.attack.personal.offset", "readiness to fire in the open at poor odds", -2, -5, 2),
		number("actions.cover.bias.offset", "metres from the enemy within which cover appeals", 22, 14, 28),
		number("actions.shift.personal.scale", "appeal of moving when a friend is in the way", 8, 2, 16),
		number("actions.shift.tree.seconds", "seconds of that move", 1, 0.3, 2.5),
		number("actions.watch.personal.scale", "appeal of waiting in cover for a better shot", 4, 1, 8),
		number("actions.duck.bias.offset", "4 times the health below which it ducks under fire", 1.6, 0, 3.5),
		number("actions.reload.personal.offset",
			"10 times the share of a magazine below which reloading appeals", 9, 4, 12),
		number("actions.capture.bias.offset", "readiness to capture with an enemy about", -5, -5.8, -3.5),
	},
}
