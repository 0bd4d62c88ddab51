// Package figure draws estimates with their intervals as SVG. It knows nothing of
// where they came from.
package figure

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/gailab/gailab/internal/stats"
)

const (
	width, plotHeight = 380, 230 // points: narrow enough to read on a phone
	margin, legendRow = 8, 15
	maxTicks          = 8
)

// palette is Okabe and Ito's, which stays distinct under colour blindness. Each
// series also has its own marker and dashes.
var (
	palette = []color.NRGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}}
	markers = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{}, draw.CrossGlyph{}, draw.PlusGlyph{}}
	dashes  = [][]vg.Length{nil, {5, 2}, {1.5, 2}, {6, 2, 1.5, 2}, {8, 4}}
	sans    = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 10.5}
)

// A Chart is series of estimates over one axis.
type Chart struct {
	XLabel, YLabel string
	LogX           bool
	Series         []Series
	// Threshold, if set, is drawn as a level line. Band, if set, shades a range of X.
	Threshold *float64
	Band      []float64
}

// A Series is one line. On a log axis, its points at 0 are left out.
type Series struct {
	Name   string
	Points []Point
}

// A Point is an estimate at a value of X.
type Point struct {
	X float64
	stats.Estimate
}

type points []Point

func (p points) Len() int                    { return len(p) }
func (p points) XY(i int) (float64, float64) { return p[i].X, p[i].Value }
func (p points) YError(i int) (float64, float64) {
	return p[i].Value - p[i].Low, p[i].High - p[i].Value
}

// SVG draws the chart. The same chart gives the same bytes.
func (c Chart) SVG() ([]byte, error) {
	p, legend := c.axes(), plot.NewLegend()
	legend.Top, legend.Left, legend.TextStyle.Font, legend.ThumbnailWidth, legend.Padding = true, true, sans, 28, 3
	for i, series := range c.Series {
		if err := c.addSeries(p, &legend, i, series); err != nil {
			return nil, err
		}
	}
	rows := len(c.Series)
	if c.Threshold != nil {
		level := plotter.NewFunction(func(float64) float64 { return *c.Threshold })
		level.Color, level.Width, level.Dashes = color.Gray{Y: 60}, 0.8, []vg.Length{3, 3}
		p.Add(level)
		p.Y.Min, p.Y.Max = min(p.Y.Min, *c.Threshold), max(p.Y.Max, *c.Threshold)
		legend.Add("threshold, "+label(*c.Threshold), level)
		rows++
	}
	room := 0.04 * (p.Y.Max - p.Y.Min)
	p.Y.Min, p.Y.Max = p.Y.Min-room, p.Y.Max+room

	legendHeight := vg.Length(rows * legendRow)
	svg := vgsvg.New(width, plotHeight+legendHeight+2*margin)
	canvas := draw.New(svg)
	canvas.SetColor(color.White)
	canvas.Fill(canvas.Path())
	canvas = draw.Crop(canvas, margin, -margin, margin, -margin)
	legend.Draw(draw.Crop(canvas, 40, 0, 0, 0))
	p.Draw(draw.Crop(canvas, 0, 0, 0, -legendHeight))
	var out bytes.Buffer
	_, err := svg.WriteTo(&out)
	return out.Bytes(), err
}

func (c Chart) axes() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = c.XLabel, c.YLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Label.Padding = sans, sans, 4
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(linearTicks), plot.TickerFunc(linearTicks)
	if c.LogX {
		p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, plot.TickerFunc(logTicks)
	}
	if c.Band != nil {
		p.Add(band(c.Band))
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, color.Gray{Y: 225}
	p.Add(grid)
	return p
}

func (c Chart) addSeries(p *plot.Plot, legend *plot.Legend, i int, series Series) error {
	data := points(slices.DeleteFunc(slices.Clone(series.Points), func(p Point) bool { return c.LogX && p.X <= 0 }))
	line, marks, err := plotter.NewLinePoints(data)
	if err != nil {
		return err
	}
	bars, err := plotter.NewYErrorBars(data)
	if err != nil {
		return err
	}
	i %= len(palette)
	line.Color, line.Dashes, line.Width = palette[i], dashes[i], 1.3
	marks.Color, marks.Shape, marks.Radius = palette[i], markers[i], 2.3
	bars.Color, bars.Width, bars.CapWidth = palette[i], 0.8, 6
	p.Add(bars, line, marks)
	legend.Add(series.Name, line, marks)
	return nil
}

// A band shades the plot between two values of X.
type band []float64

func (b band) Plot(c draw.Canvas, p *plot.Plot) {
	x, _ := p.Transforms(&c)
	c.SetColor(color.Gray{Y: 238})
	c.Fill(vg.Rectangle{Min: vg.Point{X: x(b[0]), Y: c.Min.Y}, Max: vg.Point{X: x(b[1]), Y: c.Max.Y}}.Path())
}

func label(x float64) string { return strconv.FormatFloat(x, 'g', 4, 64) }

// linearTicks marks round values, at steps of 1, 2 or 5 times a power of ten.
func linearTicks(lo, hi float64) (ticks []plot.Tick) {
	step := math.Pow10(int(math.Floor(math.Log10((hi - lo) / maxTicks))))
	for _, factor := range []float64{2, 2.5, 2} {
		if (hi-lo)/step >= maxTicks {
			step *= factor
		}
	}
	for k := int(math.Ceil(lo / step)); float64(k)*step <= hi; k++ {
		ticks = append(ticks, plot.Tick{Value: float64(k) * step, Label: label(float64(k) * step)})
	}
	return ticks
}

// logTicks marks powers of ten, thinned out over many decades and filled in over few.
func logTicks(lo, hi float64) (ticks []plot.Tick) {
	first, last := int(math.Floor(math.Log10(lo))), int(math.Ceil(math.Log10(hi)))
	multiples, stride := []float64{1, 3}, 1+(last-first)/maxTicks
	if last-first > maxTicks/2 {
		multiples = multiples[:1]
	}
	for exponent := first; exponent <= last; exponent += stride {
		for _, multiple := range multiples {
			if x := multiple * math.Pow10(exponent); x >= lo*0.999 && x <= hi*1.001 {
				ticks = append(ticks, plot.Tick{Value: min(max(x, lo), hi), Label: label(x)})
			}
		}
	}
	return ticks
}
