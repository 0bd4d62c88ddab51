package nav

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// diagonalCost is √2 to 36 binary places. Sums of it are exact, so paths of
// equal length tie instead of differing by rounding.
const diagonalCost = 97184015999.0 / (1 << 36)

// A gridSearch is jump point search (Harabor and Grastien): A* that, of all the
// equally short paths, follows only the one that takes its diagonals first, and
// so queues only cells where a wall ends. It needs no preprocessing, which
// keeps edits free.
type gridSearch struct {
	grid  *Grid
	goal  cell
	nodes []jumpPoint
	open  queue
	costs costTable

	// For RandomPoint.
	flooded []cell
	patches patches
}

// A jumpPoint is a node of the search.
type jumpPoint struct {
	cell
	heading cell    // of the step that arrived; zero at the start
	parent  int     // an index into nodes
	cost    float64 // from the start, in cells
}

// run returns the node at which a shortest path reaches goal.
func (s *gridSearch) run(g *Grid, start, goal cell) (last int, ok bool) {
	s.grid, s.goal = g, goal
	s.costs.reset(g.width * g.height)
	s.costs.improve(g.index(start), 0, 0)
	s.nodes = append(s.nodes[:0], jumpPoint{cell: start})
	s.open = append(s.open[:0], queued{})
	for len(s.open) > 0 {
		id := s.open.pop()
		node := &s.nodes[id]
		if node.cell == goal {
			return id, true
		}
		if node.cost == s.costs.best[g.index(node.cell)] {
			s.expand(id)
		}
	}
	return 0, false
}

var (
	straightSteps = [...]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	diagonalSteps = [...]cell{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
)

// expand jumps from a node along each heading that a shortest path may take next.
func (s *gridSearch) expand(id int) {
	at, heading := s.nodes[id].cell, s.nodes[id].heading
	switch {
	case heading == cell{}:
		for i := range straightSteps {
			s.jump(id, straightSteps[i])
			s.jump(id, diagonalSteps[i])
		}
	case heading.x != 0 && heading.y != 0:
		s.jump(id, cell{heading.x, 0})
		s.jump(id, cell{0, heading.y})
		s.jump(id, heading)
	default:
		s.jump(id, heading)
		for _, side := range [...]cell{{heading.y, heading.x}, {-heading.y, -heading.x}} {
			if beside := at.add(side); s.grid.free(beside) && !s.grid.free(beside.sub(heading)) {
				s.jump(id, side)
				s.jump(id, side.add(heading))
			}
		}
	}
}

// jump queues the next cell, from a node along heading, where a path may turn.
func (s *gridSearch) jump(parent int, heading cell) {
	from := s.nodes[parent].cell
	to, found := from, false
	switch {
	case heading.y == 0:
		to.x, found = s.scanRow(from, heading.x)
	case heading.x == 0:
		to.y, found = s.scanColumn(from, heading.y)
	default:
		to, found = s.scanDiagonal(from, heading)
	}
	if !found {
		return
	}
	cost := s.nodes[parent].cost + octile(from, to)
	improved := s.costs.improve(s.grid.index(to), cost, 0)
	if improved {
		s.open.push(len(s.nodes), cost+octile(to, s.goal))
		s.nodes = append(s.nodes, jumpPoint{to, heading, parent, cost})
	}
}

// scanRow, scanColumn and scanDiagonal find the next jump point, or the goal, along a heading.
func (s *gridSearch) scanRow(from cell, step int) (x int, found bool) {
	x, found = s.grid.rows.scan(from.y, from.x, step)
	if from.y == s.goal.y && between(from.x, s.goal.x, x) {
		return s.goal.x, true
	}
	return x, found
}

func (s *gridSearch) scanColumn(from cell, step int) (y int, found bool) {
	y, found = s.grid.columns.scan(from.x, from.y, step)
	if from.x == s.goal.x && between(from.y, s.goal.y, y) {
		return s.goal.y, true
	}
	return y, found
}

func (s *gridSearch) scanDiagonal(at, heading cell) (cell, bool) {
	g := s.grid
	for {
		next := at.add(heading)
		if !g.free(cell{next.x, at.y}) || !g.free(cell{at.x, next.y}) || !g.free(next) {
			return at, false
		}
		at = next
		if at == s.goal {
			return at, true
		}
		if _, found := s.scanRow(at, heading.x); found {
			return at, true
		}
		if _, found := s.scanColumn(at, heading.y); found {
			return at, true
		}
	}
}

// appendTurns appends, in walking order and at height z, the cells at which the
// path that ends with the node last changes its heading.
func (s *gridSearch) appendTurns(dst []r3.Vec, last int, z float64) []r3.Vec {
	first := len(dst)
	for node := &s.nodes[last]; node.parent != 0; node = &s.nodes[node.parent] {
		if parent := &s.nodes[node.parent]; parent.heading != node.heading {
			dst = append(dst, s.grid.center(parent.cell).at(z))
		}
	}
	slices.Reverse(dst[first:])
	return dst
}

func (c cell) add(d cell) cell { return cell{c.x + d.x, c.y + d.y} }
func (c cell) sub(d cell) cell { return cell{c.x - d.x, c.y - d.y} }

// octile is the distance, in cells, from a to b over open ground.
func octile(a, b cell) float64 {
	dx, dy := max(a.x-b.x, b.x-a.x), max(a.y-b.y, b.y-a.y)
	return float64(max(dx, dy)) + float64(float64(min(dx, dy))*(diagonalCost-1))
}

func between(a, x, b int) bool { return a < x && x < b || b < x && x < a }
