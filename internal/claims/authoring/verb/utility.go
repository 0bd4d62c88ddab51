package verb

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/utility"
)

// Utility returns a corridor soldier as scored actions.
func Utility(game tree.Bindings[*arena.Agent]) ([]utility.Action[*arena.Agent], utility.Options) {
	type considerations = []utility.Consideration[*arena.Agent]
	sensor := func(name string) func(*arena.Agent, int) float64 {
		read := game.Sensors[name]
		return func(a *arena.Agent, _ int) float64 { return read(a) }
	}
	weight := func(w float64) func(*arena.Agent) float64 {
		return func(*arena.Agent) float64 { return w }
	}
	return []utility.Action[*arena.Agent]{
		{Name: "take cover", Run: game.Verbs["takeCover"], Commit: 2, Considerations: considerations{
			{Name: "possible", Input: sensor("canTakeCover")},
			{Name: "under fire", Input: sensor("underFire"), Curve: utility.Clamp(0.1, 1)},
			{Name: "hurt", Input: sensor("health"), From: 1, To: 0.3},
		}},
		{Name: "shoot", Run: game.Verbs["shoot"], Weight: weight(0.7), Considerations: considerations{
			{Name: "possible", Input: sensor("canShoot")},
		}},
		{Name: "reload", Run: game.Verbs["reload"], Weight: weight(0.7), Considerations: considerations{
			{Name: "possible", Input: sensor("canReload")},
			{Name: "low on ammo", Input: sensor("ammo"), Curve: utility.Inverse()},
		}},
		{Name: "capture", Run: game.Verbs["capture"], Weight: weight(0.5), Considerations: considerations{
			{Name: "possible", Input: sensor("canCapture")},
		}},
		{Name: "regroup", Run: game.Verbs["regroup"], Weight: weight(0.45), Considerations: considerations{
			{Name: "possible", Input: sensor("canRegroup")},
			{Name: "alone", Input: sensor("friendsNear"), From: 0.25, To: 0},
		}},
		{Name: "advance", Run: game.Verbs["advance"], Weight: weight(0.3)},
	}, utility.Options{Momentum: 0.1}
}
