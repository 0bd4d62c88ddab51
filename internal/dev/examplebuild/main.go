// Examplebuild writes the pages in examples/ from examples/src, each as one file
// with its style and gump.js inside. Run it from the root of the repository.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// A page is made of NAME.html.tmpl and NAME.js.
type page struct{ Name, Title string }

var pages = []page{{"utility", "Utility"}, {"trees", "Trees"}, {"genetics", "Genetics"}, {"squads", "Squads"}, {"bench", "Bench"}}

const notice = "<!-- Generated from examples/src by `go run ./internal/dev/examplebuild`. Do not edit. -->\n"

func main() {
	if err := writeInspector("."); err != nil {
		fmt.Fprintln(os.Stderr, "examplebuild:", err)
		os.Exit(1)
	}
	for _, p := range pages {
		if err := p.write("."); err != nil {
			fmt.Fprintln(os.Stderr, "examplebuild:", err)
			os.Exit(1)
		}
	}
}

func (p page) path(root string) string {
	return filepath.Join(root, "examples", p.Name+".html")
}

func (p page) write(root string) error {
	html, err := p.build(root)
	if err != nil {
		return err
	}
	return os.WriteFile(p.path(root), html, 0o666)
}

func (p page) build(root string) ([]byte, error) {
	src := filepath.Join(root, "examples", "src")
	layout, err := template.ParseFiles(filepath.Join(src, "layout.html.tmpl"), filepath.Join(src, p.Name+".html.tmpl"))
	if err != nil {
		return nil, err
	}
	style, err := bundle(root, "examples/src/style.css")
	if err != nil {
		return nil, err
	}
	script, err := bundle(root, "examples/src/"+p.Name+".js")
	if err != nil {
		return nil, err
	}
	data := map[string]any{"Page": p, "Pages": pages, "Style": template.CSS(style), "Script": template.JS(script), "Worlds": benchWorlds()}
	html := bytes.NewBufferString(notice)
	err = layout.Execute(html, data)
	return html.Bytes(), err
}

// bundle joins a module or a stylesheet with its imports, into text that is safe inside a script or style element.
func bundle(root, entry string) (string, error) {
	dir, err := filepath.Abs(root)
	if err != nil {
		return "", err
	}
	built := api.Build(api.BuildOptions{
		AbsWorkingDir: dir, EntryPoints: []string{entry},
		Bundle: true, Format: api.FormatIIFE, Target: api.ES2022, Charset: api.CharsetUTF8,
	})
	if len(built.Errors) > 0 {
		return "", errors.New(strings.Join(api.FormatMessages(built.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}), ""))
	}
	return string(built.OutputFiles[0].Contents), nil
}
