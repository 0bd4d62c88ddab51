// Package figure draws estimates with their intervals as SVG. It knows nothing of
// where they came from.
package figure

import (
	"bytes"
	"image/color"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Drawing gives the same bytes for the same data.
type Drawing interface{ SVG() ([]byte, error) }

const (
	width, plotHeight = 380, 230 // points: narrow enough to read on a phone
	margin, legendRow = 8, 15
	legendIndent      = 40
	longestLabel      = 60 // characters
)

// palette is Okabe and Ito's, which stays distinct under colour blindness. Each
// series also has its own marker and dashes.
var (
	palette = []color.NRGBA{
		{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
		{230, 159, 0, 255}, {86, 180, 233, 255}, {70, 70, 70, 255}, {190, 180, 30, 255},
	}
	markers = []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, diamond{},
		draw.PlusGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{},
	}
	dashes = [][]vg.Length{nil, {5, 2}, {1.5, 2}, {6, 2, 1.5, 2}, {8, 4}, {3, 1.5}, {1, 3}, {10, 2}}
	sans   = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 10.5}
	ink    = color.Gray{Y: 60}
	faint  = color.Gray{Y: 225}
)

type diamond struct{}

func (diamond) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	r := 1.3 * style.Radius
	c.FillPolygon(style.Color, []vg.Point{{X: at.X - r, Y: at.Y}, {X: at.X, Y: at.Y + r}, {X: at.X + r, Y: at.Y}, {X: at.X, Y: at.Y - r}})
}

// A sheet is a plot with a key above it.
type sheet struct {
	*plot.Plot
	height vg.Length
	key    []keyEntry
}

type keyEntry struct {
	name   string
	thumbs []plot.Thumbnailer
}

func newSheet(xLabel, yLabel string) *sheet {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = plain(xLabel), plain(yLabel)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding = sans, sans, 4
		axis.Tick.Marker = plot.TickerFunc(linearTicks)
	}
	return &sheet{Plot: p, height: plotHeight}
}

func (s *sheet) addKey(name string, thumbs ...plot.Thumbnailer) {
	if name != "" {
		s.key = append(s.key, keyEntry{plain(name), thumbs})
	}
}

func (s *sheet) addGrid(vertical bool) {
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, faint
	if vertical {
		grid.Vertical.Color, grid.Horizontal.Color = faint, nil
	}
	s.Add(grid)
}

// keyColumns puts short names side by side.
func (s *sheet) keyColumns() int {
	longest := 0
	for _, entry := range s.key {
		longest = max(longest, len([]rune(entry.name)))
	}
	const lineLength, thumbLength = 62, 8 // in characters
	return min(3, max(1, lineLength/(longest+thumbLength)))
}

func (s *sheet) svg() ([]byte, error) {
	columns := s.keyColumns()
	rows := (len(s.key) + columns - 1) / columns
	keyHeight := vg.Length(rows * legendRow)
	svg := vgsvg.New(width, s.height+keyHeight+2*margin)
	canvas := draw.New(svg)
	canvas.SetColor(color.White)
	canvas.Fill(canvas.Path())
	canvas = draw.Crop(canvas, margin, -margin, margin, -margin)
	for i, entry := range s.key {
		legend := plot.NewLegend()
		legend.Top, legend.Left, legend.TextStyle.Font, legend.ThumbnailWidth = true, true, sans, 26
		legend.Add(entry.name, entry.thumbs...)
		left := legendIndent + (width-legendIndent-2*margin)*vg.Length(i%columns)/vg.Length(columns)
		legend.Draw(draw.Crop(canvas, left, 0, 0, -vg.Length(i/columns*legendRow)))
	}
	s.Draw(draw.Crop(canvas, 0, -margin, 0, -keyHeight-2))
	var out bytes.Buffer
	_, err := svg.WriteTo(&out)
	return out.Bytes(), err
}

// plain makes any text one short line that XML can hold.
func plain(text string) string {
	runes := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text))
	if len(runes) > longestLabel {
		return string(runes[:longestLabel-1]) + "…"
	}
	return string(runes)
}

// pad leaves room at both ends of a linear axis, and gives one with no extent some.
func pad(axis *plot.Axis) {
	room := 0.04 * (axis.Max - axis.Min)
	if room <= 1e-9*max(axis.Max, -axis.Min) {
		room = max(0.5, axis.Max/10, -axis.Min/10)
	}
	axis.Min, axis.Max = axis.Min-room, axis.Max+room
}

func translucent(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}
