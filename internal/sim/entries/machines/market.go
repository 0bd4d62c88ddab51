package machines

import "github.com/gailab/gailab/internal/sim/arena"

// Market returns the machine for traders, whose states follow the market's regimes: long in a calm
// one, out when in doubt, and short in a wild one. The levels for entering and leaving differ, so
// that noise costs few trades, and they vary with rank, so that the traders do not all trade at once.
func Market(w *arena.World) arena.Entry {
	return entry(marketNumbers(), func(k *Kit, n arena.Values) ([]State, []Transition) {
		return traderStates(k), traderTransitions(k, n, w.Dt)
	})
}

func marketNumbers() []arena.Number {
	return []arena.Number{
		{Name: "quickDays", Default: 4.5, Min: 2.5, Max: 8,
			About: "memory of the quick reading of moves"},
		{Name: "slowDays", Default: 10, Min: 5, Max: 20,
			About: "memory of the slow reading of moves"},
		{Name: "buy", Default: 0.17, Min: 0.11, Max: 0.22,
			About: "quick reading below which a trader buys"},
		{Name: "settled", Default: 0.26, Min: 0.18, Max: 0.34,
			About: "slow reading below which it may buy"},
		{Name: "sell", Default: 0.28, Min: 0.22, Max: 0.34,
			About: "quick reading above which it sells out"},
		{Name: "shock", Default: 0.62, Min: 0.5, Max: 0.85,
			About: "one day's move at which it sells out"},
		{Name: "short", Default: 0.35, Min: 0.28, Max: 0.55,
			About: "quick reading above which it sells short"},
		{Name: "cover", Default: 0.21, Min: 0.15, Max: 0.28,
			About: "quick reading below which it covers"},
		{Name: "stagger", Default: 0.05, Max: 0.12,
			About: "spread of the quick reading across the ranks"},
	}
}

func traderStates(k *Kit) []State {
	return []State{
		{Name: "out", Enter: k.Run("wait")},
		{Name: "buying", Enter: k.Run("buy")},
		{Name: "long", Enter: k.Run("wait")},
		{Name: "fleeing", Enter: k.Run("flatten")},
		{Name: "shorting", Enter: k.Run("short")},
		{Name: "short", Enter: k.Run("wait")},
		{Name: "covering", Enter: k.Run("flatten")},
	}
}

func traderTransitions(k *Kit, n arena.Values, dt float64) []Transition {
	const usualMove = 0.22 // what a trader assumes on its first day
	move := k.Sensor("move")
	stagger := n["stagger"]
	remember := func(name string, days float64) Reading {
		memory := arena.NewSmoothed(days, dt)
		memory.Value = usualMove
		return k.smooth(name, move, memory)
	}
	quick, slow := remember("quick", n["quickDays"]), remember("slow", n["slowDays"])
	perceived := Reading(func(a *Actor) float64 { return quick(a) + float64(stagger*(a.rank-0.5)) })
	calm := All(perceived.Below(n["buy"]), slow.Below(n["settled"]))
	calmIsOver := Any(perceived.Above(n["sell"]), move.Above(n["shock"]))
	return []Transition{
		{Name: "calm", From: []string{"out"}, To: "buying", When: calm},
		{Name: "wild", From: []string{"out"}, To: "shorting", When: perceived.Above(n["short"])},
		{Name: "calm is over", From: []string{"buying", "long"}, To: "fleeing", When: calmIsOver},
		{Name: "settling", From: []string{"shorting", "short"}, To: "covering", When: perceived.Below(n["cover"])},
		{Name: "fully long", From: []string{"buying"}, To: "long", When: Not(k.Is("canBuy"))},
		{Name: "fully short", From: []string{"shorting"}, To: "short", When: Ended},
		{Name: "closed", From: []string{"fleeing", "covering"}, To: "out", When: Not(k.Is("canFlatten"))},
	}
}
