// Package cases generates requests for every protocol method, leaning on the
// edges where ports go wrong, and shrinks the ones that fail.
package cases

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

type (
	object = wire.Object
	list   = wire.List
)

// A Method is a protocol method and the generator of its params.
type Method struct {
	Name string
	// Kernel is true for a method of section 9.3, whose cases are small.
	Kernel   bool
	Generate func(*Gen) wire.Object
}

// Methods lists every method but hello. Each comes after those that it builds on.
var Methods = []Method{
	{"echo", true, (*Gen).echo},
	{"exp", true, (*Gen).exp},
	{"hash", true, (*Gen).hash},
	{"random", true, (*Gen).random},
	{"score", true, (*Gen).score},
	{"order", true, (*Gen).order},
	{"pick", true, (*Gen).pick},
	{"signal", true, (*Gen).signal},
	{"fitness", true, (*Gen).fitness},
	{"breed", true, (*Gen).breed},
	{"preset", true, (*Gen).preset},
	{"label", true, (*Gen).label},
	{"profile", false, (*Gen).profileCase},
	{"tree", false, (*Gen).treeCase},
	{"brain", false, (*Gen).brainCase},
	{"squad", false, (*Gen).squadCase},
	{"pool", false, (*Gen).poolCase},
	{"save", false, (*Gen).saveCase},
	{"resume", false, (*Gen).resumeCase},
}

// Index returns the position of a method in Methods, or -1.
func Index(method string) int {
	return slices.IndexFunc(Methods, func(m Method) bool { return m.Name == method })
}

// A Gen is the source of one case.
type Gen struct {
	*rand.Rand
	// size, in (0, 1], scales the length of lists.
	size float64
	// spoilt is true while a case that is meant to be refused lacks its fault.
	spoilt bool
}

// New returns the source of a suite's case at an index. It depends on nothing
// else, so a longer run extends a shorter one. Early cases are the small ones.
func New(seed uint64, suite string, index int) *Gen {
	name := fnv.New64a()
	name.Write([]byte(suite))
	mixer := rand.NewPCG(seed, name.Sum64())
	// PCG streams with near seeds start alike, so the index is mixed in twice.
	mixer.Seed(mixer.Uint64()+uint64(index), mixer.Uint64()^uint64(index)*0x9E3779B97F4A7C15)
	return &Gen{Rand: rand.New(rand.NewPCG(mixer.Uint64(), mixer.Uint64())), size: min(1, float64(index+3)/24)}
}

// Case returns a method's case at an index. About one in eight is spoilt: it
// has a single fault for which a port must refuse it.
func (m Method) Case(seed uint64, index int) wire.Object {
	g := New(seed, m.Name, index)
	g.spoilt = g.Chance(0.125)
	return m.Generate(g)
}

// Params returns a case of a method with no fault planted in it.
func (g *Gen) Params(method string) wire.Object { return Methods[Index(method)].Generate(g) }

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
	if g.Chance(p) {
		o[key] = value()
	}
}

// spoil applies one of the faults if the case is meant to be refused.
func (g *Gen) spoil(faults ...func()) {
	if g.spoilt {
		g.spoilt = false
		OneOf(g, faults...)()
	}
}

// set returns a fault that gives a key one of the values.
func (g *Gen) set(o object, key string, values ...float64) func() {
	return func() { o[key] = OneOf(g, values...) }
}
