package preference

import (
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/entries/machines"
)

// Machine plays a corridor squad with a state machine. Of two transitions that are due, the first listed is taken.
func Machine(side arena.Side) (arena.Team, error) {
	const coverBelowHealth = 0.9
	k := machines.NewKit(side)
	threatened := machines.All(k.Is("underFire"), k.Sensor("health").Below(coverBelowHealth))
	needsCover := machines.All(threatened, machines.Not(k.Is("inCover")), k.Is("canTakeCover"))
	empty := machines.All(machines.Not(k.Is("ammo")), k.Is("canReload"))
	states := []machines.State{
		{Name: "advance", Enter: k.Run("advance")},
		{Name: "capture", Enter: k.Run("capture")},
		{Name: "shoot", Enter: k.Run("shoot")},
		{Name: "reload", Enter: k.Run("reload")},
		{Name: "cover", Enter: k.Run("takeCover")},
	}
	transitions := []machines.Transition{
		{From: []string{"advance", "capture", "shoot"}, To: "cover", When: needsCover},
		{From: []string{"advance", "capture", "shoot"}, To: "reload", When: empty},
		{From: []string{"advance", "capture"}, To: "shoot", When: k.Is("canShoot")},
		{From: []string{"advance"}, To: "capture", When: k.Is("canCapture")},
		{From: []string{"shoot"}, To: "advance", When: machines.Not(k.Is("canShoot"))},
		{From: []string{"capture", "reload", "cover"}, To: "advance", When: machines.Ended},
	}
	return k.Team(states, transitions)
}
