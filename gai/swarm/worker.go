package swarm

import (
	"math"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/vector"
)

// A worker runs one block at a time, and owns all the scratch space for it.
//
// It does each step of the specification for a set of agents at once. An agent
// meets the same steps in the same order as it would alone; only the order
// among agents differs.
type worker struct {
	*plan
	swarm *Swarm

	b           *block
	ahead       vector.Trickle // prefetches the next block
	dt          float64
	readings    []column // the block's, or ownReadings
	ownReadings []column

	ids, halted [lanes]int32
	sensed      column
	left, right column
	args        []column
	argLists    [][]float64
	batch       Batch
	tallies     []tally // one for each parallel that is being ticked
	decision    decision
}

func newWorker(s *Swarm) *worker {
	p := s.plan
	w := &worker{plan: p, swarm: s, ownReadings: make([]column, len(p.Sensors)), args: make([]column, p.MostArgs)}
	w.argLists = make([][]float64, p.MostArgs)
	w.decision.table = make([]float64, len(p.Actions)*lanes)
	w.decision.picked = make([]set, len(p.Actions)+1)
	w.tallies = make([]tally, 0, deepestParallels(p))
	return w
}

// list returns the ids of a set's members. The next list or sense overwrites them.
func (w *worker) list(s *set) []int32 {
	w.ahead.Drip()
	return vector.Indexes(w.ids[:], s[:], w.b.first)
}

// sense reads a sensor for those of the agents that have no reading of it yet.
func (w *worker) sense(sensor int, agents *set) {
	var unread set
	if unread.only(agents, &w.b.isRead[sensor]) {
		w.b.isRead[sensor].addAll(&unread)
		w.callSensor(sensor, w.list(&unread))
	}
}

func (w *worker) callSensor(sensor int, ids []int32) {
	n, kept := len(ids), &w.readings[sensor]
	readings, consecutive := w.sensed[:n:n], int(ids[n-1]-ids[0]) == n-1
	if consecutive {
		readings = kept[laneOf(ids[0]):][:n:n]
	}
	clear(readings)
	w.sensors[sensor](ids[:n:n], readings)
	if vector.HasNaN(readings) {
		w.countNaNs(ids, readings)
	}
	if !consecutive {
		scatter(kept, ids, readings)
	}
}

func scatter(to *column, ids []int32, numbers []float64) {
	numbers = numbers[:len(ids)]
	for i, id := range ids {
		to[laneOf(id)] = numbers[i]
	}
}

func (w *worker) countNaNs(ids []int32, readings []float64) {
	for i, id := range ids {
		if math.IsNaN(readings[i]) {
			readings[i] = 0
			w.b.records[laneOf(id)].nanReadings++
		}
	}
}

// fetch makes a source ready to be evaluated for the agents.
func (w *worker) fetch(source engine.Source, agents *set) {
	if source.Origin == engine.FromSensor {
		w.sense(int(source.Index), agents)
	}
}

// columnOf returns the column of a sensor or signal.
func (w *worker) columnOf(source engine.Source) *column {
	if source.Origin == engine.FromSignal {
		return &w.b.signals[source.Index]
	}
	return &w.readings[source.Index]
}

// evaluate returns a value, which has been fetched, for each id. It writes them into out.
func (w *worker) evaluate(v *engine.Value, ids []int32, out *column) []float64 {
	values, scale, offset := out[:len(ids):len(ids)], v.Scale, v.Offset
	switch v.Origin {
	case engine.Constant:
		fill(values, offset)
	case engine.FromGene:
		genes, length := w.b.rows[v.Index:], w.rowLength
		for i, id := range ids {
			values[i] = float64(genes[int(laneOf(id))*length]*scale) + offset
		}
	default:
		source := w.columnOf(v.Source)
		for i, id := range ids {
			values[i] = float64(source[laneOf(id)]*scale) + offset
		}
	}
	return values
}

// keepPassing removes the agents that fail a test.
func (w *worker) keepPassing(t *engine.Test, agents *set) {
	w.fetch(t.Source, agents)
	if t.Above.Origin != engine.Absent {
		w.keepBeyond(t.Source, &t.Above, true, agents)
	}
	if t.Below.Origin != engine.Absent {
		w.keepBeyond(t.Source, &t.Below, false, agents)
	}
}

// keepBeyond keeps the agents whose source is above a bound, or else those whose source is below it.
func (w *worker) keepBeyond(source engine.Source, bound *engine.Value, above bool, agents *set) {
	if bound.Origin == engine.Constant && source.Origin != engine.FromGene {
		if values := w.columnOf(source)[:lanes]; above {
			vector.KeepAbove(values, bound.Offset, agents[:])
		} else {
			vector.KeepBelow(values, bound.Offset, agents[:])
		}
		return
	}
	w.fetch(bound.Source, agents)
	ids := w.list(agents)
	greater, lesser := w.evaluate(&engine.Value{Source: source, Scale: 1}, ids, &w.left), w.evaluate(bound, ids, &w.right)
	if !above {
		greater, lesser = lesser, greater
	}
	for i, id := range ids {
		agents.put(id, greater[i] > lesser[i])
	}
}

// keepOpen removes the agents for which an action's gate is shut.
func (w *worker) keepOpen(a *action, agents *set) {
	for i := range a.Gate {
		w.keepPassing(&a.Gate[i], agents)
	}
}
