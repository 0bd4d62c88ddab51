package wide

import (
	"github.com/gailab/gailab/internal/conform/cases"
)

// kernelFamilies gives long lists to the kernels that take one.
func kernelFamilies() []Family {
	sizes := rungs(2, 20, 36, 70, 132, 262).then(1, 1030)
	return []Family{
		sizeFamily("hash", "genes", sizes, func(g *cases.Gen, n int) object { return object{"genome": g.Genome(g.IDs(n))} }),
		sizeFamily("hash", "names", rungs(2, 17, 33, 64), func(g *cases.Gen, n int) object {
			return object{"genome": g.Genome(longNames(n)), "salt": g.Uint32()}
		}),
		sizeFamily("pick", "scores", sizes.then(1, 65600), longPick),
		sizeFamily("fitness", "stats", sizes, func(g *cases.Gen, n int) object {
			ids := g.IDs(n)
			return object{"weights": g.Genome(ids), "stats": g.Genome(ids)}
		}),
		sizeFamily("breed", "genomes", sizes.then(1, 4100), func(g *cases.Gen, n int) object {
			return object{
				"genomes": cases.ListOf(n, func() object { return object{"a": g.Float64()} }),
				"fitness": cases.ListOf(n, func() float64 { return float64(g.IntN(4)) }),
				"seed":    g.Uint32(), "cullPercent": float64(g.IntN(101)), "parents": float64(cases.OneOf(g, 5, n)),
			}
		}),
	}
}

// longPick has one of the last actions picked. The others are gated, weak or tied with them.
func longPick(g *cases.Gen, n int) object {
	filler := cases.OneOf[any](g, nil, -50.0, 1.0)
	scores := pad(g, list{1.0, 1.0, 1.0}, n, func(int) any { return filler })
	return object{"scores": scores, "temperature": cases.OneOf(g, 0, 0.14, 0.14), "draw": 1 - 0.5/float64(n)}
}
