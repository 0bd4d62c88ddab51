package genetic

import "github.com/gailab/gailab/internal/sim/arena"

// Market enters traders that weigh each trade against holding on, by a short and a long memory of the size of moves.
func Market(w *arena.World) arena.Entry { return marketDesign.entry(w) }

var marketDesign = design{
	spread: 0.05,
	means: []arena.Number{
		number("patience", "mean liking for holding on", 0.5, 0.35, 0.65),
	},
	profile: []arena.Number{
		number("temperature", "softness of the pick", 0.06, 0.01, 0.14),
		number("signals.alarm.base", "days of the short memory", 3.5, 2, 6),
		number("signals.volatility.base", "days of the long memory", 6.5, 4, 10),
		number("actions.flee.personal.offset", "readiness to sell out", -2.3, -2.9, -1.5),
		number("actions.flee.smell.offset", "readiness to take one day's move for a shock", -0.7, -1.2, -0.2),
		number("actions.invest.personal.offset", "readiness to buy, by the long memory", 4, 3.4, 4.6),
		number("actions.invest.bias.offset", "readiness to buy, by the short memory", 1.8, 1.4, 2.3),
		number("actions.cover.personal.offset", "readiness to close a short position", 4.2, 3.4, 4.8),
		number("actions.short.personal.offset", "readiness to sell short", -2.2, -3.2, -1.6),
	},
}
