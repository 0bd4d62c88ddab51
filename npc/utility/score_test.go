package utility_test

import (
	"math"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/utility"
)

func scoreOf(t *testing.T, a action) float64 {
	r, _ := start(t, 1, utility.Options{}, a)
	tick(t, r)
	return r.Explain().Candidates[0].Score
}

func TestCurvesMatchTheirFormulas(t *testing.T) {
	for i := range 1001 {
		x := float64(i) / 1000
		for curve, want := range map[utility.Curve]float64{
			utility.Linear():          x,
			utility.Inverse():         1 - x,
			utility.Step(0.5):         math.Ceil(x - 0.5),
			utility.Bell(0.3, 0.2):    max(0, 1-math.Abs(x-0.3)/0.2),
			utility.Clamp(0.2, 0.7):   min(max(x, 0.2), 0.7),
			utility.Power(2):          x * x,
			utility.Power(0.3):        math.Pow(x, 0.3),
			utility.Logistic(0.4, 12): 1 / (1 + math.Exp(-12*(x-0.4))),
			utility.Logistic(0.4, -9): 1 / (1 + math.Exp(9*(x-0.4))),
		} {
			if got := curve.At(x); !(math.Abs(got-want) < 1e-14) {
				t.Fatalf("%v at %v is %v, want %v", curve, x, got, want)
			}
		}
	}
}

func TestNoCurveLeavesTheUnitRange(t *testing.T) {
	edges := []float64{math.NaN(), math.Inf(-1), -1e308, -1, 0, 5e-324, 0.5, 1, 2, 1e308, math.Inf(1)}
	for _, a := range edges {
		for _, b := range edges {
			for _, curve := range []utility.Curve{
				utility.Linear(), utility.Inverse(), utility.Step(a), utility.Bell(a, b),
				utility.Clamp(a, b), utility.Power(a), utility.Logistic(a, b),
			} {
				for _, x := range edges {
					if y := curve.At(x); !(y >= 0 && y <= 1) {
						t.Fatalf("%v at %v is %v", curve, x, y)
					}
				}
			}
		}
	}
}

func TestInputsAreScaledAndClamped(t *testing.T) {
	for input, want := range map[float64]float64{math.Inf(-1): 1, 0: 1, 10: 1, 15: 0.75, 30: 0, 99: 0, math.Inf(1): 0} {
		a := job("a", endless, &input)
		a.Considerations[0].From, a.Considerations[0].To = 30, 10
		if got := scoreOf(t, a); got != want {
			t.Errorf("input %v scores %v, want %v", input, got, want)
		}
	}
}

func TestOnesChangeNothingAndAnyZeroIsAVeto(t *testing.T) {
	var inputs []*float64
	for range 20 {
		inputs = append(inputs, new(1.0))
		if got := scoreOf(t, job("a", endless, inputs...)); got != 1 {
			t.Fatalf("%d ones score %v", len(inputs), got)
		}
		for i, x := range inputs {
			*x = 0
			if got := scoreOf(t, job("a", endless, inputs...)); got != 0 {
				t.Fatalf("a zero at %d of %d scores %v", i, len(inputs), got)
			}
			*x = 1
		}
	}
}

func TestProductIsCompensated(t *testing.T) {
	if got := scoreOf(t, job("a", endless, new(0.5), new(0.5))); got != 0.625*0.625 {
		t.Errorf("two halves score %v, want 0.625 squared", got)
	}
}

func TestWeightedMeanForgivesAZeroButAFactorDoesNot(t *testing.T) {
	gate := 1.0
	a := job("a", endless, new(0.0), new(1.0), &gate)
	a.Considerations[0].MeanWeight, a.Considerations[1].MeanWeight = 1, 3
	for _, level := range []float64{1, 0.5, 0} {
		gate = level
		if got := scoreOf(t, a); got != 0.75*gate {
			t.Errorf("gate %v scores %v, want %v", gate, got, 0.75*gate)
		}
	}
}

func TestActionWithNoTargetCannotWin(t *testing.T) {
	attack := job("attack", endless)
	attack.Weight = func(*diary) float64 { return 1e9 }
	attack.Targets = func(_ *diary, buf []int) []int { return buf }
	attack.Urgent = true
	for seed := range uint64(100) {
		r, _ := start(t, seed, utility.Options{Noise: 1}, attack, job("rest", endless, new(1e-6)))
		if got := tick(t, r); got != "rest" || r.Explain().Candidates[0].Score != 0 {
			t.Fatal(r.Explain())
		}
	}
	r, _ := start(t, 1, utility.Options{}, attack)
	if status, err := r.Tick(1); status != tree.Idle || err != nil {
		t.Errorf("alone, it gives %v, %v", status, err)
	}
}

func TestDyingUnitFleesAtAnyAggression(t *testing.T) {
	var health, aggression float64
	attack := job("attack", endless, &health, new(1.0))
	attack.Weight = func(*diary) float64 { return 0.5 + aggression }
	attack.Commit = math.Inf(1)
	flee := job("flee", endless, &health, new(1.0))
	flee.Considerations[0].Curve = utility.Logistic(0.3, -12)
	flee.Urgent = true
	scores := map[float64]bool{}
	for seed := range uint64(101) {
		health, aggression = 1, float64(seed)/100
		r, d := start(t, seed, utility.Options{Threshold: 0.2, Momentum: 0.2, Noise: 0.2}, attack, flee)
		tick(t, r)
		health = 0.05
		tick(t, r)
		d.expect(t, "start attack -1", "halt attack -1", "start flee -1")
		scores[r.Explain().Candidates[1].Score] = true
	}
	if len(scores) != 1 {
		t.Errorf("aggression changes flee's score: %v", scores)
	}
}

func TestExplanationIsOfTheLastThink(t *testing.T) {
	x := 0.5
	r, _ := start(t, 1, utility.Options{}, job("a", endless, &x))
	if got := r.Explain().String(); got != "nothing: it has not thought yet" {
		t.Errorf("before any tick: %s", got)
	}
	tick(t, r)
	x = 0.9
	e := r.Explain()
	tick(t, r)
	if got := e.Candidates[e.Chosen].Terms[0]; got != (utility.Term{Name: "input0", Input: 0.5, Value: 0.5}) {
		t.Errorf("term is %+v", got)
	}
}
