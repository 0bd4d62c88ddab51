package market

import (
	"math"

	"github.com/gailab/gailab/internal/sim/arena"
)

// ticketStakes is the value, in stakes, on which a new order pays the fee once more.
const ticketStakes = 0.2

// An account holds cash, in stakes, and shares. Either may be negative.
type account struct{ cash, shares float64 }

func (a *account) buy(shares, price float64) {
	a.cash -= shares * price
	a.shares += shares
}

func (a *account) worth(price float64) float64 { return a.cash + a.shares*price }

// An episode is one run of the market.
type episode struct {
	asset     asset
	push      push
	tape      tape
	traders   []trader
	maker     account // the market maker's, which takes the other side of every trade
	fee       float64 // share of the value traded
	feesPaid  float64 // by all the traders, in stakes
	day, days int     // played so far, and in the whole episode
}

func newEpisode(seed uint64, numbers arena.Values) *episode {
	e := &episode{
		asset:   newAsset(seed, numbers),
		push:    push{impact: numbers["impact"]},
		tape:    tape{price: 1},
		traders: make([]trader, int(numbers["traders"])),
		fee:     numbers["fee"],
		days:    int(numbers["days"]),
	}
	for i := range e.traders {
		e.traders[i] = trader{market: e, account: account{cash: stake}, wealth: stake, peak: stake}
	}
	return e
}

// Sides implements arena.Episode.
func (e *episode) Sides() [][]arena.Body {
	side := make([]arena.Body, len(e.traders))
	for i := range side {
		side[i] = &e.traders[i]
	}
	return [][]arena.Body{side}
}

// Advance moves the price by the day's news and net orders, and then fills every order at it.
func (e *episode) Advance() bool {
	flow := 0.0
	for i := range e.traders {
		flow += e.traders[i].queued.shares
	}
	flow /= float64(len(e.traders))
	e.day++
	e.asset.step()
	e.push.step(flow)
	e.tape.record(e.day, e.asset.logValue+e.push.total(), flow)
	for i := range e.traders {
		t := &e.traders[i]
		e.fill(t)
		t.mark(e.tape.price)
	}
	return e.day < e.days
}

// fill carries out a trader's queued slice against the market maker.
func (e *episode) fill(t *trader) {
	s := t.queued
	t.queued = slice{}
	if s.order != nil {
		s.order.days++
	}
	if s.shares == 0 {
		return
	}
	value := math.Abs(s.shares) * e.tape.price
	fee := e.fee * value
	if s.order != nil && s.order.days == 1 {
		fee += e.fee * ticketStakes
	}
	t.trade(s.shares, e.tape.price)
	e.maker.buy(-s.shares, e.tape.price)
	t.cash -= fee
	e.feesPaid += fee
	t.churn += value / max(t.wealth, ruinStakes)
}
