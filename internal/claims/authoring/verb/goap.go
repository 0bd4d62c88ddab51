package verb

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/goap"
)

// GOAP returns a corridor soldier as goals and actions.
func GOAP(game tree.Bindings[*arena.Agent]) goap.Spec[*arena.Agent] {
	const hurtBelow = 0.5
	is := func(sensor string) func(*arena.Agent) bool {
		read := game.Sensors[sensor]
		return func(a *arena.Agent) bool { return read(a) > 0 }
	}
	underFire, health := is("underFire"), game.Sensors["health"]
	// A goal that wants a fact which never holds is pursued again and again.
	never := func(*arena.Agent) bool { return false }
	return goap.Spec[*arena.Agent]{
		Flags: map[string]func(*arena.Agent) bool{
			"loaded":       is("ammo"),
			"inCover":      is("inCover"),
			"nearOutpost":  is("canCapture"),
			"nearFriends":  is("friendsNear"),
			"enemyHit":     never,
			"outpostTaken": never,
		},
		Actions: []goap.Action[*arena.Agent]{
			{
				Name: "advance", Cost: 1, Run: game.Verbs["advance"],
				Effects: []goap.Effect{goap.Set("nearOutpost")},
			},
			{
				Name: "capture", Cost: 1, Run: game.Verbs["capture"],
				Needs:   []goap.Condition{goap.Is("nearOutpost")},
				Effects: []goap.Effect{goap.Set("outpostTaken")},
			},
			{
				Name: "shoot", Cost: 1, Run: game.Verbs["shoot"], Allowed: is("canShoot"),
				Effects: []goap.Effect{goap.Set("enemyHit")},
			},
			{
				Name: "reload", Cost: 1, Run: game.Verbs["reload"], Allowed: is("canReload"),
				Effects: []goap.Effect{goap.Set("loaded")},
			},
			{
				Name: "takeCover", Cost: 1, Run: game.Verbs["takeCover"], Allowed: is("canTakeCover"),
				Effects: []goap.Effect{goap.Set("inCover")},
			},
			{
				Name: "regroup", Cost: 1, Run: game.Verbs["regroup"], Allowed: is("canRegroup"),
				Effects: []goap.Effect{goap.Set("nearFriends")},
			},
		},
		Goals: []goap.Goal[*arena.Agent]{
			{
				Name: "be safe", Priority: 40, Wants: []goap.Condition{goap.Is("inCover")},
				Allowed: func(a *arena.Agent) bool { return underFire(a) && health(a) < hurtBelow },
			},
			{Name: "be armed", Priority: 30, Wants: []goap.Condition{goap.Is("loaded")}},
			{Name: "hit the enemy", Priority: 20, Wants: []goap.Condition{goap.Is("enemyHit")}},
			{Name: "stay together", Priority: 15, Wants: []goap.Condition{goap.Is("nearFriends")}},
			{Name: "take outposts", Priority: 10, Wants: []goap.Condition{goap.Is("outpostTaken")}},
		},
	}
}
