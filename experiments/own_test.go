package experiments_test

import (
	"encoding/xml"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
		{"./meadow compare meadow --controller random --controller gai --runs 20", "share of the picks"},
		{"./meadow optimise meadow --vary temperature=0:1 --budget 32 --runs 10", "Gain in score"},
		{"./meadow run heat --require-reproduced --out report", "heat  reproduced"},
		// The first release wrote this shard, with its own random picker and no shares.
		{"./meadow merge " + filepath.Join(clone, "experiments/testdata/meadow-shard") + " --out merged", "meadow  measured"},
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

func TestTheRandomPickerPlaysTheProfilesOwnActionsEvenly(t *testing.T) {
	world := idle(func(w *experiments.World[int]) {
		w.Profile = []byte(`{"format": 1, "cadence": 0, "temperature": 0, "actions": [
			{"name": "keen", "gene": "greed", "bias": 1000, "target": "foe", "tree": {"verb": "hit", "args": [2]}},
			{"name": "dull", "gene": "greed", "tree": {"wait": 0}},
			{"name": "shut", "gene": "greed", "gate": {"sensor": "foe", "below": 0}, "tree": {"wait": 0}}]}`)
		w.Game.Sensors = map[string]func(int) float64{"foe": func(int) float64 { return 1 }}
		w.Game.Verbs["hit"] = func(_ int, call tree.Call) tree.Status {
			if call.Target != 1 || call.Args[0] != 2 {
				panic("no target")
			}
			return tree.Success
		}
		w.Start = func(r *rand.Rand, numbers map[string]float64) experiments.Episode[int] {
			episode, frames := earning("rest", 1)(r, numbers), 0
			episode.Advance = func() bool { frames++; return frames < 1000 }
			return episode
		}
	})
	shares := report(t, experiments.Options{}, world)["data/idle-shares.csv"]
	for _, want := range []string{`keen,GAI,1,`, `dull,GAI,,,,,never picked`, `dull,random,0\.(49|50)`, `shut,random,,,,,never picked`} {
		if !regexp.MustCompile(want).MatchString(shares) {
			t.Errorf("no %s in\n%s", want, shares)
		}
	}
}

func TestAPanicNamesItsEpisodeAndKeepsTheFinishedOnes(t *testing.T) {
	dir, started, panicAt := t.TempDir(), 0, 8
	world := idle(func(w *experiments.World[int]) {
		w.Start = func(r *rand.Rand, numbers map[string]float64) experiments.Episode[int] {
			started++
			if started == panicAt {
				panic("no floor")
			}
			return earning("rest", 1)(r, numbers)
		}
	})
	options := experiments.Options{Quick: true, Workers: 1}
	_, err := experiments.Run(t.Context(), dir, options, world)
	want := `(?s)run 3 of random.* with seed \d+ panicked: no floor.*own_test.go`
	if err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
		t.Fatal(err)
	}
	if _, err := experiments.Run(t.Context(), dir, options, world); err != nil || started != 21 {
		t.Errorf("%v: %d episodes were started, want the 20 and the one that panicked", err, started)
	}
}
