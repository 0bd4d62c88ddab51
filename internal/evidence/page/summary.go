package page

import (
	"html/template"
	"io"

	"github.com/gailab/gailab/internal/evidence/figure"
)

// A Summary is a page of words, figures and links, for results that are not claims.
type Summary struct {
	// Kind marks the folder, so that only results of the same kind replace these. It is "evolution", for example.
	Kind       string
	Title      string
	Paragraphs []string
	Figures    []Picture
	Links      []Link
	// Command is the command line that makes these results again.
	Command string
}

// A Picture is a figure. Its Name is fit for a file's name.
type Picture struct {
	Name, Caption string
	figure.Drawing
}

// A Link leads to a file beside the page.
type Link struct{ Label, Path string }

// AddTo adds index.html and the figures to the files for WriteFiles.
func (s Summary) AddTo(files map[string]func(io.Writer) error) {
	for _, picture := range s.Figures {
		files["figures/"+picture.Name+".svg"] = Bytes(picture.SVG)
	}
	files["index.html"] = func(out io.Writer) error {
		const name = "summary.html.tmpl"
		page := template.New(name).Funcs(template.FuncMap{"style": Style})
		return template.Must(page.ParseFS(templates, name)).Execute(out, s)
	}
}
