package main

import (
	"cmp"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/difficulty"
	"github.com/gailab/gailab/npc/nav"
	"github.com/gailab/gailab/npc/perception"
	"github.com/gailab/gailab/npc/steer"
)

var yard = []string{
	"########################################",
	"#...................#..................#",
	"#...................#..................#",
	"#...................#..................#",
	"#...................#..................#",
	"#...................#..................#",
	"#......................................#",
	"#......................................#",
	"#......................................#",
	"#......................................#",
	"#......................................#",
	"#......................................#",
	"#......................................#",
	"#......................................#",
	"#......................................#",
	"########################################",
}

var barrels = []steer.Obstacle{{Position: at(16, 10), Radius: 0.6}}

func at(x, y float64) r3.Vec { return r3.Vec{X: x, Y: y} }

func distance(a, b r3.Vec) float64 { return r3.Norm(r3.Sub(a, b)) }

const (
	playerID = 0
	stoneID  = -1 // what the player throws to make a noise

	hostile perception.Tags = 1
)

// A stage is the small game in which the cast performs, against a scripted player.
type stage struct {
	settings difficulty.Settings
	random   *rand.Rand
	grid     *nav.Grid
	paths    nav.Navigator
	world    *perception.World
	now, dt  float64 // seconds
	actors   []*actor

	player struct {
		position                    r3.Vec
		present, shielded, charging bool
		damage                      float64
	}
	// err is the first error of any call, so that verbs need not return one.
	err error
}

func newStage(settings difficulty.Settings, seed uint64, dt float64) *stage {
	s := &stage{settings: settings, random: rand.New(rand.NewPCG(seed, 0)), dt: dt}
	s.grid = must(nav.NewGrid(yard, 1))
	s.paths = must(nav.NewCache(s.grid, 64))
	s.world = must(perception.NewWorld(8))
	s.world.LineOfSight = s.grid.LineOfSight
	return s
}

// must is for set-up from this program's own constants, where an error is a bug.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// note keeps an error, if it is the first.
func (s *stage) note(err error) { s.err = cmp.Or(s.err, err) }

// cue reports whether this is the frame in which a time falls.
func (s *stage) cue(time float64) bool { return s.now <= time && time < s.now+s.dt }

func (s *stage) playerEntity() perception.Entity {
	return perception.Entity{ID: playerID, Position: s.player.position, Tags: hostile}
}

// confront brings the player on, in plain view of an actor and up to that far from it.
func (s *stage) confront(a *actor, gap float64) {
	for {
		s.player.position = r3.Add(a.position, r3.Scale(max(gap, 0), a.facing))
		if gap <= 0 || s.grid.LineOfSight(a.position, s.player.position) {
			break
		}
		gap -= 0.25
	}
	s.player.present = true
	s.note(s.world.Place(s.playerEntity()))
}

func (s *stage) playerLeaves() {
	s.player.present = false
	s.world.Remove(playerID)
}

func (s *stage) throwStone(lands r3.Vec, loudness float64) {
	s.note(s.world.MakeSound(perception.Entity{ID: stoneID, Position: lands}, loudness))
}

// A controller runs a member of the cast.
type controller interface {
	tick(dt float64)
	// doing is a word or two, and why is the controller's own account of it.
	doing() string
	why() string
}

// A scene is a member of the cast on stage, and what the player does to it.
type scene struct {
	controller
	seconds float64 // the scene's length
	script  func()  // moves the player, before each frame
	// graphviz draws the controller, where it has a shape to draw.
	graphviz func() string
}

// play runs a scene to its end, and calls changed when the controller turns to something else.
func (s *stage) play(c scene, changed func()) error {
	last := ""
	for s.now < c.seconds {
		if s.err != nil {
			break
		}
		s.frame(c)
		if c.doing() != last && c.doing() != "" {
			last = c.doing()
			changed()
		}
	}
	return s.err
}

func (s *stage) frame(c scene) {
	c.script()
	c.tick(s.dt)
	s.now += s.dt
	s.note(s.world.Advance(s.dt))
}
