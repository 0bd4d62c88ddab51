//go:build browser

package examples_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/gailab/gailab/internal/dev/browser"
)

func grey(picture image.Image, x, y int) float64 {
	return float64(color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y) / 255
}

// Only a canvas's labels are as light or as dark as text, so such pixels show that the labels can be read.
func TestEveryPageFollowsTheTheme(t *testing.T) {
	e := openPaused(t, "utility")
	for _, name := range pages {
		e = e.visit(name)
		for _, scheme := range []browser.Scheme{browser.Dark, browser.ForcedDark, browser.Light} {
			e.SetScheme(scheme)
			box := e.Reveal("#camp, #mine, #history")
			picture := e.Screenshot()
			lightness := func(x, y float64) float64 {
				if scheme == browser.Light {
					return grey(picture, int(x), int(y))
				}
				return 1 - grey(picture, int(x), int(y))
			}
			what := name + ", " + scheme.String() + ": "
			e.wantWithin(what+"the page's likeness to its theme", lightness(2, 2), 0.8, 1)
			e.wantWithin(what+"the canvas's likeness to its theme", lightness(box.X+box.Width/2, box.Y+3), 0.8, 1)
			inked := 0.0
			for y := box.Y; y < box.Y+box.Height; y++ {
				for x := box.X; x < box.X+box.Width; x++ {
					if lightness(x, y) < 0.2 {
						inked++
					}
				}
			}
			e.wantWithin(what+"the count of labels' pixels", inked, 100, box.Width*box.Height/10)
		}
	}
}
