package nav

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"
)

const (
	freeSymbols    = ".GS"
	blockedSymbols = "#@OTW"

	// Lengths within these bounds can be squared and multiplied safely.
	minLength, maxLength = 1e-30, 1e30
)

// A Grid is a flat map of square cells, each free or blocked. An agent steps to
// any of eight neighbours, and diagonally only if both cells beside the step
// are free. Make one with [NewGrid].
//
// A position's Z must be finite but plays no part in finding its cell.
type Grid struct {
	width, height int
	cellSize      float64
	rows, columns bitLines // the free cells, twice, to scan along either axis
	version       uint64
	searches      pool[gridSearch]
}

type cell struct{ x, y int }

// NewGrid makes a grid from rows of equal length, in which '.' is a free cell
// and '#' a blocked one. The symbols of Moving AI maps work too: 'G' and 'S'
// are free, and '@', 'O', 'T' and 'W' are blocked.
//
// The cell rows[y][x] covers X from x*cellSize up to, but not including,
// (x+1)*cellSize, and likewise Y.
func NewGrid(rows []string, cellSize float64) (*Grid, error) {
	if !(cellSize >= minLength && cellSize <= maxLength) {
		return nil, fmt.Errorf("nav: cell size %g is not between %g and %g", cellSize, minLength, maxLength)
	}
	if len(rows) == 0 || rows[0] == "" {
		return nil, errors.New("nav: empty map: row 0 has no cells")
	}
	width, height := len(rows[0]), len(rows)
	g := &Grid{
		width:    width,
		height:   height,
		cellSize: cellSize,
		rows:     newBitLines(height, width),
		columns:  newBitLines(width, height),
	}
	for y, row := range rows {
		for x, symbol := range row {
			if !strings.ContainsRune(freeSymbols+blockedSymbols, symbol) {
				return nil, fmt.Errorf("nav: row %d, column %d: unknown symbol %q (free: %s blocked: %s)",
					y, x, symbol, freeSymbols, blockedSymbols)
			}
		}
		if len(row) != width {
			return nil, fmt.Errorf("nav: ragged map: row %d has %d cells, but row 0 has %d", y, len(row), width)
		}
		for x, symbol := range row {
			g.setFree(cell{x, y}, strings.ContainsRune(freeSymbols, symbol))
		}
	}
	return g, nil
}

// SetBlocked blocks or frees the cell that holds p, in constant time. It must
// not run at the same time as any other call on g.
func (g *Grid) SetBlocked(p r3.Vec, blocked bool) error {
	c, ok := g.cellAt(p)
	if !ok {
		return positionError("cell", p, "outside the grid")
	}
	if g.free(c) == blocked {
		g.setFree(c, !blocked)
		g.version++
	}
	return nil
}

// Version counts the calls of SetBlocked that changed a cell.
func (g *Grid) Version() uint64 { return g.version }

// Valid reports whether p lies in a free cell.
func (g *Grid) Valid(p r3.Vec) bool {
	c, ok := g.cellAt(p)
	return ok && g.free(c)
}

// AppendPath implements [Navigator]. The path is a shortest one from the
// start's cell to the goal's. Its ends are start and goal themselves, and its
// turns are the centres of cells, at the start's height. A turn stays in its cell
// when it is stored as float32, but an end on the very border of a cell may not.
func (g *Grid) AppendPath(dst []r3.Vec, start, goal r3.Vec) ([]r3.Vec, error) {
	from, err := g.locate("start", start)
	if err != nil {
		return dst, err
	}
	to, err := g.locate("goal", goal)
	if err != nil {
		return dst, err
	}
	s := g.searches.get()
	defer g.searches.put(s)
	last, ok := s.run(g, from, to)
	if !ok {
		return dst, ErrNoPath
	}
	dst = s.appendTurns(append(dst, start), last, start.Z)
	return append(dst, goal), nil
}

// locate returns the free cell that holds p, or an error that calls p role.
func (g *Grid) locate(role string, p r3.Vec) (cell, error) {
	c, ok := g.cellAt(p)
	if !ok {
		return c, positionError(role, p, "outside the grid")
	}
	if !g.free(c) {
		return c, positionError(role, p, fmt.Sprintf("inside a wall, at row %d, column %d", c.y, c.x))
	}
	return c, nil
}

func (g *Grid) cellAt(p r3.Vec) (cell, bool) {
	x, y := p.X/g.cellSize, p.Y/g.cellSize
	if x >= 0 && x < float64(g.width) && y >= 0 && y < float64(g.height) && math.Abs(p.Z) <= math.MaxFloat64 {
		return cell{int(x), int(y)}, true
	}
	return cell{}, false
}

func (g *Grid) center(c cell) vec {
	return vec{float64(c.x) + 0.5, float64(c.y) + 0.5}.scale(g.cellSize)
}

func (g *Grid) index(c cell) int { return c.y*g.width + c.x }

// free also accepts the ring of cells just outside the grid, which are blocked.
func (g *Grid) free(c cell) bool { return g.rows.get(c.y, c.x) }

func (g *Grid) setFree(c cell, free bool) {
	g.rows.set(c.y, c.x, free)
	g.columns.set(c.x, c.y, free)
}
