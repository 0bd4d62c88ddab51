package corridor

import (
	"math"
	"testing"

	"github.com/gailab/gailab/gai/tree"
)

// scratch is a hit too light to end a test early.
const scratch = 1

func duel(screen ground) (shooter, target *soldier) {
	b := firingRange(1, screen, scratch, []vec{firingPoint}, []vec{targetPoint})
	return b.everyone[0], b.everyone[1]
}

func TestCoverProtectsAndCrouchingMore(t *testing.T) {
	hits := func(screen ground, crouch bool) int {
		shooter, target := duel(screen)
		if crouch {
			finish(target, (*soldier).hold)
		}
		fireBursts(shooter, 60)
		return shooter.hits
	}
	open := hits(floor, false)
	openHolding := hits(floor, true)
	behind := hits(crate, false)
	crouched := hits(crate, true)
	if open < 60 || openHolding != open || 3*behind > 2*open || 2*crouched > behind {
		t.Errorf("hits of 180: %d in the open, %d holding there, %d behind a crate, %d crouched",
			open, openHolding, behind, crouched)
	}
}

func TestCoverDoesNotProtectFromTheFlank(t *testing.T) {
	_, target := duel(crate)
	if b := target.battle; !b.shields(targetPoint, firingPoint) || b.shields(targetPoint, along(targetPoint, vec{Y: -1}, 15)) {
		t.Error("a crate to the west should shield from the west, and not from the north")
	}
}

func TestWalkingSpoilsAimForAWhile(t *testing.T) {
	shooter, target := duel(floor)
	shooter.queued = order{task: advancing, walk: true, goal: targetPoint}
	shooter.battle.Advance()
	shaky := shooter.oddsAgainst(target)
	finish(shooter, (*soldier).hold)
	finish(shooter, (*soldier).hold)
	if steady := shooter.oddsAgainst(target); shaky > steady/2 {
		t.Errorf("odds are %v after a step and %v at rest", shaky, steady)
	}
}

func TestWallsBlockSightAndShotsButNotSound(t *testing.T) {
	b := firingRange(1, wall, scratch, []vec{firingPoint}, []vec{targetPoint, {X: 39.5, Y: 42.5}})
	shooter, hidden, exposed := b.everyone[0], b.everyone[1], b.everyone[2]
	if status, _ := finish(hidden, (*soldier).shoot); status != tree.Failure || hidden.seen != 0 || hidden.heard != 0 {
		t.Errorf("behind a wall: shoot gave %v, saw %d, heard %v", status, hidden.seen, hidden.heard)
	}
	fireBursts(shooter, 10)
	if hidden.health != fullHealth || exposed.health == fullHealth || hidden.heard == 0 || hidden.seen != 0 {
		t.Errorf("health %v hidden and %v exposed; heard %v, saw %d", hidden.health, exposed.health, hidden.heard, hidden.seen)
	}
}

func TestUnderFireHasNoLongMemory(t *testing.T) {
	shooter, target := duel(floor)
	fireBursts(shooter, 1)
	frames := 0
	for ; target.underFire(); frames++ {
		shooter.battle.Advance()
	}
	if frames != 4 {
		t.Errorf("under fire for %d frames after the last round, want 4", frames)
	}
}

func TestFriendlyFireIsChargedToTheShooter(t *testing.T) {
	b := firingRange(1, floor, scratch, []vec{firingPoint, {X: 30.5, Y: 48.5}, {X: 28.5, Y: 46.5}}, []vec{targetPoint})
	shooter, inLine, aside := b.everyone[0], b.everyone[1], b.everyone[2]
	fireBursts(shooter, 20)
	lost := fullHealth - inLine.health
	if lost == 0 || shooter.friendlyFire != lost || inLine.friendlyFire != 0 || aside.health != fullHealth {
		t.Errorf("the friend in line lost %v and the other %v; the shooter is charged %v",
			lost, fullHealth-aside.health, shooter.friendlyFire)
	}
	if enemyLost := fullHealth - b.everyone[3].health; shooter.damage != enemyLost {
		t.Errorf("credited with %v damage, but the enemy lost %v", shooter.damage, enemyLost)
	}
}

func TestTwoSoldiersCanKillEachOther(t *testing.T) {
	for seed := range uint64(20) {
		b := firingRange(seed, floor, fullHealth, []vec{firingPoint}, []vec{along(firingPoint, vec{X: 1}, 2)})
		must(got(world.Join(b, seed)).Finish(nil))
		if b.squads[0].living()+b.squads[1].living() == 0 {
			if b.frame == b.frames || Winner(b) != -1 {
				t.Errorf("with all dead, ended at frame %d with winner %d", b.frame, Winner(b))
			}
			return
		}
	}
	t.Error("no point-blank duel killed both")
}

func TestKillCreditSumsToTheKills(t *testing.T) {
	shared := false
	for seed := range uint64(10) {
		p := got(world.Begin(seed, nil, randomGenes))
		b := p.Episode.(*battle)
		kills := [2]float64{}
		for !p.Over() {
			must(p.Step(nil))
			killed := map[*soldier]bool{}
			for _, round := range b.shots {
				if v := round.victim; v != nil && !v.Alive() && v.squad != round.shooter.squad && !killed[v] {
					killed[v] = true
					kills[round.shooter.squad.side]++
				}
			}
		}
		for _, s := range b.everyone {
			credit := s.Stats()["kills"]
			kills[s.squad.side] -= credit
			shared = shared || credit != math.Trunc(credit)
		}
		if math.Abs(kills[0])+math.Abs(kills[1]) > 1e-9 {
			t.Errorf("seed %d: kills less credit are %v", seed, kills)
		}
	}
	if !shared {
		t.Error("no kill was shared")
	}
}
