package corridor

import "math"

const (
	boundLength = 12 // metres that one advance covers
	coverReach  = 8  // metres within which takeCover looks
	stopReach   = 3  // metres within which a walk looks for a place to end
	together    = 4  // metres from a friend at which there is no need to regroup
)

// stops are the ways off a destination that soldiers try, so as not to share one place.
var stops = [...]vec{
	{X: 1.5}, {X: -1.5}, {Y: 1.5}, {Y: -1.5},
	{X: 1.75, Y: 1.75}, {X: -1.75, Y: -1.75}, {X: 1.75, Y: -1.75}, {X: -1.75, Y: 1.75},
}

// taken reports whether a friend stands at p, or is on the way there and has first claim.
func (s *soldier) taken(p vec) bool {
	const room = 0.9 // metres
	for friend := range s.friends {
		claimed := friend.pos
		if friend.doing.walk {
			if s.doing.walk && s.doing.goal == p && s.index < friend.index {
				continue
			}
			claimed = friend.doing.goal
		}
		if within(claimed, p, room) {
			return true
		}
	}
	return false
}

// coverNear returns the free place nearest to p that is shielded from the threat.
// It must be within reach metres of p, and in sight of it.
func (s *soldier) coverNear(p vec, reach int) (best vec, found bool) {
	b := s.battle
	area := around(s.squad.own(p), reach).clipped()
	nearest := float64(reach * reach)
	for y := area.top; y < area.bottom; y++ {
		for x := int(b.nextCover[y][area.left]); x < area.right; x = int(b.nextCover[y][x+1]) {
			spot := s.squad.own(cell{x, y}.centre())
			d2 := distance2(p, spot)
			if d2 < nearest && b.shields(spot, s.threat) && !s.taken(spot) && b.sight.clear(p, spot) {
				best, nearest, found = spot, d2, true
			}
		}
	}
	return best, found
}

// stopNear returns a place to end a walk to p: cover if there is any, or else a free place close by.
func (s *soldier) stopNear(p vec) vec {
	if s.groundAt(p) != floor {
		return p
	}
	if spot, found := s.coverNear(p, stopReach); found {
		return spot
	}
	own := s.squad.own(p)
	for i := range stops {
		spot := along(own, stops[(i+s.index)%len(stops)], 1)
		if s.battle.at(spot) == floor && s.squad.grid.LineOfSight(own, spot) && !s.taken(s.squad.own(spot)) {
			return s.squad.own(cellOf(spot).centre())
		}
	}
	return p
}

// travel estimates the metres of walking to p, by the side route if the squad knows it and it is shorter.
func (s *soldier) travel(p vec) float64 {
	route := s.battle.route
	from, to := s.squad.own(s.pos), s.squad.own(p)
	if !s.squad.knowsRoute && !s.onRoute() {
		return roundBlock(from, to)
	}
	in := route.entrance()
	if !s.squad.knowsRoute {
		return distance(from, in) + roundBlock(in, to)
	}
	out := route.exit()
	if s.onRoute() {
		return min(distance(from, in)+roundBlock(in, to), distance(from, out)+roundBlock(out, to))
	}
	outward := roundBlock(from, in) + roundBlock(out, to)
	inward := roundBlock(from, out) + roundBlock(in, to)
	byRoute := route.length() + min(outward, inward)
	return min(roundBlock(from, to), byRoute)
}

// nearestOutpost returns the nearest outpost that is wanted and the metres to it, or nil and infinity.
func (s *soldier) nearestOutpost(wanted func(*outpost) bool) (nearest *outpost, metres float64) {
	metres = math.Inf(1)
	for i, o := range s.battle.outposts {
		if s.squad.side == 1 { // ties go to the one nearer home
			o = s.battle.outposts[len(s.battle.outposts)-1-i]
		}
		if wanted(o) {
			if d := s.travel(o.site); d < metres {
				nearest, metres = o, d
			}
		}
	}
	return nearest, metres
}

func (s *soldier) owns(o *outpost) bool  { return o.owner == s.squad }
func (s *soldier) lacks(o *outpost) bool { return o.owner != s.squad }

// objective returns where advance leads: to an outpost that the squad lacks and the
// soldier has not passed; or to the enemy; or to one that it lacks; or to the enemy's base.
func (s *soldier) objective() vec {
	if o, _ := s.nearestOutpost(func(o *outpost) bool { return s.lacks(o) && s.passed&o.bit == 0 }); o != nil {
		return o.site
	}
	if s.knowsEnemy && s.groundAt(s.threat) == floor {
		return s.threat
	}
	if o, _ := s.nearestOutpost(s.lacks); o != nil {
		return o.site
	}
	return s.squad.enemy.own(cell{(base.left + base.right) / 2, base.top}.centre())
}

// nextBound returns the end of one bound along the path to the objective.
func (s *soldier) nextBound() vec {
	objective := s.objective()
	path := s.pathTo(objective)
	left := float64(boundLength)
	for i := 1; i < len(path); i++ {
		leg := distance(path[i-1], path[i])
		if leg > left {
			end := s.squad.own(along(path[i-1], direction(path[i-1], path[i]), left))
			return s.stopNear(s.squad.own(cellOf(end).centre()))
		}
		left -= leg
	}
	return s.stopNear(objective)
}

// nearestFriend returns the nearest friend that the soldier knows a way to, or nil.
func (s *soldier) nearestFriend() (nearest *soldier) {
	for friend := range s.friends {
		reachable := !friend.onRoute() || s.squad.knowsRoute
		if reachable && (nearest == nil || distance2(s.pos, friend.pos) < distance2(s.pos, nearest.pos)) {
			nearest = friend
		}
	}
	return nearest
}
