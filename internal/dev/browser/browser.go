//go:build browser

// Package browser lets a test use a page in headless Chromium.
package browser

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A Page is open until its test ends. An error on its console fails the test.
type Page struct {
	t   *testing.T
	ctx context.Context
}

// Open loads a file from disk, in a window of the given size.
func Open(t *testing.T, path string, width, height int64) *Page {
	t.Helper()
	options := append(
		chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root without it
	}
	ctx, stopWaiting := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	p, messages, heard := &Page{t, ctx}, chromedp.Console(ctx), make(chan struct{})
	const lastWords = "the test is over"
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil || message.Text == lastWords {
				return
			}
			if message.Type == "error" || message.Type == chromedp.ConsoleException {
				t.Errorf("%s: on the console: %s", filepath.Base(path), message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		// If this fails, so has the browser, which ends the messages.
		_ = chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](`console.log("`+lastWords+`")`))
		<-heard
		closeTab()
		closeBrowser()
		stopWaiting()
	})
	absolute, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	p.Do(chromedp.EmulateViewport(width, height), chromedp.Navigate((&url.URL{Scheme: "file", Path: absolute}).String()))
	return p
}

// Do runs steps, such as clicks and key presses.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// Get returns the result of an action.
func Get[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return Get(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// FitsTheWindow fails the test if the page scrolls sideways.
func (p *Page) FitsTheWindow() {
	p.t.Helper()
	if extra := Eval[float64](p, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); extra > 0 {
		p.t.Errorf("the page is %v pixels wider than its window", extra)
	}
}

// Photograph saves the whole page as NAME.png in the folder that GAILAB_SCREENSHOTS names, if it names one.
func (p *Page) Photograph(name string) {
	p.t.Helper()
	if dir := os.Getenv("GAILAB_SCREENSHOTS"); dir != "" {
		if err := os.WriteFile(filepath.Join(dir, name+".png"), Get(p, chromedp.FullScreenshot(100)), 0o666); err != nil {
			p.t.Fatal(err)
		}
	}
}
