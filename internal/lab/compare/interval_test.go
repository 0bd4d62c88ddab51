package compare

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
)

type distribution struct {
	name string
	mean float64
	draw func(*rand.Rand) float64
}

func sometimes(chance float64, name string, d distribution) distribution {
	return distribution{name, chance * d.mean, func(r *rand.Rand) float64 {
		if r.Float64() < chance {
			return d.draw(r)
		}
		return 0
	}}
}

func lognormal(name string, sigma float64) distribution {
	return distribution{name, math.Exp(sigma * sigma / 2), func(r *rand.Rand) float64 { return math.Exp(sigma * r.NormFloat64()) }}
}

var (
	one         = distribution{"one", 1, func(*rand.Rand) float64 { return 1 }}
	exponential = distribution{"exponential", 20, func(r *rand.Rand) float64 { return 20 * r.ExpFloat64() }}

	distributions = []distribution{
		{"normal", 3, func(r *rand.Rand) float64 { return 3 + r.NormFloat64() }},
		exponential, lognormal("lognormal, sigma 1", 1), lognormal("lognormal, sigma 1.5", 1.5),
		sometimes(0.5, "1 in half of runs", one), sometimes(0.05, "1 in 5% of runs", one), sometimes(0.005, "1 in 0.5% of runs", one),
		sometimes(0.2, "lognormal in 20% of runs", lognormal("", 1)), sometimes(0.05, "exponential in 5% of runs", exponential),
	}
)

// passRates returns how often each of the two rules that are just false passes, as does each by a plain t interval.
func passRates(truth float64, draw func() sample) (ours, student float64) {
	const repeats = 2000
	var passes [4]float64
	for range repeats {
		x := draw()
		e := stats.Mean(x.values)
		for i, passed := range []bool{
			Rule{AtLeast: true, Bound: truth + 1e-9}.verdict(x, len(x.values)) == Holds,
			Rule{Bound: truth - 1e-9}.verdict(x, len(x.values)) == Holds,
			e.Low > truth, e.High < truth,
		} {
			if passed {
				passes[i] += 1.0 / repeats
			}
		}
	}
	return max(passes[0], passes[1]), max(passes[2], passes[3])
}

// With -v it prints the rates that docs/games.md quotes.
func TestARuleThatIsJustFalsePassesAtMostOneTimeInTwenty(t *testing.T) {
	r, worstStudent := rand.New(rand.NewPCG(1, 2)), 0.0
	for _, d := range distributions {
		for _, runs := range []int{10, 20, 72, 200} {
			values := func(d distribution) (all []float64) {
				for range runs {
					all = append(all, d.draw(r))
				}
				return all
			}
			level, student := passRates(d.mean, func() sample {
				x := values(d)
				return scaleOf(1, 1, x).level(x)
			})
			// The candidate has the baseline's luck, and on top of it a gain of this distribution.
			gain, _ := passRates(d.mean, func() sample {
				luck := values(distributions[0])
				x := study.Minus(values(d), study.Minus(make([]float64, runs), luck))
				return scaleOf(1, 1, luck, x).difference(study.Minus(x, luck))
			})
			equal, _ := passRates(0, func() sample {
				x, y := values(d), values(d)
				return scaleOf(1, 1, x, y).difference(study.Minus(y, x))
			})
			t.Logf("%-26s %3d runs: mean %.3f (t: %.3f), gain %.3f, no gain %.3f", d.name, runs, level, student, gain, equal)
			if max(level, gain, equal) > 0.05 {
				t.Errorf("%s, %d runs: a false rule passes too often", d.name, runs)
			}
			worstStudent = max(worstStudent, student)
		}
	}
	if worstStudent < 0.2 {
		t.Errorf("these distributions are too easy: a t interval passes at most %v", worstStudent)
	}
}

func TestZeroesAndOnesGetClopperAndPearsonsInterval(t *testing.T) {
	for _, hits := range []int{0, 1, 5, 50, 99, 100} {
		values := make([]float64, 100)
		for i := range hits {
			values[i] = 1
		}
		got, want := scaleOf(1, 1, values, []float64{1}).level(values).estimate(), stats.Proportion(values)
		if math.Abs(got.High-want.High) > 0.01 || math.Abs(got.Low-want.Low) > 0.01 {
			t.Errorf("%d of 100: %v, want %v", hits, got, want)
		}
	}
}

func TestAnOrdinaryStatsIntervalIsLittleWiderThanStudents(t *testing.T) {
	r, values := rand.New(rand.NewPCG(1, 2)), make([]float64, 200)
	for i := range values {
		values[i] = 50 + r.NormFloat64()
	}
	got, plain := scaleOf(1, 1, values).level(values).estimate(), stats.Mean(values)
	if ratio := (got.High - got.Low) / (plain.High - plain.Low); ratio < 1 || ratio > 1.2 {
		t.Errorf("%v against %v", got, plain)
	}
}

func TestAStatThatWasAlwaysZeroIsNotCertain(t *testing.T) {
	judge := func(bound float64, runs int) Judgement {
		zeroes := make([]float64, runs)
		return Rule{"late", false, bound}.judge(scaleOf(1, 1, zeroes).level(zeroes))
	}
	if j := judge(0.05, 100); j.Verdict != Holds || !strings.Contains(j.Note, "assumes") {
		t.Errorf("%+v", j)
	}
	if j := judge(0, 100); j.Verdict != Undecided || j.RunsNeeded != 0 {
		t.Errorf("%+v", j)
	}
	j := judge(0.01, 100)
	if j.Verdict != Undecided || judge(0.01, j.RunsNeeded).Verdict != Holds || judge(0.01, j.RunsNeeded*3/4).Verdict == Holds {
		t.Errorf("%+v", j)
	}
}
