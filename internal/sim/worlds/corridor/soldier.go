package corridor

import (
	"math/rand/v2"

	"github.com/gailab/gailab/npc/difficulty"
	"github.com/gailab/gailab/npc/nav"
	"github.com/gailab/gailab/npc/perception"
)

const (
	fullHealth     = 100
	magazineRounds = 18
	reserveRounds  = 54
	// squareSide is the metres across one of the squares by which new ground is counted.
	squareSide = 4
	// accuracyPrior is the misses that everyone starts with, so that one lucky round earns little.
	accuracyPrior = 10
)

// A squad is one side.
type squad struct {
	side     int
	soldiers []*soldier
	enemy    *squad
	skill    difficulty.Settings
	// senses holds what the squad can perceive: the enemy, and the enemy's noise.
	senses     *perception.World
	knowsRoute bool // whether one of it has got through the side route
	// grid is where it can walk, in its own frame.
	grid *nav.Grid
	// heldFrames sums, over the frames, the outposts that it owned.
	heldFrames int
}

// own maps a place on the map to the squad's own coordinates, in which its base is in the
// west. It also maps them back. Choosing in those coordinates breaks ties alike for both sides.
func (q *squad) own(p vec) vec {
	if q.side == 1 {
		return mirror(p)
	}
	return p
}

func (q *squad) living() (count int) {
	for _, s := range q.soldiers {
		if s.Alive() {
			count++
		}
	}
	return count
}

func (q *squad) health() (total float64) {
	for _, s := range q.soldiers {
		total += s.health
	}
	return total
}

// A task is the kind of effect that a verb has.
type task uint8

const (
	idle task = iota
	advancing
	covering
	holding
	shooting
	reloading
	capturing
	exploring
	regrouping
	fallingBack
	tasks // the number of tasks
)

// An order is a soldier's one effect for a frame.
type order struct {
	task task
	// fresh drops any progress with the same task.
	fresh bool
	// walk is true if the frame is spent walking to goal.
	walk bool
	goal vec
}

// A soldier is a body. Verbs write only queued, goals and prize, which no other
// soldier and no sensor reads. All else changes in Advance.
type soldier struct {
	index  int // in its squad
	squad  *squad
	battle *battle

	queued order
	// goals has each verb's chosen destination, and prize the outpost that capture chose.
	goals [tasks]vec
	prize *outpost

	// doing is the order carried out in the last frame, and left the seconds of work that it still needs.
	doing order
	left  float64

	pos, facing vec
	// underfoot is the ground at pos, and ring the outpost that pos is in, or nil.
	underfoot ground
	ring      *outpost
	crouched  bool
	// shaky is 1 while walking, and falls to 0 at rest.
	shaky  float64
	way    []vec // the waypoints that it has yet to reach
	onPath bool  // whether way still leads to the goal
	// passed has a bit for each outpost that advance need not head for again.
	passed  uint
	visited [mapHeight / squareSide][mapWidth / squareSide]bool // in the squad's own coordinates

	health float64
	// wounds has the damage taken from each enemy.
	wounds []float64
	// shotAtUntil is the first frame in which it is no longer under fire.
	shotAtUntil int
	rifle
	luck *rand.Rand // for where its rounds go

	observer *perception.Observer
	awareness
	record
}

// A record is what a soldier has done.
type record struct {
	damage, friendlyFire float64 // health taken from enemies, and from friends
	kills                float64 // its shares of kills
	outpostSeconds       float64 // its share of the time for which outposts were owned
	frames               int     // lived
	squares              int     // of new ground entered
	rounds, hits         int     // fired, and those that hit an enemy
}

// Alive implements arena.Body.
func (s *soldier) Alive() bool { return s.health > 0 }

// Stats implements arena.Body.
func (s *soldier) Stats() map[string]float64 {
	return map[string]float64{
		"damage":       s.damage,
		"kills":        s.kills,
		"survival":     float64(s.frames) * dt,
		"ground":       float64(s.squares),
		"outposts":     s.outpostSeconds,
		"accuracy":     float64(s.hits) / float64(s.rounds+accuracyPrior),
		"friendlyFire": s.friendlyFire,
	}
}

func (s *soldier) entity() perception.Entity { return perception.Entity{ID: s.index, Position: s.pos} }

func (s *soldier) underFire() bool { return s.battle.frame < s.shotAtUntil }

func (s *soldier) onRoute() bool { return s.underfoot != floor }

// friends yields the other living soldiers of its squad.
func (s *soldier) friends(yield func(*soldier) bool) {
	for _, friend := range s.squad.soldiers {
		if friend != s && friend.Alive() && !yield(friend) {
			return
		}
	}
}

// begins reports whether the queued order starts its work from nothing.
func (s *soldier) begins() bool { return s.queued.fresh || s.queued.task != s.doing.task }

// worked reports whether the timed part of its work is over, allowing for the rounding in sums of dt.
func (s *soldier) worked() bool { return s.left < dt/1000 }
