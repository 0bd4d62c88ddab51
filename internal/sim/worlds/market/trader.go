package market

import "math"

const (
	// stake is a trader's first wealth, and the unit of money.
	stake = 1.0
	// ruinStakes is the wealth below which a trader is out.
	ruinStakes = 0.25
)

// A trader is the market's arena.Body.
type trader struct {
	market *episode
	account
	// wealth, exposure and the drawdowns are at the day's price. Exposure is the position over the wealth.
	wealth, exposure      float64
	peak, deepestDrawdown float64
	// entryPrice is the mean price at which the position was opened.
	entryPrice float64
	// churn sums each trade's value over the wealth at the time.
	churn  float64
	ruined bool
	// orders has one for each verb, so that verbs ticked side by side keep their own progress.
	orders [verbCount]order
	queued slice
}

// Alive implements arena.Body.
func (t *trader) Alive() bool { return !t.ruined }

// Stats implements arena.Body. The return counts shares at their value, without the crowd's push.
func (t *trader) Stats() map[string]float64 {
	return map[string]float64{"return": t.trueReturn(), "drawdown": t.deepestDrawdown, "churn": t.churn}
}

func (t *trader) trueReturn() float64 { return t.worth(exp(t.market.asset.logValue))/stake - 1 }

func (t *trader) drawdown() float64 { return min(1, 1-t.wealth/t.peak) }

// gain is the open position's profit, as a share of what it was opened at.
func (t *trader) gain() float64 {
	if t.shares == 0 {
		return 0
	}
	return math.Copysign(1, t.shares) * (t.market.tape.price/t.entryPrice - 1)
}

// trade books shares, which never take the position through zero.
func (t *trader) trade(shares, price float64) {
	if t.shares*shares >= 0 {
		t.entryPrice = (t.shares*t.entryPrice + shares*price) / (t.shares + shares)
	}
	t.buy(shares, price)
}

// mark values the trader at a new price. On ruin it queues the closing of the position.
func (t *trader) mark(price float64) {
	t.wealth = t.worth(price)
	if t.wealth > t.peak {
		t.peak = t.wealth
	} else if fall := t.drawdown(); fall > t.deepestDrawdown {
		t.deepestDrawdown = fall
	}
	if t.ruined || t.wealth < ruinStakes {
		t.ruined = true
		t.exposure = 0
		t.queued = slice{shares: -t.shares}
		return
	}
	t.exposure = t.shares * price / t.wealth
}
