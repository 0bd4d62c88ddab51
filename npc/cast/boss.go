package main

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/npc/goap"
)

// A boss plans with GOAP. Its phase follows its health, and allows other goals and actions.
type boss struct {
	*actor
	planned[*boss]
	timer
	dodged bool
}

const bossHealth = 300

// phase is 1 in the first third of the boss's health, then 2, then 3.
func (b *boss) phase() int { return 1 + min(2, int(3*(1-b.health/bossHealth))) }

func inPhase(phase int) func(*boss) bool { return func(b *boss) bool { return b.phase() == phase } }

// takes returns a Run that only lasts for some seconds.
func takes(seconds float64) func(*boss, tree.Call) tree.Status {
	return func(b *boss, c tree.Call) tree.Status { return b.run(c, b.settings.Recovery(seconds)) }
}

// hits returns a Run that attacks once.
func hits(damage, recovery float64) func(*boss, tree.Call) tree.Status {
	return func(b *boss, _ tree.Call) tree.Status { return b.attack(damage, recovery) }
}

// The facts with no sensor are kept by the executor, as its actions succeed.
var bossDomain = must(goap.Compile(goap.Spec[*boss]{
	Flags: map[string]func(*boss) bool{
		"inReach":    func(b *boss) bool { return b.within(armsReach) },
		"inTheWay":   func(b *boss) bool { return b.player.charging && !b.dodged },
		"struck":     func(*boss) bool { return false },
		"hasMinions": nil,
		"enraged":    nil,
	},
	Numbers: map[string]func(*boss) float64{"energy": nil},
	Actions: []goap.Action[*boss]{
		{
			Name:    "close in",
			Cost:    2,
			Effects: effects{goap.Set("inReach")},
			Run:     func(b *boss, c tree.Call) tree.Status { return b.approach(armsReach, c.Dt) },
		},
		{
			Name:    "slam",
			Cost:    8,
			Needs:   needs{goap.Is("inReach")},
			Effects: effects{goap.Set("struck")},
			Run:     hits(20, 2),
		},
		{
			Name:    "gather power",
			Cost:    1,
			Effects: effects{goap.Add("energy", 1)},
			Run:     takes(0.5),
		},
		{
			Name:    "summon",
			Cost:    1,
			Needs:   needs{goap.AtLeast("energy", 3)},
			Effects: effects{goap.Set("hasMinions"), goap.Add("energy", -3)},
			Run:     takes(1),
		},
		{
			Name:    "fireball",
			Cost:    2,
			Needs:   needs{goap.AtLeast("energy", 2)},
			Effects: effects{goap.Set("struck"), goap.Add("energy", -2)},
			Allowed: inPhase(2),
			Run:     hits(25, 2),
		},
		{
			Name:    "roar",
			Cost:    1,
			Effects: effects{goap.Set("enraged")},
			Allowed: inPhase(3),
			Run:     takes(1),
		},
		{
			Name:    "frenzy",
			Cost:    1,
			Needs:   needs{goap.Is("inReach"), goap.Is("enraged")},
			Effects: effects{goap.Set("struck")},
			Run:     hits(15, 0.6),
		},
		{
			Name:    "dodge",
			Cost:    1,
			Effects: effects{goap.Clear("inTheWay")},
			Allowed: func(b *boss) bool { return b.player.charging },
			Run:     (*boss).dodge,
		},
	},
	Goals: []goap.Goal[*boss]{
		{Name: "evade", Priority: 90, Wants: needs{goap.Not("inTheWay")}},
		{Name: "call for help", Priority: 80, Wants: needs{goap.Is("hasMinions")}, Allowed: inPhase(2)},
		{Name: "attack", Priority: 60, Wants: needs{goap.Is("struck")}, Allowed: func(b *boss) bool { return b.sees }},
	},
}))

// dodge takes the reaction time and a step, so an easy boss is too slow for a quick charge.
func (b *boss) dodge(c tree.Call) tree.Status {
	status := b.run(c, b.settings.ReactionTime+0.1)
	b.dodged = status == tree.Success
	return status
}

func (b *boss) tick(dt float64) {
	if b.health == 0 {
		b.executor.Halt()
		b.action = "dead"
		return
	}
	b.perceive(dt)
	b.note(b.step(dt))
}

func bossScene(s *stage) scene {
	b := &boss{actor: s.newActor(at(4, 8))}
	b.health = bossHealth
	b.executor = bossDomain.NewPlanner().NewExecutor(b, s.random.Uint64())
	script := func() {
		b.suffer(10 * s.dt)
		switch {
		case s.cue(0):
			s.confront(b.actor, 6)
		case s.cue(4):
			s.player.charging = true
		case s.cue(4.4):
			s.player.charging = false
			b.suffer(20 * reading(!b.dodged))
		}
	}
	return scene{controller: b, seconds: 70, script: script, graphviz: b.graphviz}
}
