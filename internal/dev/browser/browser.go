//go:build browser

// Package browser lets a test use a page as a person would, in headless Chromium or Firefox.
//
// GAILAB_BROWSER picks the browser: see [Name]. Methods name elements by CSS selectors, and fail the test on any error.
// Tests that use pages must not run in parallel.
package browser

import (
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
)

// A Page is a tab with storage of its own, which is open until its test ends.
// An error on its console fails the test, and so does a dialog that the test did not expect.
type Page struct {
	t           *testing.T
	session     *session
	user        string // BiDi's user context, which holds the storage
	window      string // BiDi's browsing context
	preferences preferences
	events      events
}

// Open loads a file from disk, or an http URL, in a light window of the given size.
func Open(t *testing.T, path string, width, height int64) *Page {
	t.Helper()
	p := &Page{t: t, session: sessionFor(t)}
	var made struct{ UserContext, Context string }
	p.must(p.session.call("browser.createUserContext", object{}, &made))
	p.must(p.session.call("browsingContext.create", object{"type": "tab", "userContext": made.UserContext}, &made))
	p.user, p.window = made.UserContext, made.Context
	p.session.listen(p, true)
	t.Cleanup(p.close)
	p.Resize(width, height)
	p.SetScheme(Light)
	p.Go(path)
	return p
}

func (p *Page) close() {
	// The console's messages arrive before this answer does.
	_, _ = p.session.evaluate(p.window, "new Promise((done) => setTimeout(done))")
	p.session.listen(p, false)
	p.must(p.session.call("browser.removeUserContext", object{"userContext": p.user}, nil))
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// command sends a command about this page's window.
func (p *Page) command(method string, params object, result any) {
	p.t.Helper()
	params["context"] = p.window
	p.must(p.session.call(method, params, result))
}

// Go loads another file or http URL in the same tab. A file's path may end in a #fragment.
func (p *Page) Go(path string) {
	p.t.Helper()
	if !strings.HasPrefix(path, "http://") {
		file, fragment, _ := strings.Cut(path, "#")
		absolute, err := filepath.Abs(file)
		p.must(err)
		path = (&url.URL{Scheme: "file", Path: absolute, Fragment: fragment}).String()
	}
	p.command("browsingContext.navigate", object{"url": path, "wait": "complete"}, nil)
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.command("browsingContext.reload", object{"wait": "complete"}, nil)
}

// Back goes to the address before this one, and waits until its page is shown.
func (p *Page) Back() {
	p.t.Helper()
	left := Eval[string](p, "location.href")
	p.command("browsingContext.traverseHistory", object{"delta": -1}, nil)
	p.must(poll(func() (bool, error) {
		// A script fails while one page gives way to the other.
		arrived, err := p.session.evaluate(p.window, `document.readyState === "complete" && location.href !== `+quote(left))
		return err == nil && string(arrived.Value) == "true", nil
	}))
	p.settle()
}

// Run runs JavaScript, and waits for its promise if it gives one.
func (p *Page) Run(script string) {
	p.t.Helper()
	if _, err := p.session.evaluate(p.window, script); err != nil {
		p.t.Fatalf("%.200s: %v", script, err)
	}
}

// Eval returns the value of a JavaScript expression, or of its promise. The value passes through JSON.
func Eval[T any](p *Page, expression string) (value T) {
	p.t.Helper()
	remote, err := p.session.evaluate(p.window, "(async () => JSON.stringify(await (\n"+expression+"\n)) ?? 'undefined')()")
	var text string
	if err == nil {
		err = json.Unmarshal(remote.Value, &text)
	}
	if err == nil {
		err = json.Unmarshal([]byte(text), &value)
	}
	if err != nil {
		p.t.Fatalf("%.200s gave %.200q: %v", expression, text, err)
	}
	return value
}

// Await waits until a JavaScript expression is truthy.
func (p *Page) Await(expression string) {
	p.t.Helper()
	err := poll(func() (bool, error) { return Eval[bool](p, "Boolean(await ("+expression+"))"), nil })
	if err != nil {
		p.t.Fatalf("awaiting %s: %v", expression, err)
	}
}

// Text returns an element's textContent.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return Eval[string](p, element(selector)+".textContent")
}

// settle waits until the page has been drawn, and so has had its resize and scroll events.
func (p *Page) settle() {
	p.t.Helper()
	p.Run("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

// element returns JavaScript that gives the first match of a selector, or throws.
func element(selector string) string {
	return fmt.Sprintf(`(document.querySelector(%s) ?? (() => { throw new Error("no element matches") })())`, quote(selector))
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
