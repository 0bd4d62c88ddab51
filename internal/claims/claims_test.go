package claims

import (
	"math"
	"testing"

	"github.com/gailab/gailab/internal/core/engine"
)

// At T = 0, plain gene * pull and the wide term both follow the highest gene, and
// the correlation of a uniform gene with being the highest of six is known.
func TestCrowdMatchesAKnownCorrelation(t *testing.T) {
	const runs = 30
	want := (6.0/7 - 0.5) / 6 / math.Sqrt(1.0/12*5/36)
	for _, ablation := range []engine.Ablation{{}, {PlainGeneTerm: true}} {
		sum := 0.0
		for seed := range uint64(runs) {
			m, err := crowd{genomes: randomGenomes(1), noReadings: true, ablation: ablation}.run(seed)
			if err != nil || math.Abs(m[genomeVariance.Key]-1) > 1e-9 {
				t.Fatal(err, m)
			}
			sum += m[shareCorrelation.Key]
		}
		if math.Abs(sum/runs-want) > 0.01 {
			t.Errorf("correlation %v, want %v", sum/runs, want)
		}
	}
}

func TestThePlainTermIsOnlyAChangeOfTemperatureWhenPullsAreEqual(t *testing.T) {
	base := crowd{temperature: 0.22, genomes: randomGenomes(1), noReadings: true}
	plain := base
	plain.ablation.PlainGeneTerm = true
	cooled := plain
	cooled.temperature = 0.1
	correlation := func(c crowd) float64 {
		m, err := c.run(1)
		if err != nil {
			t.Fatal(err)
		}
		return m[pickCorrelation.Key]
	}
	wide := correlation(base)
	if math.Abs(wide-correlation(cooled)) > 1e-3 || wide-correlation(plain) < 0.05 {
		t.Errorf("wide %v, plain %v, plain and cooled %v", wide, correlation(plain), correlation(cooled))
	}
}

func TestHalfLifeIsTauTimesLn2(t *testing.T) {
	s := signalTrial{base: 2, gene: 0.4, gain: 1, stretch: 1, frame: 1}
	m, err := s.run(1)
	if err != nil || math.Abs(m[halfLife.Key]-math.Ln2) > 1e-4 {
		t.Error(m, err)
	}
	if got := decay(20); math.Abs(got/math.Exp(-20)-1) > 1e-15 {
		t.Errorf("decay(20) = %v", got)
	}
}
