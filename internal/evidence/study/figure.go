package study

import "github.com/gailab/gailab/internal/evidence/figure"

// A Figure plots one measure against the claim's variable, a line for each series.
type Figure struct {
	Name, Caption string
	Measure       string
	Series        []string
	LogX          bool
	// Threshold, if set, is drawn as a level line. Band, if set, shades a range of X.
	Threshold *float64
	Band      []float64
	// Draw, if set, makes another kind of figure, and only Name and Caption are used.
	Draw func(*Result) figure.Drawing
}

// Drawing returns a figure's data.
func (r *Result) Drawing(f Figure) figure.Drawing {
	if f.Draw != nil {
		return f.Draw(r)
	}
	c := figure.Chart{
		XLabel: r.Claim.VariableOf(f.Series[0]), YLabel: r.Claim.Measure(f.Measure).Label,
		LogX: f.LogX, Threshold: f.Threshold, Band: f.Band,
	}
	for _, name := range f.Series {
		c.Series = append(c.Series, r.Line(name, f.Measure, name))
	}
	return c
}

// Line returns a measure along a series, under a name.
func (r *Result) Line(name, measure, series string) figure.Series {
	line := figure.Series{Name: name}
	for _, arm := range r.Claim.Arms {
		if arm.Series == series {
			line.Points = append(line.Points, figure.Point{X: arm.X, Estimate: r.Estimate(measure, arm.Cell)})
		}
	}
	return line
}

// Trace returns a curve in one arm, under a name.
func (r *Result) Trace(name string, curve *Curve, cell Cell) figure.Series {
	line := figure.Series{Name: name}
	for _, x := range curve.X {
		line.Points = append(line.Points, figure.Point{X: x, Estimate: r.Estimate(curve.At(x), cell)})
	}
	return line
}
