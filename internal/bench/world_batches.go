package bench

import "github.com/gailab/gailab/gai/swarm"

// These are the world's sensors and verbs for a swarm: plain loops over the same functions that a brain calls.

func (w *world) waves(shift, rate uint32) func([]int32, []float64) {
	return func(agents []int32, readings []float64) { readWaves(agents, readings, w.phase, shift, w.frame*rate) }
}

func readWaves(agents []int32, readings []float64, phase []uint32, shift, risen uint32) {
	readings = readings[:len(agents)]
	for i, id := range agents {
		readings[i] = wave(phase[id], shift, risen)
	}
}

func (w *world) enemies(agents []int32, readings []float64) {
	for i, id := range agents {
		readings[i] = w.enemy(id)
	}
}

func (w *world) energies(agents []int32, readings []float64) {
	energy := w.energy
	readings = readings[:len(agents)]
	for i, id := range agents {
		readings[i] = energy[id]
	}
}

func (w *world) moveAll(batch *swarm.Batch) {
	speeds := batch.Args[0]
	for i, id := range batch.Agents {
		if batch.First(i) {
			w.setOut(id, batch.Rand(i))
		}
		if w.move(id, speeds[i], batch.Dt) {
			batch.Succeed(i)
		}
	}
}

func (w *world) stopAll(agents, _ []int32) {
	for _, id := range agents {
		w.distance[id] = 0
	}
}

func (w *world) recoverAll(batch *swarm.Batch) {
	rates := batch.Args[0]
	for i, id := range batch.Agents {
		if w.recover(id, rates[i], batch.Dt) {
			batch.Succeed(i)
		}
	}
}

func (w *world) strikeAll(batch *swarm.Batch) {
	for i, id := range batch.Agents {
		if w.strike(id, batch.Target(i), batch.Rand(i)) {
			batch.Succeed(i)
		} else {
			batch.Fail(i)
		}
	}
}

func (w *world) lookAll(batch *swarm.Batch) {
	for _, id := range batch.Agents {
		w.score[id] += batch.Dt
	}
}

func (w *world) shoutAll(batch *swarm.Batch) {
	for i, id := range batch.Agents {
		w.score[id]++
		batch.Succeed(i)
	}
}
