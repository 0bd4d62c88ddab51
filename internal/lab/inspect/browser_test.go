//go:build browser

package inspect_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gailab/gailab/internal/claims"
	"github.com/gailab/gailab/internal/dev/browser"
	"github.com/gailab/gailab/internal/labcmd"
)

func TestMain(m *testing.M) { browser.Main(m) }

// A page is one of watch or inspect. Its methods wait until it has drawn.
type page struct {
	*browser.Page
	t *testing.T
}

// run runs a command of `experiment`, and returns the path of its page.
func run(t *testing.T, args ...string) string {
	t.Helper()
	path, command := filepath.Join(t.TempDir(), "page.html"), labcmd.Root(claims.Lab())
	command.SetArgs(append(args, "--out", path))
	if err := command.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, path string) page {
	t.Helper()
	p := page{browser.Open(t, path, 1440, 900), t}
	p.drawn()
	return p
}

func watch(t *testing.T, args string) page {
	t.Helper()
	return open(t, run(t, strings.Fields("watch "+args)...))
}

func save(t *testing.T, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	check(os.WriteFile(path, content, 0o666))
	return path
}

func inspected(t *testing.T, file []byte, flags ...string) page {
	t.Helper()
	return open(t, run(t, append([]string{"inspect", save(t, "game.gairec", file)}, flags...)...))
}

func (p page) drawn() {
	p.t.Helper()
	p.Await(`document.body.ariaBusy === "false"`)
}

// goTo shows a frame and an agent, both from 0.
func (p page) goTo(frame, agent int) {
	p.t.Helper()
	const script = `document.getElementById("agent").value = %d; document.getElementById("agent").dispatchEvent(new Event("change"));
		document.getElementById("scrub").value = %d; document.getElementById("scrub").dispatchEvent(new Event("input"))`
	p.Run(fmt.Sprintf(script, agent, frame))
	p.drawn()
}

func (p page) choose(selector, value string) {
	p.t.Helper()
	const script = `{const list = document.querySelector(%q); list.value = [...list.options].find((o) => o.text === %q).value;
		list.dispatchEvent(new Event("change", {bubbles: true}))}`
	p.Run(fmt.Sprintf(script, selector, value))
	p.drawn()
}

func (p page) number(selector string) int {
	p.t.Helper()
	p.drawn()
	return browser.Eval[int](p.Page, fmt.Sprintf("Number(document.querySelector(%q).value)", selector))
}

// texts returns the text of each match that is not hidden.
func (p page) texts(selector string) []string {
	p.t.Helper()
	p.drawn()
	const script = `[...document.querySelectorAll(%q)].filter((e) => !e.closest("[hidden]")).map((e) => e.textContent)`
	return browser.Eval[[]string](p.Page, fmt.Sprintf(script, selector))
}

// says fails the test unless the matches have each of some texts between them.
func (p page) says(selector string, parts ...string) {
	p.t.Helper()
	got := strings.Join(p.texts(selector), "\n")
	for _, part := range parts {
		if !strings.Contains(got, part) {
			p.t.Errorf("%s is %q, without %q", selector, got, part)
		}
	}
}

func (p page) isAt(frame, agent int) {
	p.t.Helper()
	if f, a := p.number("#scrub"), p.number("#agent"); f != frame || a != agent {
		p.t.Errorf("the page is at frame %d and agent %d, not at %d and %d", f, a, frame, agent)
	}
}

// photograph checks that the page fits a desktop and a phone, and takes its pictures in both themes.
func (p page) photograph(name string) {
	p.t.Helper()
	for _, scheme := range []browser.Scheme{browser.Dark, browser.Light} {
		p.SetScheme(scheme)
		for _, size := range [][2]int64{{375, 740}, {1440, 900}} {
			p.Resize(size[0], size[1])
			p.drawn()
			p.FitsTheWindow()
			p.Photograph(fmt.Sprintf("%s-%d-%v", name, size[0], scheme))
		}
	}
}
