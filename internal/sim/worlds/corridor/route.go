package corridor

// A sideRoute is side 0's passage through the block, two metres wide. Side 1 has its mirror image.
type sideRoute struct {
	// turns are the north-west cells of its corners, from the near door to the far one.
	turns []cell
	// beyond is its ground after the stretches that all routes share.
	beyond ground
}

// sharedStretches are the first ones, which hide the rest from the near door.
const sharedStretches = 2

// sideRoutes are by the number sideRoute, plus 1.
var sideRoutes = [...]sideRoute{
	{ // winds through wire, and comes out at the squad's own base
		[]cell{
			{22, 12}, {27, 12}, {27, 16}, {27, 24}, {38, 24}, {38, 20}, {32, 20}, {32, 15},
			{38, 15}, {38, 3}, {33, 3}, {33, 8}, {28, 8}, {28, 3}, {22, 3},
		},
		wire,
	},
	{ // comes out in the squad's own half of the hall, a little later than the main corridor
		[]cell{{22, 12}, {27, 12}, {27, 16}, {37, 16}, {37, 22}, {31, 22}, {31, 28}},
		passage,
	},
	{ // crosses to the enemy's near door, by its home outpost: both sides have the one passage
		[]cell{{22, 12}, {27, 12}, {27, 16}, {55, 16}, {55, 12}, {60, 12}},
		passage,
	},
}

// span returns the stretch of passage between two turns.
func span(a, b cell) box {
	return box{min(a.x, b.x), min(a.y, b.y), max(a.x, b.x) + 2, max(a.y, b.y) + 2}
}

// stretches yields the route's straight parts, with their ground.
func (r *sideRoute) stretches(yield func(box, ground) bool) {
	for i := range len(r.turns) - 1 {
		kind := r.beyond
		if i < sharedStretches {
			kind = passage
		}
		if !yield(span(r.turns[i], r.turns[i+1]), kind) {
			return
		}
	}
}

func (r *sideRoute) farDoor() box {
	last := r.turns[len(r.turns)-1]
	return span(last, last)
}

// entrance is the floor just outside the near door.
func (r *sideRoute) entrance() vec { return cell{r.turns[0].x - 1, r.turns[0].y}.centre() }

// pastFarDoor returns the place that many metres out from the far door, or in from it if negative.
func (r *sideRoute) pastFarDoor(metres float64) vec {
	before, last := r.turns[len(r.turns)-2].centre(), r.turns[len(r.turns)-1].centre()
	return along(last, direction(before, last), metres)
}

// threshold is the place inside from which the way out is plain, and exit the floor outside.
func (r *sideRoute) threshold() vec { return r.pastFarDoor(-2) }
func (r *sideRoute) exit() vec      { return r.pastFarDoor(3) }

// length is the metres from entrance to exit.
func (r *sideRoute) length() float64 {
	metres, from := 0.0, r.entrance()
	for _, turn := range r.turns {
		metres += distance(from, turn.centre())
		from = turn.centre()
	}
	return metres + distance(from, r.exit())
}

// doorways returns the floor to keep clear at the doors of every route, dug or
// not, so that the main corridor gives nothing away.
func doorways() (clear []box) {
	for i := range sideRoutes {
		clear = append(clear, around(sideRoutes[i].entrance(), 2), around(sideRoutes[i].exit(), 2))
	}
	return clear
}
