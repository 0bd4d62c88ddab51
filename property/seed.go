package property

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

// Seeds and draws are exact in every port, so these laws ignore the tolerance.
var seedLaws = []Law{
	{
		Name: "seed/hash-sees-four-places", Section: "2.2", Methods: []string{"hash"},
		Statement: "Rounding a genome to four places keeps its seed, " +
			"and changing the fourth place of a gene changes it.",
		generate: anyCase("hash"), holds: hashSeesFourPlaces,
	},
	{
		Name: "seed/stream-is-one-sequence", Section: "2.3", Methods: []string{"random"},
		Statement: "Draws are in [0, 1). Fewer draws are a prefix of more, " +
			"and a stream seeded with the state after them gives the rest.",
		generate: anyCase("random"), holds: streamIsOneSequence,
	},
}

func (t *trial) hash(params object) float64 {
	return ask[struct{ Seed float64 }](t, "hash", params).Seed
}

func (t *trial) random(seed float64, count int) []float64 {
	result := ask[struct{ Draws []float64 }](t, "random", object{"seed": seed, "count": float64(count)})
	return sized(t, "draws", result.Draws, count)
}

func hashSeesFourPlaces(t *trial, params object) error {
	digits := func(x float64) int { return int(math.Floor(float64(x*10000) + 0.5)) }
	genome := wire.At[object](params, "genome")
	rounded := wire.MapNumbers(genome, func(x float64) float64 { return float64(digits(x)) / 10000 })
	seed := t.hash(params)
	if got := t.hash(wire.With(params, "genome", rounded)); got != seed {
		return fmt.Errorf("the seed is %.0f, but %.0f once the genome is rounded to four places", seed, got)
	}

	// Each step of FNV-1a is a bijection, so texts that differ in one byte never
	// collide. Flipping the low bit changes one digit, as does 1.0000 to 0.0000.
	id := slices.Min(slices.Collect(maps.Keys(genome)))
	other := 0.0
	if d := digits(number(genome, id)); d < 10000 {
		other = float64(d^1) / 10000
	}
	changed := wire.With(params, "genome", wire.With(genome, id, other))
	if t.hash(changed) == seed {
		return fmt.Errorf("the seed is %.0f whether %s is %v or %v", seed, id, genome[id], other)
	}
	return nil
}

func streamIsOneSequence(t *trial, params object) error {
	const increment = 0x6D2B79F5
	seed := number(params, "seed")
	count := int(number(params, "count"))
	whole := t.random(seed, count)
	first := count / 2
	state := uint32(seed) + uint32(first)*increment
	parts := slices.Concat(t.random(seed, first), t.random(float64(state), count-first))
	for i, draw := range whole {
		if draw < 0 || draw >= 1 {
			return fmt.Errorf("draw %d is %v, which is not in [0, 1)", i, draw)
		}
		if parts[i] != draw {
			return fmt.Errorf("draw %d is %v, but %v when the stream is divided after %d draws",
				i, draw, parts[i], first)
		}
	}
	return nil
}
