package trials

import (
	"context"
	"math"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gailab/gailab/internal/study"
)

func testPlan(run func(seed uint64) float64) Plan {
	arm := study.Arm{Run: func(seed uint64) (map[string]float64, error) { return map[string]float64{"m": run(seed)}, nil }}
	return Plan{Claim: &study.Claim{ID: "test", Runs: 20, QuickRuns: 20, Measures: []study.Measure{{Key: "m"}}, Arms: []study.Arm{arm, arm}}}
}

func third(seed uint64) float64 { return float64(seed) / 3 }

func TestAnInterruptedRunResumesToTheSameRows(t *testing.T) {
	want, err := Run(t.Context(), testPlan(third), t.TempDir(), 1, func() {})
	if err != nil {
		t.Fatal(err)
	}
	var calls atomic.Int32
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	dir, plan := t.TempDir(), testPlan(func(seed uint64) float64 {
		if calls.Add(1) == 15 {
			cancel()
		}
		return third(seed)
	})
	if _, err := Run(ctx, plan, dir, 3, func() {}); err == nil {
		t.Fatal("the run was not interrupted")
	}
	path, _, _ := plan.journalPath(dir)
	text, _ := os.ReadFile(path)
	if err := os.WriteFile(path, text[:len(text)-5], 0o666); err != nil { // tear the last line
		t.Fatal(err)
	}
	got, err := Run(t.Context(), plan, dir, 3, func() {})
	if diff := cmp.Diff(want, got); err != nil || diff != "" || calls.Load() != 41 {
		t.Errorf("%v; %d trials were run, want 40 and the torn one\n%s", err, calls.Load(), diff)
	}

	for _, other := range []Plan{{plan.Claim, 1, false}, {plan.Claim, 0, true}} {
		if rows, err := Run(t.Context(), other, dir, 1, func() {}); err != nil || rows[0].Values[0] == want[0].Values[0] {
			t.Errorf("%v; seed %d, quick %t got another run's rows", err, other.Seed, other.Quick)
		}
	}
	if want[0].Values[0] != want[20].Values[0] || want[0].Values[0] == want[1].Values[0] {
		t.Error("arms must share seeds, and runs must not")
	}
}

func TestATrialThatGivesNaNIsNamed(t *testing.T) {
	_, err := Run(t.Context(), testPlan(func(uint64) float64 { return math.NaN() }), t.TempDir(), 1, func() {})
	if err == nil || !strings.Contains(err.Error(), "test: run 0") || !strings.Contains(err.Error(), "no finite m") {
		t.Error(err)
	}
}
