package colony

import (
	"math"

	"github.com/gailab/gailab/internal/sim/arena"
)

const (
	chamberRadius = 1.5 // cells
	raiderRadius  = 0.7 // cells
	// crumbArea is the square of a source's radius, in cells, for each of its crumbs.
	crumbArea = 0.008
	// crowdWidth is the side of the square, in cells, over which ants in one cell are drawn apart.
	crowdWidth = 0.9
)

// View implements arena.Episode.
func (e *episode) View() arena.View {
	spots := make([]arena.Point, len(e.ants))
	alive := 0.0
	for i := range e.ants {
		spots[i] = jostle(centre(e.ants[i].at), i)
		alive += flag(e.ants[i].Alive())
	}
	return arena.View{
		Width: columns, Height: rows,
		Fields: []arena.Field{e.trails.field()},
		Shapes: append(arena.OnLayer("rock", e.grid.rockShapes()...), arena.OnLayer("nest, food and raiders", e.discs()...)...),
		Spots:  [][]arena.Point{spots},
		Gauges: []arena.Reading{
			{Name: "stored food", Value: float64(e.food.stored)},
			{Name: "larvae", Value: float64(len(e.nest.larvae))},
			{Name: "room", Value: e.nest.room},
			{Name: "living ants", Value: alive},
		},
	}
}

// field shows the square root of the pheromone, so that faint trails can be seen.
func (t *trails) field() arena.Field {
	cells := make([]uint8, cellCount)
	for c, level := range t.level {
		cells[c] = uint8(math.MaxUint8 * math.Sqrt(float64(level)))
	}
	return arena.Field{Label: "pheromone", Colour: "#8e5bd0", Columns: columns, Cells: cells}
}

// rockShapes has a box for each run of rock in a row. It leaves out the border.
func (g *grid) rockShapes() (shapes []arena.Shape) {
	for y := 1; y < rows-1; y++ {
		for x := 1; x < columns-1; x++ {
			left := x
			for x < columns-1 && g.rock[cellAt(x, y)] {
				x++
			}
			if x > left {
				from := arena.Point{X: float64(left), Y: float64(y)}
				to := arena.Point{X: float64(x), Y: float64(y + 1)}
				shapes = append(shapes, arena.Shape{Kind: "box", From: from, To: to, Colour: "light-dark(#a5a5a5, #55595f)", Label: "rock"})
			}
		}
	}
	return shapes
}

// discs returns the nest, the food and the raiders.
func (e *episode) discs() []arena.Shape {
	round := func(kind string, c cell, radius float64, colour, label string) arena.Shape {
		return arena.Shape{Kind: kind, From: centre(c), Radius: radius, Colour: colour, Label: label}
	}
	shapes := []arena.Shape{
		round("disc", store, chamberRadius, "#e0b84c", "store"),
		round("disc", nursery, chamberRadius, "#f0b6c8", "nursery"),
		round("disc", face, chamberRadius, "#b98a5e", "digging face"),
		round("disc", beds, chamberRadius, "#9cc3e6", "beds"),
	}
	for _, s := range e.food.sources {
		kind, label := "ring", "hidden food"
		if s.known() {
			kind, label = "disc", "known food"
		}
		shapes = append(shapes, round(kind, s.at, math.Sqrt(crumbArea*float64(s.crumbs)/e.scale), "#3f9d46", label))
	}
	for _, r := range e.raids.raiders {
		shapes = append(shapes, round("disc", r.at, raiderRadius, "#d62f2f", "raider"))
	}
	return shapes
}

func centre(c cell) arena.Point { return arena.Point{X: float64(c.x()) + 0.5, Y: float64(c.y()) + 0.5} }

// jostle gives each ant its own place within a cell, from the evenly spread R2 sequence.
func jostle(p arena.Point, index int) arena.Point {
	const stepX, stepY = 0.7548776662, 0.5698402910
	offset := func(step float64) float64 { return crowdWidth * (math.Mod(float64(index)*step, 1) - 0.5) }
	return arena.Point{X: p.X + offset(stepX), Y: p.Y + offset(stepY)}
}
