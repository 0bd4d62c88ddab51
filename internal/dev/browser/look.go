//go:build browser

package browser

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
)

// A Scheme is the user's choice of colours.
type Scheme int

// The schemes. With ForcedDark, Chromium also darkens a page that has no dark theme. In Firefox it is the same as Dark.
const (
	Light Scheme = iota
	Dark
	ForcedDark
)

func (s Scheme) String() string { return [...]string{"light", "dark", "forced-dark"}[s] }

// SetScheme changes the user's choice of colours, for this page and those that it leads to.
func (p *Page) SetScheme(scheme Scheme) {
	p.t.Helper()
	p.preferences.scheme = scheme
	p.applyPreferences()
}

// ReduceMotion makes the user prefer reduced motion, in this page and those that it leads to.
func (p *Page) ReduceMotion() {
	p.t.Helper()
	p.preferences.reducedMotion = true
	p.applyPreferences()
}

func (p *Page) applyPreferences() {
	p.t.Helper()
	p.must(p.session.setPreferences(p.session.connection, p.window, p.preferences))
	const applied = `matchMedia("(prefers-color-scheme: light)").matches === %t && matchMedia("(prefers-reduced-motion)").matches === %t`
	p.Await(fmt.Sprintf(applied, p.preferences.scheme == Light, p.preferences.reducedMotion))
	p.settle()
}

// Resize sets the size of the window's inside, in CSS pixels.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	p.command("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}}, nil)
	p.settle()
}

// FitsTheWindow fails the test if the page scrolls sideways.
func (p *Page) FitsTheWindow() {
	p.t.Helper()
	if extra := Eval[float64](p, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); extra > 0 {
		p.t.Errorf("the page is %v pixels wider than its window", extra)
	}
}

// Screenshot returns what the window shows. Its pixels have the coordinates of a [Box].
func (p *Page) Screenshot() image.Image {
	p.t.Helper()
	picture, err := png.Decode(bytes.NewReader(p.capture(object{"origin": "viewport"})))
	p.must(err)
	return picture
}

// Photograph saves the page as NAME.png in the folder that GAILAB_SCREENSHOTS names, if it names one.
// A very long page is cut short, since a browser cannot draw a picture of any size.
func (p *Page) Photograph(name string) {
	p.t.Helper()
	dir := os.Getenv("GAILAB_SCREENSHOTS")
	if dir == "" {
		return
	}
	const area = `{type: "box", x: 0, y: 0, width: document.documentElement.scrollWidth,
		height: Math.min(document.documentElement.scrollHeight, 16000)}`
	picture := p.capture(object{"origin": "document", "clip": Eval[object](p, area)})
	p.must(os.MkdirAll(dir, 0o777))
	p.must(os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o666))
}

func (p *Page) capture(params object) []byte {
	p.t.Helper()
	var picture struct{ Data []byte }
	p.command("browsingContext.captureScreenshot", params, &picture)
	return picture.Data
}
