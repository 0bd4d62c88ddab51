package main

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/utility"
)

// A unit is an RTS worker run by utility scores: it gathers, delivers, fights and flees.
type unit struct {
	*actor
	runner    *utility.Runner[*unit]
	ore       []float64 // left in each mine
	refuge    r3.Vec    // where it is fleeing to
	load      float64   // ore carried; it is full at 1
	delivered int       // loads
}

var (
	depot = at(3, 3)
	mines = []r3.Vec{at(17, 13), at(8, 5)}
)

type considerations = []utility.Consideration[*unit]

// whether returns a consideration that vetoes an action unless a test holds.
func whether(name string, test func(*unit) bool) utility.Consideration[*unit] {
	return utility.Consideration[*unit]{Name: name, Input: func(u *unit, _ int) float64 { return reading(test(u)) }}
}

func health(u *unit, _ int) float64 { return u.health }

var chores = []utility.Action[*unit]{
	{
		Name:    "gather",
		Weight:  func(*unit) float64 { return 0.4 },
		Targets: func(_ *unit, buf []int) []int { return append(buf, 0, 1) },
		Considerations: considerations{
			whether("has room", func(u *unit) bool { return u.load < 1 }),
			{Name: "has ore", Input: func(u *unit, mine int) float64 { return u.ore[mine] }, Curve: utility.Step(0)},
			{
				Name:  "near",
				Input: func(u *unit, mine int) float64 { return distance(u.position, mines[mine]) },
				From:  60,
				To:    0,
			},
		},
		Run: (*unit).gather,
	},
	{
		Name:           "deliver",
		Weight:         func(*unit) float64 { return 0.4 },
		Considerations: considerations{whether("is full", func(u *unit) bool { return u.load >= 1 })},
		Run:            (*unit).deliver,
	},
}

var defence = []utility.Action[*unit]{
	{
		Name:   "attack",
		Weight: func(u *unit) float64 { return 0.5 + 0.5*u.traits.Aggression*u.settings.Aggression },
		Urgent: true,
		Considerations: considerations{
			whether("sees a raider", func(u *unit) bool { return u.sees }),
			{Name: "healthy", Input: health, From: 20, To: 60},
		},
		Run: (*unit).fight,
	},
	{
		Name:   "flee",
		Weight: func(u *unit) float64 { return 1.5 - u.traits.Bravery },
		Urgent: true,
		Considerations: considerations{
			whether("knows of a raider", (*unit).remembersPlayer),
			{Name: "wounded", Input: health, From: fullHealth, To: 0, Curve: utility.Logistic(0.7, 15)},
		},
		Run: (*unit).flee,
	},
}

var (
	unitOptions  = utility.Options{Threshold: 0.1, Momentum: 0.1, Noise: 0.05, Interval: 0.1, RetryAfter: 2}
	unitReasoner = must(utility.Compile(append(defence, chores...), unitOptions))
)

func (u *unit) gather(c tree.Call) tree.Status {
	status := u.walk(mines[c.Target], arrived, c.Dt)
	if status != tree.Success {
		return status
	}
	u.load += c.Dt / u.settings.Recovery(1)
	if u.load < 1 {
		return tree.Running
	}
	u.ore[c.Target]--
	return tree.Success
}

func (u *unit) deliver(c tree.Call) tree.Status {
	status := u.walk(depot, arrived, c.Dt)
	if status == tree.Success {
		u.load = 0
		u.delivered++
	}
	return status
}

func (u *unit) fight(c tree.Call) tree.Status {
	status := u.approach(armsReach, c.Dt)
	if status == tree.Success {
		u.attack(6, 1)
	}
	return tree.Running
}

// flee makes for the depot, or for cover if the raider stands that way.
func (u *unit) flee(c tree.Call) tree.Status {
	if c.First {
		u.refuge = depot
		if r3.Dot(r3.Sub(depot, u.position), r3.Sub(u.lastSeen, u.position)) > 0 {
			u.refuge = cover
		}
	}
	u.walk(u.refuge, arrived, c.Dt)
	return tree.Running
}

func newUnit(a *actor, reasoner *utility.Reasoner[*unit]) *unit {
	u := &unit{actor: a, ore: []float64{100, 1}}
	u.runner = must(reasoner.NewRunner(u, a.random))
	return u
}

func (u *unit) tick(dt float64) {
	u.perceive(dt)
	_, err := u.runner.Tick(dt)
	u.note(err)
}

func (u *unit) doing() string {
	action, _ := u.runner.Current()
	return action
}

func (u *unit) why() string { return u.runner.Explain().String() }

func unitScene(s *stage) scene {
	u := newUnit(s.newActor(depot), unitReasoner)
	return scene{controller: u, seconds: 60, script: func() {
		switch {
		case s.cue(7.5):
			s.confront(u.actor, 6)
		case s.cue(35):
			s.playerLeaves()
		case s.player.present && distance(u.position, s.player.position) < 2:
			u.suffer(12 * s.dt)
		}
	}}
}
