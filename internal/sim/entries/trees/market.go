package trees

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// usualMove is the long-run mean of the sensor "move", from which its memories start.
const usualMove = 0.22

// Market returns the traders' tree: out when moves grow large, short if they stay very large,
// and long once a short and a long memory of them agree that the market is calm.
func Market(w *arena.World) arena.Entry {
	return arena.Entry{
		Numbers: []arena.Number{
			{Name: "shortDays", Default: 4, Min: 2, Max: 8,
				About: "time constant of the short memory of moves"},
			{Name: "longDays", Default: 10, Min: 6, Max: 18,
				About: "time constant of the long memory of moves"},
			{Name: "shock", Default: 0.65, Min: 0.45, Max: 0.95,
				About: "one day's move that closes a long position"},
			{Name: "wild", Default: 0.3, Min: 0.24, Max: 0.38,
				About: "short memory above which a long position is closed"},
			{Name: "calm", Default: 0.16, Min: 0.1, Max: 0.22,
				About: "short memory below which a trader may buy"},
			{Name: "settled", Default: 0.22, Min: 0.16, Max: 0.29,
				About: "long memory below which a trader may buy"},
			{Name: "storm", Default: 0.34, Min: 0.26, Max: 0.46,
				About: "long memory above which a trader sells short"},
			{Name: "lull", Default: 0.18, Min: 0.12, Max: 0.25,
				About: "short memory below which a short position is closed"},
			{Name: "spread", Default: 0.04, Min: 0, Max: 0.1,
				About: "width of the traders' own thresholds about wild and calm, so that they do not all trade on one day"},
			{Name: "topUp", Default: 0.85, Min: 0.6, Max: 0.95,
				About: "exposure below which a trader buys"},
		},
		Build: func(n arena.Values) (arena.Controller, error) {
			return controller(trader(n), w.Dt,
				memory{name: "recentMoves", sensor: "move", tau: n["shortDays"], first: usualMove},
				memory{name: "volatility", sensor: "move", tau: n["longDays"], first: usualMove},
			), nil
		},
	}
}

func trader(n arena.Values) tree.Node {
	// Each trader's own threshold is within half the spread of the side's.
	ownThreshold := func(mean float64) tree.Value { return tree.Sensor("rank", n["spread"], mean-n["spread"]/2) }
	alarmed := tree.Selector(over("recentMoves", ownThreshold(n["wild"])), above("move", n["shock"]))
	return tree.ReactiveSelector(
		tree.Sequence(is("canSell"), alarmed, tree.Verb("flatten")),
		tree.Sequence(below("recentMoves", n["lull"]), tree.Verb("cover")),
		tree.Sequence(
			under("recentMoves", ownThreshold(n["calm"])),
			below("volatility", n["settled"]),
			below("exposure", n["topUp"]),
			tree.Verb("buy"), tree.Verb("buy"),
		),
		tree.Sequence(
			not("canCover"),
			above("volatility", n["storm"]),
			above("recentMoves", n["wild"]),
			tree.Verb("short"),
		),
		tree.Verb("wait"),
	)
}
