package utility_test

import (
	"math"
	"slices"
	"testing"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/utility"
)

func TestJobsFinishThoughScoresTradePlaces(t *testing.T) {
	for name, c := range map[string]struct {
		swing, momentum, commit float64
		urgent                  bool
		halts, ends             int
	}{
		"unguarded":            {swing: 0.05, halts: 79},
		"momentum":             {swing: 0.05, momentum: 0.2, ends: 10},
		"commitment":           {swing: 0.49, commit: math.Inf(1), ends: 10},
		"two urgent actions":   {swing: 0.49, commit: 1, urgent: true, ends: 10},
		"a short commitment":   {swing: 0.49, commit: 0.625, halts: 15},
		"momentum is exceeded": {swing: 0.11, momentum: 0.2, halts: 79},
	} {
		x, y := 0.5+c.swing, 0.5-c.swing
		a, b := job("a", 8, &x), job("b", 8, &y)
		a.Commit, b.Commit = c.commit, c.commit
		a.Urgent, b.Urgent = c.urgent, c.urgent
		r, d := start(t, 1, utility.Options{Momentum: c.momentum, Threshold: 0.2}, a, b)
		for range 80 {
			tick(t, r)
			x, y = y, x
		}
		if halts, ends := d.count("halt"), d.count("end"); halts != c.halts || ends != c.ends {
			t.Errorf("%s: %d halts and %d ends, want %d and %d", name, halts, ends, c.halts, c.ends)
		}
	}
}

func TestEmergencyTakesOverOnceItScoresHigher(t *testing.T) {
	rival, danger := 0.0, 0.0
	work, flee := job("work", endless, new(0.5)), job("flee", endless, &danger)
	work.Commit, flee.Urgent = math.Inf(1), true
	r, d := start(t, 1, utility.Options{Momentum: 9}, work, job("rival", endless, &rival), flee)
	tick(t, r)
	rival, danger = 1, 0.49
	running := tick(t, r)
	if running != "work" || r.Explain().Reason != "it is committed" {
		t.Fatal(r.Explain())
	}
	danger = 0.51
	tick(t, r)
	d.expect(t, "start work -1", "halt work -1", "start flee -1")
}

func TestNothingSavesAVetoedAction(t *testing.T) {
	x := 1.0
	a := job("a", endless, &x)
	a.Commit = math.Inf(1)
	r, d := start(t, 1, utility.Options{Momentum: 9}, a)
	tick(t, r)
	x = 0
	tick(t, r)
	d.expect(t, "start a -1", "halt a -1")
}

func TestMomentumStopsFlickerAtTheThreshold(t *testing.T) {
	var x float64
	r, _ := start(t, 1, utility.Options{Threshold: 0.5, Momentum: 0.2}, job("a", endless, &x))
	var got []string
	for _, score := range []float64{0.5, 0.51, 0.4, 0.29, 0.4} {
		x = score
		got = append(got, tick(t, r))
	}
	if !slices.Equal(got, []string{"", "a", "a", "", ""}) {
		t.Errorf("ran %q", got)
	}
}

func TestNewTargetRestartsTheAction(t *testing.T) {
	distances := map[int]float64{7: 80, 3: 5, 9: 5}
	food := []int{7}
	walk := job("walk", endless)
	walk.Targets = func(*diary, []int) []int { return food }
	walk.Considerations = []consideration{
		{Name: "near", From: 100, Input: func(_ *diary, id int) float64 { return distances[id] }},
	}
	other := job("other", endless, new(0.0))
	other.Targets = func(_ *diary, buf []int) []int { return append(buf, 99) }
	r, d := start(t, 1, utility.Options{Momentum: 0.2}, walk, other)
	for _, inSight := range [][]int{{7}, {7, 3}, {9, 3, 7}, {7}} {
		food = inSight
		tick(t, r)
		tick(t, r) // this would meet 99 if the game's slice had been lent out
	}
	d.expect(t, "start walk 7", "halt walk 7", "start walk 3", "halt walk 3", "start walk 7")
}

func TestFailedTargetGivesWayForAWhile(t *testing.T) {
	var tried []int
	r, _ := start(t, 1, utility.Options{RetryAfter: 0.25}, action{
		Name:    "fetch",
		Targets: func(_ *diary, buf []int) []int { return append(buf, 0, 1) },
		Run: func(_ *diary, call tree.Call) tree.Status {
			tried = append(tried, call.Target)
			return []tree.Status{tree.Idle, tree.Success}[call.Target]
		},
	})
	if status, _ := r.Tick(0.125); status != tree.Failure {
		t.Errorf("an Idle from Run gives %v", status)
	}
	for range 4 {
		tick(t, r)
	}
	if !slices.Equal(tried, []int{0, 1, 1, 0, 1}) {
		t.Errorf("tried %v", tried)
	}
}

func TestNoiseIsSeededFairAndDoesNotDither(t *testing.T) {
	run := func(seed uint64) *diary {
		r, d := start(t, seed, utility.Options{Noise: 0.2},
			job("a", 4, new(0.6)), job("b", 4, new(0.6)), job("c", 4, new(0.39)))
		for range 4000 {
			tick(t, r)
		}
		return d
	}
	d := run(1)
	if a, c, halts := d.count("end a"), d.count("end c"), d.count("halt"); a < 440 || a > 560 || c+halts > 0 {
		t.Errorf("of 1000 jobs, a had %d and c %d, with %d halts", a, c, halts)
	}
	if !slices.Equal(d.events, run(1).events) || slices.Equal(d.events, run(2).events) {
		t.Error("the choices do not follow the seed")
	}
}

func TestThinksKeepTheirIntervalAndAreSpread(t *testing.T) {
	thinks := 0
	a := job("a", endless)
	a.Weight = func(*diary) float64 {
		thinks++
		return 1
	}
	for _, hertz := range []int{7, 30, 144} {
		r, _ := start(t, 1, utility.Options{Interval: 0.25}, a)
		thinks = 0
		for range 100 * hertz {
			if _, err := r.Tick(1 / float64(hertz)); err != nil {
				t.Fatal(err)
			}
		}
		if thinks < 400 || thinks > 401 {
			t.Errorf("%d thinks in 100 s at %d Hz", thinks, hertz)
		}
	}
	var perFrame [9]int
	for seed := range uint64(800) {
		r, _ := start(t, seed, utility.Options{Interval: 1}, a)
		for frame := range perFrame {
			thinks = 0
			tick(t, r)
			perFrame[frame] += thinks
		}
	}
	if perFrame[0] != 800 || slices.Max(perFrame[1:]) > 140 {
		t.Errorf("thinks by frame: %v", perFrame)
	}
}

func TestEndOrHaltBringsAThinkAtOnce(t *testing.T) {
	r, d := start(t, 1, utility.Options{Interval: 1e6}, job("a", 2))
	for range 3 {
		tick(t, r)
	}
	r.Halt()
	r.Halt()
	tick(t, r)
	d.expect(t, "start a -1", "end a", "start a -1", "halt a -1", "start a -1")
}

func TestActionMayHaltButNotTickItsRunner(t *testing.T) {
	var r *runner
	a := job("a", endless)
	a.Run = func(*diary, tree.Call) tree.Status {
		_, err := r.Tick(1)
		expectError(t, err, "own actions")
		r.Halt()
		return tree.Running
	}
	r, d := start(t, 1, utility.Options{}, a)
	if got := tick(t, r); got != "" {
		t.Errorf("%q is still running", got)
	}
	d.expect(t, "halt a -1")
}

// busyRunner has five actions of three considerations, one with eight targets.
// Its scores keep changing, and its jobs run, succeed and fail.
func busyRunner(t testing.TB) *runner {
	rng := seeded(1)
	input := func(*diary, int) float64 { return rng.Float64() }
	var actions []action
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		actions = append(actions, action{
			Name: name,
			Considerations: []consideration{
				{Name: "x", Input: input},
				{Name: "y", Input: input, Curve: utility.Power(2)},
				{Name: "z", Input: input, Curve: utility.Logistic(0.5, 10)},
			},
			Run: func(_ *diary, call tree.Call) tree.Status { return tree.Status(1 + 3*call.Rand.Float64()) },
		})
	}
	actions[0].Targets = func(_ *diary, buf []int) []int { return append(buf, 0, 1, 2, 3, 4, 5, 6, 7) }
	r, _ := start(t, 1, utility.Options{Momentum: 0.2, Noise: 0.2, RetryAfter: 0.25}, actions...)
	return r
}

func TestWarmTicksDoNotAllocate(t *testing.T) {
	r := busyRunner(t)
	n := testing.AllocsPerRun(1, func() {
		for range 1000 {
			tick(t, r)
		}
	})
	if n != 0 {
		t.Errorf("%v allocations in 1000 ticks", n)
	}
}

func BenchmarkDecision(b *testing.B) {
	r := busyRunner(b)
	b.ReportAllocs()
	for b.Loop() {
		tick(b, r)
	}
}
