package nav

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// A segment is a straight line between two positions, neither of which is right above the other.
type segment struct{ from, to r3.Vec }

func (s segment) span() vec         { return ground(s.to).sub(ground(s.from)) }
func (s segment) reversed() segment { return segment{s.to, s.from} }

func (s segment) bounds(margin float64) box {
	return boxAround(ground(s.from), margin).union(boxAround(ground(s.to), margin))
}

// share returns how far along the segment p lies, seen from above: 0 abreast of from, and 1 abreast of to.
func (s segment) share(p vec) float64 {
	return p.sub(ground(s.from)).dot(s.span()) / s.span().dot(s.span())
}

// at returns the point at a share of the way, or the nearer end if that is beyond the segment.
func (s segment) at(share float64) r3.Vec {
	if !(share > 0) {
		return s.from
	}
	if share >= 1 {
		return s.to
	}
	return ground(s.from).lerp(ground(s.to), share).at(s.from.Z + float64(share*(s.to.Z-s.from.Z)))
}

// under returns the point that is nearest to p, seen from above.
func (s segment) under(p vec) r3.Vec { return s.at(s.share(p)) }

// nearest returns the point that is nearest to p in three dimensions.
func (s segment) nearest(p r3.Vec) r3.Vec {
	span, rise := s.span(), s.to.Z-s.from.Z
	along := ground(p).sub(ground(s.from)).dot(span) + float64((p.Z-s.from.Z)*rise)
	return s.at(along / (span.dot(span) + float64(rise*rise)))
}

// mismatch returns the greater difference in height between like ends of two segments.
func (s segment) mismatch(t segment) float64 {
	return max(math.Abs(s.from.Z-t.from.Z), math.Abs(s.to.Z-t.to.Z))
}

// facing returns opposite points in the middle of the stretch along which two segments run roughly opposite ways.
// It reports false unless that is longer than shortest.
func (s segment) facing(t segment, shortest float64) (onS, onT r3.Vec, ok bool) {
	const opposite = -0.9 // a cosine
	begin, end := max(s.share(ground(t.to)), 0), min(s.share(ground(t.from)), 1)
	onS = s.at((begin + end) / 2)
	return onS, t.under(ground(onS)), s.span().unit().dot(t.span().unit()) < opposite && (end-begin)*s.span().length() > shortest
}
