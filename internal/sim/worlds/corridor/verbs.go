package corridor

import (
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
)

const holdSeconds = 1

// Moves are the verbs that walk somewhere and succeed on arrival.
var Moves = []string{"advance", "takeCover", "explore", "regroup", "fallBack"}

// A verb succeeds in the frame after its last effect, so whatever a controller runs
// next cannot undo it. None needs a halt: progress lasts only while its order is repeated.
func verbs() []arena.Verb {
	verb := func(name string, do func(*soldier, tree.Call) tree.Status, about string) arena.Verb {
		return arena.NewVerb(name, about, do, nil)
	}
	return []arena.Verb{
		verb("advance", (*soldier).advance,
			"Walks one bound (12 m, 3 s), ending in cover if some is close, toward the nearest outpost "+
				"that is not ours and that it has not yet stood in; if none, toward the enemy. Never fails."),
		verb("takeCover", (*soldier).takeCover,
			"Walks to the nearest free cover from the threat within 8 m, and crouches; "+
				"succeeds at once if inCover. It stays crouched until another verb stands it up. Needs canTakeCover."),
		verb("hold", (*soldier).hold,
			"Stays for 1 s facing the threat, crouched if inCover. Never fails."),
		verb("shoot", (*soldier).shoot,
			"Stands, aims for 0.4 s (0.7 s at a new target), then fires 3 rounds in 0.3 s at the visible "+
				"enemy that is easiest to hit, friend in line or not. A restart loses the aim. Needs canShoot."),
		verb("reload", (*soldier).reload,
			"Fills the magazine from the reserve in 2 s, crouched if inCover. "+
				"A restart loses the progress. Needs canReload."),
		verb("capture", (*soldier).capture,
			"Walks into the nearest outpost that is not ours and stands there until it is: "+
				"4 s alone if neutral, 8 s if the enemy's, faster with friends, "+
				"stalled while an enemy is inside. A restart keeps the progress. Needs canCapture."),
		verb("explore", (*soldier).explore,
			"Walks to the side route's door, near our base, and on through it; "+
				"succeeds on coming out, and then the squad's other moves may use it. "+
				"Until then any other move leads back out by the door. "+
				"A restart goes on from where it is. Needs canExplore."),
		verb("regroup", (*soldier).regroup,
			"Walks to where the nearest friend was when it began; "+
				"succeeds there, or within 4 m of any friend. Needs canRegroup."),
		verb("fallBack", (*soldier).fallBack,
			"Walks into our nearest outpost. Anyone there who is not under fire "+
				"regains 3% health and 10 reserve rounds a second. Needs canFallBack."),
	}
}

// queue orders a frame of a task that is done on the spot.
func (s *soldier) queue(t task, call tree.Call) tree.Status {
	s.queued = order{task: t, fresh: call.First}
	return tree.Running
}

// walkOn queues a step toward a task's goal, or succeeds if the soldier is there.
func (s *soldier) walkOn(t task) tree.Status {
	if s.pos == s.goals[t] {
		return tree.Success
	}
	s.queued = order{task: t, walk: true, goal: s.goals[t]}
	return tree.Running
}

// needsGoal reports whether a task must choose a destination: it has none, or has lost it to a friend.
func (s *soldier) needsGoal(t task, call tree.Call) bool {
	return call.First || s.pos != s.goals[t] && s.groundAt(s.goals[t]) == floor && s.taken(s.goals[t])
}

// continues reports whether a verb is going on with the work of the last frame.
func (s *soldier) continues(t task, call tree.Call) bool { return !call.First && s.doing.task == t }

func (s *soldier) advance(call tree.Call) tree.Status {
	if call.First {
		s.goals[advancing] = s.nextBound()
	} else if s.needsGoal(advancing, call) {
		s.goals[advancing] = s.stopNear(s.goals[advancing])
	}
	return s.walkOn(advancing)
}

func (s *soldier) canTakeCover() bool {
	if s.inCover {
		return true
	}
	_, found := s.coverNear(s.pos, coverReach)
	return found
}

func (s *soldier) takeCover(call tree.Call) tree.Status {
	arrived := s.pos == s.goals[covering]
	if s.inCover && (call.First || arrived) {
		s.queue(covering, call)
		return tree.Success
	}
	if arrived || s.needsGoal(covering, call) { // on arrival, the threat has moved round
		spot, found := s.coverNear(s.pos, coverReach)
		if !found {
			return tree.Failure
		}
		s.goals[covering] = spot
	}
	return s.walkOn(covering)
}

func (s *soldier) hold(call tree.Call) tree.Status {
	if s.continues(holding, call) && s.worked() {
		return tree.Success
	}
	return s.queue(holding, call)
}

func (s *soldier) canShoot() bool { return s.target != nil && s.magazine > 0 }

func (s *soldier) shoot(call tree.Call) tree.Status {
	burstOver := s.fired == burstRounds || s.fired > 0 && (s.magazine == 0 || s.target != s.aimedAt)
	switch {
	case s.continues(shooting, call) && burstOver:
		return tree.Success
	case !s.canShoot():
		return tree.Failure
	}
	return s.queue(shooting, call)
}

func (s *soldier) canReload() bool { return s.magazine < magazineRounds && s.reserve > 0 }

func (s *soldier) reload(call tree.Call) tree.Status {
	switch {
	case s.continues(reloading, call) && s.worked():
		return tree.Success
	case !s.canReload():
		return tree.Failure
	}
	return s.queue(reloading, call)
}

// capturable returns the nearest outpost that the squad lacks, if it is in reach.
func (s *soldier) capturable() *outpost {
	o, metres := s.nearestOutpost(func(o *outpost) bool { return s.lacks(o) && within(s.pos, o.site, captureReach) })
	if metres > captureReach {
		return nil
	}
	return o
}

func (s *soldier) capture(call tree.Call) tree.Status {
	if call.First {
		s.prize = s.capturable()
		if s.prize == nil {
			return tree.Failure
		}
	}
	switch {
	case s.owns(s.prize):
		return tree.Success
	case call.First && s.ring == s.prize:
		s.goals[capturing] = s.pos
	case s.needsGoal(capturing, call):
		s.goals[capturing] = s.stopNear(s.prize.site)
	}
	if s.pos == s.goals[capturing] {
		return s.queue(capturing, call)
	}
	return s.walkOn(capturing)
}

// The flags of the next three moves stay up in the frame of arrival, so that a
// controller that is gated on them still sees its move succeed.

func (s *soldier) canExplore() bool { return !s.squad.knowsRoute || s.onRoute() || s.cameOut() }

func (s *soldier) cameOut() bool {
	const doorstep = 4 // metres
	return s.doing.task == exploring && !s.onRoute() && within(s.squad.own(s.pos), s.battle.route.exit(), doorstep)
}

func (s *soldier) explore(tree.Call) tree.Status {
	switch {
	case !s.squad.knowsRoute:
		s.goals[exploring] = s.squad.own(s.battle.route.threshold())
	case s.onRoute():
		s.goals[exploring] = s.squad.own(s.battle.route.exit())
	case s.cameOut():
		return tree.Success
	default:
		return tree.Failure
	}
	return s.walkOn(exploring)
}

func (s *soldier) canRegroup() bool {
	friend := s.nearestFriend()
	return friend != nil && (s.doing.task == regrouping || !within(s.pos, friend.pos, together))
}

func (s *soldier) regroup(call tree.Call) tree.Status {
	friend := s.nearestFriend()
	switch {
	case friend == nil || call.First && !s.canRegroup():
		return tree.Failure
	case within(s.pos, friend.pos, together):
		return tree.Success
	case call.First:
		s.goals[regrouping] = s.stopNear(friend.pos)
	}
	return s.walkOn(regrouping)
}

func (s *soldier) canFallBack() bool {
	return s.battle.owned(s.squad) > 0 && (s.doing.task == fallingBack || !s.atOwnOutpost())
}

func (s *soldier) fallBack(call tree.Call) tree.Status {
	o, _ := s.nearestOutpost(s.owns)
	switch {
	case o == nil || call.First && !s.canFallBack():
		return tree.Failure
	case s.atOwnOutpost() && (call.First || s.pos == s.goals[fallingBack]):
		return tree.Success
	case s.needsGoal(fallingBack, call) || !within(s.goals[fallingBack], o.site, outpostRadius):
		s.goals[fallingBack] = s.stopNear(o.site)
	}
	return s.walkOn(fallingBack)
}
