package property

import (
	"cmp"
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

var curveLaws = []Law{
	{
		Name: "curve/exact-at-points-and-flat-beyond", Section: "11.2", Contract: 2, Methods: []string{"tree"},
		Statement: "A curve has each point's y at that point, and the end's y beyond either end. " +
			"Between two points it stays between their ys, give or take a few roundings.",
		generate: func(g *cases.Gen) object { return curveProbe(g.Curve(g.Count(2, cases.MostPoints)), nil) },
		holds:    exactAtPointsAndFlatBeyond,
	},
}

// curveProbe returns a tree request whose verb is given a curve's y at each x in turn.
func curveProbe(points list, xs []float64) object {
	return object{
		"tree":    object{"verb": "look", "args": list{object{"sensor": "x", "curve": points}}},
		"genomes": list{object{"chaos": 0.5}}, "sensors": list{"x"}, "verbs": list{"look"},
		"steps": mapped(xs, func(x float64) any { return object{"dt": 0.0, "readings": object{"x": x}} }),
	}
}

func exactAtPointsAndFlatBeyond(t *trial, params object) (err error) {
	wire.Walk(params["tree"], func(_ []any, value any) {
		if points := wire.At[list](value, "curve"); points != nil {
			err = cmp.Or(err, t.checkCurve(points))
		}
	})
	return err
}

// Between points there are six roundings, of numbers at most twice the size of the larger y.
func (t *trial) checkCurve(points list) error {
	type probe struct{ x, lo, hi, roundings float64 }
	last := len(points) - 1
	x := func(i int) float64 { return number(points, i, 0) }
	y := func(i int) float64 { return number(points, i, 1) }
	probes := []probe{{x(0) - 0.5, y(0), y(0), 0}, {x(last) + 0.5, y(last), y(last), 0}}
	for i := range points {
		probes = append(probes, probe{x(i), y(i), y(i), 0})
		if i == last {
			break
		}
		if t.confuses(x(i), x(i+1)) {
			return nil
		}
		probes = append(probes, probe{(x(i) + x(i+1)) / 2, min(y(i), y(i+1)), max(y(i), y(i+1)), 12})
	}
	type call struct{ Args []float64 }
	request := curveProbe(points, mapped(probes, func(p probe) float64 { return p.x }))
	for i, entry := range askTrace[struct{ Events []call }](t, "tree", request) {
		p := probes[i]
		got := sized(t, "args", sized(t, "events", entry.Events, 1)[0].Args, 1)[0]
		slack := (t.tolerance + t.roundings(p.roundings)) * max(1, math.Abs(p.lo), math.Abs(p.hi))
		if !within(got, p.lo, p.hi, slack) {
			return fmt.Errorf("at x = %v the curve gave %v, which is not from %v to %v", p.x, got, p.lo, p.hi)
		}
	}
	return nil
}
