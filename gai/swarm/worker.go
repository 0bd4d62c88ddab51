package swarm

import (
	"math"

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

	b           *block         // the block that is being run
	ahead       vector.Trickle // prefetches the next block
	acting      bool           // the block has thought, and is acting
	panicked    any            // what a helper has recovered in this pass
	dt          float64
	readings    []column // by sensor: the block's, or ownReadings
	ownReadings []column

	ids         [lanes]int32 // the memory of what list returns
	haltTargets [lanes]int32 // the targets given to a halt
	sensed      column       // a sensor's readings, before they are scattered to their lanes
	left, right column       // the two sides of a comparison; left also holds a node's amounts
	factor      column       // one of a product's values
	args        []column     // by a verb's argument
	argLists    [][]float64  // the memory of Batch.Args
	batch       Batch
	tallies     []tally // one for each parallel that is being ticked
	decision    decision
}

func newWorker(s *Swarm) *worker {
	p := s.plan
	w := &worker{
		plan:        p,
		swarm:       s,
		ownReadings: make([]column, len(p.Sensors)),
		args:        make([]column, p.MostArgs),
		argLists:    make([][]float64, p.MostArgs),
		tallies:     make([]tally, 0, deepestParallels(p)),
	}
	w.decision.table = make([]float64, len(p.Actions)*lanes)
	w.decision.picked = make([]set, len(p.Actions)+1)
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
	anyUnread := unread.setDifference(agents, &w.b.isRead[sensor])
	if anyUnread {
		w.b.isRead[sensor].addAll(&unread)
		w.callSensor(sensor, w.list(&unread))
	}
}

// callSensor reads a sensor for one or more ids. If they are consecutive, it writes straight into its column.
func (w *worker) callSensor(sensor int, ids []int32) {
	n := len(ids)
	kept := &w.readings[sensor]
	readings := w.sensed[:n:n]
	consecutive := int(ids[n-1]-ids[0]) == n-1
	if consecutive {
		readings = kept[laneOf(ids[0]):][:n:n]
	}
	clear(readings)
	w.sensors[sensor](ids[:n:n], readings)
	if vector.HasNaN(readings) {
		w.zeroNaNs(ids, readings)
	}
	if !consecutive {
		scatter(kept, ids, readings)
	}
}

// scatter writes numbers[i] to the lane of ids[i].
func scatter(to *column, ids []int32, numbers []float64) {
	numbers = numbers[:len(ids)]
	for i, id := range ids {
		to[laneOf(id)] = numbers[i]
	}
}

// zeroNaNs replaces each NaN reading with 0, and counts it for its agent.
func (w *worker) zeroNaNs(ids []int32, readings []float64) {
	for i, id := range ids {
		if math.IsNaN(readings[i]) {
			readings[i] = 0
			w.b.records[laneOf(id)].nanReadings++
		}
	}
}
