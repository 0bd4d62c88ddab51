package corridor

import "github.com/gailab/gailab/internal/sim/arena"

var (
	sideNames   = [...]string{"blue", "orange"}
	sideColours = [...]string{"#2b6cb0", "#dd6b20"}
	sideTints   = [...]string{"#c3dafe", "#fbd9b5"}
	// groundLooks are by ground.
	groundLooks = [...]struct{ colour, label string }{
		wall:    {"#4a5058", "wall"},
		floor:   {"#f4f1ea", ""},
		crate:   {"#a58a5c", "low cover"},
		passage: {"#cfe3cf", "side route"},
		wire:    {"#e3b5b5", "side route, with wire"},
	}
)

func point(p vec) arena.Point { return arena.Point{X: p.X, Y: p.Y} }

// View implements arena.Episode.
func (b *battle) View() arena.View {
	view := arena.View{Width: mapWidth, Height: mapHeight, Spots: make([][]arena.Point, len(b.squads))}
	view.Shapes = []arena.Shape{
		box{0, 0, mapWidth, mapHeight}.shape(wall),
		box{1, 1, mapWidth - 1, mapHeight - 1}.shape(floor),
		block.shape(wall),
	}
	for _, o := range b.outposts {
		view.Shapes = append(view.Shapes, o.shapes()...)
	}
	view.Shapes = append(view.Shapes, b.fixtures()...)
	for _, round := range b.shots {
		view.Shapes = append(view.Shapes, round.shape())
	}
	for side, q := range b.squads {
		for _, s := range q.soldiers {
			view.Spots[side] = append(view.Spots[side], point(s.pos))
			if s.crouched && s.Alive() {
				view.Shapes = append(view.Shapes, arena.Shape{
					Kind:   "ring",
					From:   point(s.pos),
					Radius: 0.9,
					Colour: "#2f855a",
					Label:  "crouched",
				})
			}
		}
		view.Gauges = append(view.Gauges,
			arena.Reading{Name: sideNames[side] + " health, in soldiers", Value: q.health() / fullHealth},
			arena.Reading{Name: sideNames[side] + " outposts", Value: float64(b.owned(q))})
	}
	return view
}

func (b box) shape(kind ground) arena.Shape {
	return arena.Shape{
		Kind:   "box",
		Colour: groundLooks[kind].colour,
		Label:  groundLooks[kind].label,
		From:   arena.Point{X: float64(b.left), Y: float64(b.top)},
		To:     arena.Point{X: float64(b.right), Y: float64(b.bottom)},
	}
}

// fixtures returns the side routes and the obstacles.
func (t *terrain) fixtures() (shapes []arena.Shape) {
	pair := func(b box, kind ground) { shapes = append(shapes, b.shape(kind), b.mirrored().shape(kind)) }
	for b, kind := range t.route.stretches {
		pair(b, kind)
	}
	for _, b := range t.walls {
		pair(b, wall)
	}
	for _, b := range t.crates {
		pair(b, crate)
	}
	return shapes
}

// shapes returns a disc in the owner's colour, and a ring that grows with a side's control.
func (o *outpost) shapes() []arena.Shape {
	disc := arena.Shape{
		Kind:   "disc",
		From:   point(o.site),
		Radius: outpostRadius,
		Colour: "#dcdcdc",
		Label:  "neutral outpost",
	}
	if q := o.owner; q != nil {
		disc.Colour, disc.Label = sideTints[q.side], sideNames[q.side]+" outpost"
	}
	ring := arena.Shape{Kind: "ring", From: disc.From, Radius: outpostRadius * o.control, Colour: sideColours[0]}
	if o.control < 0 {
		ring.Radius, ring.Colour = -ring.Radius, sideColours[1]
	}
	return []arena.Shape{disc, ring}
}

func (r shot) shape() arena.Shape {
	side := r.shooter.squad.side
	line := arena.Shape{
		Kind:   "line",
		From:   point(r.from),
		To:     point(r.to),
		Colour: sideColours[side],
		Label:  sideNames[side] + " shot",
	}
	if r.victim != nil && r.victim.squad == r.shooter.squad {
		line.Colour, line.Label = "#c53030", "friendly fire"
	}
	return line
}
