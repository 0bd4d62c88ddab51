package vector

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gailab/gailab/internal/core/kernel"
)

// A trial makes the inputs of one comparison, rich in the numbers at which a kernel changes its course.
type trial struct {
	*testing.T
	*rand.Rand
	n     int       // the length of a column
	edges []float64 // the numbers at which a kernel changes its course
}

func (t trial) column(usual func() float64) []float64 {
	// The offset leaves vectors unaligned.
	column := make([]float64, t.n+1)[1:]
	for i := range column {
		column[i] = usual()
		if t.IntN(4) == 0 {
			column[i] = t.edges[t.IntN(len(t.edges))]
		}
	}
	return column
}

func (t trial) numbers() []float64 { return t.column(func() float64 { return 1.4*t.Float64() - 0.2 }) }

// set returns words that are empty, full or mixed, and which elements they hold.
func (t trial) set() (set []uint64, members []bool) {
	set, members = make([]uint64, (t.n+63)/64), make([]bool, t.n)
	share := 0.0
	for i := range members {
		if i%64 == 0 {
			share = []float64{0, 0.03, 0.1, 0.5, 1}[t.IntN(5)]
		}
		members[i] = t.Float64() < share
		if members[i] {
			set[i/64] |= 1 << (i % 64)
		}
	}
	return set, members
}

func (t trial) agree(what string, i int, got, want float64) {
	t.Helper()
	bothNaN := math.IsNaN(got) && math.IsNaN(want)
	if got != want && !bothNaN {
		t.Fatalf("%s, element %d of %d, AVX2 %v: got %v, want %v", what, i, t.n, UseAVX2, got, want)
	}
}

func (t trial) agreeOnMember(what string, set []uint64, i int, want bool) {
	t.Helper()
	if got := set[i/64]>>(i%64)&1 == 1; got != want {
		t.Fatalf("%s, element %d of %d, AVX2 %v: membership should be %v", what, i, t.n, UseAVX2, want)
	}
}

// guarded runs a kernel on a copy of a column, and checks that it writes nothing past the end.
func (t trial) guarded(column []float64, run func([]float64)) []float64 {
	const guard = -12345
	copied := append(slices.Clone(column), guard)
	run(copied[:len(column)])
	t.agree("the guard", len(column), copied[len(column)], guard)
	return copied
}

func (t trial) exp() {
	xs := t.column(func() float64 { return math.Exp2(40*t.Float64() - 30) })
	for i, x := range xs {
		xs[i] = -math.Abs(x)
		if math.IsNaN(x) {
			xs[i] = 0
		}
	}
	got := t.guarded(xs, Exp)
	for i, x := range xs {
		t.agree("exp", i, got[i], kernel.Exp(x))
	}
}

func (t trial) score() {
	terms := Terms{t.numbers(), t.numbers(), t.numbers(), t.numbers(), t.numbers(), t.numbers()}
	got := t.guarded(t.numbers(), func(scores []float64) { Score(scores, &terms) })
	for i := range t.n {
		want := kernel.Terms{
			Gene:     terms.Gene[i],
			Order:    terms.Order[i],
			Smell:    terms.Smell[i],
			Demand:   terms.Demand[i],
			Personal: terms.Personal[i],
			Bias:     terms.Bias[i],
		}
		want.Clamp()
		t.agree("score", i, got[i], want.Score())
	}
}

func (t trial) decide() {
	actions := 1 + t.IntN(9)
	temperature := []float64{0, 5e-324, 0.001, 0.14, 0.14, 1e9}[t.IntN(6)]
	table, draws, picks := make([]float64, actions*t.n), make([]float64, t.n), make([]int32, t.n)
	for i := range table {
		table[i] = []float64{kernel.Gated, kernel.Gated, 0, 1, 1, 3 * t.Float64()}[t.IntN(6)]
		draws[i%t.n] = []float64{0, 0.5, 1 - 0x1p-32, t.Float64()}[t.IntN(4)]
	}
	weights := t.guarded(table, func(table []float64) { Softmax(table, t.n, temperature) })
	Pick(picks, weights[:len(table)], draws)
	for i := range t.n {
		scores, probabilities, total := make([]float64, actions), make([]float64, actions), 0.0
		for a := range scores {
			scores[a] = table[a*t.n+i]
			total += weights[a*t.n+i]
		}
		want := kernel.Pick(scores, temperature, draws[i], probabilities)
		alone := t.guarded(scores, func(alone []float64) {
			t.agree("a lone pick", i, float64(PickOne(scores, temperature, draws[i], alone)), float64(want))
		})
		if want < 0 { // the two packages say "no pick" differently
			want = actions
		}
		t.agree("pick", i, float64(picks[i]), float64(want))
		for a, probability := range probabilities {
			t.agree("softmax", i, weights[a*t.n+i]/max(total, 1), probability)
			t.agree("a lone softmax", i, alone[a], probability)
		}
	}
}

func (t trial) signals() {
	values, targets, factors, riseFactors := t.numbers(), t.numbers(), make([]float64, t.n), make([]float64, t.n)
	for i := range factors {
		factors[i] = []float64{0, 1, t.Float64()}[t.IntN(3)]
		riseFactors[i] = t.Float64()
	}
	set, members := t.set()
	got := t.guarded(values, func(values []float64) { StepSignals(values, targets, factors, set) })
	gotWithRise := t.guarded(values, func(values []float64) { StepRisingSignals(values, targets, factors, riseFactors, set) })
	for i, value := range values {
		want := value
		if members[i] {
			want = kernel.StepSignal(value, targets[i], factors[i])
		}
		t.agree("signal", i, got[i], want)
		if members[i] && kernel.Rising(value, targets[i]) {
			want = kernel.StepSignal(value, targets[i], riseFactors[i])
		}
		t.agree("signal with a rise", i, gotWithRise[i], want)
	}
}

func (t trial) sets() {
	values, bound := t.numbers(), []float64{0, 0.5, 1}[t.IntN(3)]
	set, members := t.set()
	above, below, over := slices.Clone(set), slices.Clone(set), slices.Clone(set)
	bounds, reached := t.numbers(), slices.Clone(set)
	KeepReached(values, bounds, reached)
	KeepAbove(values, bound, above)
	KeepBelow(values, bound, below)
	left := t.guarded(values, func(values []float64) { CountDown(values, bound, over) })
	indexes := []int32{}
	for i, x := range values {
		t.agreeOnMember("above", above, i, members[i] && x > bound)
		t.agreeOnMember("reached", reached, i, members[i] && x >= bounds[i])
		t.agreeOnMember("below", below, i, members[i] && x < bound)
		if members[i] {
			x -= bound
			indexes = append(indexes, int32(1000+i))
		}
		t.agreeOnMember("count down", over, i, members[i] && x <= 0)
		t.agree("count down", i, left[i], x)
	}
	if got := Indexes(make([]int32, 64*len(set)), set, 1000); !slices.Equal(got, indexes) {
		t.Fatalf("indexes, AVX2 %v: got %v, want %v", UseAVX2, got, indexes)
	}
}

func (t trial) nans() {
	values := slices.Repeat([]float64{math.Inf(1)}, t.n)
	for i := range values {
		before := HasNaN(values)
		values[i] = math.NaN()
		after := HasNaN(values)
		if before || !after {
			t.Fatalf("NaN at %d of %d, AVX2 %v: found before %v, and after %v", i, t.n, UseAVX2, before, after)
		}
		values[i] = 0
	}
}

// FuzzPathsAgree holds both paths to the bits of package kernel, and so to each other's.
func FuzzPathsAgree(f *testing.F) {
	for n := range 256 {
		f.Add(uint64(n), uint8(n), 0.25)
	}
	f.Fuzz(func(t *testing.T, seed uint64, length uint8, extra float64) {
		defer func() { UseAVX2 = HasAVX2 }()
		edges := []float64{extra, math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), 1e12}
		for _, x := range []float64{0, 0.5, 1, 1e6, 1e-30, 0x1p-28, 700, math.Ln2 / 2, 1.5 * math.Ln2} {
			edges = append(edges, x, math.Nextafter(x, -1), math.Nextafter(x, 1e9))
		}
		for _, useAVX2 := range slices.Compact([]bool{false, HasAVX2}) {
			UseAVX2 = useAVX2
			trial := trial{t, rand.New(rand.NewPCG(seed, 0)), int(length), edges}
			for _, check := range []func(){trial.exp, trial.score, trial.decide, trial.signals, trial.sets, trial.nans} {
				check()
			}
		}
	})
}
