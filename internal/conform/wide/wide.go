// Package wide generates the cases that the small, even ones of package cases do not reach: large sizes, long
// runs, rare combinations, and every key at its edges. Package conformance makes a test of each Family, and
// package reach measures how far they go.
//
// Most cases start as a small one from package cases. To grow it, we put fillers in front of its own parts. So
// all that the small case does now happens at the far end of a long list, and decides the result there.
package wide

import (
	"slices"

	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

type (
	object = wire.Object
	list   = wire.List
)

// A Family is a named source of cases for one method.
type Family struct {
	// Name is such as "size/brain/actions". Its second part is the Method.
	Name, Method string
	// Cases is how many a default run has. The cheap ones come first, and a longer run goes round again.
	Cases int
	// Approximable is true if the cases have no close calls on purpose, and so suit a port that is not bit-exact.
	Approximable bool
	// Slow is true if one case can take seconds.
	Slow bool
	// Small is true if its cases are those of package cases, of which the early ones are the smallest.
	Small bool
	// Contract is the one that a port needs for the cases, or 0 if any will do.
	Contract int

	// generate makes a case, given its index within a default run.
	generate func(g *cases.Gen, index int) object
}

// Case returns the params of the case at an index.
func (f Family) Case(seed uint64, index int) wire.Object {
	g := cases.NewSwarm(seed, f.Name, index)
	if f.Small {
		g = cases.New(seed, f.Name, index)
	}
	if f.Contract > wire.Contract {
		g.UseContract2()
	}
	return f.generate(g, index%f.Cases)
}

// Families lists them all.
func Families() []Family {
	return slices.Concat(mixFamilies(), edgeFamilies(), sizeFamilies(), timeFamilies(), contract2Families())
}
