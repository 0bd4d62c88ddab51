package corridor

import (
	"math"

	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/difficulty"
	"github.com/gailab/gailab/npc/perception"
	"github.com/gailab/gailab/npc/steer"
)

// The uses of chance. Each soldier's rounds have a stream, from firstLuckStream on.
const (
	mapStream = iota
	placingStream
	firstLuckStream
)

// A battle is an episode.
type battle struct {
	*terrain
	squads   [2]*squad  // by side
	everyone []*soldier // both squads, in the order of enlisting
	outposts []*outpost
	// roundDamage is the health that a hit takes, before difficulty.
	roundDamage   float64
	frame, frames int // played so far, and in the whole episode
	// frozen is true if nobody moves, turns or is hurt.
	frozen bool
	// shots are the rounds of the last frame.
	shots []shot

	// These are scratch space.
	path   []vec
	bodies []steer.Body
}

func start(seed uint64, numbers arena.Values) arena.Episode {
	b := newBattle(seed, numbers)
	r := arena.Stream(seed, placingStream)
	for _, q := range b.squads {
		for i := range int(numbers["soldiers"]) {
			// Each starts anywhere in a plot of its own, so that equal squads do not move in step.
			const abreast, plot = 5, 3 // soldiers, metres
			x := base.left + plot*(i%abreast) + r.IntN(plot)
			y := base.bottom - 1 - plot*(i/abreast) - r.IntN(plot)
			spot := cell{x, y}
			b.enlist(seed, q, q.own(spot.centre()), vec{Y: 1})
		}
	}
	b.perceive()
	return b
}

// newBattle returns a map with two empty squads.
func newBattle(seed uint64, numbers arena.Values) *battle {
	route := &sideRoutes[int(numbers["sideRoute"])+1]
	b := &battle{
		terrain:     generate(arena.Stream(seed, mapStream), numbers["walls"], numbers["cover"], route),
		roundDamage: numbers["hitDamage"],
		frames:      int(math.Round(numbers["seconds"] / dt)),
	}
	skills := []difficulty.Settings{difficulty.Normal(), difficulty.Presets()[int(numbers["enemyDifficulty"])]}
	for side, skill := range skills {
		senses := got(perception.NewWorld(2 * mapWidth)) // a squad is too few to gain from smaller cells
		senses.LineOfSight = b.sight.recall
		b.squads[side] = &squad{side: side, skill: skill, senses: senses, grid: b.blind}
	}
	b.squads[0].enemy, b.squads[1].enemy = b.squads[1], b.squads[0]
	for i, site := range b.sites {
		b.outposts = append(b.outposts, &outpost{bit: 1 << i, site: site})
	}
	return b
}

// enlist adds a soldier to a squad.
func (b *battle) enlist(seed uint64, q *squad, pos, facing vec) *soldier {
	index := len(q.soldiers)
	s := &soldier{
		index:    index,
		squad:    q,
		battle:   b,
		facing:   facing,
		health:   fullHealth,
		rifle:    rifle{magazine: magazineRounds, reserve: reserveRounds},
		luck:     arena.Stream(seed, firstLuckStream+uint64(2*index+q.side)),
		observer: got(q.senses.NewObserver(-1, q.skill.Senses(eyesAndEars))),
	}
	q.soldiers = append(q.soldiers, s)
	b.everyone = append(b.everyone, s)
	for _, enemy := range q.enemy.soldiers {
		s.wounds = append(s.wounds, 0)
		enemy.wounds = append(enemy.wounds, 0)
	}
	for _, o := range b.outposts {
		o.work[q.side] = append(o.work[q.side], 0)
		o.shares[q.side] = append(o.shares[q.side], 0)
	}
	s.standAt(pos)
	s.squares = 0 // where it starts is not new ground
	return s
}

// Sides implements arena.Episode.
func (b *battle) Sides() [][]arena.Body {
	sides := make([][]arena.Body, len(b.squads))
	for _, s := range b.everyone {
		sides[s.squad.side] = append(sides[s.squad.side], s)
	}
	return sides
}

// Advance implements arena.Episode. Each step is done for everyone before the
// next, so two soldiers can kill each other and neither side goes first.
func (b *battle) Advance() bool {
	b.shots = b.shots[:0]
	b.each((*soldier).takeStance)
	b.each((*soldier).work)
	b.landShots()
	b.walkAll()
	for _, o := range b.outposts {
		o.contest(b.squads)
		o.pay()
	}
	b.each((*soldier).endFrame)
	b.frame++
	b.perceive()
	return b.frame < b.frames && b.squads[0].living()+b.squads[1].living() > 0
}

// each calls step for every living soldier.
func (b *battle) each(step func(*soldier)) {
	for _, s := range b.everyone {
		if s.Alive() {
			step(s)
		}
	}
}

// takeStance crouches or stands for the queued order. With none, a soldier stays as it is.
func (s *soldier) takeStance() {
	if task := s.queued.task; task != idle {
		s.crouched = s.inCover && !s.queued.walk && (task == holding || task == reloading || task == covering)
	}
}

// work carries out an order that is done on the spot.
func (s *soldier) work() {
	switch s.queued.task {
	case shooting:
		s.workTrigger()
	case reloading:
		s.workMagazine()
	case holding:
		if s.begins() {
			s.left = holdSeconds
		}
		s.left -= dt
	}
}

func (s *soldier) endFrame() {
	s.doing = s.queued
	s.queued = order{}
	s.frames++
	s.resupply()
}

// Discovered reports whether a soldier of a side has got through its side route.
func Discovered(e arena.Episode, side int) bool { return e.(*battle).squads[side].knowsRoute }
