package market

import (
	"math/rand/v2"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/sim/arena"
)

// A regime gives a day's log return its mean and deviation, and ends each day with the chance leave.
type regime struct{ mean, deviation, leave float64 }

const (
	calm = iota
	wild
)

// fitted is the two-regime fit to the daily S&P 500 of 1999-2018.
var fitted = [2]regime{
	calm: {mean: 0.00069, deviation: 0.00684, leave: 0.01225},
	wild: {mean: -0.00088, deviation: 0.01805, leave: 0.0222},
}

const (
	switchStream = iota
	shockStream
)

// An asset is the part of the price that trading does not touch.
type asset struct {
	regimes [2]regime
	// state is the regime of the next move.
	state            int
	logValue         float64
	switches, shocks *rand.Rand
}

// newAsset starts in each regime with that regime's long-run share of the days.
func newAsset(seed uint64, numbers arena.Values) asset {
	a := asset{regimes: fitted, switches: arena.Stream(seed, switchStream), shocks: arena.Stream(seed, shockStream)}
	a.regimes[calm].leave *= numbers["wildOnset"]
	a.regimes[wild].leave /= numbers["wildLength"]
	a.regimes[wild].mean *= numbers["wildness"]
	a.regimes[wild].deviation *= numbers["wildness"]
	if onset := a.regimes[calm].leave; a.switches.Float64() < onset/(onset+a.regimes[wild].leave) {
		a.state = wild
	}
	return a
}

func (a *asset) step() {
	now := a.regimes[a.state]
	a.logValue += now.mean + now.deviation*arena.Normal(a.shocks)
	if a.switches.Float64() < now.leave {
		a.state = calm + wild - a.state
	}
}

const (
	lastingShare = 1.0 / 3
	// keptPerDay is the cube root of a half: a half-life of three days.
	keptPerDay = 0.7937005259840998
)

// A push is what the crowd's orders have added to the log price. It is linear in
// shares and fades exponentially, the form under which round trips cannot pay.
type push struct {
	impact          float64 // rise in the log price for each share per trader bought
	lasting, fading float64 // the two parts of the push, in logs
}

// step takes a day's net purchases, in shares per trader.
func (p *push) step(flow float64) {
	p.lasting += lastingShare * p.impact * flow
	p.fading = p.fading*keptPerDay + (1-lastingShare)*p.impact*flow
}

func (p *push) total() float64 { return p.lasting + p.fading }

// exp is e**x for either sign, with the same bits on every CPU.
func exp(x float64) float64 {
	if x > 0 {
		return 1 / kernel.Exp(-x)
	}
	return kernel.Exp(x)
}

const (
	trendDays   = 20
	averageDays = 50
)

// A tape is the public record of the market. Its returns are in logs.
type tape struct {
	price float64
	// move is the last day's return, trend that over trendDays, and overAverage the log price less its average.
	move, trend, overAverage float64
	// flow is the last day's net purchases, in stakes per trader.
	flow float64
	// past holds the last log prices, by day modulo trendDays. Before the first day, the price is flat.
	past              [trendDays]float64
	logPrice, average float64
}

// record adds a day's closing log price and net purchases.
func (t *tape) record(day int, logPrice, sharesPerTrader float64) {
	oldest := &t.past[day%trendDays]
	t.move = logPrice - t.logPrice
	t.trend = logPrice - *oldest
	t.logPrice = logPrice
	*oldest = logPrice
	t.average += (logPrice - t.average) / averageDays
	t.overAverage = logPrice - t.average
	t.price = exp(logPrice)
	t.flow = sharesPerTrader * t.price
}
