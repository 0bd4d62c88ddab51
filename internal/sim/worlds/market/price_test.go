package market

import (
	"maps"
	"math"
	"testing"

	"github.com/gailab/gailab/internal/sim/arena"
)

// untraded returns the daily log returns of a market with no trading, and the regime of each.
func untraded(days int, numbers arena.Values) (moves sample, states []int) {
	e := staged(1, numbers)
	e.traders = e.traders[:1]
	for range days {
		states = append(states, e.asset.state)
		before := e.tape.price
		e.Advance()
		moves = append(moves, math.Log(e.tape.price/before))
	}
	return moves, states
}

func TestRegimesComeOutAsFitted(t *testing.T) {
	for _, c := range []struct {
		numbers arena.Values
		want    [2]regime
	}{
		{nil, [2]regime{{0.00069, 0.00684, 0.01225}, {-0.00088, 0.01805, 0.0222}}},
		{
			arena.Values{"wildOnset": 0.5, "wildLength": 2, "wildness": 1.5},
			[2]regime{{0.00069, 0.00684, 0.006125}, {-0.00132, 0.027075, 0.0111}},
		},
	} {
		moves, states := untraded(400_000, c.numbers)
		var within, left [2]sample
		for day, state := range states[:len(states)-1] {
			within[state] = append(within[state], moves[day])
			left[state] = append(left[state], math.Abs(float64(states[day+1]-state)))
		}
		for state, want := range c.want {
			near(t, "the mean", within[state].mean(), want.mean, 4*within[state].standardError())
			near(t, "the deviation", within[state].deviation(), want.deviation, 0.01*want.deviation)
			near(t, "the switch chance", left[state].mean(), want.leave, 4*left[state].standardError())
		}
	}
}

func autocorrelation(s sample, lag int) float64 {
	mean, deviation, sum := s.mean(), s.deviation(), 0.0
	for i := lag; i < len(s); i++ {
		sum += (s[i] - mean) * (s[i-lag] - mean)
	}
	return sum / float64(len(s)-lag) / (deviation * deviation)
}

// The fit implies that sizes correlate by 0.260 * 0.96555**lag, and returns by under 0.004.
func TestVolatilityClustersWithoutLongMemory(t *testing.T) {
	moves, _ := untraded(200_000, nil)
	sizes := make(sample, len(moves))
	for i, move := range moves {
		sizes[i] = math.Abs(move)
	}
	near(t, "the correlation of returns a day apart", autocorrelation(moves, 1), 0, 0.015)
	near(t, "that of sizes a day apart", autocorrelation(sizes, 1), 0.251, 0.02)
	near(t, "20 days apart", autocorrelation(sizes, 20), 0.129, 0.02)
	near(t, "250 days apart", autocorrelation(sizes, 250), 0, 0.02)
}

func TestTradingLeavesRegimesAndShocksAlone(t *testing.T) {
	idle, busy := staged(3, nil), staged(3, nil)
	always("wait").play(idle)
	steps(join(busy, randomController()), busy.days)
	near(t, "the value", busy.asset.logValue, idle.asset.logValue, 0)
	if busy.tape.price == idle.tape.price {
		t.Error("trading did not move the price")
	}
}

// The futures must part on the very next day, or some of them had been drawn ahead.
func TestNoSensorSeesTheFutureOrTheRegime(t *testing.T) {
	for _, lastSharedDay := range []int{0, 1, 37, 300} {
		a, b := staged(5, nil), staged(5, nil)
		playA, playB := join(a, randomController()), join(b, randomController())
		steps(playA, lastSharedDay)
		steps(playB, lastSharedDay)
		b.asset.shocks, b.asset.switches = arena.Stream(6, shockStream), arena.Stream(6, switchStream)
		b.asset.state = calm + wild - a.asset.state
		if !maps.Equal(readings(playA), readings(playB)) {
			t.Errorf("day %d: the readings depend on what is to come", lastSharedDay)
		}
		b.asset.state = a.asset.state
		steps(playA, 1)
		steps(playB, 1)
		if readings(playA)["move"] == readings(playB)["move"] {
			t.Errorf("day %d: the next move was already fixed", lastSharedDay)
		}
	}
}

func TestSensorsReadAsDescribed(t *testing.T) {
	const fall, days = 0.002, 30
	e := still(arena.Values{"fee": 0, "impact": 0})
	p := daily("buy").on(e)
	steps(p, 1)
	near(t, "crowdBuying", readings(p)["crowdBuying"], 1.0/6/0.2, 1e-12)
	e.asset.regimes[e.asset.state].mean = -fall
	steps(p, days)
	lost := 1 - math.Exp(-fall*days)
	got := readings(p)
	for name, want := range map[string]float64{
		"up": 0, "down": fall / 0.04, "move": fall / 0.04, "trend": 0.5 - 20*fall/0.2,
		"overAverage": 0.5 - fall*49*(1-math.Pow(0.98, days))/0.2, "crowdBuying": 0, "crowdSelling": 0,
		"exposure": (1 - lost) / (6 - lost), "drawdown": lost / 6, "gain": 0.5 - lost/0.4,
		"canBuy": 1, "canSell": 1, "canShort": 0, "canCover": 0, "canFlatten": 1,
	} {
		near(t, name, got[name], want, 1e-12)
	}
}
