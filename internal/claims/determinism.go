package claims

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gailab/gailab/conformance/port"
	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/conform/compare"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/wire"
)

const (
	lifeTicks = 40
	lifeTick  = 0.25 // seconds, and the cadence too
)

var (
	diverged  = study.Measure{Key: "diverged", Label: "share of runs that diverge", Binary: true}
	agreement = study.Measure{Key: "ticksAlike", Label: fmt.Sprintf("ticks alike before diverging (of %d)", lifeTicks)}
)

func determinism() *study.Claim {
	const (
		again, javascript, resalted = "Go again", "gump.js", "another salt"
		rawPort, itself             = "a port that hashes raw floats", "raw hash against itself"
		rounded, raw                = "rounded hash", "raw hash"

		rarely, usually = 0.05, 0.9
	)
	noise, hashRaw, only := []float64{1e-12, 1e-9, 1e-6, 1e-5, 1e-4, 1e-3}, engine.Ablation{Hash: rawHash}, []float64{0}
	runtimes := func(name string, other func() port.Port, salt uint32) []study.Arm {
		return series(name, only, func(_ float64, seed uint64) (measures, error) { return compareRuntimes(seed, other(), salt) })
	}
	hashes := func(name string, xs []float64, first, second engine.Ablation) []study.Arm {
		return series(name, xs, func(noise float64, seed uint64) (measures, error) { return compareHashes(seed, noise, first, second) })
	}
	return &study.Claim{
		ID: "determinism", Title: "One genome gives one brain",
		Statement: "The same genome and seed give the same brain. A port that hashes raw floats, without rounding them, gets another brain.",
		Setup: fmt.Sprintf("Each run gives a random genome %d ticks of random readings, with a decision on every tick among %d actions at T = %v. ", lifeTicks, crowdActions, usualTemperature) +
			"Two runtimes diverge if any number in their traces differs in any bit. Two hashes diverge if the actions picked differ. " +
			"The figures add noise to each gene, as a trip through a save file or an editor might.",
		Limits: "Both runtimes here are ours, and gump.js runs under goja. This says nothing of upstream's seeds, which we have not seen.",
		Runs:   1000, QuickRuns: 80, Variable: "largest noise added to a gene",
		Measures: []study.Measure{diverged, agreement},
		Arms: slices.Concat(
			runtimes(again, port.Go, 0), runtimes(javascript, func() port.Port { return port.Reference(port.Options{}) }, 0), runtimes(resalted, port.Go, 1),
			hashes(rawPort, only, engine.Ablation{}, hashRaw), hashes(itself, only, hashRaw, hashRaw),
			hashes(rounded, noise, engine.Ablation{}, engine.Ablation{}), hashes(raw, noise, hashRaw, hashRaw)),
		Parts: []study.Part{
			{Statement: "The same genome and seed give the same brain", Conditions: []study.Condition{
				{Label: "Share of runs in which gump.js diverges from Go", Measure: diverged.Key, Cell: at(javascript, 0), Rule: study.Never(rarely)},
				{Label: "Share of runs in which Go diverges from an earlier run of itself", Measure: diverged.Key, Cell: at(again, 0), Rule: study.Never(rarely)},
			}},
			{Statement: "Hashing raw floats gives another brain", Conditions: []study.Condition{
				{Label: "Share of runs in which a raw hash picks other actions", Measure: diverged.Key, Cell: at(rawPort, 0), Rule: study.Above(usually)},
			}},
		},
		Effects: []study.Condition{
			{Label: "Ticks before a raw hash first picks another action", Measure: agreement.Key, Cell: at(rawPort, 0)},
		},
		Controls: []study.Condition{
			{Label: "Must find nothing: share that diverge, the raw hash against itself", Measure: diverged.Key, Cell: at(itself, 0), Rule: study.Never(rarely)},
			{Label: "Must find it: share that diverge, when one side has another salt", Measure: diverged.Key, Cell: at(resalted, 0), Rule: study.Above(usually)},
		},
		Figures: []study.Figure{
			{Name: "noise", Measure: diverged.Key, Series: []string{rounded, raw}, LogX: true,
				Caption: "How often a genome and a noisy copy of it come to pick different actions, when the hash rounds to four places and when it does not."},
			{Name: "first-tick", Measure: agreement.Key, Series: []string{rounded, raw}, LogX: true,
				Caption: "How long the two stay alike. A run that never diverges counts at its full length."},
		},
	}
}

// rawHash is the hash of a port that takes a gene's bits in place of its rounded digits.
func rawHash(genome map[string]float64, _ uint32) uint32 {
	var text []byte
	for _, id := range kernel.IDs(genome) {
		text = fmt.Appendf(text, "%s:%016x;", id, math.Float64bits(genome[id]))
	}
	return kernel.FNV1a(text)
}

// life returns a run's genome, and its readings on each tick.
func life(seed uint64) (gai.Genome, []senses) {
	world, ticks := arena.Stream(seed, worldStream), make([]senses, lifeTicks)
	for i := range ticks {
		ticks[i] = senses{uniforms(world), uniforms(world)}
	}
	return randomGenome(arena.Stream(seed, genomeStream), 1), ticks
}

func divergence(ticksAlike int) measures {
	return measures{diverged.Key: indicator(ticksAlike < lifeTicks), agreement.Key: float64(ticksAlike)}
}

// compareRuntimes runs one life in Go with salt 0, and in another port with the given salt.
func compareRuntimes(seed uint64, other port.Port, salt uint32) (measures, error) {
	defer other.Close()
	genome, ticks := life(seed)
	spec, game := crowdProfile(usualTemperature, lifeTick)
	var steps []wire.Object
	for _, tick := range ticks {
		readings := wire.Object{}
		for name, sensor := range game.Sensors {
			readings[name] = sensor(&tick)
		}
		steps = append(steps, wire.Object{"dt": lifeTick, "readings": readings})
	}
	trace := func(p port.Port, salt uint32) (wire.Object, error) {
		params, err := json.Marshal(wire.Object{
			"profile": spec, "genome": genome, "salt": salt, "sensors": kernel.IDs(game.Sensors), "verbs": kernel.IDs(game.Verbs), "steps": steps,
		})
		if err == nil {
			params, err = p.Call(context.Background(), "brain", params)
		}
		if err != nil {
			return nil, err
		}
		return wire.Decode(params)
	}
	first, err := trace(port.Go(), 0)
	if err != nil {
		return nil, err
	}
	second, err := trace(other, salt)
	if difference := compare.Exact(first, second); difference != nil {
		return divergence(max(0, difference.Path.Step())), err
	}
	return divergence(lifeTicks), err
}

// compareHashes runs one life under two hashes, with noise added to the second's genome.
func compareHashes(seed uint64, noise float64, first, second engine.Ablation) (measures, error) {
	genome, ticks := life(seed)
	noisy, r := maps.Clone(genome), arena.Stream(seed, controlStream)
	for _, id := range actionGenes {
		noisy[id] = kernel.Clamp01(genome[id] + float64(noise*(float64(2*r.Float64())-1)))
	}
	var agents [2]engine.Agent[*senses]
	readings := new(senses)
	spec, bindings := crowdProfile(usualTemperature, lifeTick)
	for i, ablation := range []engine.Ablation{first, second} {
		game, err := ablated(spec, bindings, ablation)
		if err == nil {
			err = agents[i].Start(game, readings, []gai.Genome{genome, noisy}[i], 0)
		}
		if err != nil {
			return nil, err
		}
	}
	for tick := range ticks {
		*readings = ticks[tick]
		for i := range agents {
			if err := agents[i].Think(lifeTick); err != nil {
				return nil, err
			}
		}
		if agents[0].Intent != agents[1].Intent {
			return divergence(tick), nil
		}
	}
	return divergence(lifeTicks), nil
}
