package nav

import (
	"math"
	"slices"
)

// Landmarks are a few far-flung corners of an island, whose distances to all its corners are measured in advance.
// A corner is at least as far from the goal as their distances to a landmark differ. Where walls force detours, that is
// a far better estimate than the straight line (Goldberg and Harrelson's ALT), and paths stay the shortest.
const (
	landmarkCount = 8

	// An island with fewer corners is searched fast enough without.
	minGuidedCorners = 128

	// A survey may take this many steps for each polygon of its island. More means open ground, where the straight line serves.
	surveySteps = 64

	// The look round from a goal takes at most this many steps.
	goalSteps = 512
)

// distances are the lengths of the shortest paths from one place to each landmark.
type distances [landmarkCount]float64

// placeLandmarks gives landmarks to those islands that gain by them. It takes the number of polygons in each.
func (m *Mesh) placeLandmarks(sizes []int) {
	m.guided = make([]bool, len(sizes))
	corners := make([][]int, len(sizes))
	for id, c := range m.corners {
		island := m.polygons[m.edges[c.edge].polygon].island
		corners[island] = append(corners[island], id)
	}
	var s meshSearch
	table := make([]distances, len(m.corners))
	for island, size := range sizes {
		m.guided[island] = len(corners[island]) >= minGuidedCorners && s.measure(m, table, corners[island], surveySteps*size)
	}
	if slices.Contains(m.guided, true) {
		m.landmarks = table
	}
}

// measure fills in the table for an island's corners. Each landmark is the corner that is furthest from those before it.
// It reports false if a survey runs out of steps.
func (s *meshSearch) measure(m *Mesh, table []distances, corners []int, maxSteps int) bool {
	at := func(id int) vec { return m.edges[m.corners[id].edge].from }
	remoteness := make([]float64, len(corners))
	for i, id := range corners {
		remoteness[i] = at(id).dist(at(corners[0]))
	}
	for landmark := range landmarkCount {
		chosen := corners[slices.Index(remoteness, slices.Max(remoteness))]
		s.surveying = true
		s.begin(m, place{at(chosen).at(0), m.edges[m.corners[chosen].edge].polygon})
		s.advance(maxSteps)
		if s.steps >= maxSteps || len(s.reached) < len(corners) {
			return false
		}
		for i, id := range corners {
			table[id][landmark] = s.costs.best[id]
			remoteness[i] = slices.Min(table[id][:landmark+1])
		}
	}
	return true
}

// A guide bounds the distance from any corner to one goal. Its zero value knows nothing.
type guide struct {
	landmarks   []distances
	least, most distances // the goal's own lie between these
}

// guideTo looks round from a goal. Its way to a landmark leads by one of the corners in sight, so its distances are
// exact if it sees them all before the steps run out.
func (s *meshSearch) guideTo(m *Mesh, goal place) guide {
	if !m.guided[m.polygons[goal.polygon].island] {
		return guide{}
	}
	s.surveying = true
	s.begin(m, goal)
	s.sweep(goalSteps)
	g := guide{landmarks: m.landmarks}
	for i := range landmarkCount {
		g.most[i] = math.Inf(1)
	}
	for _, id := range s.reached {
		for i, distance := range &m.landmarks[id] {
			g.least[i] = max(g.least[i], distance-s.costs.best[id])
			g.most[i] = min(g.most[i], distance+s.costs.best[id])
		}
	}
	if len(s.urgent) == 0 && len(s.reached) > 0 {
		g.least = g.most
	}
	return g
}

// atLeast returns a length that no path from a corner to the goal is shorter than.
func (g *guide) atLeast(corner int) (length float64) {
	if g.landmarks == nil {
		return 0
	}
	for i, distance := range &g.landmarks[corner] {
		length = max(length, g.least[i]-distance, distance-g.most[i])
	}
	return length
}
