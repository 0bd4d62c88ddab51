package page

import (
	"html/template"
	"io"

	"github.com/gailab/gailab/internal/evidence/figure"
)

// A Summary is a page of words, figures and links, for results that are not claims.
type Summary struct {
	// Kind is as in CheckFolder.
	Kind, Title string
	Paragraphs  []string
	Figures     []Picture
	Links       []Link
	// Command makes it again.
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
		return template.Must(template.New("summary.html.tmpl").Funcs(template.FuncMap{"style": Style}).ParseFS(templates, "summary.html.tmpl")).Execute(out, s)
	}
}
