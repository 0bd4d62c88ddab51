//go:build browser

package examples_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/dev/browser"
	"github.com/gailab/gailab/internal/sim/worlds"
)

// wantTemperature checks the slider, its box and the export.
func (e example) wantTemperature(when, want string) {
	e.t.Helper()
	exported := fmt.Sprint(decode[struct{ Temperature float64 }](e.t, e.export()).Temperature)
	got := []string{e.value("temperature"), e.value("temperature:exact"), exported}
	wantSame(e.t, "the temperature "+when, []string{want, want, want}, got)
}

// wantNoExport presses Export, and wants the page to offer no file.
func (e example) wantNoExport() {
	e.t.Helper()
	e.Run(`window.files = 0; window.make ??= URL.createObjectURL; URL.createObjectURL = (blob) => (files++, make(blob))`)
	e.click("#export")
	wantSame(e.t, "the count of exports", 0, browser.Eval[int](e.Page, "files"))
	wantSame(e.t, "whether the reason is hidden", false, property[bool](e, "#export-problem", "hidden"))
}

func TestTheBenchLosesNoEdit(t *testing.T) {
	e := openPaused(t, "bench")
	e.enter("temperature", "0.61")
	e.enter("reading.alarm", "0.83")
	e.Reload()
	e.wantTemperature("after a reload", "0.61")
	wantSame(t, "a reading after a reload", "0.83", e.value("reading.alarm"))

	e.visit("trees").Back()
	e.wantTemperature("after Back", "0.61")

	e.press("#world", browser.ArrowDown)
	e.wantTemperature("of the next world", "0.14")
	e.wantText("#world", "colony (edited)")
	e.press("#world", browser.ArrowUp)
	e.wantTemperature("after two arrow keys", "0.61")

	e.upload("mine.json", ownProfile, "#title")
	e.enter("temperature", "0.72")
	e.upload("mine.json", ownProfile, "#title")
	e.await(`document.getElementById("title").textContent.includes("mine.json (2)")`)
	e.click("#close")
	e.wantTemperature("after loading files", "0.61")
	e.choose("world", "file:mine.json")
	e.wantTemperature("of a file that was loaded again", "0.72")

	e.Type(id("temperature:exact"), "0.33")
	e.Reload()
	e.wantTemperature("that was typed, and never entered", "0.33")

	e.click("#revert")
	wantSame(t, "the export with all edits undone", ownProfile, string(e.export()))
	e.click("#undo")
	e.wantTemperature("after undoing that", "0.33")
}

func TestTheBenchOpensAStoredDraft(t *testing.T) {
	e := openPaused(t, "bench")
	stored, err := os.ReadFile("testdata/draft.json")
	must(t, err)
	// This is also what the page hears when another tab stores a draft.
	e.Run(fmt.Sprintf(`localStorage["gai-lab/bench/1/file:cat.json"] = %q; dispatchEvent(new StorageEvent("storage"))`, stored))
	e.choose("world", "file:cat.json")
	e.unfold("genome")
	got := []string{e.value("cadence"), e.value("temperature:exact"), e.value("reading.sun"), e.value("genome.patience:exact")}
	wantSame(t, "the draft's numbers", []string{"3", "-2", "0.25", "0.125"}, got)
}

func TestTheBenchWarnsIfItCannotStoreEdits(t *testing.T) {
	e := openPaused(t, "bench")
	e.Run(`for (let size = 1 << 22, i = 0; size > 0; i++) try { localStorage.setItem(i, "x".repeat(size)) } catch { size >>= 1 }`)
	e.enter("temperature", "0.61")
	wantSame(t, "whether the warning is hidden", false, property[bool](e, "#unstored", "hidden"))
	e.press("#world", browser.ArrowDown+browser.ArrowUp)
	e.wantTemperature("with the storage full", "0.61")
	e.Dialog(true, e.Reload)
}

func TestARefusalStopsTheExport(t *testing.T) {
	e := openPaused(t, "bench")
	e.Type(id("temperature:exact"), "-1")
	e.wantNoExport()
	e.enter("cadence", "2")
	e.Reload()
	e.wantNoExport()
	e.wantText("#edit-problem", "temperature: must be from 0 to")
	wantSame(t, "the refused box", "-1", e.value("temperature:exact"))
	e.checkLayout("-refused-number")

	e.enter("temperature", "0.2")
	e.wantTemperature("once mended", "0.2")
	e.enter("temperature", browser.Backspace)
	e.wantText("#edit-problem", "temperature: must be a number")
	e.wantNoExport()
	e.click("#discard")
	e.wantTemperature("once a refusal is discarded", "0.2")

	e.Type(id("temperature:exact"), "0.45")
	e.wantTemperature("that was typed just before the export", "0.45")
}

func TestTheBenchEditsTheText(t *testing.T) {
	e := openPaused(t, "bench")
	e.unfold("profile-text")
	e.enter("cadence", "2")
	wantSame(t, "the text", strings.Replace(string(worlds.Colony.Profile), `"cadence": 1`, `"cadence": 2`, 1), e.value("text"))

	const unfinished = `{"format":1,"temperature":0.5,"actions":[{"name":"nap","gene":"greed"}]`
	e.Type("#text", unfinished)
	e.wantText("#edit-problem", "is not JSON")
	e.wantNoExport()
	wantSame(t, "whether a slider is locked", true, property[bool](e, "#cadence", `matches(":disabled")`))
	e.Reload()
	wantSame(t, "a refused text after a reload", unfinished, e.value("text"))

	e.press("#text", browser.End+"}")
	e.wantText("#readout", "Doing: nap")
	e.wantTemperature("of a typed text", "0.5")
	wantSame(t, "the export", unfinished+"}", string(e.export()))
	e.checkLayout("-text")
}
