package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gailab/gailab/internal/evidence/stats"
)

// A series with more points than this has a band in place of bars and markers.
const mostMarkers = 16

// A Chart is series of estimates over one axis.
type Chart struct {
	XLabel, YLabel string
	LogX           bool
	Series         []Series
	// Threshold, if set, is drawn as a level line. Band, if set, shades a range of X.
	Threshold *float64
	Band      []float64
}

// A Series is one line. Its points with no runs, and on a log axis those at 0, are left out.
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

// SVG implements Drawing.
func (c Chart) SVG() ([]byte, error) {
	s := newSheet(c.XLabel, c.YLabel)
	if c.Band != nil {
		s.Add(band(c.Band))
	}
	s.addGrid(false)
	for i, series := range c.Series {
		data := slices.DeleteFunc(slices.Clone(series.Points), func(p Point) bool { return p.N == 0 || c.LogX && p.X <= 0 })
		if err := s.addLine(i%len(palette), series.Name, data); err != nil {
			return nil, err
		}
	}
	if s.X.Min > s.X.Max { // nothing was measured
		s.X.Min, s.X.Max, s.Y.Min, s.Y.Max = 0, 1, 0, 1
	}
	if c.LogX && s.X.Min > 0 && s.X.Min < s.X.Max {
		s.X.Scale, s.X.Tick.Marker = plot.LogScale{}, plot.TickerFunc(logTicks)
	}
	if c.Threshold != nil {
		level := plotter.NewFunction(func(float64) float64 { return *c.Threshold })
		level.Color, level.Width, level.Dashes, level.Samples = ink, 0.8, []vg.Length{3, 3}, 2
		s.Add(level)
		s.Y.Min, s.Y.Max = min(s.Y.Min, *c.Threshold), max(s.Y.Max, *c.Threshold)
		s.addKey("threshold, "+label(*c.Threshold), level)
	}
	pad(&s.Y)
	return s.svg()
}

func (s *sheet) addLine(style int, name string, data points) error {
	if len(data) == 0 {
		return nil
	}
	line, marks, err := plotter.NewLinePoints(data)
	if err != nil {
		return err
	}
	line.Color, line.Dashes, line.Width = palette[style], dashes[style], 1.3
	if len(data) > mostMarkers {
		interval, err := between(data, translucent(palette[style], 45))
		s.Add(interval, line)
		s.addKey(name, line)
		return err
	}
	bars, err := plotter.NewYErrorBars(data)
	if err != nil {
		return err
	}
	marks.Color, marks.Shape, marks.Radius = palette[style], markers[style], 2.3
	bars.Color, bars.Width, bars.CapWidth = palette[style], 0.8, 6
	s.Add(bars, line, marks)
	s.addKey(name, line, marks)
	return nil
}

// between fills from the points' Low to their High.
func between(data points, fill color.Color) (*plotter.Polygon, error) {
	outline := make(plotter.XYs, 2*len(data))
	for i, p := range data {
		outline[i], outline[len(outline)-1-i] = plotter.XY{X: p.X, Y: p.Low}, plotter.XY{X: p.X, Y: p.High}
	}
	polygon, err := plotter.NewPolygon(outline)
	if err != nil {
		return new(plotter.Polygon), err
	}
	polygon.Color, polygon.Width = fill, 0
	return polygon, nil
}

// A band shades the plot between two values of X.
type band []float64

func (b band) Plot(c draw.Canvas, p *plot.Plot) {
	x, _ := p.Transforms(&c)
	c.SetColor(color.Gray{Y: 238})
	c.Fill(vg.Rectangle{Min: vg.Point{X: x(b[0]), Y: c.Min.Y}, Max: vg.Point{X: x(b[1]), Y: c.Max.Y}}.Path())
}

// A Stack shows how a whole is shared over one axis. Every series has the same X, and only its values are drawn.
type Stack struct {
	XLabel, YLabel string
	Series         []Series
}

// SVG implements Drawing.
func (k Stack) SVG() ([]byte, error) {
	s, layer := newSheet(k.XLabel, k.YLabel), make(points, len(k.Series[0].Points))
	for i, series := range k.Series {
		for j, p := range series.Points {
			layer[j].X, layer[j].Low, layer[j].High = p.X, layer[j].High, layer[j].High+p.Value
		}
		area, err := between(layer, palette[i%len(palette)])
		if err != nil {
			return nil, err
		}
		area.LineStyle = draw.LineStyle{Color: color.White, Width: 0.3}
		s.Add(area)
		s.addKey(series.Name, area)
	}
	return s.svg()
}
