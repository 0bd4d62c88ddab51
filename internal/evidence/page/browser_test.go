//go:build browser

package page_test

import (
	"testing"

	"github.com/gailab/gailab/internal/dev/browser"
)

func TestTheReportFitsAPhoneAndShowsEveryFigure(t *testing.T) {
	p := browser.Open(t, "../../../reports/index.html", 375, 800)
	p.FitsTheWindow()
	const everyImageShows = "document.images.length > 0 && [...document.images].every((image) => image.naturalWidth > 0)"
	if !browser.Eval[bool](p, everyImageShows) {
		t.Error("a figure did not load")
	}
}
