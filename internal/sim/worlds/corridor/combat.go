package corridor

const (
	weaponRange   = 25 // metres
	aimSeconds    = 0.4
	reloadSeconds = 2
	burstRounds   = 3 // one a frame
	// underFireFrames is how long a round that hits or passes near counts for.
	underFireFrames = 4
	// A round's line is a danger to a friend within bodyRadius, and alarms an enemy within nearMiss.
	bodyRadius, nearMiss = 0.5, 1.5 // metres
)

// The chance that a round is on the mark is a product of these.
const (
	pointBlankOdds = 0.9
	halfOddsRange  = 20 // metres
	// These are of the shooter.
	shakyOdds, underFireOdds = 0.35, 0.75
	// These are of the target. The last two need a crate between the two.
	walkingOdds, shieldedOdds, crouchedOdds = 0.8, 0.4, 0.08
)

// The chances that a friend in the line of fire stops a round.
const standingFriendOdds, crouchedFriendOdds = 0.35, 0.1

// A rifle is a soldier's ammunition, and the state of its aim and burst.
type rifle struct {
	magazine, reserve int // rounds
	// aimedAt is the target of the present aim or burst, and firedAt that of the last round.
	aimedAt, firedAt *soldier
	// fired counts the rounds of the present burst.
	fired int
	// readyAt is the first frame in which it can aim again. The frame in which shoot
	// succeeds is thus lost alike whether or not a controller starts it again at once.
	readyAt int
}

// A shot is a round fired in this frame. Its victim is nil if it missed.
type shot struct {
	shooter, victim *soldier
	from, to        vec
	damage          float64
}

// oddsAgainst returns the chance that a round fired now is on the mark, before difficulty.
func (s *soldier) oddsAgainst(enemy *soldier) float64 {
	odds := pointBlankOdds / (1 + distance2(s.pos, enemy.pos)/(halfOddsRange*halfOddsRange))
	odds *= 1 - (1-shakyOdds)*s.shaky
	if s.underFire() {
		odds *= underFireOdds
	}
	switch {
	case enemy.doing.walk:
		return odds * walkingOdds
	case !s.battle.shields(enemy.pos, s.pos):
		return odds
	case enemy.crouched:
		return odds * crouchedOdds
	}
	return odds * shieldedOdds
}

// friendInLine returns the nearest friend between the soldier and its target, or nil.
func (s *soldier) friendInLine() (nearest *soldier) {
	if s.target == nil {
		return nil
	}
	line := direction(s.pos, s.target.pos)
	limit := distance(s.pos, s.target.pos)
	for friend := range s.friends {
		ahead, aside := project(friend.pos, s.pos, line)
		if ahead > bodyRadius && ahead < limit && aside < bodyRadius {
			nearest, limit = friend, ahead
		}
	}
	return nearest
}

// workTrigger spends a frame on aiming, or on a round of the burst.
func (s *soldier) workTrigger() {
	s.face(s.target.pos)
	if s.begins() || s.aimedAt != s.target {
		s.aimedAt = s.target
		s.fired = 0
		s.left = s.squad.skill.Recovery(aimSeconds)
		if s.target != s.firedAt {
			s.left += s.squad.skill.ReactionTime
		}
	}
	switch {
	case s.battle.frame < s.readyAt: // it is recovering from the last burst
	case !s.worked():
		s.left -= dt
	default:
		s.fire()
	}
}

// fire spends a round, and adds it to the frame's shots.
func (s *soldier) fire() {
	b := s.battle
	if s.fired == 0 {
		s.makeNoise(gunLoudness)
	}
	s.magazine--
	s.fired++
	s.rounds++
	s.firedAt = s.target
	s.readyAt = b.frame
	if s.fired == burstRounds {
		s.readyAt += 2
	}
	round := s.aimRound()
	if round.damage == 0 || b.frozen {
		round.victim = nil
	}
	b.shots = append(b.shots, round)
}

// aimRound draws whom a round hits: first a friend in the line of fire, and failing that the target.
func (s *soldier) aimRound() shot {
	round := shot{shooter: s, from: s.pos, to: s.target.pos}
	if friend := s.friendInLine(); friend != nil {
		draw := s.luck.Float64()
		if draw < friend.oddsInLine() {
			round.victim = friend
			round.to = friend.pos
			round.damage = s.battle.roundDamage * s.squad.skill.DamageDealt
			return round
		}
	}
	draw := s.luck.Float64()
	if draw < s.oddsAgainst(s.target) {
		round.victim = s.target
		round.damage = s.squad.skill.Attack(s.battle.roundDamage, s.luck)
	}
	return round
}

// oddsInLine is the chance that the soldier stops a friend's round whose line it is in.
func (s *soldier) oddsInLine() float64 {
	if s.crouched {
		return crouchedFriendOdds
	}
	return standingFriendOdds
}

// workMagazine spends a frame on reloading, and fills the magazine once that is done.
func (s *soldier) workMagazine() {
	if s.begins() {
		s.left = s.squad.skill.Recovery(reloadSeconds)
	}
	s.left -= dt
	if s.worked() {
		rounds := min(magazineRounds-s.magazine, s.reserve)
		s.magazine += rounds
		s.reserve -= rounds
	}
}

// landShots applies all the frame's rounds at once.
func (b *battle) landShots() {
	if len(b.shots) == 0 {
		return
	}
	for i := range b.shots {
		b.shots[i].alarm()
	}
	b.each((*soldier).takeHits)
}

// alarm puts the enemies near a round's line under fire.
func (r *shot) alarm() {
	line := direction(r.from, r.to)
	length := distance(r.from, r.to)
	for _, enemy := range r.shooter.squad.enemy.soldiers {
		ahead, aside := project(enemy.pos, r.from, line)
		if ahead >= 0 && ahead < length+nearMiss && aside < nearMiss {
			enemy.comeUnderFire()
		}
	}
}

func (s *soldier) comeUnderFire() { s.shotAtUntil = s.battle.frame + 1 + underFireFrames }

// takeHits wounds the soldier. Its shooters share the health that it had to lose, and no more.
func (s *soldier) takeHits() {
	total := 0.0
	for i := range s.battle.shots {
		if round := &s.battle.shots[i]; round.victim == s {
			total += s.squad.skill.Wound(round.damage)
		}
	}
	if total == 0 {
		return
	}
	s.comeUnderFire()
	byEnemy := false
	for _, round := range s.battle.shots {
		if round.victim == s {
			s.charge(round.shooter, s.squad.skill.Wound(round.damage)*min(1, s.health/total))
			byEnemy = byEnemy || round.shooter.squad != s.squad
		}
	}
	s.lose(total)
	if !s.Alive() && byEnemy {
		s.shareKill()
	}
}

// charge records who did the soldier some damage.
func (s *soldier) charge(shooter *soldier, damage float64) {
	if shooter.squad == s.squad {
		shooter.friendlyFire += damage
		return
	}
	shooter.damage += damage
	shooter.hits++
	s.wounds[shooter.index] += damage
}

// shareKill divides one kill among the enemies, by the damage that each did.
func (s *soldier) shareKill() {
	total := 0.0
	for _, damage := range s.wounds {
		total += damage
	}
	for i, enemy := range s.squad.enemy.soldiers {
		enemy.kills += s.wounds[i] / total
	}
}

// lose takes health. The dead leave the enemy's sight and mind.
func (s *soldier) lose(health float64) {
	s.health = max(0, s.health-health)
	if !s.Alive() {
		s.squad.enemy.senses.Remove(s.index)
		for _, enemy := range s.squad.enemy.soldiers {
			enemy.observer.Forget(s.index)
		}
	}
}
