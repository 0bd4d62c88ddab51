package gai_test

// What a brain computes is tested through the port protocol, in package
// conformance. These tests cover what only Go code can reach.

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
)

// A soldier is the game of testdata/soldier.json.
type soldier struct {
	ticks  int // readings of underFire, which a brain takes once a tick
	halts  int
	danger float64
	onVerb func()
}

func soldierGame() tree.Bindings[*soldier] {
	verb := func(s *soldier, c tree.Call) tree.Status {
		if s.onVerb != nil {
			s.onVerb()
		}
		if c.First || c.Rand.Float64() < 0.7 {
			return tree.Running
		}
		return tree.Success
	}
	halt := func(s *soldier, _ int) { s.halts++ }
	return tree.Bindings[*soldier]{
		Sensors: map[string]func(*soldier) float64{
			"underFire": func(s *soldier) float64 { s.ticks++; return s.danger + float64(s.ticks/40%2) },
			"enemy":     func(s *soldier) float64 { return float64(s.ticks/25%4 - 1) },
		},
		Verbs: map[string]func(*soldier, tree.Call) tree.Status{"patrol": verb, "shoot": verb, "hide": verb},
		Halts: map[string]func(*soldier, int){"patrol": halt, "shoot": halt, "hide": halt},
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func soldierText() []byte { return must(os.ReadFile("testdata/soldier.json")) }

func soldierProfile() *gai.Profile[*soldier] { return must(gai.Load(soldierText(), soldierGame())) }

func newSoldier(profile *gai.Profile[*soldier], s *soldier, salt int) *gai.Brain[*soldier] {
	return must(profile.NewBrain(s, must(gai.Preset("grunt")), uint32(salt)))
}

func newSquad(t testing.TB, soldiers []soldier) *gai.Squad[*soldier] {
	squad, profile := new(gai.Squad[*soldier]), soldierProfile()
	for id := range soldiers {
		check(t, squad.Join(id, newSoldier(profile, &soldiers[id], id)))
	}
	return squad
}

func TestTicksAllocateNothing(t *testing.T) {
	soldiers := make([]soldier, 4)
	squad := newSquad(t, soldiers)
	// AllocsPerRun rounds down, so all the ticks are one run.
	allocations := testing.AllocsPerRun(1, func() {
		for i := range 2000 {
			check(t, squad.Tick(float64(1+i%3)/60))
		}
	})
	decisions := squad.Members()[0].Brain.Decisions()
	if allocations != 0 || decisions < 100 || soldiers[0].halts == 0 {
		t.Errorf("%v allocations, over %d decisions and %d halts", allocations, decisions, soldiers[0].halts)
	}
}

func TestBrainsOfOneProfileRunSideBySide(t *testing.T) {
	profile, saves := soldierProfile(), make([]string, 4)
	var group sync.WaitGroup
	for i := range saves {
		group.Go(func() {
			brain := newSoldier(profile, new(soldier), 0)
			for range 500 {
				_ = brain.Tick(0.1)
			}
			saves[i] = string(must(brain.Save()))
		})
	}
	group.Wait()
	if len(slices.Compact(saves)) != 1 {
		t.Error("equal brains ended differently")
	}
}

func TestBadDtChangesNothing(t *testing.T) {
	brain := newSoldier(soldierProfile(), new(soldier), 0)
	before := must(brain.Save())
	for _, dt := range []float64{-1, math.NaN(), math.Inf(1)} {
		wantError(t, brain.Tick(dt), "dt: must be from 0")
	}
	if string(must(brain.Save())) != string(before) {
		t.Error("a refused tick changed the brain")
	}
}

func TestInfiniteReadingsLeaveASaveableBrain(t *testing.T) {
	for _, reading := range []float64{math.Inf(1), math.Inf(-1), math.NaN()} {
		profile := soldierProfile()
		brain := newSoldier(profile, &soldier{danger: reading}, 0)
		for range 50 {
			check(t, brain.Tick(0.1))
		}
		must(profile.Resume(new(soldier), must(brain.Save())))
		if counted := brain.NaNReadings() == 50; counted != math.IsNaN(reading) {
			t.Errorf("%d NaN readings of %v", brain.NaNReadings(), reading)
		}
	}
}

func TestAVerbMayHaltItsOwnBrainButNotTickOrSaveIt(t *testing.T) {
	s := new(soldier)
	brain := newSoldier(soldierProfile(), s, 0)
	s.onVerb = func() {
		wantError(t, brain.Tick(1), "own verb")
		_, err := brain.Save()
		wantError(t, err, "own verb")
		brain.Halt()
	}
	check(t, brain.Tick(0.1))
	if action, _ := brain.Intent(); action != "" || brain.Status() != tree.Idle || s.halts != 1 {
		t.Errorf("intent %q, status %v, %d halts", action, brain.Status(), s.halts)
	}
}

func TestAVerbMayChangeItsSquad(t *testing.T) {
	soldiers := make([]soldier, 5)
	var acted []int
	squad := newSquad(t, soldiers[:4])
	for id := range soldiers {
		soldiers[id].onVerb = func() { acted = append(acted, id) }
	}
	soldiers[0].onVerb = func() {
		check(t, squad.Leave(0))
		check(t, squad.Kill(1))
		check(t, squad.Leave(3))
		check(t, squad.Join(4, newSoldier(soldierProfile(), &soldiers[4], 4)))
	}
	check(t, squad.Tick(0.1))
	if !slices.Equal(acted, []int{2}) {
		t.Errorf("members %v acted, want only 2", acted)
	}
}

func TestSquadRefusals(t *testing.T) {
	squad := newSquad(t, make([]soldier, 1))
	wantError(t, squad.Join(1, nil), "has no brain")
	wantError(t, squad.Join(1, squad.Members()[0].Brain), "has the brain of member 0")
	_, err := gai.ResumeSquad(must(squad.Save()), func(int) (*gai.Profile[*soldier], *soldier) { return nil, nil })
	wantError(t, err, "members[0].id: the game has no member 0")
}

func TestMisusedTypesGiveErrors(t *testing.T) {
	_, err := new(gai.Pool).Add(gai.Genome{"a": 1})
	wantError(t, err, "NewPool")
	wantError(t, new(gai.Brain[int]).Tick(1), "zero Brain")
	wantError(t, new(gai.Squad[int]).Join(1, new(gai.Brain[int])), "has no brain")
	wantError(t, json.Unmarshal(soldierText(), new(gai.Spec)), "gai.Load")
	wantError(t, json.Unmarshal([]byte(`{"wait":1}`), new(tree.Node)), "tree.Load")
}

func TestAZeroBrainOrRunnerHasNothingToShowOrHalt(t *testing.T) {
	brain, runner := new(gai.Brain[int]), new(tree.Runner[int])
	brain.Halt()
	runner.Halt()
	_, explained := brain.Explain()
	if explained || brain.Genome() != nil || brain.Dropped() != nil || brain.Decisions()+brain.NaNReadings()+runner.NaNReadings() != 0 {
		t.Errorf("a zero brain is %+v, and a zero runner %+v", brain, runner)
	}
}

func TestGenomesAreCopiedAndChecked(t *testing.T) {
	genome := gai.Genome{"caution": 0.25}
	brain := must(soldierProfile().NewBrain(new(soldier), genome, 0))
	pool := must(gai.NewPool(0, nil, gai.DefaultBreeding()))
	must(pool.Add(genome)).Genome["caution"] = 1
	genome["caution"] = 1
	brain.Genome()["caution"] = 1
	if brain.Genome()["caution"] != 0.25 || pool.Members()[0].Genome["caution"] != 0.25 {
		t.Error("a caller's change reached the runtime's copy")
	}
	if seed := must(gai.Genome{"a": 0.5}.Seed(0)); seed != 137183410 {
		t.Errorf("seed %d", seed)
	}
	_, err := gai.Genome{"a": math.NaN()}.Seed(0)
	wantError(t, err, "a: must be from 0 to 1")
	_, err = soldierProfile().NewBrain(nil, gai.Genome{"cuation": 1}, 0)
	wantError(t, err, `genome: unknown gene "cuation"; did you mean "caution"?`)
}

func TestSpecMatchesItsJSON(t *testing.T) {
	enemy := tree.Test{Sensor: "enemy", Above: tree.Const(-1)}
	hide := tree.Timeout(tree.Const(3), tree.Parallel(tree.Verb("hide"), tree.Wait(tree.Gene("patience", 2, 0.1))))
	burst := tree.Repeat(tree.Const(2), tree.Verb("shoot", tree.Gene("aim", 1, 0)))
	calm := tree.Inverter(tree.Condition(tree.Test{Signal: "threat", Above: tree.Const(0.9)}))
	attack := tree.ReactiveSelector(tree.Cooldown(tree.Const(1), burst), tree.Sequence(calm, tree.Verb("patrol")))
	spec := gai.Spec{
		Genes:   []gai.GeneSpec{{ID: "aim", Default: 0.6}},
		Cadence: new(0.2),
		Signals: []gai.SignalSpec{{Name: "threat", Sensor: "underFire", Base: 2, Gene: "caution", Gain: 1}},
		Actions: []gai.ActionSpec{
			{Name: "patrol", Gene: "discipline", Demand: tree.Const(0.5)},
			{Name: "hide", Gene: "caution", Smell: tree.Signal("threat", 1, 0), Hold: true, DecideOnEnd: true, Tree: hide},
			{Name: "attack", Gene: "aggression", Gate: []tree.Test{enemy}, Target: "enemy", Tree: attack},
		},
	}
	if must(gai.Compile(spec, soldierGame())).Fingerprint() != soldierProfile().Fingerprint() {
		t.Errorf("the spec differs from the file:\n%s", must(json.Marshal(spec)))
	}
	spec.Temperature = new(math.NaN())
	spec.Signals[0].Gain = math.Inf(1)
	spec.Actions[0].Bias = tree.Const(math.NaN())
	_, err := gai.Compile(spec, soldierGame())
	for _, place := range []string{"temperature", "signals[0].gain", "actions[0].bias"} {
		wantError(t, err, place+": must be a number")
	}
}

func TestBindingMistakesAreNamed(t *testing.T) {
	game := soldierGame()
	game.Halts["patrool"] = func(*soldier, int) {}
	game.Sensors["enemy"] = nil
	_, err := gai.Load(soldierText(), game)
	wantError(t, err, `halts: unknown verb "patrool"; did you mean "patrol"?`)
	wantError(t, err, `actions[2].target: unknown sensor "enemy"`)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := string(soldierText())
	variants := map[string]string{"BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n")}
	for name, text := range variants {
		p, err := gai.Load([]byte(text), soldierGame())
		if err != nil || p.Fingerprint() != soldierProfile().Fingerprint() {
			t.Errorf("%s: %v", name, err)
		}
	}
	for text, want := range map[string]string{
		"{\n \"format\": 1,\n}":             "profile: line 3, column 1: JSON allows no comma after the last item",
		"{\n // mine\n}":                    "line 2, column 2: JSON allows no comments",
		"{\"cadence\": 1,\n\"cadence\": 2}": `line 2, column 9: repeats the key "cadence"`,
		"\xff\xfe{\x00}\x00":                "is not UTF-8",
		"":                                  "is not JSON",
		clean + clean:                       "is not JSON",
		`{"format": 3, "later": true}`:      "format: only formats 1 and 2 can be read",
		`{"format": 1, "cadence": 1e999}`:   "cadence: must be from 0",
		strings.Repeat(" ", 1<<20) + "{}":   "larger than the limit of 1 MiB",
		strings.Repeat("[", 201) + strings.Repeat("]", 201): "nests deeper than 200",
		strings.Repeat("[", 1<<19):                          "is not JSON",
	} {
		_, err := gai.Load([]byte(text), soldierGame())
		wantError(t, err, want)
	}
}

func TestExplanationTable(t *testing.T) {
	brain := newSoldier(soldierProfile(), new(soldier), 0)
	if _, ok := brain.Explain(); ok {
		t.Error("an explanation before any decision")
	}
	check(t, brain.Think(0.1))
	why, _ := brain.Explain()
	lines := strings.Split(why.String(), "\n")
	action, _ := brain.Intent()
	showsDraw := strings.Contains(why.String(), fmt.Sprintf("picked by draw %.3f", why.Draw))
	if why.Picked != action || len(lines) != 5 || !strings.HasSuffix(lines[3], "gated") || !showsDraw {
		t.Errorf("picked %q:\n%v", action, why)
	}
}

// Files of format 1 must open, whole, in every later version.
func TestStoredSavesOpenUnchanged(t *testing.T) {
	type saver interface{ Save() ([]byte, error) }
	profile := soldierProfile()
	for name, resume := range map[string]func([]byte) (saver, error){
		"brain": func(text []byte) (saver, error) { return profile.Resume(new(soldier), text) },
		"pool":  func(text []byte) (saver, error) { return gai.ResumePool(text) },
		"squad": func(text []byte) (saver, error) {
			return gai.ResumeSquad(text, func(int) (*gai.Profile[*soldier], *soldier) { return profile, new(soldier) })
		},
	} {
		stored := must(os.ReadFile("testdata/format1-" + name + ".json"))
		if again := must(must(resume(stored)).Save()); string(again) != strings.TrimSpace(string(stored)) {
			t.Errorf("the %s came back as\n%s", name, again)
		}
	}
}

func BenchmarkTick(b *testing.B) {
	brain := newSoldier(soldierProfile(), new(soldier), 0)
	b.ReportAllocs()
	for b.Loop() {
		_ = brain.Tick(1.0 / 60)
	}
}
