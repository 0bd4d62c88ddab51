package nav

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// cornerSlack is how near, in cells, a line may pass to a corner and still
// count as touching it, so that rounding does not decide an exact diagonal.
const cornerSlack = 1e-9

// LineOfSight reports whether the straight line between a and b, seen from
// above, crosses only free cells. A line through a corner needs both cells
// beside it free, as a diagonal step does. The answer is exactly the same with
// a and b swapped, and false if either is not [Grid.Valid].
func (g *Grid) LineOfSight(a, b r3.Vec) bool {
	// Always walking from the same end makes rounding the same both ways.
	if b.X < a.X || b.X == a.X && b.Y < a.Y {
		a, b = b, a
	}
	at, okA := g.cellAt(a)
	end, okB := g.cellAt(b)
	if !okA || !okB {
		return false
	}
	from := vec{a.X / g.cellSize, a.Y / g.cellSize}
	line := vec{b.X / g.cellSize, b.Y / g.cellSize}.sub(from)
	slack := cornerSlack * (line.x + math.Abs(line.y))
	stepY := cmp.Compare(end.y, at.y)
	for g.free(at) {
		if at == end {
			return true
		}
		// The line leaves the cell on one side of this corner or the other.
		corner := vec{float64(at.x + 1), float64(at.y + max(stepY, 0))}
		side := line.cross(corner.sub(from)) * float64(stepY)
		switch {
		case at.y == end.y || at.x != end.x && side > slack:
			at.x++
		case at.x == end.x || side < -slack:
			at.y += stepY
		case g.free(cell{at.x + 1, at.y}) && g.free(cell{at.x, at.y + stepY}):
			at = cell{at.x + 1, at.y + stepY}
		default:
			return false
		}
	}
	return false
}
