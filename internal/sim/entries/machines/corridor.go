package machines

import (
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/fsm"
)

// Corridor returns the machine for soldiers. They take outposts until they meet the enemy, and
// then fire and dash by turns until they are in cover. There they save their rounds for targets
// worth them, and the badly hurt duck. Each step of a fight ends in "ready", which picks the next.
func Corridor(*arena.World) arena.Entry { return entry(corridorNumbers(), soldierMachine) }

func corridorNumbers() []arena.Number {
	return []arena.Number{
		{Name: "leastOdds", Default: 0.04, Max: 0.12,
			About: "hitChance below which a soldier in cover holds its fire"},
		{Name: "standOdds", Default: 0.35, Min: 0.1, Max: 0.7,
			About: "hitChance above which it fights on in the open"},
		{Name: "dash", Default: 2, Min: 0.5, Max: 3,
			About: "longest run for cover, in seconds"},
		{Name: "dashPause", Default: 1, Min: 0.1, Max: 5,
			About: "seconds between runs for cover"},
		{Name: "duckHealth", Default: 0.35, Max: 1,
			About: "health below which it ducks when shot at"},
		{Name: "duck", Default: 1, Min: 0.2, Max: 3,
			About: "seconds for which it ducks"},
		{Name: "duckPause", Default: 0.8, Min: 0.1, Max: 3,
			About: "seconds between ducks"},
		{Name: "wait", Default: 3, Min: 0.3, Max: 6,
			About: "longest wait in cover for a good shot, in seconds"},
		{Name: "push", Default: 0.5, Min: 0.1, Max: 2,
			About: "seconds for which it moves on to find a shot"},
		{Name: "topUp", Default: 0.6, Min: 0.05, Max: 1,
			About: "ammo below which it reloads with nothing to shoot"},
		{Name: "retreat", Default: 0.15, Max: 0.6,
			About: "health below which it goes back to heal, if no enemy is in sight"},
		{Name: "healed", Default: 0.2, Min: 0.05, Max: 0.39,
			About: "health to regain before it returns"},
	}
}

func soldierMachine(k *Kit, n arena.Values) ([]State, []Transition) {
	states := []State{
		{Name: "ready"},
		{Name: "advance", Enter: k.Run("advance")},
		{Name: "capture", Enter: k.Run("capture")},
		{Name: "shoot", Enter: k.Run("shoot")},
		{Name: "dash", Enter: k.Run("takeCover"), Duration: exactly(n["dash"]), Cooldown: n["dashPause"]},
		{Name: "duck", Enter: k.Run("hold"), Duration: exactly(n["duck"]), Cooldown: n["duckPause"]},
		{Name: "wait", Enter: k.Run("hold"), Duration: exactly(n["wait"])},
		{Name: "push", Enter: k.Run("advance"), Duration: exactly(n["push"])},
		{Name: "reload", Enter: k.Run("reload")},
		{Name: "retreat", Enter: k.Run("fallBack")},
		{Name: "heal", Enter: k.Run("hold")},
	}
	return states, inOrder(soldierRecovery(k, n), soldierFight(k, n), soldierMarch(k))
}

func exactly(seconds float64) fsm.Seconds { return fsm.Seconds{Min: seconds, Max: seconds} }

// soldierRecovery has the ways to an outpost for health and rounds, and back.
func soldierRecovery(k *Kit, n arena.Values) []Transition {
	const enoughReserve = 0.6
	health, away := k.Sensor("health"), k.Is("canFallBack")
	hurt := All(health.Below(n["retreat"]), Not(k.Is("seesEnemy")))
	dry := All(Not(k.Is("ammo")), Not(k.Is("reserve")))
	fit := All(health.Above(n["retreat"]+n["healed"]), k.Sensor("reserve").Above(enoughReserve))
	return []Transition{
		{Name: "hurt, or out of rounds", From: []string{"ready"}, To: "retreat", When: All(Any(hurt, dry), away)},
		{Name: "arrived", From: []string{"retreat"}, To: "heal", When: Ended},
		{Name: "fit, or outpost lost", From: []string{"heal"}, To: "ready", When: Any(fit, away, k.Is("canCapture"))},
	}
}

// soldierFight has the ways round a firefight.
func soldierFight(k *Kit, n arena.Values) []Transition {
	inCover, canShoot, blocked := k.Is("inCover"), k.Is("canShoot"), k.Is("friendInLine")
	odds := k.Sensor("hitChance")
	exposed := All(Not(inCover), k.Is("seesEnemy"), odds.Below(n["standOdds"]), k.Is("canTakeCover"))
	pinned := All(inCover, k.Is("underFire"), k.Sensor("health").Below(n["duckHealth"]), canShoot)
	goodShot := All(canShoot, Any(Not(inCover), odds.Above(n["leastOdds"])), Not(blocked))
	posted := All(inCover, canShoot)
	lowOnRounds := All(k.Sensor("ammo").Below(n["topUp"]), k.Is("canReload"))
	ready := []string{"ready"}
	return []Transition{
		{Name: "exposed", From: []string{"shoot"}, To: "dash", When: All(Ended, exposed)},
		{Name: "pinned", From: ready, To: "duck", When: pinned},
		{Name: "a good shot", From: []string{"ready", "advance", "capture", "wait", "push", "heal"}, To: "shoot",
			When: goodShot},
		{Name: "low on rounds", From: []string{"ready", "wait"}, To: "reload", When: lowOnRounds},
		{Name: "no good shot", From: []string{"ready", "advance", "capture"}, To: "wait", When: posted},
		{Name: "friend in line", From: ready, To: "push", When: blocked},
		{Name: "target or cover gone", From: []string{"wait"}, To: "ready", When: Not(posted)},
		{Name: "done", From: []string{"shoot", "dash", "reload"}, To: "ready", When: Ended},
		{From: []string{"dash", "duck", "push"}, To: "ready", AfterDuration: true},
		{From: []string{"wait"}, To: "push", AfterDuration: true},
	}
}

// soldierMarch has the ways from one outpost to the next.
func soldierMarch(k *Kit) []Transition {
	return []Transition{
		{Name: "outpost at hand", From: []string{"ready", "advance"}, To: "capture", When: k.Is("canCapture")},
		{Name: "nothing to do here", From: []string{"ready"}, To: "advance", When: always},
		{Name: "done", From: []string{"advance", "capture"}, To: "ready", When: Ended},
	}
}
