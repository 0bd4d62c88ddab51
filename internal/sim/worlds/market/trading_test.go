package market

import (
	"math"
	"slices"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

func TestBooksBalanceEveryDay(t *testing.T) {
	for _, numbers := range []arena.Values{nil, {"fee": 0.01, "impact": 0.05, "wildness": 3}} {
		e := staged(2, numbers)
		p := join(e, randomController())
		for !p.Over() {
			if t.Failed() {
				break
			}
			steps(p, 1)
			cash, shares := e.maker.cash+e.feesPaid, e.maker.shares
			for i := range e.traders {
				cash += e.traders[i].cash
				shares += e.traders[i].shares
			}
			near(t, "all the cash", cash, 20, 1e-9)
			near(t, "all the shares", shares, 0, 1e-9)
		}
		if e.feesPaid == 0 {
			t.Error("nobody traded")
		}
	}
}

func TestFeesCostAShareOfTheValueAndATicketAnOrder(t *testing.T) {
	const fee = 0.001
	e := still(arena.Values{"fee": fee, "impact": 0})
	p := daily("buy", "buy", "wait", "buy", "flatten").on(e)
	first := &e.traders[0]
	steps(p, 4)
	bought := first.shares
	steps(p, 1)
	stats := first.Stats()
	near(t, "the return", stats["return"], -fee*(2*bought+3*0.2), 1e-12)
	near(t, "the drawdown", stats["drawdown"], -stats["return"], 1e-12)
	near(t, "the churn", stats["churn"], 1, 0.002)
}

func TestImpactIsPaidAndPartlyFades(t *testing.T) {
	const impact = 0.03
	e := still(arena.Values{"fee": 0, "impact": impact})
	p := daily("buy").on(e)
	steps(p, 1)
	near(t, "the push", math.Log(e.tape.price), impact/6, 1e-12)
	near(t, "the return", e.traders[0].trueReturn(), -(math.Exp(impact/6)-1)/6, 1e-12)
	steps(p, 3)
	near(t, "the push after a half-life", math.Log(e.tape.price), impact/6*2/3, 1e-12)
	steps(p, 200)
	near(t, "the push that lasts", math.Log(e.tape.price), impact/6/3, 1e-12)
}

func TestOnlyNetOrdersMoveThePrice(t *testing.T) {
	e := still(nil)
	steps(policy(func(t *trader) string {
		if t == &e.traders[0] || t == &e.traders[1] {
			return "buy"
		} else if t == &e.traders[2] {
			return "short"
		}
		return "wait"
	}).on(e), 1)
	near(t, "the push", math.Log(e.tape.price), 0.005/6/20, 1e-12)
}

func TestVerbsRunToTheirLimits(t *testing.T) {
	const running, success, failure = tree.Running, tree.Success, tree.Failure
	e := still(arena.Values{"fee": 0, "impact": 0})
	h := hand{agent: &always("wait").on(e).Sides[0][0].Agent, game: World().Bindings()}
	for i, c := range []struct {
		verb     string
		days     int
		end      tree.Status
		exposure float64
	}{
		{"sell", 0, failure, 0}, {"cover", 0, failure, 0}, {"flatten", 0, failure, 0},
		{"buy", 3, success, 0.5}, {"short", 0, failure, 0.5}, {"buy", 3, success, 1}, {"buy", 0, failure, 1},
		{"wait", 5, success, 1}, {"sell", 3, success, 0.5}, {"flatten", 1, success, 0},
		{"short", 3, success, -0.5}, {"short", 0, failure, -0.5}, {"buy", 0, failure, -0.5}, {"cover", 3, success, 0},
	} {
		var got []tree.Status
		for range c.days {
			got = append(got, h.play(c.verb, 1))
			e.Advance()
		}
		got = append(got, h.play(c.verb, 1))
		if want := append(slices.Repeat([]tree.Status{running}, c.days), c.end); !slices.Equal(got, want) {
			t.Errorf("step %d, %s: got %v, want %v", i, c.verb, got, want)
		}
		near(t, "the exposure after "+c.verb, e.traders[0].exposure, c.exposure, 1e-12)
	}
}

func TestTheLastVerbToQueueHasTheDay(t *testing.T) {
	for exposure, verbs := range map[float64][]string{
		1.0 / 6:  {"buy", "buy", "sell"},
		-1.0 / 6: {"buy", "short"},
		0:        {"short", "wait"},
	} {
		e := still(arena.Values{"fee": 0, "impact": 0})
		agent := &always("wait").on(e).Sides[0][0].Agent
		for _, verb := range verbs {
			World().Bindings().Verbs[verb](agent, tree.Call{Dt: 1, First: true})
		}
		e.Advance()
		near(t, "the exposure", e.traders[0].exposure, exposure, 1e-12)
	}
}

func TestARuinedTraderIsClosedOutForGood(t *testing.T) {
	e := still(nil)
	p := always("buy").on(e)
	first := &e.traders[0]
	steps(p, 10)
	e.asset.logValue = math.Log(0.2)
	steps(p, 1)
	if first.Alive() {
		t.Fatalf("alive with a wealth of %v", first.wealth)
	}
	e.asset.logValue = math.Log(0.5)
	steps(p, 5)
	if first.Alive() || first.shares != 0 {
		t.Errorf("after a rebound: alive %v, with %v shares", first.Alive(), first.shares)
	}
	near(t, "the return", first.trueReturn(), -0.5, 0.01)
}
