//go:build browser

package browser_test

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/dev/browser"
)

func TestMain(m *testing.M) { browser.Main(m) }

const controls = "testdata/controls.html"

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s is %v, not %v", what, got, wanted)
	}
}

func TestMouseAndKeys(t *testing.T) {
	p := browser.Open(t, controls, 800, 600)
	box := p.Reveal("#slider")
	p.Drag(box.X+box.Width/2, box.Y+box.Height/2, box.X+box.Width, box.Y+box.Height/2)
	p.Press("#slider", browser.ArrowLeft+browser.ArrowLeft)
	want(t, "the slider", browser.Eval[string](p, "slider.value"), "98")
	p.Type("#words", "Bär 1.5")
	p.Press("", browser.Shift+browser.ArrowLeft+"x"+browser.Home+"<")
	want(t, "the field", browser.Eval[string](p, "words.value"), "<Bär 1.x")
	p.Wheel(100, 300, 200)
	p.Await("scrollY > 0")
	p.Click("#far")
	want(t, "whether the click is real", p.Text("#said"), "true")
}

func TestFilesDialogsAndErrors(t *testing.T) {
	p := browser.Open(t, controls, 800, 600)
	path := filepath.Join(t.TempDir(), "chosen.txt")
	if err := os.WriteFile(path, []byte("chosen"), 0o666); err != nil {
		t.Fatal(err)
	}
	p.OpensFileChooser(func() { p.Click("#load") })
	p.ChooseFile("#file", path)
	p.Await(`said.textContent === "chosen"`)
	for range 2 {
		name, content := p.Download(func() { p.Click("#save") })
		want(t, "the download", name+" "+string(content), "saved.txt kept")
	}
	for accept, said := range map[bool]string{true: "true", false: "false"} {
		want(t, "the question", p.Dialog(accept, func() { p.Click("#ask") }), "Sure?")
		want(t, "the answer", p.Text("#said"), said)
	}
	want(t, "the exception", strings.Contains(p.ConsoleError(func() { p.Click("#throw") }), "thrown"), true)
	want(t, "the error", p.ConsoleError(func() { p.Run(`console.error("logged")`) }), "logged")

	p.Run(`onbeforeunload = (event) => event.preventDefault()`)
	p.Dialog(true, p.Reload)
	want(t, "the text after leaving", p.Text("#said"), "")
}

func TestHistoryAndStorage(t *testing.T) {
	for range 2 {
		t.Run("a page", func(t *testing.T) {
			p := browser.Open(t, controls, 800, 600)
			want(t, "the storage at first", browser.Eval[int](p, "localStorage.length"), 0)
			p.Run(`localStorage.kept = "yes"; window.mark = 1`)
			p.Reload()
			want(t, "what a reload leaves", browser.Eval[string](p, "localStorage.kept + window.mark"), "yesundefined")
			p.Follow("#away")
			want(t, "the title", browser.Eval[string](p, "document.title"), "A page with no dark theme")
			p.Back()
			want(t, "the title after Back", browser.Eval[string](p, "document.title"), "Controls")
			p.Click("#far")
			want(t, "a click after Back", p.Text("#said"), "true")
		})
	}
}

func TestSizeAndPreferences(t *testing.T) {
	p := browser.Open(t, "testdata/plain.html", 800, 600)
	p.Resize(375, 500)
	want(t, "the size", browser.Eval[[2]int](p, "[innerWidth, innerHeight]"), [2]int{375, 500})
	p.ReduceMotion()
	for _, scheme := range []browser.Scheme{browser.Dark, browser.ForcedDark, browser.Light} {
		p.SetScheme(scheme)
		p.Reload()
		dark := browser.Eval[bool](p, `matchMedia("(prefers-color-scheme: dark) and (prefers-reduced-motion)").matches`)
		want(t, "the preference when "+scheme.String(), dark, scheme != browser.Light)
		darkened := color.GrayModel.Convert(p.Screenshot().At(100, 100)).(color.Gray).Y < 128
		want(t, "the darkening when "+scheme.String(), darkened, scheme == browser.ForcedDark && browser.Name() == "chromium")
	}
}
