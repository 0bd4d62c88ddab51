package market

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

// Sizes are exposures: shares of a trader's wealth.
const (
	longLimit  = 1.0
	shortLimit = 0.5
	// leastRoom is how far from a limit a position must be to be added to.
	leastRoom = 0.05
	tranche   = 0.5
	sliceSize = tranche / trancheDays
)

const (
	trancheDays = 3
	waitDays    = 5
	// mostShares bounds a position, and so the push, when the price has collapsed.
	mostShares = 25
)

const (
	buyVerb = iota
	sellVerb
	shortVerb
	coverVerb
	flattenVerb
	waitVerb
	verbCount
)

// An order is one run of a verb. It counts the days on which its slice was the one carried out.
type order struct{ days int }

// A slice is a day's part of an order: shares to buy, or to sell if negative.
// The closing out of a ruined trader has no order.
type slice struct {
	order  *order
	shares float64
}

func verbs() []arena.Verb {
	return []arena.Verb{
		buyVerb: arena.NewVerb("buy",
			"Raises exposure by 1/6 a day for 3 days, up to 1. Succeeds the day after, or once at the limit. "+
				"Needs canBuy. Each start of a trading verb pays a ticket fee; a halt keeps what was filled.",
			work(buyVerb, trancheDays, (*trader).canBuy, (*trader).buySlice), nil),
		sellVerb: arena.NewVerb("sell",
			"Lowers a long exposure by 1/6 a day for 3 days, down to 0. "+
				"Succeeds the day after, or once flat. Needs canSell.",
			work(sellVerb, trancheDays, (*trader).canSell, (*trader).sellSlice), nil),
		shortVerb: arena.NewVerb("short",
			"Lowers exposure by 1/6 a day for 3 days, down to -0.5. "+
				"Succeeds the day after, or once at the limit. Needs canShort.",
			work(shortVerb, trancheDays, (*trader).canShort, (*trader).shortSlice), nil),
		coverVerb: arena.NewVerb("cover",
			"Raises a short exposure by 1/6 a day for 3 days, up to 0. "+
				"Succeeds the day after, or once flat. Needs canCover.",
			work(coverVerb, trancheDays, (*trader).canCover, (*trader).coverSlice), nil),
		flattenVerb: arena.NewVerb("flatten",
			"Closes the whole position in one day, which moves the price more. Succeeds the day after. Needs canFlatten.",
			work(flattenVerb, 1, (*trader).canFlatten, func(t *trader) float64 { return -t.shares }), nil),
		waitVerb: arena.NewVerb("wait",
			"Keeps the position for 5 days, at no cost, and succeeds the day after. Never fails. "+
				"Of the verbs that return Running in a day, this one included, only the last has effect.",
			work(waitVerb, waitDays, func(*trader) bool { return true }, func(*trader) float64 { return 0 }), nil),
	}
}

// work makes a verb that queues a slice a day until it has had its days, or can go no further.
// It queues nothing when it ends, so the verb after it in a sequence has that day.
func work(
	verb, days int, possible func(*trader) bool, shares func(*trader) float64,
) func(*trader, tree.Call) tree.Status {
	return func(t *trader, call tree.Call) tree.Status {
		o := &t.orders[verb]
		if call.First {
			o.days = 0
		}
		switch {
		case t.ruined:
			return tree.Failure
		case o.days < days && possible(t):
			t.queued = slice{o, shares(t)}
			return tree.Running
		case o.days > 0:
			return tree.Success
		}
		return tree.Failure
	}
}

func (t *trader) canBuy() bool {
	return t.shares >= 0 && t.shares < mostShares && t.exposure < longLimit-leastRoom
}

func (t *trader) canShort() bool {
	return t.shares <= 0 && t.shares > -mostShares && t.exposure > leastRoom-shortLimit
}

func (t *trader) canSell() bool    { return t.shares > 0 }
func (t *trader) canCover() bool   { return t.shares < 0 }
func (t *trader) canFlatten() bool { return t.shares != 0 }

// Each of these returns the shares for one day of its verb: positive to buy, and negative to sell.
func (t *trader) buySlice() float64   { return t.opening(longLimit-t.exposure, t.shares) }
func (t *trader) shortSlice() float64 { return -t.opening(shortLimit+t.exposure, -t.shares) }
func (t *trader) sellSlice() float64  { return -t.closing(t.exposure, t.shares) }
func (t *trader) coverSlice() float64 { return t.closing(-t.exposure, -t.shares) }

// opening returns the shares of a slice that adds to those held, given the exposure left to the limit.
func (t *trader) opening(room, held float64) float64 {
	return min(t.sharesFor(min(sliceSize, room)), mostShares-held)
}

// closing returns the shares of a slice that reduces a position. It leaves no remnant smaller than leastRoom.
func (t *trader) closing(exposure, held float64) float64 {
	if exposure < sliceSize+leastRoom {
		return held
	}
	return t.sharesFor(sliceSize)
}

func (t *trader) sharesFor(exposure float64) float64 {
	return exposure * t.wealth / t.market.tape.price
}
