package main

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/goap"
)

// An enemy plans with GOAP, and adapts: each shot that the player blocks makes
// shooting dearer, until closing in is the cheaper plan.
type enemy struct {
	*actor
	planned[*enemy]
	timer
	ammo, blocked float64 // rounds left, and shots that the player has blocked
	engaged       bool
}

const magazine = 3

var cover = at(22, 2)

type (
	needs   = []goap.Condition
	effects = []goap.Effect
)

// "struck" is never true in the world, so there is always another attack to plan.
var enemyDomain = must(goap.Compile(goap.Spec[*enemy]{
	Flags: map[string]func(*enemy) bool{
		"inRange": func(e *enemy) bool { return e.within(shotRange) },
		"inReach": func(e *enemy) bool { return e.within(armsReach) },
		"inCover": func(e *enemy) bool { return distance(e.position, cover) <= arrived },
		"hurt":    func(e *enemy) bool { return e.health < fullHealth*(0.2+0.4*e.traits.Caution) },
		"struck":  func(*enemy) bool { return false },
	},
	Numbers: map[string]func(*enemy) float64{"ammo": func(e *enemy) float64 { return e.ammo }},
	Actions: []goap.Action[*enemy]{
		{
			Name:    "advance",
			Cost:    1,
			Effects: effects{goap.Set("inRange")},
			Run:     func(e *enemy, c tree.Call) tree.Status { return e.approach(shotRange, c.Dt) },
		},
		{
			Name:    "close in",
			Cost:    4,
			Effects: effects{goap.Set("inReach")},
			Run:     func(e *enemy, c tree.Call) tree.Status { return e.approach(armsReach, c.Dt) },
		},
		{
			Name:    "reload",
			Cost:    1,
			Effects: effects{goap.Assign("ammo", magazine)},
			Run:     (*enemy).reload,
		},
		{
			Name:      "shoot",
			Cost:      1,
			Needs:     needs{goap.Is("inRange"), goap.AtLeast("ammo", 1)},
			Effects:   effects{goap.Set("struck"), goap.Add("ammo", -1)},
			ExtraCost: func(e *enemy) float64 { return 2 * e.blocked },
			Run:       (*enemy).shoot,
		},
		{
			Name:    "stab",
			Cost:    1,
			Needs:   needs{goap.Is("inReach")},
			Effects: effects{goap.Set("struck")},
			Run:     func(e *enemy, _ tree.Call) tree.Status { return e.attack(12, 1) },
		},
		{
			Name:    "take cover",
			Cost:    3,
			Effects: effects{goap.Set("inCover")},
			Run:     func(e *enemy, c tree.Call) tree.Status { return e.walk(cover, arrived, c.Dt) },
		},
		{
			Name:    "bandage",
			Cost:    2,
			Needs:   needs{goap.Is("inCover")},
			Effects: effects{goap.Clear("hurt")},
			Run:     (*enemy).bandage,
		},
	},
	Goals: []goap.Goal[*enemy]{
		{Name: "survive", Priority: 90, Wants: needs{goap.Not("hurt")}},
		{Name: "attack", Priority: 60, Wants: needs{goap.Is("struck")}, Allowed: func(e *enemy) bool { return e.engaged }},
	},
}))

// approach walks to where the player was last seen, until it sees the player that near.
func (a *actor) approach(reach, dt float64) tree.Status {
	if a.within(reach) {
		return tree.Success
	}
	status := a.walk(a.lastSeen, arrived, dt)
	if status != tree.Running {
		a.lookAround(dt)
	}
	return tree.Running
}

func (e *enemy) reload(c tree.Call) tree.Status {
	status := e.run(c, e.settings.Recovery(1))
	if status == tree.Success {
		e.ammo = magazine
	}
	return status
}

func (e *enemy) shoot(tree.Call) tree.Status {
	status := e.attack(8*reading(!e.player.shielded), 1)
	if status == tree.Success {
		e.ammo--
		e.blocked += reading(e.player.shielded)
	}
	return status
}

func (e *enemy) bandage(c tree.Call) tree.Status {
	status := e.run(c, 2)
	if status == tree.Success {
		e.health = fullHealth
	}
	return status
}

func newEnemy(a *actor, seed uint64) *enemy {
	e := &enemy{actor: a, ammo: magazine}
	e.executor = enemyDomain.NewPlanner().NewExecutor(e, seed)
	return e
}

// notice engages on seeing the player, and stays so while it remembers.
func (e *enemy) notice() { e.engaged = e.sees || e.engaged && e.remembersPlayer() }

func (e *enemy) tick(dt float64) {
	e.perceive(dt)
	e.notice()
	e.note(e.step(dt))
}

// planned is the part of a controller that a GOAP executor provides.
type planned[A any] struct {
	executor *goap.Executor[A]
	action   string
	// longest is the plan to draw.
	longest goap.Plan
	plans   int64 // the executor's count of plans at the last step
}

func (p *planned[A]) step(dt float64) error {
	_, err := p.executor.Tick(dt)
	_, p.action = p.executor.Doing()
	if plans := p.executor.Stats().Plans; plans != p.plans {
		p.plans = plans
		if len(p.executor.Plan().Steps) > len(p.longest.Steps) {
			p.longest = p.executor.Plan()
		}
	}
	return err
}

func (p *planned[A]) doing() string    { return p.action }
func (p *planned[A]) why() string      { return p.executor.Explain() }
func (p *planned[A]) graphviz() string { return p.longest.Graphviz() }

func enemyScene(s *stage) scene {
	e := newEnemy(s.newActor(at(4, 8)), s.random.Uint64())
	script := func() {
		switch {
		case s.cue(1):
			s.confront(e.actor, 9.5)
		case s.cue(10):
			s.player.shielded = true
		case s.cue(25):
			e.health = 15 // a grievous wound, at any difficulty
		}
	}
	return scene{controller: e, seconds: 40, script: script, graphviz: e.graphviz}
}
