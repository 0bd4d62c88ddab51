package wide

import (
	"slices"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/conform/cases"
	"github.com/gailab/gailab/internal/wire"
)

// poolSizes are the dimensions of a pool case.
type poolSizes struct {
	members, genes, stats, steps int
	// names, if set, are those of the genes and the stats.
	names []string
	// closeCalls allows stats that nearly tie, or are huge.
	closeCalls bool
}

var poolGrowths = []struct {
	name   string
	ladder ladder
	sizes  func(n int) poolSizes
}{
	{"members", rungs(6, 20, 36).then(2, 70, 132).then(4, 262).then(1, 4100), func(n int) poolSizes {
		return poolSizes{members: n, genes: 1, stats: 2, steps: 3}
	}},
	{"genes", rungs(2, 20, 36, 70, 132, 280), func(n int) poolSizes {
		return poolSizes{members: 4, genes: n, stats: 2, steps: 3}
	}},
	{"stats", rungs(2, 10, 20, 36, 70, 132, 262), func(n int) poolSizes {
		return poolSizes{members: 4, genes: 1, stats: n, steps: 4}
	}},
	{"names", rungs(2, 17, 33, 64), func(n int) poolSizes {
		return poolSizes{members: 5, genes: 3, stats: 3, steps: 4, names: longNames(n)}
	}},
	{"steps", rungs(2, 70, 450), func(n int) poolSizes {
		return poolSizes{members: 4, genes: 1, stats: 1, steps: n}
	}},
}

// A breeder writes the steps of a pool case. It plays them on the Go runtime, to know who is in the pool.
type breeder struct {
	*cases.Gen
	pool         *gai.Pool
	genes, stats []string
	amount       func() float64
	// removeChance is that of a step removing members.
	removeChance float64
}

func newBreeder(g *cases.Gen, sizes poolSizes) *breeder {
	b := &breeder{Gen: g, genes: g.IDs(sizes.genes), stats: g.IDs(sizes.stats), removeChance: 0.2}
	if sizes.names != nil {
		b.genes, b.stats = sizes.names[:sizes.genes], sizes.names[:sizes.stats]
	}
	b.amount = cases.OneOf(g, func() float64 { return float64(g.IntN(3)) }, func() float64 { return float64(g.IntN(4000)-1000) / 8 })
	if sizes.closeCalls {
		b.removeChance = cases.OneOf(g, 0, 0.2, 0.6)
		b.amount = cases.OneOf(g, b.amount,
			closeTo(g, cases.OneOf(g, 0.1, 100, 1e9)),
			func() float64 { return cases.OneOf(g, 1, 1, -1, 0.1, nearBoundary(g, mostSent)) },
			func() float64 { return cases.OneOf(g, 0, -1, 1e-300, 1e-12, -1e-9) })
	}
	return b
}

func poolCase(g *cases.Gen, sizes poolSizes) object {
	b := newBreeder(g, sizes)
	params := b.settings(sizes.members)
	b.resume(cases.SaveOf("pool", wire.With(params, "steps", list{})))
	params["steps"] = b.steps(sizes.members, sizes.steps)
	return params
}

func (b *breeder) settings(members int) object {
	weights := object{}
	for _, stat := range b.stats {
		weights[stat] = cases.OneOf(b.Gen, 1, 1, 2, 0.5, -1)
	}
	return object{
		"seed": b.Uint32(), "weights": weights, "rate": cases.OneOf(b.Gen, 0, 0.25, 1), "step": cases.OneOf(b.Gen, 0, 0.15, 1),
		"cullPercent": float64(cases.OneOf(b.Gen, 0, 30, 100, b.IntN(101), b.IntN(101))),
		"parents":     cases.OneOf(b.Gen, 1, 2, 5, float64(max(1, members-1)), nearBoundary(b.Gen, 1e9)),
	}
}

func (b *breeder) resume(save object) {
	var err error
	b.pool, err = gai.ResumePool(wire.Encode(save))
	if err != nil {
		panic("wide: a generated pool is refused: " + err.Error())
	}
}

func (b *breeder) ids() (ids []float64) {
	for _, member := range b.pool.Members() {
		ids = append(ids, float64(member.ID))
	}
	return ids
}

// steps returns n steps, of which the first adds the founders. The errors of the pool are dropped: a step that
// it refuses makes a case that a port must refuse.
func (b *breeder) steps(founders, n int) list {
	return cases.ListOf(n, func() object {
		step := object{}
		if len(b.ids()) == 0 && founders == 0 { // an empty pool takes any genes
			founders, b.genes = 2, b.IDs(len(b.genes))
		}
		b.add(step, founders)
		founders = cases.OneOf(b.Gen, 0, 0, 0, 1)
		b.record(step)
		if b.Chance(b.removeChance) {
			b.remove(step)
		}
		if len(b.ids()) > 0 && b.Chance(0.35) {
			step["child"] = true
			_, _ = b.pool.Child()
		}
		if len(b.ids()) > 0 && b.Chance(0.65) {
			step["breed"] = true
			_ = b.pool.Breed()
		}
		return step
	})
}

// add adds members, some of them clones.
func (b *breeder) add(step object, n int) {
	var genome object
	for range n {
		if genome == nil || b.Chance(0.8) {
			genome = b.Genome(b.genes)
		}
		appendTo(step, "add", wire.Clone(genome))
		_, _ = b.pool.Add(numbers(genome))
	}
}

// record gives stats to the last members, and to a share of the others.
func (b *breeder) record(step object) {
	ids, share := b.ids(), cases.OneOf(b.Gen, 0, 0.5, 1)
	for i, id := range slices.Concat(ids, ids[len(ids)-1:]) {
		if i < len(ids)-2 && !b.Chance(share) {
			continue
		}
		stats := object{}
		for _, stat := range b.stats {
			if b.Chance(0.8) {
				stats[stat] = b.amount()
			}
		}
		appendTo(step, "record", object{"id": id, "stats": stats})
		_ = b.pool.Record(int64(id), numbers(stats))
	}
}

// remove takes out the first member, the newest, any one, or most. Of a small pool it may take all.
func (b *breeder) remove(step object) {
	ids := b.ids()
	most := ids[min(2, len(ids)/8):]
	for _, id := range cases.OneOf(b.Gen, ids[:1], []float64{slices.Max(ids)}, []float64{cases.OneOf(b.Gen, ids...)}, most) {
		appendTo(step, "remove", id)
		_ = b.pool.Remove(int64(id))
	}
}

func numbers(o object) map[string]float64 {
	converted := make(map[string]float64, len(o))
	for key, value := range o {
		converted[key] = wire.At[float64](value)
	}
	return converted
}

func smallPool(g *cases.Gen) poolSizes {
	sizes := poolSizes{members: 1 + g.IntN(8), genes: 1 + g.IntN(3), stats: 1 + g.IntN(4), steps: 2 + g.IntN(5), closeCalls: true}
	if g.Chance(0.4) {
		sizes.names = cases.OneOf(g, confusables...)
	}
	return sizes
}

func mixedPool(g *cases.Gen) object { return poolCase(g, smallPool(g)) }

// forgedPool resumes a pool whose ids and generation are just under a boundary, and goes on.
func forgedPool(g *cases.Gen) object {
	sizes := smallPool(g)
	b := newBreeder(g, sizes)
	founding := object{"add": cases.ListOf(sizes.members, func() object { return g.Genome(b.genes) })}
	save := cases.SaveOf("pool", wire.With(b.settings(sizes.members), "steps", list{founding}))
	const room = 100 // for the ids of later steps
	large := func() float64 {
		return cases.OneOf(g, nearBoundary(g, mostSent), nearBoundary(g, mostSent), mostSent-room)
	}
	nextID := large()
	save["nextId"], save["generation"], save["stream"] = nextID, cases.OneOf(g, 0, large(), large()), g.Uint32()
	gap := cases.OneOf(g, 1, 1, 3, cases.OneOf(g, boundaries...))
	if gap*float64(sizes.members) >= nextID {
		gap = 1
	}
	for i, rank := range g.Perm(sizes.members) {
		member := wire.At[object](save, "members", i)
		member["id"], member["born"] = nextID-1-gap*float64(rank), cases.OneOf(g, 0, large())
		member["parents"] = cases.ListOf(g.IntN(3), func() float64 { return cases.OneOf(g, 0, 1, large()) })
		if g.Chance(0.6) {
			member["stats"] = object{cases.OneOf(g, b.stats...): b.amount(), "unweighted": 0.0}
		}
	}
	b.resume(save)
	return object{"of": "pool", "save": save, "steps": b.steps(0, sizes.steps)}
}

// awkwardCull breeds a pool of up to that many members, with a percentage at which a count worked out
// in floating point is one short. In a large pool, the product of the two passes 2^16 as well.
func awkwardCull(g *cases.Gen, most int) object {
	wrongCount := cases.OneOf(g,
		func(n, percent float64) float64 { return n * (percent / 100) },
		func(n, percent float64) float64 { return n * (percent / 100) },
		func(n, percent float64) float64 { return n / 100 * percent },
		func(n, percent float64) float64 { return float64(float32(n) * (float32(percent) / 100)) })
	for {
		n, percent := most/2+g.IntN(most/2), 50+g.IntN(50)
		if int(wrongCount(float64(n), float64(percent))) != n*percent/100 {
			founders := cases.ListOf(n, func() object { return object{"a": g.Float64()} })
			steps := list{object{"add": founders, "breed": true}}
			return object{"seed": g.Uint32(), "weights": object{}, "cullPercent": float64(percent), "steps": steps}
		}
	}
}
