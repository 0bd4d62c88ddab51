// Package cases generates requests for every protocol method, leaning on the
// edges where ports go wrong, and shrinks the ones that fail. Packages conformance
// and property send the requests to a port. Start at the table in methods.go.
//
// A case depends on the order of its random draws, including those made for the
// options of OneOf that are not chosen. Moving one draw changes every later one.
package cases

import (
	"hash/fnv"
	"math/rand/v2"

	"github.com/gailab/gailab/internal/wire"
)

type (
	object = wire.Object
	list   = wire.List
)

// A Gen is the source of random numbers for one case.
type Gen struct {
	*rand.Rand
	// method is that of the case being made.
	method Method
	// size, in (0, 1], scales the length of lists.
	size float64
	// needsFault is true for a case that is meant to be refused, until its fault is planted.
	needsFault bool
	// contract2 is true once UseContract2 has been called.
	contract2 bool
	// leanings is nil, except in a Gen from NewSwarm.
	leanings map[string]leaning
}

// A leaning is how much one case uses a feature.
type leaning int

const (
	asUsual leaning = iota
	never
	often
)

// applyTo returns the probability of a feature whose usual one is p.
func (l leaning) applyTo(p float64) float64 {
	switch l {
	case never:
		return 0
	case often:
		return min(1, 4*p)
	case asUsual:
	}
	return p
}

// NewSwarm is New for swarm testing: each case leaves out some features, such as an optional key or a kind of
// node, and uses others much more than usual. So features meet in ways that an even mix would rarely give.
func NewSwarm(seed uint64, suite string, index int) *Gen {
	g := New(seed, suite, index)
	g.size = 1
	g.leanings = map[string]leaning{}
	return g
}

// leaningTo returns the case's leaning to a feature, which is drawn when it is first asked for.
func (g *Gen) leaningTo(feature string) leaning {
	if _, drawn := g.leanings[feature]; !drawn && g.leanings != nil {
		g.leanings[feature] = OneOf(g, asUsual, asUsual, never, often)
	}
	return g.leanings[feature]
}

// New returns the source of a suite's case at an index. It depends on nothing
// else, so a longer run extends a shorter one. Early cases are the small ones.
func New(seed uint64, suite string, index int) *Gen {
	name := fnv.New64a()
	name.Write([]byte(suite))
	mixer := rand.NewPCG(seed, name.Sum64())
	// PCG streams with near seeds start alike, so the index is mixed in twice.
	mixer.Seed(mixer.Uint64()+uint64(index), mixer.Uint64()^uint64(index)*0x9E3779B97F4A7C15)
	return &Gen{
		Rand: rand.New(rand.NewPCG(mixer.Uint64(), mixer.Uint64())),
		size: min(1, float64(index+3)/24),
	}
}

// Chance returns true with probability p.
func (g *Gen) Chance(p float64) bool { return g.Float64() < p }

// Count returns a length from least to most, and a shorter one for an early case.
func (g *Gen) Count(least, most int) int {
	return least + g.IntN(1+int(float64(float64(most-least)*g.size)+0.5))
}

// OneOf returns one of the options.
func OneOf[T any](g *Gen, options ...T) T { return options[g.IntN(len(options))] }

// ListOf returns a list of n items.
func ListOf[T any](n int, item func() T) wire.List {
	items := make(list, n)
	for i := range items {
		items[i] = item()
	}
	return items
}

// maybe sets an optional key with probability p.
func maybe[T any](g *Gen, p float64, o object, key string, value func() T) {
	if g.Chance(g.leaningTo(key).applyTo(p)) {
		o[key] = value()
	}
}

// A fault changes a valid case into one that a port must refuse.
type fault func()

// plantFault applies one of the faults if the case is meant to be refused.
func (g *Gen) plantFault(faults ...fault) {
	if g.needsFault {
		g.needsFault = false
		OneOf(g, faults...)()
	}
}

// valueFault gives a key one of the values.
func (g *Gen) valueFault(o object, key string, values ...float64) fault {
	return func() { o[key] = OneOf(g, values...) }
}
