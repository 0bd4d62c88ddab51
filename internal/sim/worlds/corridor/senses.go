package corridor

import (
	"math"

	"github.com/gailab/gailab/npc/perception"
)

const (
	sightRange = 30 // metres
	// A noise carries for its loudness times the range of hearing.
	gunLoudness, stepLoudness = 1, 0.2
	// staleness is the metres further off that an enemy seems for each second since it was sensed.
	staleness = 5
)

var eyesAndEars = perception.Profile{
	SightRange:      sightRange,
	FieldOfView:     140,
	Periphery:       40,
	PeripheralRange: 0.5,
	HearingRange:    40,
	Memory:          5,
}

// An awareness is what a soldier makes of its senses at the start of a frame.
type awareness struct {
	seen  int     // enemies in sight
	heard float64 // intensity of the loudest noise, from 0 to 1
	// threat is where the nearest enemy was last sensed if knowsEnemy, and otherwise where one would come from.
	threat     vec
	knowsEnemy bool
	inCover    bool
	// target is whom it would shoot, or nil, and odds the chance that a round is on the mark.
	target *soldier
	odds   float64
}

func (b *battle) perceive() {
	for _, q := range b.squads {
		must(q.senses.Advance(dt))
	}
	b.each((*soldier).perceive)
}

func (s *soldier) perceive() {
	quiet := !s.knowsEnemy && len(s.battle.shots) == 0 && !s.enemyWithin(sightRange*s.squad.skill.Awareness)
	s.awareness = awareness{}
	if !quiet { // otherwise there is nothing to sense or to recall
		must(s.observer.Update(s.pos, s.facing))
		s.weighStimuli()
	}
	if !s.knowsEnemy {
		s.threat = s.squad.own(upCorridor(s.squad.own(s.pos)))
	}
	s.inCover = s.battle.shields(s.pos, s.threat)
}

func (s *soldier) enemyWithin(metres float64) bool {
	for _, enemy := range s.squad.enemy.soldiers {
		if enemy.Alive() && within(s.pos, enemy.pos, metres) {
			return true
		}
	}
	return false
}

// weighStimuli fills in the awareness from what the soldier senses and remembers.
func (s *soldier) weighStimuli() {
	nearest := math.Inf(1)
	for stimulus := range s.observer.Stimuli() {
		if stimulus.Sense == perception.Hearing {
			s.heard = max(s.heard, stimulus.Intensity)
		} else if stimulus.Fresh {
			s.seen++
			s.consider(s.squad.enemy.soldiers[stimulus.ID])
		}
		stale := staleness * stimulus.Age
		if stale < nearest && within(s.pos, stimulus.Position, nearest-stale) {
			nearest = stale + distance(s.pos, stimulus.Position)
			s.threat = stimulus.Position
			s.knowsEnemy = true
		}
	}
}

// consider makes a visible enemy the target if it is the easiest to hit so far. A
// soldier keeps to its target from the start of its aim to the end of the burst.
func (s *soldier) consider(enemy *soldier) {
	engaged := s.doing.task == shooting && s.fired < burstRounds
	if !within(s.pos, enemy.pos, weaponRange) || engaged && s.target == s.aimedAt {
		return
	}
	if odds := s.oddsAgainst(enemy); odds > s.odds || engaged && enemy == s.aimedAt {
		s.target, s.odds = enemy, odds
	}
}

// upCorridor returns a place that lies toward side 1's base from p.
func upCorridor(p vec) vec {
	const far = 20 // metres
	switch {
	case p.X < blockLeft && p.Y < blockBottom:
		return vec{X: p.X, Y: p.Y + far}
	case p.X < blockRight:
		return vec{X: p.X + far, Y: p.Y}
	}
	return vec{X: p.X, Y: p.Y - far}
}

func (s *soldier) face(p vec) {
	if p != s.pos && !s.battle.frozen {
		s.facing = direction(s.pos, p)
	}
}

// makeNoise makes a sound, if any enemy could be near enough to hear it by the end of the frame.
func (s *soldier) makeNoise(loudness float64) {
	listeners := s.squad.enemy
	if s.enemyWithin(loudness*eyesAndEars.HearingRange*listeners.skill.Awareness + walkSpeed*dt) {
		must(listeners.senses.MakeSound(s.entity(), loudness))
	}
}
