package colony

import (
	"math/rand/v2"
	"slices"
)

const (
	sourceCrumbs   = 280 // mean
	sourceInterval = 20  // s, mean
	sourceLife     = 120 // s
	sourceMemory   = 30  // s that a source stays known after a delivery from it
	firstSources   = 3
	// distanceSpread is how far a source may be from the `distance` number, as a share of it.
	distanceSpread = 0.4
	smellRange     = 2 // steps

	firstStore = 120   // crumbs
	spoilRate  = 0.004 // share of the store a second
)

// A source is a heap of food on the map.
type source struct {
	at     cell
	crumbs int
	// fresh is the seconds until it rots, and remembered those until the colony forgets it.
	fresh, remembered float64
	// finder is the ant that last made it known, or nil.
	finder *ant
}

func (s *source) known() bool { return s.remembered > 0 }

// food is every crumb but those that ants are carrying.
type food struct {
	sources []*source
	// stored is the crumbs in the store. The others count those that have left the world, by cause.
	stored, eaten, stolen, lost int
	// grown counts the crumbs that have come into the world.
	grown int

	rand       *rand.Rand
	sites      []cell  // where a source may appear
	meanCrumbs float64 // in a new source
	untilNext  float64 // s
	spoiling   float64 // part of a crumb
}

func newFood(r *rand.Rand, g *grid, scale, richness, distance float64) food {
	f := food{rand: r, meanCrumbs: sourceCrumbs * scale * richness, stored: scaled(firstStore, scale)}
	f.grown = f.stored
	for _, c := range g.open {
		steps := float64(g.walk[c])
		inRange := steps >= distance*(1-distanceSpread) && steps <= distance*(1+distanceSpread)
		if inRange && g.clearAround(c, smellRange) {
			f.sites = append(f.sites, c)
		}
	}
	for range firstSources {
		f.sprout()
	}
	return f
}

// sprout adds a hidden source, and sets the time of the next.
func (f *food) sprout() {
	s := &source{
		at:     f.sites[f.rand.IntN(len(f.sites))],
		crumbs: int(about(f.rand, f.meanCrumbs)),
		fresh:  sourceLife,
	}
	f.sources = append(f.sources, s)
	f.grown += s.crumbs
	f.untilNext = about(f.rand, sourceInterval)
}

// advance ages the sources by a frame, adds one if it is due, and lets the store spoil.
func (f *food) advance() {
	for _, s := range f.sources {
		s.remembered -= dt
		s.fresh -= dt
		if s.fresh <= 0 {
			f.lost += s.crumbs
			s.crumbs = 0
		}
	}
	f.sources = slices.DeleteFunc(f.sources, func(s *source) bool { return s.crumbs == 0 })
	f.untilNext -= dt
	if f.untilNext <= 0 {
		f.sprout()
	}
	f.spoiling += float64(f.stored) * spoilRate * dt
	spoiled := int(f.spoiling)
	f.spoiling -= float64(spoiled)
	f.lost += f.withdraw(spoiled)
}

// withdraw takes up to some crumbs out of the store, and returns how many it got.
func (f *food) withdraw(crumbs int) int {
	crumbs = min(crumbs, f.stored)
	f.stored -= crumbs
	return crumbs
}

// eat uses a crumb from the store, if it has one.
func (f *food) eat() bool {
	crumbs := f.withdraw(1)
	f.eaten += crumbs
	return crumbs > 0
}

// near returns the first source with food within some steps of a cell, or nil.
// It looks only at known sources if known is true, and otherwise only at hidden ones.
func (f *food) near(c cell, steps int, known bool) *source {
	for _, s := range f.sources {
		if s.known() == known && s.crumbs > 0 && c.stepsTo(s.at) <= steps {
			return s
		}
	}
	return nil
}

func (f *food) knownCrumbs() (crumbs int) {
	for _, s := range f.sources {
		if s.known() {
			crumbs += s.crumbs
		}
	}
	return crumbs
}
