package genetic

import "github.com/gailab/gailab/internal/sim/arena"

// Colony enters ants whose genes incline them to different jobs, and whom the smell of unmet need draws to others.
func Colony(w *arena.World) arena.Entry { return colonyDesign.entry(w) }

var colonyDesign = design{
	spread: 0.3,
	means: []arena.Number{
		number("greed", "mean liking for foraging", 0.5, 0.3, 0.7),
	},
	profile: []arena.Number{
		number("temperature", "softness of the pick", 0.1, 0.02, 0.25),
		number("actions.guard.personal.scale", "appeal of guarding at full alarm", 8, 2, 20),
		number("actions.guard.bias.offset", "readiness to answer an alarm from afar", -0.4, -1, 0.4),
		number("actions.heal.personal.offset", "40 times the health below which a nap appeals", 20, 10, 28),
		number("actions.rest.personal.offset", "20 times the energy below which sleep appeals", 7, 4, 10),
		number("actions.rest.tree.selector.0.condition.above", "energy at which a sleeper rises", 0.9, 0.6, 0.99),
		number("actions.nurse.personal.scale", "appeal of hungry larvae", 5, 2, 9),
		number("actions.dig.personal.scale", "appeal of a crowded nest", 3, 1.5, 5),
		number("actions.forage.personal.scale", "loss of foraging's appeal as known food runs out", -0.6, -1.1, 0),
		number("actions.forage.tree.selector.1.sequence.0.seconds",
			"seconds that a forager searches before it thinks again", 12, 6, 18),
		number("actions.explore.personal.offset", "appeal of exploring while much food is known", 0.4, 0.1, 0.8),
		number("actions.explore.personal.scale", "gain in exploring's appeal as known food runs out", 0.3, 0, 0.8),
	},
}
