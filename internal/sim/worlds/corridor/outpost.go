package corridor

import "math"

const (
	outpostRadius = 4  // metres
	captureReach  = 12 // metres within which capture walks to an outpost
	// captureSeconds is how long one soldier needs to take a neutral outpost, or to make
	// the enemy's neutral. Several are faster by the square root of their number.
	captureSeconds = 4
	healRate       = 3 // health a second, in an outpost of one's own
	roundsPerFrame = 1 // into the reserve, likewise
)

// An outpost is a ring of ground that a squad can own.
type outpost struct {
	// bit is its mark in a soldier's passed.
	bit  uint
	site vec
	// owner is nil while it is neutral.
	owner *squad
	// control goes from 1, all side 0's, to -1.
	control float64
	// work has each soldier's frames of capturing since it last changed hands, and
	// shares each one's part in the last capture. Both are by side.
	work, shares [2][]float64
}

// sign is the squad's end of an outpost's control.
func (q *squad) sign() float64 { return float64(1 - 2*q.side) }

// contest moves control for one frame. It stands still while both sides are in the
// ring, and returns to the owner while no enemy is.
func (o *outpost) contest(squads [2]*squad) {
	var present [2]bool
	for side, q := range squads {
		for _, s := range q.soldiers {
			present[side] = present[side] || s.ring == o && s.Alive()
		}
	}
	for side, q := range squads {
		switch {
		case present[1-side]: // an enemy is in the ring, so this squad moves nothing
		case o.owner == q:
			o.pull(q, 1)
		case present[side]:
			o.capture(q)
		}
	}
}

// pull moves control toward a squad's end. An effort of 1 is one soldier's.
func (o *outpost) pull(q *squad, effort float64) {
	o.control = max(-1, min(1, o.control+q.sign()*effort*dt/captureSeconds))
}

// capture gives a squad's capturing soldiers a frame. The outpost turns neutral as control passes 0.
func (o *outpost) capture(q *squad) {
	workers := 0.0
	for _, s := range q.soldiers {
		if s.ring == o && s.Alive() && s.queued.task == capturing && !s.queued.walk {
			workers++
			o.work[q.side][s.index]++
		}
	}
	if workers == 0 {
		return
	}
	o.pull(q, math.Sqrt(workers))
	switch grip := o.control * q.sign(); {
	case grip == 1:
		o.handTo(q)
	case grip >= 0 && o.owner != nil:
		for _, s := range o.owner.soldiers {
			s.passed &^= o.bit
		}
		o.owner = nil
	}
}

// handTo makes a squad the owner, and shares the credit by each soldier's frames of capturing.
func (o *outpost) handTo(q *squad) {
	total := 0.0
	for _, frames := range o.work[q.side] {
		total += frames
	}
	for i, frames := range o.work[q.side] {
		o.shares[q.side][i] = frames / total
	}
	clear(o.work[0])
	clear(o.work[1])
	o.owner = q
}

// pay credits a frame of ownership to those who took the outpost, living or dead.
func (o *outpost) pay() {
	if q := o.owner; q != nil {
		q.heldFrames++
		for i, s := range q.soldiers {
			s.outpostSeconds += dt * o.shares[q.side][i]
		}
	}
}

func (s *soldier) atOwnOutpost() bool { return s.ring != nil && s.owns(s.ring) }

func (s *soldier) resupply() {
	if s.atOwnOutpost() && !s.underFire() {
		s.health = min(fullHealth, s.health+healRate*dt)
		s.reserve = min(reserveRounds, s.reserve+roundsPerFrame)
	}
}
