package nav

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// appendTaut appends the shortest path through a corridor of portals, as a
// string pulled tight from start to goal and laid on the surface.
func (m *Mesh) appendTaut(dst []r3.Vec, start, goal r3.Vec, corridor []int) []r3.Vec {
	dst = append(dst, start)
	apex := ground(start)
	for {
		turn, portal := m.funnel(apex, ground(goal), corridor)
		dst = m.appendCreases(dst, apex, turn, corridor[:portal])
		if portal == len(corridor) {
			return append(dst, goal)
		}
		if turn.dist(ground(goal)) > m.slack {
			e := &m.edges[corridor[portal]]
			if p := m.polygons[e.polygon].lift(turn); p != dst[len(dst)-1] {
				dst = append(dst, p)
			}
			if m.stepsAt(e, turn) {
				dst = append(dst, m.polygons[e.beyond].lift(turn))
			}
		}
		apex = turn
		corridor = corridor[portal+1:]
	}
}

// A funnelSide is the line from the apex to an end of a portal.
type funnelSide struct {
	end, direction vec
	portal         int
}

// funnel narrows the view from apex, portal by portal, until one side crosses
// the other. It returns the point at which the path must then turn and its
// portal's index, or else the goal and len(corridor).
func (m *Mesh) funnel(apex, goal vec, corridor []int) (turn vec, portal int) {
	var right, left funnelSide // unbounded while their directions are zero
	for i := 0; i <= len(corridor); i++ {
		r, l := goal, goal
		if i < len(corridor) {
			r, l = m.edges[corridor[i]].from, m.edges[corridor[i]].to
			if r == apex || l == apex {
				continue // still going round the apex
			}
		}
		toRight, toLeft := r.sub(apex), l.sub(apex)
		if left.direction.cross(toRight) > m.slack && right.direction.cross(toRight) >= -m.slack {
			return left.end, left.portal
		}
		if right.direction.cross(toLeft) < -m.slack && left.direction.cross(toLeft) <= m.slack {
			return right.end, right.portal
		}
		if right.direction.cross(toRight) >= -m.slack {
			right = funnelSide{r, toRight.unit(), i}
		}
		if left.direction.cross(toLeft) <= m.slack {
			left = funnelSide{l, toLeft.unit(), i}
		}
	}
	return goal, len(corridor)
}

// appendCreases appends the points at which a straight leg changes slope or takes
// a step as it crosses portals, so that it neither floats nor tunnels.
func (m *Mesh) appendCreases(dst []r3.Vec, from, to vec, portals []int) []r3.Vec {
	heading := to.sub(from).unit()
	for _, portal := range portals {
		e, last := &m.edges[portal], dst[len(dst)-1]
		here, there := &m.polygons[e.polygon], &m.polygons[e.beyond]
		if here.parallel(there.plane) && !m.stepsAt(e, e.from) {
			continue
		}
		right, left := heading.cross(e.from.sub(from)), heading.cross(e.to.sub(from))
		runsAlong := math.Abs(left-right) <= m.slack
		p := ground(last).clampTo(e.from, e.to)
		if !runsAlong {
			p = e.from.lerp(e.to, min(max(right/(right-left), 0), 1))
		}
		staysLevel := here.level && there.level && math.Abs(here.height(p)-last.Z) <= m.noise
		switch {
		case m.stepsAt(e, p):
			if dist3(last, here.lift(p)) > m.noise {
				dst = append(dst, here.lift(p))
			}
			dst = append(dst, there.lift(p))
		case !runsAlong && !staysLevel && p.dist(ground(last)) > m.slack && p.dist(to) > m.slack:
			dst = append(dst, here.lift(p))
		}
	}
	return dst
}

// stepsAt reports whether the floors on the two sides of a portal differ in height, at a point of it, by more than noise.
func (m *Mesh) stepsAt(e *edge, p vec) bool {
	return m.polygons[e.polygon].gap(m.polygons[e.beyond].plane, p) > m.noise
}
