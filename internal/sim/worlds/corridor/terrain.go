package corridor

import (
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/npc/nav"
)

// The map is a U about a solid block, in metres: two arms, joined in the south by a hall.
const (
	mapWidth, mapHeight = 84, 52
	blockLeft           = 22
	blockRight          = mapWidth - blockLeft
	blockBottom         = 30
	// halfFloor is the square metres of corridor on each side of the axis.
	halfFloor = (mapWidth/2-1)*(mapHeight-2) - (mapWidth/2-blockLeft)*(blockBottom-1)
)

var (
	block = box{blockLeft, 0, blockRight, blockBottom}
	// base is where side 0 starts.
	base = box{3, 1, 18, 7}
)

// A ground is what fills a cell.
type ground uint8

const (
	wall    ground = iota // stops feet, sight and shots
	floor                 // the open ground of the main corridor
	crate                 // low cover: stops feet, and shields whoever is just behind it
	passage               // the floor of a side route
	wire                  // a passage that slows and cuts whoever walks it
)

// grounds has the ground of each cell, by row and then column.
type grounds [mapHeight][mapWidth]ground

func (g *grounds) at(p vec) ground {
	if p.X < 0 || p.X >= mapWidth || p.Y < 0 || p.Y >= mapHeight {
		return wall
	}
	return g[int(p.Y)][int(p.X)]
}

func (g *grounds) fill(b box, with ground) {
	for c := range b.cells {
		g[c.y][c.x] = with
	}
}

// grid returns a map in which only the given grounds are blocked.
func (g *grounds) grid(blocked ...ground) *nav.Grid {
	symbols := [...]byte{'.', '.', '.', '.', '.'}
	for _, kind := range blocked {
		symbols[kind] = '#'
	}
	rows := make([]string, mapHeight)
	for y := range g {
		var row [mapWidth]byte
		for x, kind := range &g[y] {
			row[x] = symbols[kind]
		}
		rows[y] = string(row[:])
	}
	return got(nav.NewGrid(rows, 1))
}

// A terrain is a generated map. It is its own mirror image.
type terrain struct {
	grounds
	route *sideRoute
	// walls and crates are the obstacles of the west half.
	walls, crates []box
	// sites are the outposts' places, in order from side 0's base.
	sites []vec
	// nextCover has, for each cell, the first column from there on that is floor next to a crate, or mapWidth.
	nextCover [mapHeight][mapWidth + 1]uint8
	sight     sightLines
	// Side 0 walks on blind, where its side route is a dead end, until it has been
	// through, and then on opened. Side 1 uses the same two in the mirror.
	blind, opened *nav.Grid
}

// generate makes a map with so many walls and crates for each 100 m². The main
// corridor is the same whatever the side route.
func generate(r *rand.Rand, walls, crates float64, route *sideRoute) *terrain {
	t := &terrain{route: route}
	t.fill(box{1, 1, mapWidth - 1, mapHeight - 1}, floor)
	t.fill(block, wall)
	home := cell{8 + r.IntN(6), 15 + r.IntN(5)}.centre()
	corner := cell{11 + r.IntN(7), 36 + r.IntN(7)}.centre()
	middle := vec{X: mapWidth / 2, Y: 37.5 + float64(r.IntN(8))}
	t.sites = []vec{home, corner, middle, mirror(corner), mirror(home)}

	reserved := append(doorways(), base)
	for _, site := range t.sites {
		reserved = append(reserved, around(site, 1))
	}
	t.walls = t.scatter(r, obstacle{kind: wall, shortest: 4, longest: 8, gap: 3}, walls, reserved)
	t.crates = t.scatter(r, obstacle{kind: crate, shortest: 2, longest: 3, gap: 2}, crates, reserved)
	t.markCover()
	t.digRoutes()
	return t
}

// An obstacle is a kind of bar, one metre thick, that has a gap of floor all round
// it. The gaps keep the corridor connected.
type obstacle struct {
	kind                   ground
	shortest, longest, gap int // metres
}

// scatter places obstacles in the west half, and their images in the east, as far as there is room.
func (t *terrain) scatter(r *rand.Rand, o obstacle, per100m2 float64, reserved []box) (placed []box) {
	const triesEach = 40
	wanted := int(per100m2*halfFloor/100 + 0.5)
	for range triesEach * wanted {
		if len(placed) >= wanted {
			break
		}
		x, y := r.IntN(mapWidth/2), r.IntN(mapHeight)
		length := o.shortest + r.IntN(o.longest-o.shortest+1)
		bar := box{x, y, x + 1, y + length}
		// Most bars lie across the way: east to west in an arm, north to south in the hall.
		inArm := y < blockBottom
		across := r.IntN(4) > 0
		if inArm == across {
			bar = box{x, y, x + length, y + 1}
		}
		if bar.right < mapWidth/2 && t.allFloor(bar.grown(o.gap)) && !slices.ContainsFunc(reserved, bar.overlaps) {
			t.fill(bar, o.kind)
			t.fill(bar.mirrored(), o.kind)
			placed = append(placed, bar)
		}
	}
	return placed
}

func (t *terrain) allFloor(b box) bool {
	for c := range b.cells {
		if t.grounds[c.y][c.x] != floor {
			return false
		}
	}
	return true
}

// markCover fills in nextCover.
func (t *terrain) markCover() {
	var beside [mapHeight][mapWidth]bool
	for _, bar := range t.crates {
		for c := range bar.grown(1).cells {
			corner := (c.x < bar.left || c.x >= bar.right) && (c.y < bar.top || c.y >= bar.bottom)
			if !corner && t.grounds[c.y][c.x] == floor {
				beside[c.y][c.x], beside[c.y][mapWidth-1-c.x] = true, true
			}
		}
	}
	for y := range beside {
		next := mapWidth
		for x := mapWidth; x >= 0; x-- {
			if x < mapWidth && beside[y][x] {
				next = x
			}
			t.nextCover[y][x] = uint8(next)
		}
	}
}

// digRoutes digs side 0's route, makes the grids for walking, and then digs side 1's.
func (t *terrain) digRoutes() {
	for b, kind := range t.route.stretches {
		t.fill(b, kind)
	}
	t.opened, t.blind = t.grid(wall, crate), t.grid(wall, crate)
	for c := range t.route.farDoor().cells {
		must(t.blind.SetBlocked(c.centre(), true))
	}
	for b, kind := range t.route.stretches {
		t.fill(b.mirrored(), kind)
	}
	t.sight.survey(&t.grounds)
}

// shields reports whether a crate is just in front of p, as seen from a shooter
// who is too far off to fire over it.
func (t *terrain) shields(p, shooter vec) bool {
	const pointBlank = 4 // metres
	if within(p, shooter, pointBlank) {
		return false
	}
	toward := direction(p, shooter)
	return t.at(along(p, toward, 0.75)) == crate ||
		t.at(along(p, toward, 1.25)) == crate ||
		t.at(along(p, toward, 1.75)) == crate
}

// roundBlock returns the length of the way from a to b by the main corridor, obstacles apart.
func roundBlock(a, b vec) float64 {
	if a.X > b.X {
		a, b = b, a
	}
	metres := 0.0
	if a.X < blockLeft && a.Y < blockBottom && b.X > blockLeft {
		corner := vec{X: blockLeft, Y: blockBottom}
		metres = distance(a, corner)
		a = corner
	}
	if b.X > blockRight && b.Y < blockBottom && a.X < blockRight {
		corner := vec{X: blockRight, Y: blockBottom}
		metres += distance(b, corner)
		b = corner
	}
	return metres + distance(a, b)
}
