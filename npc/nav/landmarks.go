package nav

import (
	"math"
	"slices"
)

// Landmarks are a few far-flung corners of an island, whose distances to all its corners are measured in advance.
// Two places are at least as far apart as their distances to a landmark differ. Where walls force detours, that is a
// far better estimate than the straight line (Goldberg and Harrelson's ALT), and paths stay the shortest.
const landmarkCount = 16

// distances are the lengths of the shortest paths from one place to each landmark.
type distances [landmarkCount]float64

// apart returns a length that no path between two places is shorter than.
func (d *distances) apart(other *distances) float64 {
	const sign = 1 << 63
	var longest uint64 // Lengths are in the order of their bits, which compare without a branch.
	for i := range d {
		longest = max(longest, math.Float64bits(d[i]-other[i])&^sign)
	}
	return math.Float64frombits(longest)
}

// lower shortens d wherever it is shorter to go by way of another place, which is some distance away.
func (d *distances) lower(via *distances, distance float64) {
	for i := range d {
		d[i] = min(d[i], via[i]+distance)
	}
}

// placeLandmarks measures the distances of an island's corners. Each landmark is the corner that is furthest from those
// before it. It reports false if one cannot reach every corner, or sees more than its share of the steps allows.
func (s *meshSearch) placeLandmarks(m *Mesh, corners []int, maxSteps float64) bool {
	share := int(min(max(maxSteps/landmarkCount, surveySteps), 1<<30))
	h := &s.hops
	h.mesh, h.guided = m, false
	remoteness := make([]float64, len(corners))
	for i, id := range corners {
		remoteness[i] = m.corners[id].at.dist(m.corners[corners[0]].at)
	}
	for landmark := range landmarkCount {
		chosen := corners[slices.Index(remoteness, slices.Max(remoteness))]
		s.begin(m, survey)
		s.lookRound(m.placeOfCorner(chosen))
		finished := s.sweep(share)
		if !finished {
			return false
		}
		h.run(m.corners[chosen].at, s.sighted)
		for i, id := range corners {
			if !h.costs.known.has(id) {
				return false
			}
			m.lines.landmarks[id][landmark] = h.costs.best[id]
			remoteness[i] = slices.Min(m.lines.landmarks[id][:landmark+1])
		}
	}
	return true
}
