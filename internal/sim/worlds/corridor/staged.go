package corridor

import (
	"math"
	"math/rand/v2"

	"github.com/gailab/gailab/internal/sim/arena"
)

const (
	stagedSeconds = 10
	stagedEnemies = 5
	// stageReach is the metres each way from soldier 0 within which its squadmates stand.
	stageReach = 6
	// The enemy stands between these distances from soldier 0, in metres.
	nearestStaged, furthestStaged = weaponRange - 5, sightRange + 3
)

// Staged returns a 10 s scene on the seed's default map, in which nobody moves, turns
// or is hurt, though all perceive, shoot and come under fire. A walk never arrives.
//
// Soldier 0 of side 0 stands in the hall, facing east, and five enemies face it from 20
// to 33 m, all where only the seed says. It has a squadmate for each offset, in metres
// with X toward the enemy and cut to 6 each way, at the nearest free place.
func Staged(seed uint64, offsets []arena.Point) arena.Episode {
	b := newBattle(seed, got(arena.Fill(numbers(), arena.Values{"seconds": stagedSeconds})))
	b.frozen = true
	r := arena.Stream(seed, placingStream)
	east := vec{X: 1}
	centre := b.openSpot(r)
	b.enlist(seed, b.squads[0], centre, east)
	for i := range stagedEnemies {
		spot := b.enemySpot(r, centre, i%2 == 0)
		b.enlist(seed, b.squads[1], spot, direction(spot, centre))
	}
	cut := func(metres float64) float64 { return max(-stageReach, min(stageReach, metres)) }
	for _, offset := range offsets {
		wanted := vec{X: centre.X + cut(offset.X), Y: centre.Y + cut(offset.Y)}
		b.enlist(seed, b.squads[0], b.nearestFree(wanted), east)
	}
	b.perceive()
	return b
}

// openSpot returns the one of a few places in the west of the hall that has the most floor about it.
func (b *battle) openSpot(r *rand.Rand) (best vec) {
	const tries, west, choice = 12, 14, 16 // the last two in metres
	const north, south = blockBottom + stageReach, mapHeight - 1 - stageReach
	most := 0
	for range tries {
		spot := b.nearestFree(cell{west + r.IntN(choice), north + r.IntN(south-north)}.centre())
		open := 0
		for c := range around(spot, stageReach).cells {
			if b.grounds[c.y][c.x] == floor {
				open++
			}
		}
		if open > most {
			best, most = spot, open
		}
	}
	return best
}

// enemySpot returns a free place in the hall, east of centre. If partlyHidden, it is one
// that can be seen from only a part of the stage, as long as such a place turns up.
func (b *battle) enemySpot(r *rand.Rand, centre vec, partlyHidden bool) vec {
	const patience = 200 // tries
	for try := 0; ; try++ {
		spot := cell{int(centre.X) + r.IntN(furthestStaged+1), blockBottom + r.IntN(mapHeight-blockBottom)}.centre()
		inBand := within(centre, spot, furthestStaged) && !within(centre, spot, nearestStaged)
		if inBand && b.free(spot) && (!partlyHidden || try > patience || b.partlySeen(spot, centre)) {
			return spot
		}
	}
}

// partlySeen reports whether some, but not all, of nine places on the stage about centre have a spot in sight.
func (b *battle) partlySeen(spot, centre vec) bool {
	var seen, hidden bool
	for i := range 9 {
		if eye := along(centre, vec{X: float64(i%3 - 1), Y: float64(i/3 - 1)}, stageReach); b.at(eye) == floor {
			sees := within(eye, spot, sightRange) && b.sight.clear(eye, spot)
			seen = seen || sees
			hidden = hidden || !sees
		}
	}
	return seen && hidden
}

// free reports whether p is floor that nobody stands on.
func (b *battle) free(p vec) bool {
	for _, s := range b.everyone {
		if within(s.pos, p, bodyRadius) {
			return false
		}
	}
	return b.at(p) == floor
}

// nearestFree returns p if it is free, and otherwise the centre of the nearest free cell.
func (b *battle) nearestFree(p vec) vec {
	if b.free(p) {
		return p
	}
	best, nearest := p, math.Inf(1)
	for c := range (box{0, 0, mapWidth, mapHeight}).cells {
		if d2 := distance2(p, c.centre()); d2 < nearest && b.free(c.centre()) {
			best, nearest = c.centre(), d2
		}
	}
	return best
}
