//go:build browser

package examples_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/dev/browser"
	"github.com/gailab/gailab/internal/sim/profileedit"
	"github.com/gailab/gailab/internal/sim/worlds"
)

const markup = `<img src=x onerror=console.error(1)>`

const ownProfile = `{
  "format": 1, "name": "Bär ` + markup + `",
  "genes": [{"id": "thirst", "default": 0.9}],
  "signals": [{"name": "dry", "sensor": "constructor", "base": 1, "gene": "thirst", "gain": 1}],
  "actions": [
    {"name": "drink", "gene": "thirst", "gate": {"sensor": "seesWater"}, "target": "well", "smell": {"signal": "dry"}},
    {"name": "nap", "gene": "patience", "tree": {"sequence": [{"verb": "toString"}, {"wait": 1}]}}
  ]
}`

// upload chooses a file, and waits for an element to name it.
func (e example) upload(name, content, answer string) {
	e.t.Helper()
	path := filepath.Join(e.t.TempDir(), name)
	must(e.t, os.WriteFile(path, []byte(content), 0o666))
	e.ChooseFile("#file", path)
	e.await(fmt.Sprintf("document.querySelector(%q).textContent.includes(%q)", answer, name))
}

// export returns the file that the browser saves.
func (e example) export() []byte {
	e.t.Helper()
	name, text := e.Download(func() { e.click("#export") })
	wantSame(e.t, "the export's name", "tuned.json", name)
	return text
}

func (e example) wantChange(selector, cause string, act func()) {
	e.t.Helper()
	before := e.text(selector)
	act()
	if e.text(selector) == before {
		e.t.Errorf("%s left %s at %q", cause, selector, before)
	}
}

func TestTheBenchExportsWhatEachWorldLoads(t *testing.T) {
	e := openPaused(t, "bench")
	for _, world := range worlds.All {
		e.wantText("#command", "experiment sweep "+world.Name+" --profile tuned.json")
		e.stepBesideGo(2 * second)
		action, signal := "actions."+e.text("#scores .decision-name"), "signals."+e.text("#signal-values td")
		e.unfold("actions", action, "signals", signal)
		var edits []profileedit.Edit
		for path, x := range map[string]float64{"temperature": 0.3125, "cadence": 7, action + ".bias": 1.5, signal + ".gain": -0.25} {
			e.enter(path, fmt.Sprint(x))
			edits = append(edits, profileedit.Set(path, x))
		}
		e.stepBesideGo(second)

		exported := e.export()
		_, err := world.LoadGAI(exported, engine.Ablation{})
		must(e.t, err)
		want, err := profileedit.Apply(world.Profile, edits...)
		must(e.t, err)
		wantSame(e.t, world.Name+"'s export", decode[any](e.t, want), decode[any](e.t, exported))
		e.press("#world", browser.ArrowDown)
	}
}

func TestTheBenchAnswersItsDials(t *testing.T) {
	e := openPaused(t, "bench")
	e.step(4 * second)
	e.wantChange("#scores", "the temperature", func() { e.drag("temperature", 0.3) })
	e.wantChange("#scores", "a shut gate", func() { e.press(id("reading.canWork"), browser.Home) })
	e.wantText(action("guard"), "Gate shut: canWork is 0, and must be above 0.")
	e.press(id("reading.canWork"), browser.End)
	e.drag("reading.alarm", 0.99)
	e.step(5 * second)
	e.wantWithin("the threat, after a long alarm", e.bar("#signal-values", 1), 0.95, 1)

	e.unfold("genome")
	e.wantChange("#scores", "a preset", func() { e.press("#preset", browser.End) })
	e.wantChange("#scores", "a gene", func() { e.drag("genome.aggression", 0.6) })
	e.click("#readings > summary")
	e.unfold("actions", "actions.guard")
	e.wantChange("#scores", "a bias", func() { e.press(id("actions.guard.bias"), browser.PageDown) })
	e.stepBesideGo(second)
	e.checkLayout("-action")
	e.Resize(phoneWidth, height)
	e.Reveal(id("actions.guard.bias"))
	e.wantWithin("the top of the scores, far down a phone's page", property[float64](e, ".scores", "getBoundingClientRect().top"), -1, 1)

	scores := e.text("#scores")
	e.enter("temperature", "-1")
	e.wantText("#edit-problem", "temperature: must be from 0 to")
	e.enter("genome.greed", "2")
	e.wantText("#edit-problem", "genome.greed: must be from 0 to 1")
	wantSame(e.t, "the slider of a refused gene", "0.5", e.value("genome.greed"))
	wantSame(e.t, "the scores, after refusals", scores, e.text("#scores"))
}

func TestTheBenchLoadsFiles(t *testing.T) {
	e := openPaused(t, "bench")
	e.OpensFileChooser(func() { e.click("#load") })
	windows := strings.ReplaceAll(ownProfile, "\n", "\r\n")
	files := map[string]string{"plain.json": ownProfile, "marked.json": "\ufeff" + windows}
	for name, order := range map[string]unicode.Endianness{"little.json": unicode.LittleEndian, "big.json": unicode.BigEndian} {
		var err error
		files[name], err = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		must(e.t, err)
	}
	for name, content := range files {
		e.upload(name, content, "#title")
		e.wantText("#title", "Bär "+markup)
	}
	e.wantText("#command", "-- GAME")
	e.press("#cadence", browser.Home)
	decisions := e.number("#readout", "Decisions:")
	e.stepBesideGo(2 * second)
	wantSame(t, "the decisions at cadence 0", decisions+2*second, e.number("#readout", "Decisions:"))

	kept, scores := e.export(), e.text("#scores")
	for name, bad := range map[string]struct{ content, message string }{
		"empty.json": {"", "profile: is not JSON"},
		"comma.json": {"{\"format\": 1,\n\n}", "line 3"},
		"latin.json": {strings.Replace(ownProfile, "ä", "\xe4", 1), "line 2 is not UTF-8"},
		"null.json":  {`{"format": 1, "actions": [null]}`, "actions[0]: must be an object, not null"},
		"misspelt.json": {strings.Replace(ownProfile, "patience", "patiense", 1),
			`actions[1].gene: unknown gene "patiense"; did you mean "patience"?`},
		"markup.json": {strings.Replace(ownProfile, "seesWater", markup, 1), `actions[0].gate.sensor: unknown sensor "` + markup},
	} {
		e.upload(name, bad.content, "#file-problem")
		e.wantText("#file-problem", bad.message)
	}
	wantSame(e.t, "the scores, after bad files", scores, e.text("#scores"))
	wantSame(e.t, "the export, after bad files", string(kept), string(e.export()))
	e.checkLayout("-refusal")

	e.upload("mine.json", string(worlds.Market.Profile), "#title")
	e.wantText("#command", "sweep market")
	wantSame(e.t, "the problem, after a good file", "", e.text("#file-problem"))
}

const grenadierProfile = `{
  "format": 2, "temperature": 0,
  "trees": {"constructor": {"sequence": [{"verb": "aim"}, {"wait": 0.25}]}},
  "actions": [
    {"name": "grenade", "gene": "chaos", "bias": 100, "cooldown": 600, "tree": {"use": "constructor"}},
    {"name": "hide", "gene": "caution", "personal": {"sensor": "cover", "curve": [[0, 0], [1, 4]]}}
  ]
}`

func TestTheBenchTunesFormat2(t *testing.T) {
	e := openPaused(t, "bench")
	e.upload("grenadier.json", grenadierProfile, "#title")
	e.stepBesideGo(2 * second)
	e.wantText(action("grenade"), "Still cooling down: 59")

	e.unfold("trees", "trees.constructor", "actions", "actions.hide")
	e.enter("trees.constructor.sequence.1.wait", "0.75")
	e.wantChange("#scores", "a point of a curve", func() { e.enter("actions.hide.personal.curve.1.1", "2") })
	e.stepBesideGo(second)
	e.wantText(action("grenade"), "Still cooling down: 59")

	want := strings.NewReplacer("0.25", "0.75", "[1, 4]", "[1, 2]").Replace(grenadierProfile)
	wantSame(e.t, "the export", want, string(e.export()))
}
