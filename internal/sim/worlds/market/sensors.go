package market

import (
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/sim/arena"
)

// What it takes for a reading to reach the end of its range.
const (
	fullMove       = 0.04 // log return in a day
	fullTrend      = 0.1  // log return over trendDays, or log distance from the average
	fullGain       = 0.2  // share of the entry price
	fullFlowStakes = 0.2  // per trader in a day
)

func sensors() []arena.Sensor {
	return append(tapeSensors(), ownSensors()...)
}

func tapeSensors() []arena.Sensor {
	return []arena.Sensor{
		arena.NewSensor("up",
			"The last day's rise in price: 0 for none or a fall, to 1 for 4% or more.",
			func(t *trader) float64 { return kernel.Clamp01(t.market.tape.move / fullMove) }),
		arena.NewSensor("down",
			"The last day's fall in price: 0 for none or a rise, to 1 for 4% or more.",
			func(t *trader) float64 { return kernel.Clamp01(-t.market.tape.move / fullMove) }),
		arena.NewSensor("move",
			"The size of the last day's move: 0 to 1 for 4% or more. By default it averages 0.14 in calm spells "+
				"(about 80 days, drifting up 0.07% a day) and 0.36 in wild ones (about 45 days, down 0.09% a day).",
			func(t *trader) float64 { return kernel.Clamp01(math.Abs(t.market.tape.move) / fullMove) }),
		arena.NewSensor("trend",
			"The price's change over 20 days: 0 for -10% or worse, 0.5 for none, 1 for +10% or better.",
			func(t *trader) float64 { return centred(t.market.tape.trend / fullTrend) }),
		arena.NewSensor("overAverage",
			"The price against its 50-day exponential average: "+
				"0 for 10% or more below, 0.5 at it, 1 for 10% or more above.",
			func(t *trader) float64 { return centred(t.market.tape.overAverage / fullTrend) }),
		arena.NewSensor("crowdBuying",
			"All traders' net buying in the last day: 0 for none, to 1 for a fifth of the starting wealth each. "+
				"It raises the price, and two thirds of that fades with a half-life of 3 days.",
			func(t *trader) float64 { return kernel.Clamp01(t.market.tape.flow / fullFlowStakes) }),
		arena.NewSensor("crowdSelling",
			"As crowdBuying, for net selling, which lowers the price.",
			func(t *trader) float64 { return kernel.Clamp01(-t.market.tape.flow / fullFlowStakes) }),
	}
}

func ownSensors() []arena.Sensor {
	return []arena.Sensor{
		arena.NewSensor("exposure",
			"Own position over own wealth: -0.5 fully short, 0 flat, 1 fully long. "+
				"Price moves can carry it past either end.",
			func(t *trader) float64 { return t.exposure }),
		arena.NewSensor("drawdown",
			"The share of own peak wealth that is now lost, 0 to 1. "+
				"A trader below a quarter of its starting wealth is out.",
			(*trader).drawdown),
		arena.NewSensor("gain",
			"The open position's unrealised gain on its mean entry price: "+
				"0 for -20% or worse, 0.5 for none or flat, 1 for +20% or better.",
			func(t *trader) float64 { return centred(t.gain() / fullGain) }),
		flag("canBuy",
			"1 if not short, exposure is below 0.95 and under 25 "+
				"shares are held (the starting wealth buys 1), else 0.",
			(*trader).canBuy),
		flag("canSell",
			"1 if long, else 0.",
			(*trader).canSell),
		flag("canShort",
			"1 if not long, exposure is above -0.45 and under 25 shares are owed, else 0.",
			(*trader).canShort),
		flag("canCover",
			"1 if short, else 0.",
			(*trader).canCover),
		flag("canFlatten",
			"1 if long or short, else 0.",
			(*trader).canFlatten),
	}
}

// centred maps -1 to 1 onto 0 to 1.
func centred(x float64) float64 { return kernel.Clamp01(0.5 + x/2) }

func flag(name, about string, holds func(*trader) bool) arena.Sensor {
	return arena.NewSensor(name, about, func(t *trader) float64 {
		if holds(t) {
			return 1
		}
		return 0
	})
}
