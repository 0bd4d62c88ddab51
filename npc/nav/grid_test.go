package nav_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

func xy(x, y float64) r3.Vec { return r3.Vec{X: x, Y: y} }

func center(x, y int) r3.Vec { return xy(float64(x)+0.5, float64(y)+0.5) }

// tiles is a map of unit cells, for checks that owe nothing to the package.
type tiles []string

func randomTiles(rng *rand.Rand, width, height int) tiles {
	density := 0.45 * rng.Float64() * rng.Float64()
	rows := make(tiles, height)
	for y := range rows {
		row := make([]byte, width)
		for x := range row {
			row[x] = '.'
			if rng.Float64() < density && x+y > 0 {
				row[x] = '#'
			}
		}
		rows[y] = string(row)
	}
	return rows
}

func (m tiles) free(x, y int) bool {
	return y >= 0 && y < len(m) && x >= 0 && x < len(m[y]) && (m[y][x] == '.' || m[y][x] == 'G' || m[y][x] == 'S')
}

func (m tiles) canStep(x, y, dx, dy int) bool {
	return m.free(x, y) && m.free(x+dx, y+dy) && m.free(x+dx, y) && m.free(x, y+dy)
}

func (m tiles) randomFree(rng *rand.Rand) r3.Vec {
	for {
		if x, y := rng.IntN(len(m[0])), rng.IntN(len(m)); m.free(x, y) {
			return center(x, y)
		}
	}
}

func (m tiles) node(p r3.Vec) simple.Node { return simple.Node(int(p.Y)*len(m[0]) + int(p.X)) }

func (m tiles) graph() *simple.WeightedUndirectedGraph {
	g := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
	for y := range m {
		for x := range m[y] {
			from := m.node(center(x, y))
			if m.free(x, y) && g.Node(from.ID()) == nil {
				g.AddNode(from)
			}
			for _, d := range [][2]int{{1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
				if m.canStep(x, y, d[0], d[1]) {
					length := r3.Norm(xy(float64(d[0]), float64(d[1])))
					g.SetWeightedEdge(simple.WeightedEdge{F: from, T: m.node(center(x+d[0], y+d[1])), W: length})
				}
			}
		}
	}
	return g
}

func (m tiles) octile() path.Heuristic {
	width := int64(len(m[0]))
	return func(a, b graph.Node) float64 {
		i, j := a.ID(), b.ID()
		dx, dy := math.Abs(float64(i%width-j%width)), math.Abs(float64(i/width-j/width))
		return max(dx, dy) + (math.Sqrt2-1)*min(dx, dy)
	}
}

// bruteForce relaxes every step until none shortens anything.
func (m tiles) bruteForce(start r3.Vec) []float64 {
	width := len(m[0])
	dist := slices.Repeat([]float64{math.Inf(1)}, width*len(m))
	dist[m.node(start)] = 0
	for changed := true; changed; {
		changed = false
		for i, d := range dist {
			if math.IsInf(d, 1) {
				continue
			}
			for k := range 9 {
				dx, dy := k%3-1, k/3-1
				via := d + math.Sqrt(float64(dx*dx+dy*dy))
				if j := i + dy*width + dx; m.canStep(i%width, i/width, dx, dy) && via < dist[j]-1e-9 {
					dist[j], changed = via, true
				}
			}
		}
	}
	return dist
}

// walk follows a grid path cell by cell and returns its length.
func (m tiles) walk(route []r3.Vec, start, goal r3.Vec) (float64, error) {
	if len(route) < 2 || route[0] != start || route[len(route)-1] != goal {
		return 0, fmt.Errorf("path %v does not join %v to %v", route, start, goal)
	}
	length, x, y := 0.0, int(start.X), int(start.Y)
	for _, p := range route[1:] {
		dx, dy := int(p.X)-x, int(p.Y)-y
		steps := max(dx, -dx, dy, -dy)
		if p != center(x+dx, y+dy) || dx != 0 && dy != 0 && dx*dx != dy*dy {
			return 0, fmt.Errorf("the leg to %v is not along a grid direction", p)
		}
		for range steps {
			if !m.canStep(x, y, dx/steps, dy/steps) {
				return 0, fmt.Errorf("the leg to %v is blocked after (%d, %d)", p, x, y)
			}
			x, y = x+dx/steps, y+dy/steps
		}
		length += math.Hypot(float64(dx), float64(dy))
	}
	return length, nil
}

func TestDiagonalNeedsBothSidesFree(t *testing.T) {
	grid := must(nav.NewGrid([]string{".#", ".."}, 1))
	got := must(grid.AppendPath(nil, center(0, 0), center(1, 1)))
	if want := []r3.Vec{center(0, 0), center(0, 1), center(1, 1)}; !slices.Equal(got, want) {
		t.Errorf("path = %v, want %v", got, want)
	}
	if err := grid.SetBlocked(center(0, 1), true); err != nil {
		t.Fatal(err)
	}
	if _, err := grid.AppendPath(nil, center(0, 0), center(1, 1)); !errors.Is(err, nav.ErrNoPath) {
		t.Errorf("with both sides blocked: error %v, want ErrNoPath", err)
	}
}

func TestGridPathsAreOptimalThroughEdits(t *testing.T) {
	// The long shapes end on either side of a 64-bit word.
	shapes := [][2]int{{1, 1}, {1, 9}, {7, 7}, {20, 20}, {62, 6}, {63, 5}, {5, 64}, {140, 4}, {4, 130}}
	for seed := range 180 {
		rng, shape := seeded(seed), shapes[seed%len(shapes)]
		m := randomTiles(rng, shape[0], shape[1])
		grid := must(nav.NewGrid(m, 1))
		cache := must(nav.NewCache(grid, 8))
		start := center(0, 0)
		for range 3 {
			dist, oracle := m.bruteForce(start), m.graph()
			for i := range 25 {
				goal := m.randomFree(rng)
				route, err := grid.AppendPath(nil, start, goal)
				got := math.Inf(1)
				if !errors.Is(err, nav.ErrNoPath) {
					got = must(m.walk(route, start, goal))
				}
				if want := dist[m.node(goal)]; math.Abs(got-want) > 1e-6 {
					t.Fatalf("seed %d, %v to %v: length %g, brute force %g", seed, start, goal, got, want)
				}
				cached, cachedErr := cache.AppendPath(nil, start, goal)
				if !slices.Equal(cached, route) || !errors.Is(cachedErr, err) {
					t.Fatalf("seed %d: cache gave %v, %v; grid %v, %v", seed, cached, cachedErr, route, err)
				}
				if i < 3 {
					tree, _ := path.AStar(m.node(start), m.node(goal), oracle, m.octile())
					if want := tree.WeightTo(m.node(goal).ID()); math.Abs(got-want) > 1e-6 {
						t.Fatalf("seed %d, %v to %v: length %g, gonum %g", seed, start, goal, got, want)
					}
				}
			}
			for range 10 {
				if x, y, symbol := rng.IntN(shape[0]), rng.IntN(shape[1]), rng.IntN(2); x+y > 0 {
					m[y] = m[y][:x] + ".#"[symbol:symbol+1] + m[y][x+1:]
					if err := grid.SetBlocked(center(x, y), symbol == 1); err != nil {
						t.Fatal(err)
					}
				}
			}
			start = m.randomFree(rng)
		}
	}
}

func TestGridLegsAreClearFromAnywhereInACell(t *testing.T) {
	const cellSize = 0.25
	for seed := range 100 {
		rng := seeded(seed)
		m := randomTiles(rng, 12, 12)
		grid := must(nav.NewGrid(m, cellSize))
		anywhere := func() r3.Vec {
			return r3.Scale(cellSize, r3.Add(m.randomFree(rng), xy(float64(rng.IntN(8)-4)/8, float64(rng.IntN(8)-4)/8)))
		}
		for range 50 {
			route, _ := grid.AppendPath(nil, anywhere(), anywhere())
			for i := 1; i < len(route); i++ {
				if !grid.LineOfSight(route[i-1], route[i]) {
					t.Fatalf("seed %d: leg %d of %v is obstructed", seed, i, route)
				}
			}
		}
	}
}

func TestGridPointsAreValidAsFloat32(t *testing.T) {
	const width = 100_000 // Far along, float32 rounds by up to a 200th of a cell.
	rows := []string{strings.Repeat(".#..", width/4), strings.Repeat("...#", width/4)}
	for _, size := range []float64{0.1, 0.3, 1, 100} {
		grid, rng := must(nav.NewGrid(rows, size)), seeded(1)
		start := r3.Scale(size, center(width-8, 0))
		for range 3000 {
			goal := must(grid.RandomPoint(rng, start, 6*size))
			for _, p := range must(grid.AppendPath(nil, start, goal)) {
				if !grid.Valid(asFloat32(p)) {
					t.Fatalf("cell size %v: %v is in a wall as float32", size, p)
				}
			}
		}
	}
}
