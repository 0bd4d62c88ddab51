package corridor

import "github.com/gailab/gailab/internal/sim/arena"

var (
	// looks have the colours that the page keeps for sides, and gives to no action.
	looks     = []arena.SideLook{{Name: "blue", Colour: "#2a72e5"}, {Name: "red", Colour: "#e5322d"}}
	sideTints = [...]string{"light-dark(#c3dafe, #203d6b)", "light-dark(#fbcfcb, #632a2a)"}
	// groundLooks are by ground.
	groundLooks = [...]struct{ colour, label string }{
		wall:    {"light-dark(#4a5058, #565c66)", "wall"},
		floor:   {"light-dark(#f4f1ea, #1b1e21)", ""},
		crate:   {"light-dark(#b9a581, #75644a)", "low cover"},
		passage: {"light-dark(#cfe3cf, #2c4230)", "side route"},
		wire:    {"light-dark(#e3b5b5, #553a45)", "side route, with wire"},
	}
)

// crouchRadius, in metres, puts the ring clear of a soldier's marker.
const crouchRadius = 2

func point(p vec) arena.Point { return arena.Point{X: p.X, Y: p.Y} }

// View implements arena.Episode.
func (b *battle) View() arena.View {
	view := arena.View{Width: mapWidth, Height: mapHeight, Spots: make([][]arena.Point, len(b.squads))}
	view.Shapes = arena.OnLayer("ground",
		box{0, 0, mapWidth, mapHeight}.shape(wall),
		box{1, 1, mapWidth - 1, mapHeight - 1}.shape(floor),
		block.shape(wall),
	)
	for _, o := range b.outposts {
		view.Shapes = append(view.Shapes, arena.OnLayer("outposts", o.shapes()...)...)
	}
	view.Shapes = append(view.Shapes, arena.OnLayer("fixtures", b.fixtures()...)...)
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
					Radius: crouchRadius,
					Colour: "light-dark(#00695c, #7fffd4)",
					Label:  "crouched",
					Layer:  "stances",
				})
			}
		}
		view.Gauges = append(view.Gauges,
			arena.Reading{Name: looks[side].Name + " health, in soldiers", Value: q.health() / fullHealth},
			arena.Reading{Name: looks[side].Name + " outposts", Value: float64(b.owned(q))})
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
		Colour: "light-dark(#dcdcdc, #34383d)",
		Label:  "neutral outpost",
	}
	if q := o.owner; q != nil {
		disc.Colour, disc.Label = sideTints[q.side], looks[q.side].Name+" outpost"
	}
	ring := arena.Shape{Kind: "ring", From: disc.From, Radius: outpostRadius * o.control, Colour: looks[0].Colour}
	if o.control < 0 {
		ring.Radius, ring.Colour = -ring.Radius, looks[1].Colour
	}
	return []arena.Shape{disc, ring}
}

func (r shot) shape() arena.Shape {
	side := r.shooter.squad.side
	line := arena.Shape{
		Kind:   "line",
		From:   point(r.from),
		To:     point(r.to),
		Colour: looks[side].Colour,
		Label:  looks[side].Name + " shot",
		Layer:  "shots",
	}
	if r.victim != nil && r.victim.squad == r.shooter.squad {
		line.Colour, line.Label = "light-dark(#000000, #ffff66)", "friendly fire"
	}
	return line
}
