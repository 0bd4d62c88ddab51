package market

import (
	"math"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/sim/arena"
)

// informed is told the regime: long when it is calm, short when it is wild.
func informed(t *trader) string {
	isCalm := t.market.asset.state == calm
	switch {
	case isCalm && t.canCover(), !isCalm && t.canSell():
		return "flatten"
	case isCalm:
		return "buy"
	}
	return "short"
}

func scoresOf(n int, numbers arena.Values, controller arena.Controller) sample {
	return over(n, func(seed uint64) float64 { return must(World().Run(seed, numbers, controller)).Score(0) })
}

// Traders who all act alike score the same in any number, so one stands for the crowd.
func TestKnowingTheRegimePaysAndInferringItPaysInPart(t *testing.T) {
	const seeds = 300
	alone := arena.Values{"traders": 1}
	scores := func(p policy) sample {
		return over(seeds, func(seed uint64) float64 { return p.play(staged(seed, alone)).Score(0) })
	}
	idle, holding, told := scores(always("wait")), scores(always("buy")), scores(informed)
	inferring := scoresOf(seeds, alone, script)
	near(t, "the score for never trading", math.Abs(idle.mean())+idle.deviation(), 0, 0)
	beats(t, "told against never trading", told, idle)
	beats(t, "told against buy-and-hold", told, holding)
	beats(t, "told against inferring", told, inferring)
	beats(t, "inferring against never trading", inferring, idle)
	beats(t, "inferring against buy-and-hold", inferring, holding)
}

func TestScriptAndGAIBeatRandom(t *testing.T) {
	const seeds = 40
	random := scoresOf(seeds, nil, randomController())
	beats(t, "script against random", scoresOf(seeds, nil, script), random)
	beats(t, "GAI against random", scoresOf(seeds, nil, gaiController()), random)
}

func TestEveryNumberRunsAtBothEnds(t *testing.T) {
	w := World()
	least, most := arena.Values{}, arena.Values{}
	settings := []arena.Values{w.Changed, least, most}
	for _, n := range w.Numbers {
		settings = append(settings, arena.Values{n.Name: n.Min}, arena.Values{n.Name: n.Max})
		least[n.Name], most[n.Name] = n.Min, n.Max
	}
	most["traders"] = 20
	for _, numbers := range settings {
		for _, controller := range []arena.Controller{script, randomController(), gaiController()} {
			p := must(w.Run(1, numbers, controller))
			sum := p.Score(0)
			for _, reading := range readings(p) {
				sum += reading
			}
			for _, gauge := range p.Episode.View().Gauges {
				sum += gauge.Value
			}
			if math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Errorf("%v: a score, reading or gauge is not finite", numbers)
			}
		}
	}
}

func TestViewPlacesTradersByExposureAndReturn(t *testing.T) {
	e := still(nil)
	e.asset.regimes[e.asset.state].mean = 0.0005
	always("buy").play(e)
	view := e.View()
	origin := arena.Point{X: view.Shapes[0].From.X, Y: view.Shapes[1].From.Y}
	seen := map[arena.Point]bool{}
	for _, spot := range view.Spots[0] {
		seen[spot] = true
		near(t, "distance right of zero", spot.X-origin.X, view.Width/2, spreadReach+1)
		near(t, "height above zero", origin.Y-spot.Y, view.Height*(math.Exp(0.5)-1)/2.5, spreadReach+1)
	}
	near(t, "the number of distinct spots", float64(len(seen)), 20, 0)
	near(t, "the first gauge", view.Gauges[0].Value, e.tape.price, 0)
}

func TestAboutFitsTheReport(t *testing.T) {
	if words := len(strings.Fields(World().About)); words > 90 {
		t.Errorf("About has %d words", words)
	}
}

func TestDaysAllocateNothing(t *testing.T) {
	for _, controller := range []arena.Controller{script, gaiController()} {
		p := join(staged(1, nil), controller)
		near(t, "allocations in 100 days", testing.AllocsPerRun(5, func() { steps(p, 100) }), 0, 0)
	}
}

func BenchmarkEpisode(b *testing.B) {
	w := World()
	for _, c := range []struct {
		name       string
		controller arena.Controller
	}{{"gai", gaiController()}, {"script", script}, {"random", randomController()}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				must(w.Run(seed, nil, c.controller))
			}
		})
	}
}
