package bench

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// With no checkout, the peers from npm are skipped. gump.js still runs if Node is there, and must match Go's checksum.
func TestARunWritesItsReportAndSkipsWhatIsMissing(t *testing.T) {
	t.Setenv("GAILAB_DATA", "")
	out := t.TempDir()
	p := must(unpackPeers(out))
	defer p.remove()
	r := &results{scale: scale{quickRounds, []int{100, 300, 1500}}, machine: describeMachine(t.Context(), p), bytesPerAgent: 400}
	for _, c := range r.contests(p, r.bytesPerAgent) {
		c.steps = min(c.steps, 4)
		r.sides = append(r.sides, must(c.measure(t.Context(), r.rounds, func(float64) {}))...)
	}
	r.toolkit = must(measureToolkit(t.Context(), Options{Source: out}, func(float64) {}))
	if err := r.write(out); err != nil {
		t.Fatal(err)
	}
	read := func(name string) []byte { return must(os.ReadFile(filepath.Join(out, name))) }

	var summary struct {
		Ratios  map[string]struct{ Median, Low, High float64 }
		Skipped map[string]string
	}
	if err := json.Unmarshal(read("bench.json"), &summary); err != nil {
		t.Fatal(err)
	}
	if len(summary.Ratios)+len(summary.Skipped) != 14 ||
		!strings.Contains(summary.Skipped["tree-vs-mistreevous"], "mistreevous is not installed") {
		t.Errorf("bench.json: %+v", summary)
	}
	if _, err := exec.LookPath("node"); (err == nil) != (summary.Ratios["swarm-vs-node"].Median > 0) {
		t.Errorf("looking for Node gave %v, and bench.json has %+v", err, summary)
	}
	for _, want := range []string{"| skipped: yuka is not installed", "| skipped: it needs Go, and a checkout", "| 1,500 | swarm | "} {
		if page := string(read("benchmarks.md")); !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
	if rounds := valuesIn(read("benchmarks/rounds.txt"), "sec/op"); len(rounds) == 0 || rounds[0] != r.sides[0].perOp[0] {
		t.Errorf("rounds.txt has %v, and the first side %v", rounds, r.sides[0].perOp)
	}
}

func TestSidesThatDisagreeFailTheRun(t *testing.T) {
	ending := func(sum uint32) side {
		return side{"side", "one job", func(context.Context) (*runner, error) {
			return inProcess(func() error { return nil }, func() uint32 { return sum }), nil
		}}
	}
	_, err := contest{steps: 1, ops: 1, sides: []side{ending(1), ending(2)}}.measure(t.Context(), 1, func(float64) {})
	if err == nil || !strings.Contains(err.Error(), "did not do the same work") {
		t.Errorf("got %v", err)
	}
}

func TestARatioPairsItsRounds(t *testing.T) {
	ours, theirs := &measurement{perOp: []float64{1, 10, 1, 10, 1, 10}}, &measurement{perOp: []float64{2, 30, 4, 50, 6, 70}}
	if r := ratio("", "", 5, ours, theirs); r.Value != 4.5 || r.Low != 2 || r.High != 7 || r.Verdict() != "missed" {
		t.Errorf("%+v is %s", r, r.Verdict())
	}
	for want, r := range map[string]Ratio{"met": {Target: 5, IsCost: true}, "missed": {Target: 4, IsCost: true}, "measured": {}} {
		r.Value = 4.5
		if r.Verdict() != want {
			t.Errorf("%+v is %s", r, r.Verdict())
		}
	}
	if slower(ours, theirs) != theirs || slower(theirs, ours) != theirs {
		t.Error("the faster side was taken for the slower")
	}
}

func TestAStandardAgentFitsItsBytes(t *testing.T) {
	if bytes := must(swarmBytesPerAgent()); bytes < 100 || bytes > mostBytesPerAgent {
		t.Errorf("%v bytes an agent", bytes)
	}
}

// A crowd that idled, or kept to one action, would flatter every runtime.
func TestStandardAgentsAreBusy(t *testing.T) {
	const n, seconds = 500, 3
	w := newWorld(n)
	s := must(newSwarm(standardProfile, w.forSwarm(), n))
	for range int(seconds / frameDt) {
		w.frame++
		if err := s.Tick(frameDt); err != nil {
			t.Fatal(err)
		}
	}
	doing, rate := map[string]int{}, 0.0
	for id := range n {
		action, _ := s.Agent(id).Intent()
		doing[action]++
		rate += float64(s.Agent(id).Decisions()) / n / seconds
	}
	if len(doing) != 8 || doing[""] > 0 || math.Abs(rate-4) > 0.5 {
		t.Errorf("%.2f decisions a second, and now doing %v", rate, doing)
	}
}
