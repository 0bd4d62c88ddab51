package planners

import (
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/goap"
)

// Market returns traders whose goals are positions, each allowed in its own band of risk. The
// planner finds the trades that lead there, and weighs a quick exit against a cheap one.
func Market(w *arena.World) arena.Entry {
	return entry(marketNumbers(), func(g game, n arena.Values) design { return marketDesign(g, n, w.Dt) })
}

func marketNumbers() []arena.Number {
	return []arena.Number{
		{Name: "quickDays", Default: 5, Min: 2, Max: 8,
			About: "memory of the quick measure of turbulence"},
		{Name: "slowDays", Default: 12, Min: 6, Max: 24,
			About: "memory of the slow measure of turbulence"},
		{Name: "quickShare", Default: 0.6, Min: 0.2, Max: 1,
			About: "the quick measure's share in risk"},
		{Name: "shock", Default: 0.5, Min: 0.4, Max: 0.6,
			About: "the move that counts as full turbulence"},
		{Name: "trendWeight", Default: 0.05, Min: -0.1, Max: 0.2,
			About: "how far a rising price lowers risk"},
		{Name: "enterBelow", Default: 0.21, Min: 0.14, Max: 0.28,
			About: "risk below which it wants to be fully long"},
		{Name: "exitGap", Default: 0.12, Min: 0.04, Max: 0.2,
			About: "further risk at which it wants no long position"},
		{Name: "shortGap", Default: 0.13, Min: 0.01, Max: 0.3,
			About: "risk beyond the exit at which it wants to be short"},
		{Name: "coverShare", Default: 0.7, Min: 0, Max: 1,
			About: "where it wants no short position, from the entry (0) to the exit (1)"},
		{Name: "stagger", Default: 0.05, Min: 0, Max: 0.12,
			About: "spread of the traders' views of risk, so that they trade on different days"},
		{Name: "flattenAbove", Default: 0.35, Min: 0.15, Max: 0.55,
			About: "risk at which closing in a day costs the same as two tranches"},
	}
}

func marketDesign(g game, n arena.Values, dt float64) design {
	risk := marketRisk(g, n)
	return design{
		spec: spec{
			Flags:   flags{"waited": never},
			Numbers: amounts{"exposure": g.level("exposure")},
			Actions: marketActions(g, n, risk),
			Goals:   marketGoals(n, risk),
		},
		signals: turbulenceSignals(g, n, dt),
	}
}

// A trader's signals, by index.
const (
	quickTurbulence = iota
	slowTurbulence
)

// turbulenceSignals smooth the square of the day's move, capped so that one shock is soon forgotten.
// They start between the entry and the exit, so that a trader looks before it trades.
func turbulenceSignals(g game, n arena.Values, dt float64) []signal {
	move := g.level("move")
	shock := n["shock"]
	turbulence := func(a *agent) float64 {
		size := min(1, move(a)/shock)
		return size * size
	}
	signals := []signal{
		quickTurbulence: {"quick turbulence", turbulence, arena.NewSmoothed(n["quickDays"], dt)},
		slowTurbulence:  {"slow turbulence", turbulence, arena.NewSmoothed(n["slowDays"], dt)},
	}
	for i := range signals {
		signals[i].Value = n["enterBelow"] + n["exitGap"]/2
	}
	return signals
}

// marketRisk returns a trader's own view of how wild the market is.
func marketRisk(g game, n arena.Values) func(*agent) float64 {
	trend := g.level("trend")
	quickShare := n["quickShare"]
	trendWeight := n["trendWeight"]
	stagger := n["stagger"]
	return func(a *agent) float64 {
		quick, slow := a.signals[quickTurbulence].Value, a.signals[slowTurbulence].Value
		turbulence := slow + float64(quickShare*(quick-slow))
		return turbulence - float64(trendWeight*(trend(a)-0.5)) + float64(stagger*(a.rank-0.5))
	}
}

// Exposures. A position is full once it is too near its limit to be worth a top-up.
const (
	tranche             = 0.5
	fullLong, fullShort = 0.9, -0.35
	leastPosition       = 1e-9
)

func marketGoals(n arena.Values, risk func(*agent) float64) []goal {
	below := func(bound float64) func(*agent) bool { return func(a *agent) bool { return risk(a) < bound } }
	above := func(bound float64) func(*agent) bool { return func(a *agent) bool { return risk(a) > bound } }
	enter := n["enterBelow"]
	exit := enter + n["exitGap"]
	cover := enter + float64(n["coverShare"]*n["exitGap"])
	return []goal{
		{Name: "ride the calm", Priority: 2, Allowed: below(enter), Wants: needs{goap.AtLeast("exposure", fullLong)}},
		{
			Name:     "short the storm",
			Priority: 2,
			Allowed:  above(exit + n["shortGap"]),
			Wants:    needs{goap.AtMost("exposure", fullShort)},
		},
		{Name: "hold no shares", Priority: 1, Allowed: above(exit), Wants: needs{goap.AtMost("exposure", 0)}},
		{Name: "owe no shares", Priority: 1, Allowed: below(cover), Wants: needs{goap.AtLeast("exposure", 0)}},
		{Name: "bide time", Wants: needs{goap.Is("waited")}},
	}
}

func marketActions(g game, n arena.Values, risk func(*agent) float64) []action {
	long, short := goap.AtLeast("exposure", leastPosition), goap.AtMost("exposure", -leastPosition)
	up := effects{goap.Add("exposure", tranche)}
	down := effects{goap.Add("exposure", -tranche)}
	flat := effects{goap.Assign("exposure", 0)}
	// A tranche takes three days, which cost more as risk grows.
	flattenAbove := n["flattenAbove"]
	delay := func(a *agent) float64 { return max(0, risk(a)) / flattenAbove }
	return []action{
		g.by("buy", action{
			Cost:    1,
			Needs:   needs{goap.AtLeast("exposure", 0), goap.AtMost("exposure", fullLong)},
			Effects: up,
		}),
		g.by("short", action{
			Cost:    1,
			Needs:   needs{goap.AtLeast("exposure", fullShort), goap.AtMost("exposure", 0)},
			Effects: down,
		}),
		g.by("sell", action{ExtraCost: delay, Needs: needs{goap.AtLeast("exposure", tranche)}, Effects: down}),
		g.by("sell", action{
			Name:      "sell the rest",
			ExtraCost: delay,
			Needs:     needs{long, goap.AtMost("exposure", 1.1*tranche)},
			Effects:   flat,
		}),
		g.by("flatten", action{Cost: 2, Needs: needs{long}, Effects: flat}),
		g.by("cover", action{Cost: 1, Needs: needs{short}, Effects: flat}),
		g.by("wait", action{Cost: 1, Effects: effects{goap.Set("waited")}}),
	}
}
