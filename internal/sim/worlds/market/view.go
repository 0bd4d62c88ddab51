package market

import (
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/sim/arena"
)

// The map's size, and the ranges that its labels state.
const (
	mapWidth, mapHeight         = 100.0, 62.5
	leftExposure, rightExposure = -0.75, 1.25
	bottomReturn, topReturn     = -1.0, 1.5
)

const (
	// spreadReach is the furthest, in map units along each axis, that a trader is drawn from its place.
	spreadReach = 2.0
	// The fractional multiples of these two numbers fill a square evenly.
	spreadStepX, spreadStepY = 0.7548776662466927, 0.5698402909980532
	axisColour               = "#888"
)

// View implements arena.Episode.
func (e *episode) View() arena.View {
	spots := make([]arena.Point, len(e.traders))
	exposure := 0.0
	for i := range e.traders {
		t := &e.traders[i]
		spots[i] = spread(place(t.exposure, t.trueReturn()), i)
		exposure += t.exposure
	}
	return arena.View{
		Width: mapWidth, Height: mapHeight,
		XLabel: "exposure, from -0.75 (short) at the left to 1.25 (long) at the right",
		YLabel: "return so far, from -100% at the bottom to +150% at the top",
		Shapes: []arena.Shape{
			{Kind: "line", From: place(0, bottomReturn), To: place(0, topReturn), Colour: axisColour, Label: "zero"},
			{Kind: "line", From: place(leftExposure, 0), To: place(rightExposure, 0), Colour: axisColour, Label: "zero"},
		},
		Spots: [][]arena.Point{spots},
		Gauges: []arena.Reading{
			{Name: "price", Value: e.tape.price},
			{Name: "wild regime (hidden)", Value: float64(e.asset.state)},
			{Name: "mean exposure", Value: exposure / float64(len(e.traders))},
		},
	}
}

// place returns a point on the map, or on its edge if out of range.
func place(exposure, gain float64) arena.Point {
	return arena.Point{
		X: mapWidth * kernel.Clamp01((exposure-leftExposure)/(rightExposure-leftExposure)),
		Y: mapHeight * kernel.Clamp01((topReturn-gain)/(topReturn-bottomReturn)),
	}
}

// spread moves a point by a trader's own fixed offset, within the map.
func spread(p arena.Point, index int) arena.Point {
	offset := func(step float64) float64 { return spreadReach * (2*math.Mod(0.5+step*float64(index), 1) - 1) }
	return arena.Point{
		X: kernel.Clamp(p.X+offset(spreadStepX), 0, mapWidth),
		Y: kernel.Clamp(p.Y+offset(spreadStepY), 0, mapHeight),
	}
}
