package experiments_test

import (
	"encoding/xml"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gailab/gailab/experiments"
	"github.com/gailab/gailab/gai/tree"
)

func TestTheExampleWorksFromAnotherModule(t *testing.T) {
	source, err := os.ReadFile("meadow/main.go")
	if lines := strings.Count(string(source), "\n"); err != nil || lines >= 150 {
		t.Fatalf("%v: the example has %d lines", err, lines)
	}
	dir := t.TempDir()
	clone, _ := filepath.Abs("..")
	if err := os.WriteFile(filepath.Join(dir, "main.go"), source, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ command, want string }{
		{"go mod init example.com/meadow", ""}, {"go work init . " + clone, ""}, {"go build", ""},
		{"./meadow run --out report", "heat    reproduced"},
		{"./meadow verify --against report", "same     (pages)"},
		{"./meadow sweep meadow --vary world.regrowth=0,0.1 --runs 5", "world.regrowth = 0.1"},
		{"./meadow evolve meadow --generations 3", "pool.json"},
		{"./meadow watch meadow --contestant random", "watch-meadow.html"},
	} {
		words := strings.SplitN(step.command, " ", 5)
		if words[0] != "go" {
			words = strings.Fields(step.command)
		}
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Dir = dir
		if out, err := command.CombinedOutput(); err != nil || !strings.Contains(string(out), step.want) {
			t.Fatalf("%s: %v\n%s", step.command, err, out)
		}
	}
}

const hostile = "=HYPERLINK(1) <script>alert(1)</script> | ../../x \x00"

// level is a claim whose measure is its variable, plus a little noise.
func level(rules ...experiments.Rule) experiments.Claim {
	return experiments.Claim{
		ID: "level", Title: hostile, Statement: hostile, Setup: hostile,
		Variable: hostile, Values: []float64{2, 1}, Measures: []string{hostile}, Rules: rules,
		Series: []experiments.Series{{Name: hostile, Run: func(x float64, seed uint64) (map[string]float64, error) {
			return map[string]float64{hostile: x + float64(seed%100)/1000}, nil
		}}},
	}
}

func at(x float64, above, below *float64) experiments.Rule {
	return experiments.Rule{Label: hostile, Measure: hostile, At: experiments.Setting{X: x}, Above: above, Below: below}
}

func TestAClaimOfOnesOwnGetsItsVerdict(t *testing.T) {
	doubted := level(at(1, new(0.0), nil))
	doubted.Controls = []experiments.Rule{at(1, nil, new(0.0))}
	rare := level(at(1, nil, new(0.01)))
	rare.Shares = rare.Measures
	rare.Series[0].Run = func(float64, uint64) (map[string]float64, error) { return map[string]float64{hostile: 0}, nil }
	if got, err := experiments.Run(t.Context(), t.TempDir(), experiments.Options{}, rare); err != nil || got[0].Verdict != "inconclusive" {
		t.Errorf("%v, %v: 30 runs cannot put a share below 1%%", got, err)
	}
	for want, claim := range map[string]experiments.Claim{
		"measured": level(), "reproduced": level(at(1, new(0.9), new(1.2))),
		"not-reproduced": level(at(2, nil, new(1.5))), "inconclusive": doubted,
	} {
		if got, err := experiments.Run(t.Context(), t.TempDir(), experiments.Options{}, claim); err != nil || got[0].Verdict != want {
			t.Errorf("%v, %v: want %s", got, err, want)
		}
	}
}

func TestAUsersWordsStayText(t *testing.T) {
	for name, text := range report(t, experiments.Options{}, level(at(2, nil, new(1.5)))) {
		switch extension := filepath.Ext(name); {
		case strings.Contains(name, "HYPERLINK"):
			t.Errorf("a file is named %s", name)
		case extension == ".csv" && strings.Contains(strings.ReplaceAll(text, "'=HYPER", ""), "=HYPER"):
			t.Errorf("%s has a formula", name)
		case extension != ".csv" && strings.Contains(text, "<script>"):
			t.Errorf("%s has markup", name)
		case extension == ".svg" && xml.Unmarshal([]byte(text), new(struct{})) != nil:
			t.Errorf("%s is malformed", name)
		}
	}
}

func idle(change func(*experiments.World[int])) experiments.World[int] {
	w := experiments.World[int]{
		Name: "idle", Dt: 1, Weights: map[string]float64{"rest": 1},
		Profile: []byte(`{"format": 1, "actions": [{"name": "wait", "gene": "patience"}]}`),
		Game: tree.Bindings[int]{Verbs: map[string]func(int, tree.Call) tree.Status{
			"wait": func(int, tree.Call) tree.Status { return tree.Running },
		}},
	}
	w.Start = earning("rest", 1)
	change(&w)
	return w
}

func earning(stat string, amount float64) func(*rand.Rand, map[string]float64) experiments.Episode[int] {
	return func(*rand.Rand, map[string]float64) experiments.Episode[int] {
		stats := func(int) map[string]float64 { return map[string]float64{stat: amount} }
		return experiments.Episode[int]{Agents: []int{0}, Advance: func() bool { return false }, Stats: stats}
	}
}

func TestMistakesInAnAdditionAreNamed(t *testing.T) {
	type world = experiments.World[int]
	escaping := level()
	escaping.ID = "../up"
	for want, addition := range map[string]experiments.Addition{
		`claim "../up": its name must be`:  escaping,
		"no series":                        level(at(3, new(0.0), nil)),
		"needs Above, Below or both":       level(at(1, nil, nil)),
		"its Dt must be":                   idle(func(w *world) { w.Dt = 0 }),
		"score: is a reserved name":        idle(func(w *world) { w.Weights["score"] = 1 }),
		`unknown verb "wait"`:              idle(func(w *world) { w.Game.Verbs = nil }),
		"size: must be from 0 to 0, not 5": idle(func(w *world) { w.Numbers = map[string]experiments.Number{"size": {Default: 5}} }),
		`unknown stat "rset"`:              idle(func(w *world) { w.Start = earning("rset", 1) }),
		"stat rest is NaN":                 idle(func(w *world) { w.Start = earning("rest", math.NaN()) }),
		"an episode needs agents": idle(func(w *world) {
			w.Start = func(*rand.Rand, map[string]float64) experiments.Episode[int] { return experiments.Episode[int]{} }
		}),
	} {
		_, err := experiments.Run(t.Context(), t.TempDir(), experiments.Options{Quick: true}, addition)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}
