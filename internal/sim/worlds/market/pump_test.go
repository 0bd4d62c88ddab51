package market

import (
	"slices"
	"testing"

	"github.com/gailab/gailab/internal/sim/arena"
)

// free is a market with nothing but impact to stop a pump.
func free(impact float64, days int) arena.Values {
	return arena.Values{"fee": 0, "impact": impact, "traders": 2, "days": float64(days)}
}

// rhythm repeats a cycle of verbs, a day each.
func rhythm(cycle []string) policy {
	return func(t *trader) string { return cycle[t.market.day%len(cycle)] }
}

func run(verb string, days int) []string { return slices.Repeat([]string{verb}, days) }

// cycles go in, pause, go out and pause, long and short, at every pace.
func cycles() (all [][]string) {
	for _, pair := range [][2]string{{"buy", "sell"}, {"buy", "flatten"}, {"short", "cover"}, {"short", "flatten"}} {
		for _, working := range []int{1, 2, 3, 7} {
			for _, in := range []int{0, 1, 3, 20} {
				for _, out := range []int{0, 1, 3, 20} {
					cycle := slices.Concat(run(pair[0], working), run("wait", in), run(pair[1], working), run("wait", out))
					all = append(all, cycle)
				}
			}
		}
	}
	return all
}

func crowdReturn(e *episode) float64 {
	sum := 0.0
	for i := range e.traders {
		sum += e.traders[i].Stats()["return"]
	}
	return sum / float64(len(e.traders))
}

// neverAhead looks at every day, since any of them might have been the last.
func neverAhead(t *testing.T, what any, choose policy, impact float64) {
	t.Helper()
	e := still(free(impact, 100))
	for p := choose.on(e); !p.Over(); {
		steps(p, 1)
		if gain := crowdReturn(e); gain > 1e-12 {
			t.Fatalf("%v gains %v by day %d, at impact %v", what, gain, e.day, impact)
		}
	}
}

func TestNoRhythmPumpsAStillMarket(t *testing.T) {
	all := cycles()
	r := arena.Stream(1, 0)
	verbs := verbs()
	for range 300 {
		var cycle []string
		for range 2 + r.IntN(8) {
			cycle = append(cycle, run(verbs[r.IntN(len(verbs))].Name, 1+r.IntN(7))...)
		}
		all = append(all, cycle)
	}
	for i, cycle := range all {
		neverAhead(t, cycle, rhythm(cycle), 0.05)
		other := all[(i+97)%len(all)]
		neverAhead(t, [][]string{cycle, other}, func(t *trader) string {
			if t == &t.market.traders[0] {
				return rhythm(cycle)(t)
			}
			return rhythm(other)(t)
		}, 0.005)
	}
}

func TestMarkingUpAtTheEndLoses(t *testing.T) {
	e := still(free(0.05, 60))
	daily(slices.Concat(run("buy", 3), run("wait", 54), run("buy", 3))...).play(e)
	if e.traders[0].wealth <= stake {
		t.Fatal("the holdings were not marked up")
	}
	if gain := crowdReturn(e); gain >= 0 {
		t.Errorf("marking up returns %v", gain)
	}
}

// With no drift, what the shares held gain from the value's moves is 0 on average.
// Leaving it out keeps the mean, and removes nearly all the noise.
func TestNoCrowdPumpsADriftlessMarket(t *testing.T) {
	byMove := func(onRise, onFall string) policy {
		return func(t *trader) string {
			if t.market.tape.move > 0 {
				return onRise
			}
			return onFall
		}
	}
	for name, choose := range map[string]policy{
		"chasing":       byMove("buy", "sell"),
		"buying dips":   byMove("flatten", "buy"),
		"raiding":       byMove("cover", "short"),
		"pump and dump": rhythm(append(run("buy", 7), "flatten")),
		"slow swings":   rhythm(slices.Concat(run("buy", 20), run("sell", 8), run("short", 20), run("cover", 4))),
	} {
		gains := over(40, func(seed uint64) float64 { return gainBeyondLuck(choose, seed) })
		beats(t, "never trading against "+name, make(sample, len(gains)), gains)
	}
}

func gainBeyondLuck(choose policy, seed uint64) float64 {
	e := staged(seed, free(0.005, 300))
	luck := 0.0
	for i := range e.asset.regimes {
		r := &e.asset.regimes[i]
		r.mean = -r.deviation * r.deviation / 2
	}
	for p := choose.on(e); !p.Over(); {
		held, value := e.traders[0].shares, exp(e.asset.logValue)
		steps(p, 1)
		luck += held * (exp(e.asset.logValue) - value)
	}
	return crowdReturn(e) - luck
}
