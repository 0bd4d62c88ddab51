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
			dst = append(dst, turn.at(m.polygons[m.edges[corridor[portal]].polygon].height(turn)))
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

// appendCreases appends the points at which a straight leg changes slope as it
// crosses portals, so that it neither floats nor tunnels.
func (m *Mesh) appendCreases(dst []r3.Vec, from, to vec, portals []int) []r3.Vec {
	heading := to.sub(from).unit()
	for _, portal := range portals {
		e := &m.edges[portal]
		here := m.polygons[e.polygon].plane
		if here.parallel(m.polygons[m.edges[e.twin].polygon].plane) {
			continue
		}
		right, left := heading.cross(e.from.sub(from)), heading.cross(e.to.sub(from))
		if math.Abs(left-right) <= m.slack {
			continue // the leg runs along the crease
		}
		p := e.from.lerp(e.to, min(max(right/(right-left), 0), 1))
		if p.dist(ground(dst[len(dst)-1])) > m.slack && p.dist(to) > m.slack {
			dst = append(dst, p.at(here.height(p)))
		}
	}
	return dst
}
