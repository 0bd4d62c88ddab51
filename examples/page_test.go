//go:build browser

package examples_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/dev/browser"
)

const (
	desktopWidth, phoneWidth, height = 1200, 375, 800
	second                           = 60 // frames
)

// An example is the page that is open. Its methods take CSS selectors.
type example struct {
	*browser.Page
	t    *testing.T
	name string
}

// openPaused opens a page in a tab with empty storage. The page moves only when it is stepped or played.
func openPaused(t *testing.T, name string) example {
	t.Helper()
	e := example{Page: browser.Open(t, name+".html", desktopWidth, height), t: t, name: name}
	e.ReduceMotion()
	e.Reload()
	return e
}

// visit follows the link to a page.
func (e example) visit(name string) example {
	e.t.Helper()
	e.t.Log("visiting", name)
	e.Follow(fmt.Sprintf(`nav [href="%s.html"]`, name))
	e.name = name
	return e
}

// id selects by an id that may hold dots.
func id(name string) string { return fmt.Sprintf("[id=%q]", name) }

func property[T any](e example, selector, name string) T {
	e.t.Helper()
	return browser.Eval[T](e.Page, fmt.Sprintf("document.querySelector(%q).%s", selector, name))
}

func (e example) text(selector string) string {
	e.t.Helper()
	return property[string](e, selector, "textContent")
}

func (e example) step(frames int) {
	e.t.Helper()
	e.Run(fmt.Sprintf("example.step(%d)", frames))
}

func (e example) click(selector string) {
	e.t.Helper()
	e.Click(selector)
}

func (e example) press(selector, keys string) {
	e.t.Helper()
	e.Press(selector, keys)
}

// enter types over the number beside a slider.
func (e example) enter(slider, number string) {
	e.t.Helper()
	e.Type(id(slider+":exact"), number+browser.Enter)
}

// unfold opens sections of the bench, each inside the one before.
func (e example) unfold(sections ...string) {
	e.t.Helper()
	for _, section := range sections {
		if !property[bool](e, id(section), "open") {
			e.press(id(section)+" > summary", browser.Enter)
		}
		e.await(fmt.Sprintf("document.getElementById(%q).children.length > 1", section))
	}
}

// choose picks the option of a list that has some value.
func (e example) choose(list, value string) {
	e.t.Helper()
	const script = `((list) => { list.value = %q; list.dispatchEvent(new Event("change", {bubbles: true})) })(document.getElementById(%q))`
	e.Run(fmt.Sprintf(script, value, list))
	wantSame(e.t, "the choice in "+list, value, e.value(list))
}

func (e example) value(control string) string {
	e.t.Helper()
	return property[string](e, id(control), "value")
}

// action selects an action's row in the view of a decision.
func action(name string) string { return fmt.Sprintf("[data-action=%q]", name) }

// drag takes a slider from its middle to a share of its length.
func (e example) drag(slider string, share float64) {
	e.t.Helper()
	box := e.Reveal(id(slider))
	y := box.Y + box.Height/2
	e.Drag(box.X+box.Width/2, y, box.X+box.Width*share, y)
}

func (e example) await(expression string) {
	e.t.Helper()
	e.Await(expression)
}

func (e example) wantText(selector, part string) {
	e.t.Helper()
	if got := e.text(selector); !strings.Contains(got, part) {
		e.t.Errorf("%s is %q, without %q", selector, got, part)
	}
}

// number returns the digits that follow some words in an element.
func (e example) number(selector, before string) float64 {
	e.t.Helper()
	text := e.text(selector)
	digits := regexp.MustCompile(regexp.QuoteMeta(before) + `\s*(\d+(\.\d+)?)`).FindStringSubmatch(text)
	if digits == nil {
		e.t.Fatalf("%s is %q, with no number after %q", selector, text, before)
	}
	x, _ := strconv.ParseFloat(digits[1], 64) // the pattern admits only numbers
	return x
}

// bar returns the number that ends a table's row, counting rows from 1.
func (e example) bar(table string, row int) float64 {
	e.t.Helper()
	return e.number(fmt.Sprintf("%s tr:nth-child(%d) td:last-child", table, row), "")
}

func (e example) wantWithin(what string, got, least, most float64) {
	e.t.Helper()
	if got < least || got > most {
		e.t.Errorf("%s is %v, not from %v to %v", what, got, least, most)
	}
}

// checkLayout looks at the page as it stands, on a phone and on a desktop, dark and light.
func (e example) checkLayout(suffix string) {
	e.t.Helper()
	for _, scheme := range []browser.Scheme{browser.Dark, browser.Light} {
		e.SetScheme(scheme)
		for _, width := range []int64{phoneWidth, desktopWidth} {
			e.Resize(width, height)
			e.Run("scrollTo(0, 0)")
			e.FitsTheWindow()
			e.Photograph(fmt.Sprintf("%s%s-%d-%s", e.name, suffix, width, scheme))
		}
	}
}
