package prove

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/gailab/gailab/internal/core/engine"
)

// modelOf makes a profile whose actions each have some keys. Their gene is greed unless they name one.
func modelOf(t *testing.T, temperature float64, sensors Range, actions ...string) *Model {
	list := ""
	for i, keys := range actions {
		if len(keys) < 6 || keys[:6] != `"gene"` {
			keys = `"gene": "greed", ` + keys
		}
		list += fmt.Sprintf(`,{"name": "action%d", %s}`, i, keys)
	}
	game := load(t, fmt.Sprintf(`{"format": 2, "temperature": %v, "actions": [%s]}`, temperature, list[1:]))
	return NewModel(game, slices.Repeat([]Range{sensors}, len(game.Sensors)))
}

func TestVerdicts(t *testing.T) {
	const (
		plain      = `"bias": 1`
		high       = `"gate": {"sensor": "x", "above": 0.3}`
		low        = `"gate": {"sensor": "x", "below": 0.3}`
		hurt       = `"gate": {"sensor": "x", "below": {"gene": "caution", "scale": 0.5}}`
		fit        = `"gate": {"sensor": "x", "above": {"gene": "caution", "scale": 0.5}}`
		smells     = `"smell": {"sensor": "x"}, "personal": {"product": [{"sensor": "y"}, {"sensor": "x"}]}`
		atLeast    = false
		atMost     = true
		proved     = true
		refuted    = false
		narrowGate = `"gate": {"sensor": "x", "above": 0.61, "below": 0.6100001}`
		diagonal   = `"gate": {"sensor": "x", "above": {"sensor": "y", "scale": 0.7},
			"below": {"sensor": "y", "scale": 0.7, "offset": 1e-7}}`
		spike     = `"personal": {"sensor": "x", "curve": [[0.61, 0], [0.61000005, 9], [0.6100001, 0]]}`
		hump      = `"personal": {"product": [{"sensor": "x", "offset": -0.61}, {"sensor": "x", "scale": -1e9, "offset": 610000100}, 1e9]}`
		overshoot = `"gate": {"sensor": "y", "below": {"sensor": "x", "curve": [[-1e9, -1e9], [0.5, 0.1]], "offset": -0.1}}`
	)
	x := func(above, below float64) Condition { return Condition{{between(engine.FromSensor, 0, above, below)}} }
	for name, c := range map[string]struct {
		temperature float64
		actions     []string
		when        Condition
		order       int
		greatest    bool
		bound       float64
		proved      bool
	}{
		"an only action":                  {0.14, []string{plain}, nil, AnyOrder, atLeast, 1, proved},
		"an only action that cools":       {0.14, []string{`"cooldown": 1`}, nil, AnyOrder, atLeast, 1e-9, refuted},
		"a rival that cools":              {0.14, []string{plain, `"cooldown": 1, "bias": 99`}, nil, none, atMost, 0.99, refuted},
		"complementary gates":             {0.14, []string{high, low}, x(0.3, 2), AnyOrder, atLeast, 1, proved},
		"both shut at the threshold":      {0.14, []string{high, low}, x(before(0.3), 2), AnyOrder, atLeast, 1, refuted},
		"when shuts the gate":             {0.14, []string{high, plain}, x(-1, after(0.3)), AnyOrder, atMost, 0, proved},
		"when leaves one number":          {0.14, []string{high, plain}, x(-1, after(after(0.3))), AnyOrder, atMost, 0, refuted},
		"when shuts a moving gate":        {0.14, []string{hurt, plain}, x(before(0.5), 2), AnyOrder, atMost, 0, proved},
		"the same moving gate":            {0.14, []string{hurt, hurt}, nil, none, atMost, 0.5, proved},
		"opposite moving gates":           {0.14, []string{hurt, fit}, nil, none, atMost, 0.99, refuted},
		"twins, from below":               {0.14, []string{smells, smells, smells}, nil, none, atLeast, 1.0 / 3, proved},
		"twins, from above":               {0.14, []string{smells, smells, smells}, nil, none, atMost, 1.0 / 3, proved},
		"an order parts twins":            {0.14, []string{smells, smells}, nil, AnyOrder, atLeast, 0.49, refuted},
		"the first wins a tie":            {0, []string{smells, smells}, nil, none, atLeast, 1, proved},
		"the second loses a tie":          {0, []string{smells + `, "bias": 0.9`, smells}, nil, none, atMost, 0, refuted},
		"the weaker second never wins":    {0, []string{smells, smells + `, "bias": 0.9`}, nil, none, atLeast, 1, proved},
		"a rival's weight is lost":        {0.14, []string{`"bias": 1000`, plain}, nil, AnyOrder, atLeast, 1, proved},
		"exp gives 0":                     {0.14, []string{plain, `"bias": 1e5`}, nil, AnyOrder, atMost, 0, proved},
		"a gate 1e-7 wide":                {0.14, []string{plain, narrowGate}, nil, none, atLeast, 0.9, refuted},
		"a diagonal gate 1e-7 wide":       {0.14, []string{plain, diagonal}, x(0.2, 0.6), none, atLeast, 0.9, refuted},
		"a spike 1e-7 wide":               {0.14, []string{plain, spike}, nil, none, atLeast, 0.4, refuted},
		"a product's hump 1e-7 wide":      {0.14, []string{plain, hump}, nil, none, atLeast, 0.4, refuted},
		"a curve passes y1 by a rounding": {0.14, []string{overshoot}, nil, none, atMost, 0, refuted},
	} {
		for _, sensors := range []Range{{Max: 1}, {Max: MaxReading}} {
			m := modelOf(t, c.temperature, sensors, c.actions...)
			answer, err := m.Decide(t.Context(), Question{Greatest: c.greatest, When: c.when, Order: c.order}, c.bound, SecondOfWork)
			if err != nil || answer.Proved != c.proved || (answer.Counterexample == nil) != c.proved {
				t.Errorf("%s, with sensors to %v: %+v, %v", name, sensors.Max, answer, err)
			}
		}
	}
}

func TestWhenThatNothingSatisfies(t *testing.T) {
	for sensors, when := range map[Range]engine.Test{
		{Max: 1}:             between(engine.FromSensor, 0, 0.3, after(0.3)),
		{Max: 1, Flag: true}: between(engine.FromSensor, 0, 0, 1),
		{Min: -5, Max: 5}:    between(engine.FromSensor, 0, 5, 6),
	} {
		m := modelOf(t, 0.14, sensors, `"smell": {"sensor": "x"}`)
		if _, err := m.Decide(t.Context(), Question{When: Condition{{when}}, Order: none}, 0, Unlimited); !errors.Is(err, ErrImpossible) {
			t.Errorf("%+v: %v", sensors, err)
		}
	}
}

func TestChancesMatchTheFormulas(t *testing.T) {
	m := modelOf(t, 2, Range{Max: 1}, `"gene": "caution", "smell": {"sensor": "x"}`, `"gene": "teamwork"`)
	least, greatest := m.Chances(t.Context())
	chance := func(own, rival float64) float64 { return 1 / (1 + math.Exp((rival-own)/2)) }
	for _, c := range []struct {
		got  Extreme
		want float64
	}{
		{least[0], chance(0.05*0.5, 2.25*1.05)},
		// Teamwork strengthens the order, but feeds the rival more, at 1.1 against 2.25 * 0.55 * 0.65.
		{greatest[0], chance(2.25*(0.9+0.55*0.35), 0.05*0.5)},
		{greatest[1], chance(2.25*1.05, 0.05*0.5)},
	} {
		if c.got.From > c.want+1e-12 || c.got.To < c.want-1e-12 || c.got.To-c.got.From > Tolerance {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestALimitLeavesHonestBounds(t *testing.T) {
	m := modelOf(t, 1, Range{Max: 1}, `"bias": 1`,
		`"personal": {"product": [{"sensor": "x", "scale": 5}, {"sensor": "x", "scale": -1, "offset": 0.9}]}`)
	truth := 1 / (1 + math.Exp(2.25*0.5*(5*0.45*0.45-1)))
	answer, err := m.Decide(t.Context(), Question{Order: none}, truth-1e-6, 3)
	if err != nil || !answer.Stopped || answer.Proved || answer.Counterexample != nil || answer.From > truth || answer.To < truth {
		t.Errorf("the truth is %v, and the answer %+v, %v", truth, answer, err)
	}
	if answer, _ := m.Decide(t.Context(), Question{Order: none}, truth-1e-6, Unlimited); !answer.Proved {
		t.Errorf("with no limit: %+v", answer)
	}
}
