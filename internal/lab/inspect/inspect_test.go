package inspect_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gailab/gailab/internal/conform/recording"
	"github.com/gailab/gailab/internal/core/tape"
	"github.com/gailab/gailab/internal/lab/inspect"
	"github.com/gailab/gailab/internal/lab/inspect/whatif"
)

func other(profile string) *inspect.Other {
	return &inspect.Other{Name: "other.json", Profile: must(whatif.Read([]byte(profile)))}
}

func whatIf(file []byte, profile string) whatif.Result {
	return must(inspect.New("", "s").AddRecording(file, other(profile))).WhatIf
}

// playWithOrders plays a game in which an order comes half-way.
func playWithOrders(profile string) (*game, []string) {
	g := newGame(profile, 3)
	intents := g.play(150, 0.1)
	g.brains[1].SetOrder("rest")
	return g, append(intents, g.play(150, 0.1)...)
}

// The game does not respond to picks, and every tick takes one draw. So playing it under the other profile gives what-if's right answer.
func TestWhatIfAgreesWithPlayingTheOtherProfile(t *testing.T) {
	g, recorded := playWithOrders(guard)
	for name, profile := range map[string]string{
		"temperature":    edited(guard, `"temperature": 0.3`, `"temperature": 0`),
		"gate":           edited(guard, `"above": 0.4`, `"above": {"signal": "dread"}`),
		"curve":          edited(guard, `{"signal": "alarm"}`, `{"signal": "alarm", "curve": [[0, 1], [1, 0]]}`),
		"another target": edited(guard, `"target": "ammo"`, `"target": "noise"`),
		"action renamed": edited(guard, `"name": "rest"`, `"name": "sleep"`),
		"signals swapped": edited(guard, `"signals": [`, `"signals": [
			{"name": "spare", "sensor": "food", "base": 1, "gene": "chaos", "gain": 1},`),
		"more of everything": edited(guard, `"actions": [`, `"genes": [{"id": "sloth", "default": 0.9}], "actions": [
			{"name": "hide", "gene": "sloth", "personal": {"product": [{"signal": "dread"}, 2]}, "tree": {"verb": "move"}},`),
	} {
		_, played := playWithOrders(profile)
		changed := 0
		for i := range played {
			if played[i] != recorded[i] {
				changed++
			}
		}
		result := whatIf(g.recording(), profile)
		if result.Decisions != len(recorded) || result.Changed != changed || result.Unknown != 0 {
			t.Errorf("%s: playing it changes %d of %d decisions, but what-if gives %+v", name, changed, len(recorded), result)
		}
		if (changed == 0) != (name == "signals swapped") {
			t.Errorf("%s changes %d decisions", name, changed)
		}
	}
}

func TestTheSameProfileChangesNothing(t *testing.T) {
	standard := string(must(os.ReadFile("../../bench/peers/standard.json")))
	cooling := edited(guard, `"gene": "aggression"`, `"gene": "aggression", "cooldown": 3`)
	for _, profile := range []string{guard, standard, cooling} {
		g, _ := playWithOrders(profile)
		result := whatIf(g.recording(), profile)
		if result.Decisions < 300 || result.Unchanged != result.Decisions || len(result.UnseenEdits) > 0 {
			t.Errorf("%+v", result)
		}
	}
	g, _ := playWithOrders(cooling)
	if result := whatIf(g.recording(), guard); result.Changed == 0 {
		t.Errorf("taking the cooldown away changes nothing: %+v", result)
	}
}

func TestWhatWasNeverTakenIsNotGuessed(t *testing.T) {
	g, recorded := playWithOrders(guard)
	attacks, attackOpen := 0, 0
	for i, intent := range recorded {
		g.frame = 1 + i/3
		if g.reading("enemy", i%3) > 0.4 {
			attackOpen++
		}
		if strings.HasPrefix(intent, "attack") {
			attacks++
		}
	}
	const newSignal = `"signals": [{"name": "hunger", "sensor": "noise", "base": 1, "gene": "chaos", "gain": 1}, `
	for _, c := range []struct {
		profile, needs string
		unknown        int
	}{
		{edited(guard, `{"sensor": "noise"}`, `{"sensor": "mana"}`), "sensor mana", len(recorded)},
		{edited(guard, `{"sensor": "noise"}`, `{"sensor": "ammo"}`), "sensor ammo", len(recorded) - attacks},
		{edited(guard, `{"signal": "alarm"}`, `{"sensor": "food"}`), "sensor food", attackOpen},
		{edited(guard, `"signals": [`, newSignal, `{"signal": "alarm"}`, `{"signal": "hunger"}`), "signal hunger", attackOpen},
		{edited(guard, `"sensor": "noise", "base"`, `"sensor": "enemy", "base"`), "signal alarm", attackOpen},
		{edited(guard, `"target": "ammo"`, `"target": "food"`), "sensor food", attacks},
	} {
		result := whatIf(g.recording(), c.profile)
		if result.Unknown != c.unknown || len(result.Needs) != 1 || result.Needs[0].What != c.needs {
			t.Errorf("%d decisions need the %s, but what-if gives %+v", c.unknown, c.needs, result)
		}
	}
	eager := whatIf(g.recording(), edited(guard, `"gene": "aggression"`, `"gene": "aggression", "bias": 1000`))
	if want := attackOpen - attacks; eager.Changed != want || eager.UnknownTargets != want {
		t.Errorf("%d decisions turn to an attack whose target was not read, but what-if gives %+v", want, eager)
	}
}

func TestAReadingOfTheActCounts(t *testing.T) {
	const profile = `{"format": 1, "cadence": 0,
		"actions": [{"name": "a", "gene": "chaos", "tree": {"verb": "move", "args": [{"sensor": "food"}]}}]}`
	g := newGame(profile, 1)
	g.play(20, 0.1)
	if result := whatIf(g.recording(), edited(profile, `"gene"`, `"gate": {"sensor": "food", "above": 2}, "gene"`)); result.Changed != 20 {
		t.Errorf("%+v", result)
	}
}

func TestEditsThatCannotBeSeenAreNamed(t *testing.T) {
	g, _ := playWithOrders(guard)
	result := whatIf(g.recording(), edited(guard, `"cadence": 0`, `"cadence": 1`, `"base": 2`, `"base": 2, "rise": 1`,
		`"wait": 0.3`, `"wait": 0.4`, `"gene": "patience"`, `"gene": "patience", "hold": true, "decideOnEnd": true, "cooldown": 2`))
	want := []string{
		"the cadence", "the timing of the signal dread", "the tree of patrol",
		"the hold of rest", "the decideOnEnd of rest", "the cooldown of rest",
	}
	if diff := cmp.Diff(want, result.UnseenEdits); diff != "" || result.Changed != 0 {
		t.Error(diff, result.Changed)
	}
}

func TestEachRecordedProfileHasItsOwnCounts(t *testing.T) {
	named := edited(guard, `"format": 2`, `"format": 2, "name": "guard"`)
	boss := edited(guard, `"name": "rest"`, `"name": "roar"`, `"wait": 0.3`, `"wait": 2`)
	g := newGame(named, 2)
	g.play(10, 0.5)
	g.profile = newGame(boss, 0).profile
	g.join("boss")
	g.profile = newGame(named+"\n", 0).profile
	g.join("guard 3")
	roars := strings.Count(strings.Join(g.play(50, 0.5), " "), "roar")
	result := whatIf(g.recording(), named)
	want := []whatif.Share{
		{Name: "guard", First: whatif.Place{Agent: "guard 1", Time: 0.5}, Decisions: 170, Equal: true, SameName: true},
		{
			First: whatif.Place{Agent: "boss", Time: 5.5}, Decisions: 50, Changed: roars,
			MissingActions: []string{"roar"}, UnseenEdits: []string{"the tree of patrol"},
		},
	}
	diff := cmp.Diff(want, result.Profiles, cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(whatif.Share{}, whatif.Place{}))
	if diff != "" || roars == 0 {
		t.Error(diff, roars)
	}
}

// differing returns a recording of one guard, whose runtime has a wrong score in its tenth decision.
func differing() []byte {
	g, decisions := newGame(guard, 1), 0
	g.play(150, 0.1)
	file := slices.Clone(g.recording())
	must(recording.Scan(file, func(r recording.Record) error {
		if r.Tag != tape.Decision {
			return nil
		}
		decisions++
		if decisions == 10 {
			binary.LittleEndian.PutUint64(r.Body[16:], math.Float64bits(7))
		}
		return nil
	}))
	return file
}

func TestADecisionThatGoDoesNotMakeIsUnknown(t *testing.T) {
	report := must(inspect.New("", "s").AddRecording(differing(), other(guard)))
	if result := report.WhatIf; result.Unknown != 1 || result.Unchanged != 149 || result.Needs[0].What != whatif.RuntimeDiffers {
		t.Errorf("%+v", result)
	}
	if len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], "guard 1 at 1 s: the score of patrol was 7") {
		t.Error(report.Warnings)
	}
}

// A cut can fall between a think and its act, whose decision still counts.
func TestEveryCutOfARecordingGivesAPage(t *testing.T) {
	file, profile, opened := must(os.ReadFile(story)), other(guard), 0
	for length := 0; length < len(file); length += 148 {
		page := inspect.New("", "s")
		report, err := page.AddRecording(file[:length], profile)
		if report.Ticks == 0 && err != nil {
			continue
		}
		opened++
		if err != nil || report.WhatIf.Decisions != report.Decisions {
			t.Fatalf("cut at %d: %v, with %d of %d decisions", length, err, report.WhatIf.Decisions, report.Decisions)
		}
		if opened%20 == 0 {
			check(page.Write(t.Context(), filepath.Join(t.TempDir(), "page.html")))
		}
	}
	if opened < 100 {
		t.Errorf("only %d cuts opened", opened)
	}
}

func TestEachKindOfFileReplacesOnlyItsOwn(t *testing.T) {
	const released = "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" +
		"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>An episode in the colony</title>"
	dir, page := t.TempDir(), inspect.New("", "s")
	path := func(name string) string { return filepath.Join(dir, name) }
	report := must(page.AddRecording(must(os.ReadFile(story)), nil))
	check(page.Write(t.Context(), path("page")))
	check(inspect.WriteRecording(path("recording"), must(os.ReadFile(story))))
	check(inspect.WriteResult(path("result"), report.WhatIf))
	for name, text := range map[string]string{
		"released": released, "empty": "", "profile": guard, "notes": "GAI\nnotes",
		"own page": strings.Replace(released, "An episode", "Me", 1),
	} {
		check(os.WriteFile(path(name), []byte(text), 0o666))
	}
	for want, kind := range map[string]inspect.FileKind{
		"empty page released": inspect.PageFile, "empty recording": inspect.RecordingFile, "empty result": inspect.ResultFile,
	} {
		var replaceable []string
		for _, entry := range must(os.ReadDir(dir)) {
			if kind.CheckReplaceable(path(entry.Name())) == nil {
				replaceable = append(replaceable, entry.Name())
			}
		}
		if got := strings.Join(replaceable, " "); got != want {
			t.Errorf("it would replace %q, and not %q", got, want)
		}
	}
}

func TestAPageIsTheSameEachTime(t *testing.T) {
	var pages [2][]byte
	for i := range pages {
		page, path := inspect.New("", "s"), filepath.Join(t.TempDir(), "page.html")
		must(page.AddRecording(must(os.ReadFile(story)), other(guard)))
		check(page.Write(t.Context(), path))
		pages[i] = must(os.ReadFile(path))
	}
	if !bytes.Equal(pages[0], pages[1]) {
		t.Error("two pages of one recording differ")
	}
}

// BenchmarkTenMinutes writes the page of 20 agents at 60 Hz. TestEveryFrameOfTenMinutesCanBeReached logs how long that takes to open.
func BenchmarkTenMinutes(b *testing.B) {
	file := tenMinutes(b)
	hotter := other(edited(string(must(os.ReadFile("../../bench/peers/standard.json"))), `"cadence"`, `"temperature": 0.3, "cadence"`))
	for _, profile := range []*inspect.Other{nil, hotter} {
		b.Run(map[bool]string{false: "plain", true: "what-if"}[profile != nil], func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "page.html")
			for b.Loop() {
				page := inspect.New("ten minutes", "s")
				must(page.AddRecording(file, profile))
				check(page.Write(b.Context(), path))
			}
			b.ReportMetric(float64(len(file))/1e6, "MB-recorded")
			b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6, "MB-page")
		})
	}
}
