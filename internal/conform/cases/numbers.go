package cases

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/wire"
)

const (
	// maxSent is the largest number that the harness sends outside echo and exp.
	maxSent = 1e12
	// justAbove1 and justBelow0 are the nearest misses of the range 0 to 1.
	justAbove1 = 1 + 0x1p-52
	justBelow0 = -math.SmallestNonzeroFloat64
)

var negativeZero = math.Copysign(0, -1)

// Between returns a uniform number from lo up to hi.
func (g *Gen) Between(lo, hi float64) float64 { return lo + float64((hi-lo)*g.Float64()) }

// Near returns x or a neighbouring double.
func (g *Gen) Near(x float64) float64 {
	return math.Nextafter(x, OneOf(g, x, math.Inf(1), math.Inf(-1)))
}

// whole returns a whole number from lo to hi.
func (g *Gen) whole(lo, hi int) float64 { return float64(lo + g.IntN(hi-lo+1)) }

// magnitude returns a number from 2^lo to 2^hi, evenly spread over the exponents.
func (g *Gen) magnitude(lo, hi int) float64 { return math.Ldexp(1+g.Float64(), lo+g.IntN(hi-lo)) }

// Unit returns a number from 0 to 1, often an end or a tie of the hash's rounding.
func (g *Gen) Unit() float64 {
	switch g.IntN(10) {
	case 0:
		return OneOf(g, 0, 1, 0, 1, 0.5, negativeZero, 1-0x1p-53, 1e-5)
	case 1:
		return g.whole(0, 32) / 32
	case 2:
		return g.Near((g.whole(0, 9999) + 0.5) / 10000)
	case 3, 4:
		return g.whole(0, 20) / 20
	}
	return g.Float64()
}

// unclamped returns a number that a port must clamp to 0 to 1, and that is sometimes outside.
func (g *Gen) unclamped() float64 {
	if g.Chance(0.2) {
		return OneOf(g, g.Between(-1, 0), g.Between(1, 2), justAbove1, maxSent, -maxSent)
	}
	return g.Unit()
}

// Uint32 returns a seed or a salt, often one at which signed arithmetic goes wrong.
func (g *Gen) Uint32() float64 {
	if g.Chance(0.25) {
		return OneOf[float64](g, 0, 1, 7, 10, 1<<31-1, 1<<31, 1<<32-1, 1<<32-0x6D2B79F5)
	}
	return float64(g.Rand.Uint32())
}

var notUint32 = []float64{-1, 1 << 32, 1<<32 + 1, -(1 << 31), maxSent}

// Dt returns the length of a tick, from 0 to 1e9.
func (g *Gen) Dt() float64 {
	switch g.IntN(12) {
	case 0:
		return OneOf(g, 0, 0, 1e-9, 1e-12, 7, 60, 1e9)
	case 1, 2:
		return OneOf(g, 1.0/60, 1.0/30, 0.1)
	case 3, 4:
		return g.Between(0, 0.6)
	}
	return OneOf(g, 0.125, 0.25, 0.25, 0.5, 1)
}

var badDts = []float64{-1, -0.25, justBelow0, 1e9 + 0.001, maxSent}

// awkwardNames sort otherwise by locale or by number, or are properties that every object has.
var awkwardNames = []string{
	"a", "B", "Z", "Zeal", "a1", "a10", "a9", "a_", "a_b", "aB", "ab", "I", "i", "z",
	"constructor", "toString", "valueOf", "length", strings.Repeat("x", 64),
}

var badNames = []string{
	"", "1a", "7", "_a", "__proto__", "a b", " a", "a-b", "a.b", "a:", "a;", "a\n", "\na", "a\x00",
	"é", "aé", "a٣", "ａ", "\u212a", "a\u017f",
	"a[", "a`", "a@", "a{", "a/", "$a", strings.Repeat("x", 65),
}

// sample returns n different options, in random order.
func sample(g *Gen, n int, options []string) []string {
	chosen := make([]string, min(n, len(options)))
	for i, index := range g.Perm(len(options))[:len(chosen)] {
		chosen[i] = options[index]
	}
	return chosen
}

// IDs returns n different names, core genes and awkward ones mixed.
func (g *Gen) IDs(n int) []string {
	names := slices.Concat(awkwardNames, kernel.CoreGenes)
	for len(names) < n {
		names = append(names, "gene"+strconv.Itoa(len(names)))
	}
	return sample(g, n, names)
}

// length is Count, except that now and then it outgrows any fixed buffer.
func (g *Gen) length(least, most int) int {
	if g.size == 1 && g.Chance(0.01) {
		return 257 + g.IntN(50)
	}
	return g.Count(least, most)
}

// Genome returns a genome with these genes.
func (g *Gen) Genome(ids []string) wire.Object { return numbersByName(ids, g.Unit) }

// numbersByName returns an object with a new value under each id.
func numbersByName(ids []string, value func() float64) object {
	o := object{}
	for _, id := range ids {
		o[id] = value()
	}
	return o
}

// genomeFault empties a genome, or gives it a bad value or a bad name.
func (g *Gen) genomeFault(genome object) fault {
	return func() {
		switch g.IntN(5) {
		case 0:
			clear(genome)
		case 1, 2:
			genome[OneOf(g, kernel.IDs(genome)...)] = OneOf(g, justAbove1, justBelow0, 1.00004, -0.00004, 1.5, -1, 100)
		default:
			g.nameFault(genome)()
		}
	}
}

// nameFault adds a key that is not a name.
func (g *Gen) nameFault(o object) fault { return func() { o[OneOf(g, badNames...)] = 0.5 } }
