package utilities

import (
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/utility"
)

const (
	// usualMove is between the mean "move" of a calm spell and that of a wild one.
	usualMove = 0.22
	// holdScore is what a trade must beat: one consideration does so past the middle of its curve.
	holdScore = 0.5
	// moveBand is the span of a smoothed move over which a curve rises.
	moveBand = 0.1
)

// Market is long while the price moves little, and flat or short while it moves much.
// Traders differ in nerve, so that they do not all push the price on one day.
func Market(w *arena.World) arena.Entry {
	return newEntry(w, []arena.Number{
		{Name: "fastDays", Default: 5, Min: 2, Max: 10,
			About: "memory of the quick measure of moves"},
		{Name: "slowDays", Default: 12, Min: 6, Max: 26,
			About: "memory of the steady measure of moves"},
		{Name: "buyFast", Default: 0.19, Min: 0.12, Max: 0.26,
			About: "quick measure below which to buy"},
		{Name: "buySlow", Default: 0.27, Min: 0.18, Max: 0.36,
			About: "steady measure below which to buy"},
		{Name: "sellFast", Default: 0.27, Min: 0.2, Max: 0.34,
			About: "quick measure above which to sell"},
		{Name: "shock", Default: 0.85, Min: 0.5, Max: 1.05,
			About: "one day's move above which to close a long position at once"},
		{Name: "shortFast", Default: 0.34, Min: 0.25, Max: 0.5,
			About: "quick measure above which to go short"},
		{Name: "shortSlow", Default: 0.26, Min: 0.15, Max: 0.45,
			About: "steady measure above which to go short"},
		{Name: "coverFast", Default: 0.22, Min: 0.15, Max: 0.3,
			About: "quick measure below which to cover"},
		{Name: "nerve", Default: 0.02, Min: 0, Max: 0.08,
			About: "spread of the traders' levels"},
	}, trader)
}

func trader(k *kit, n arena.Values) ([]action, utility.Options) {
	move := k.sensor("move")
	fast := byNerve(k.smoothed("fast", move, n["fastDays"], usualMove), n["nerve"])
	slow := byNerve(k.smoothed("slow", move, n["slowDays"], usualMove), n["nerve"])
	return []action{
		k.action("hold", "wait", holdScore),
		k.action("buy", "buy", 1,
			k.when("canBuy"), below("calm now", fast, n["buyFast"]), below("calm of late", slow, n["buySlow"])),
		k.action("sell", "sell", 1, k.when("canSell"), above("wild now", fast, n["sellFast"])),
		k.action("bail out", "flatten", 1.1, k.when("canSell"), above("shock", move, n["shock"])),
		k.action("short", "short", 1,
			k.when("canShort"), above("wild now", fast, n["shortFast"]), above("wild of late", slow, n["shortSlow"])),
		k.action("cover", "cover", 1, k.when("canCover"), below("calm now", fast, n["coverFast"])),
	}, utility.Options{}
}

// byNerve shifts a measure of moves by a trader's own share of a spread.
func byNerve(measure input, spread float64) input {
	return derived(measure, func(p *pilot, x float64) float64 { return x + float64(spread*(p.rank-0.5)) })
}

// above and below are curves on a measure of moves, which pass a half at level.
func above(name string, measure input, level float64) consideration {
	return curve(name, measure, level-moveBand/2, level+moveBand/2)
}

func below(name string, measure input, level float64) consideration {
	return curve(name, measure, level+moveBand/2, level-moveBand/2)
}
