//go:build browser

package browser

import (
	"encoding/json"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// The events that a page hears.
const (
	logged        = "log.entryAdded"
	loaded        = "browsingContext.load"
	downloaded    = "browsingContext.downloadEnd"
	dialogOpened  = "browsingContext.userPromptOpened"
	chooserOpened = "input.fileDialogOpened"
)

// An event has those of these fields that its kind gives.
type event struct {
	Context          string
	Source           struct{ Context string }
	Level, Text      string // of a line on the console
	Status, Filepath string // of a download
	Message          string // of a dialog
}

// events holds what the test is waiting for.
type events struct {
	sync.Mutex
	awaited map[string]chan event // by kind
	accept  bool                  // the answer to an awaited dialog
}

// hear takes an event of any page. It runs on the connection's goroutine, so it must not wait for the browser.
func (p *Page) hear(m message) {
	var e event
	if json.Unmarshal(m.Params, &e) != nil || e.Context != p.window && e.Source.Context != p.window {
		return
	}
	p.events.Lock()
	defer p.events.Unlock()
	awaited := p.events.awaited[m.Method]
	switch {
	case m.Method == logged && e.Level != "error":
		return
	case m.Method == logged && awaited == nil:
		p.t.Errorf("on the console: %s", e.Text)
	case m.Method == dialogOpened:
		if awaited == nil {
			p.t.Errorf("an unexpected dialog: %q", e.Message)
		}
		answer := object{"context": p.window, "accept": awaited == nil || p.events.accept}
		go func() { _ = p.session.call("browsingContext.handleUserPrompt", answer, nil) }() // a failure leaves the page stuck
	}
	if awaited != nil {
		awaited <- e
		delete(p.events.awaited, m.Method)
	}
}

// during runs act, and waits for the first event of a kind that follows its start.
func (p *Page) during(kind string, act func()) (e event) {
	p.t.Helper()
	heard := make(chan event, 1)
	p.events.Lock()
	if p.events.awaited == nil {
		p.events.awaited = map[string]chan event{}
	}
	p.events.awaited[kind] = heard
	p.events.Unlock()
	act()
	select {
	case e = <-heard:
	case <-time.After(patience):
		p.t.Fatalf("awaiting %s: %v", kind, errTooLong)
	}
	return e
}

// Follow clicks a link, and waits until its page has loaded.
func (p *Page) Follow(selector string) {
	p.t.Helper()
	p.during(loaded, func() { p.Click(selector) })
}

// Download runs act, which must start a download, and returns the file that the browser saves.
func (p *Page) Download(act func()) (name string, content []byte) {
	p.t.Helper()
	behaviour := object{"type": "allowed", "destinationFolder": p.t.TempDir()}
	p.must(p.session.call("browser.setDownloadBehavior", object{"downloadBehavior": behaviour, "userContexts": []string{p.user}}, nil))
	download := p.during(downloaded, act)
	if download.Status != "complete" {
		p.t.Fatalf("the download is %s", download.Status)
	}
	content, err := os.ReadFile(download.Filepath)
	p.must(err)
	return filepath.Base(download.Filepath), content
}

// Dialog runs act, which must open an alert, a confirmation or a warning about leaving. It answers, and returns the dialog's text.
func (p *Page) Dialog(accept bool, act func()) string {
	p.t.Helper()
	p.events.Lock()
	p.events.accept = accept
	p.events.Unlock()
	dialog := p.during(dialogOpened, act)
	// A script fails if the answer has let the page go, and otherwise waits until the dialog has closed.
	_, _ = p.session.evaluate(p.window, "0")
	return dialog.Message
}

// OpensFileChooser runs act, which must open the file chooser. The chooser is cancelled: see [Page.ChooseFile].
func (p *Page) OpensFileChooser(act func()) {
	p.t.Helper()
	p.during(chooserOpened, act)
}

// ConsoleError runs act, which must log an error or leave an exception uncaught, and returns its text.
func (p *Page) ConsoleError(act func()) string {
	p.t.Helper()
	return p.during(logged, act).Text
}
