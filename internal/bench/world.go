package bench

import (
	"math"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/swarm"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/kernel"
)

const frameDt = 1.0 / 60

// A world is the game of the standard agent, as peers/standard.js also has it.
// It is kept light, so that a frame's time is mostly the runtime's.
type world struct {
	frame                           uint32
	phase                           []uint32
	energy, distance, walked, score []float64
}

// newWorld seeds the phases and energies of n agents.
func newWorld(n int) *world {
	w := &world{phase: make([]uint32, n)}
	for _, column := range []*[]float64{&w.energy, &w.distance, &w.walked, &w.score} {
		*column = make([]float64, n)
	}
	stream := kernel.Stream(2)
	for id := range n {
		w.phase[id], w.energy[id] = uint32(stream.Float64()*(1<<30)), stream.Float64()
	}
	return w
}

// eachGenome gives n seeded genomes to join, which must not keep them.
func eachGenome(n int, join func(id int, genome gai.Genome) error) error {
	stream, genome := kernel.Stream(1), gai.Genome{}
	for id := range n {
		for _, gene := range kernel.CoreGenes {
			genome[gene] = stream.Float64()
		}
		if err := join(id, genome); err != nil {
			return err
		}
	}
	return nil
}

// wave rises from 0 to 1 at its rate and starts again. Each shift gives an agent another phase.
func (w *world) wave(id int32, shift, rate uint32) float64 {
	return wave(w.phase[id], shift, w.frame*rate)
}

func wave(phase, shift, risen uint32) float64 { return float64((phase>>(shift&31)+risen)&1023) / 1024 }

func (w *world) danger(id int32) float64 { return w.wave(id, 0, 3) }
func (w *world) noise(id int32) float64  { return w.wave(id, 5, 7) }
func (w *world) scent(id int32) float64  { return w.wave(id, 10, 2) }
func (w *world) food(id int32) float64   { return w.wave(id, 15, 1) }

// enemy is one of five in turn, and then none for a while.
func (w *world) enemy(id int32) float64 {
	return float64(int32((w.phase[id]>>20+w.frame*2)&1023>>7) - 3)
}

func (w *world) setOut(id int32, draw float64) { w.distance[id] = 0.2 + draw }

func (w *world) move(id int32, speed, dt float64) (arrived bool) {
	step := float64(speed * dt)
	w.walked[id] += step
	w.energy[id] -= float64(w.energy[id] * step * 0.1)
	w.distance[id] -= step
	return w.distance[id] <= 0
}

func (w *world) recover(id int32, rate, dt float64) (full bool) {
	w.energy[id] += float64((1 - w.energy[id]) * rate * dt)
	return w.energy[id] > 0.95
}

func (w *world) strike(id int32, target int, draw float64) (hit bool) {
	w.score[id] += float64(target)
	return draw < 0.6
}

func (w *world) checksum() uint32 { return checksum(w.energy, w.distance, w.walked, w.score) }

// checksum is FNV-1a over the 32-bit halves of every number, low half first.
func checksum(columns ...[]float64) uint32 {
	h := uint32(2166136261)
	for _, column := range columns {
		for _, x := range column {
			bits := math.Float64bits(x)
			h = ((h^uint32(bits))*16777619 ^ uint32(bits>>32)) * 16777619
		}
	}
	return h
}

func successIf(done bool, otherwise tree.Status) tree.Status {
	if done {
		return tree.Success
	}
	return otherwise
}

func (w *world) forBrains() tree.Bindings[int32] {
	return tree.Bindings[int32]{
		Sensors: map[string]func(int32) float64{
			"danger": w.danger, "noise": w.noise, "scent": w.scent, "food": w.food, "enemy": w.enemy,
			"energy": func(id int32) float64 { return w.energy[id] },
		},
		Verbs: map[string]func(int32, tree.Call) tree.Status{
			"move": func(id int32, call tree.Call) tree.Status {
				if call.First {
					w.setOut(id, call.Rand.Float64())
				}
				return successIf(w.move(id, call.Args[0], call.Dt), tree.Running)
			},
			"recover": func(id int32, call tree.Call) tree.Status {
				return successIf(w.recover(id, call.Args[0], call.Dt), tree.Running)
			},
			"strike": func(id int32, call tree.Call) tree.Status {
				return successIf(w.strike(id, call.Target, call.Rand.Float64()), tree.Failure)
			},
			"look":  func(id int32, call tree.Call) tree.Status { w.score[id] += call.Dt; return tree.Running },
			"shout": func(id int32, _ tree.Call) tree.Status { w.score[id]++; return tree.Success },
		},
		Halts: map[string]func(int32, int){"move": func(id int32, _ int) { w.distance[id] = 0 }},
	}
}

func (w *world) forSwarm() swarm.Bindings {
	return swarm.Bindings{
		Sensors: map[string]func([]int32, []float64){
			"danger": w.waves(0, 3), "noise": w.waves(5, 7), "scent": w.waves(10, 2), "food": w.waves(15, 1),
			"enemy": w.enemies, "energy": w.energies,
		},
		Verbs: map[string]func(*swarm.Batch){
			"move": w.moveAll, "recover": w.recoverAll, "strike": w.strikeAll, "look": w.lookAll, "shout": w.shoutAll,
		},
		Halts: map[string]func(_, _ []int32){"move": w.stopAll},
	}
}
