package corridor

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// A vec is a place or a direction on the ground, in metres. X runs east and Y south.
type vec = r3.Vec

// distance2 is the square of the distance.
func distance2(a, b vec) float64 { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }

func distance(a, b vec) float64 { return math.Sqrt(distance2(a, b)) }

func within(a, b vec, metres float64) bool { return distance2(a, b) <= metres*metres }

// direction returns the unit vector from a to b, or zero if they coincide.
func direction(a, b vec) vec {
	metres := distance(a, b)
	if metres == 0 {
		return vec{}
	}
	return vec{X: (b.X - a.X) / metres, Y: (b.Y - a.Y) / metres}
}

// along returns the place that many metres from another, in a unit direction.
func along(from, direction vec, metres float64) vec {
	return vec{X: from.X + metres*direction.X, Y: from.Y + metres*direction.Y}
}

// project returns how far p is along a ray of unit direction, and how far to either side of it.
func project(p, from, direction vec) (ahead, aside float64) {
	x, y := p.X-from.X, p.Y-from.Y
	return x*direction.X + y*direction.Y, math.Abs(x*direction.Y - y*direction.X)
}

// mirror reflects a place in the map's axis of symmetry.
func mirror(p vec) vec { return vec{X: mapWidth - p.X, Y: p.Y} }

// A cell is a square metre of the map.
type cell struct{ x, y int }

func cellOf(p vec) cell { return cell{int(p.X), int(p.Y)} }

func (c cell) centre() vec { return vec{X: float64(c.x) + 0.5, Y: float64(c.y) + 0.5} }

// A box is the cells from (left, top) up to, but not including, (right, bottom).
type box struct{ left, top, right, bottom int }

func (b box) mirrored() box { return box{mapWidth - b.right, b.top, mapWidth - b.left, b.bottom} }

func (b box) grown(by int) box { return box{b.left - by, b.top - by, b.right + by, b.bottom + by} }

// clipped returns the part that is on the map.
func (b box) clipped() box {
	return box{max(b.left, 0), max(b.top, 0), min(b.right, mapWidth), min(b.bottom, mapHeight)}
}

func (b box) overlaps(o box) bool {
	return b.left < o.right && o.left < b.right && b.top < o.bottom && o.top < b.bottom
}

// around returns the cell that holds p and those within reach cells of it.
func around(p vec, reach int) box {
	return box{int(p.X), int(p.Y), int(p.X) + 1, int(p.Y) + 1}.grown(reach)
}

// cells yields the cells of the box that are on the map, row by row.
func (b box) cells(yield func(cell) bool) {
	b = b.clipped()
	for y := b.top; y < b.bottom; y++ {
		for x := b.left; x < b.right; x++ {
			if !yield(cell{x, y}) {
				return
			}
		}
	}
}
