package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestKnownDivisionsOfLabour(t *testing.T) {
	if d, ok := DivisionOfLabour([][]float64{{1, 0}, {1, 0}, {0, 1}, {0, 1}}); !ok || d != 1 {
		t.Errorf("specialists: %v", d)
	}
	if d, _ := DivisionOfLabour([][]float64{{8, 2}, {2, 8}}); math.Abs(d-0.278072) > 1e-6 {
		t.Errorf("leanings: %v", d)
	}
	if _, ok := DivisionOfLabour([][]float64{{3, 0}, {5, 0}}); ok {
		t.Error("a monoculture has no division of labour")
	}
	if !near(Entropy([]float64{2, 2, 4}), 1.5) || !near(TotalVariation([]float64{1, 0}, []float64{0.25, 0.75}), 0.75) {
		t.Error("entropy or total variation is wrong")
	}
}

func TestTheShuffledNullRemovesTheBias(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	counts := make([][]float64, 5000)
	for i := range counts {
		counts[i] = make([]float64, 4)
		for range 10 {
			counts[i][r.IntN(4)]++
		}
	}
	raw, _ := DivisionOfLabour(counts)
	if excess, _ := ExcessDivision(counts, r); math.Abs(raw-0.124) > 0.005 || math.Abs(excess) > 0.005 {
		t.Errorf("identical agents: raw %v, excess %v", raw, excess)
	}
}
