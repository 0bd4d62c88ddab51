package swarm

import (
	"math"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/core/vector"
)

// A decision is the working of the agents that decide in one tick. They are
// gathered from their lanes, so element i of each array belongs to ids[i].
type decision struct {
	ids    []int32
	buffer [lanes]int32 // the memory of ids
	// anyOrder is set if one of the agents has an order.
	anyOrder     bool
	orders       [lanes]orderID
	draws        column
	genes, order column       // the gene and order terms of the action being scored
	terms        [4]column    // its other terms, in the order of action.terms
	table        []float64    // a row of scores for each action
	picks        [lanes]int32 // an action, or the number of actions for none
	picked       []set        // by action, and then for no action
}

// decide is section 5.5 of the spec.
func (w *worker) decide(due *set) {
	b, d := w.b, &w.decision
	b.asked.removeAll(due)
	b.beat.removeAll(due)
	b.explained.addAll(due)
	d.ids = vector.Indexes(d.buffer[:], due[:], b.first)
	w.draw()
	// Rows are padded to whole vectors. What is stale there is clamped, picked from and ignored.
	width := (len(d.ids) + vector.Width - 1) / vector.Width * vector.Width
	table := d.table[:len(w.actions)*width]
	for i := range w.actions {
		w.score(i, due, table[i*width:][:width])
	}
	vector.Softmax(table, width, w.Temperature)
	vector.Pick(d.picks[:width], table, d.draws[:])
	w.intend(due)
}

// draw counts the decision, and gathers each agent's order and next random draw.
func (w *worker) draw() {
	d, records := &w.decision, &w.b.records
	common := orderID(engine.None) // all ones, until an order clears some
	for i, id := range d.ids {
		r := &records[laneOf(id)]
		r.decisions++
		r.lastOrder = r.order
		d.orders[i] = r.order
		d.draws[i] = r.stream.Float64()
		common &= r.order
	}
	d.anyOrder = common != engine.None
}

// gateTerm is added to a score to shut it, or to leave it as it is.
var gateTerm = [2]float64{kernel.Gated, 0}

// score fills one action's row of the table, and keeps what explains it.
func (w *worker) score(index int, due *set, scores []float64) {
	a, d := &w.actions[index], &w.decision
	open := *due
	w.keepOpen(a, &open)
	wasOpen := &w.b.wasOpen[index]
	for k := range wasOpen {
		wasOpen[k] = wasOpen[k]&^due[k] | open[k]
	}
	var terms [4][]float64
	for k := range terms {
		terms[k] = w.gatherTerm(&a.terms[k], &open, &d.terms[k])[:]
	}
	genes, length := w.b.rows[a.Gene:], w.rowLength
	for i, id := range d.ids {
		d.genes[i] = genes[int(laneOf(id))*length]
	}
	vector.Score(scores, &vector.Terms{
		Gene:     d.genes[:],
		Order:    w.gatherOrder(orderID(index))[:],
		Smell:    terms[0],
		Demand:   terms[1],
		Personal: terms[2],
		Bias:     terms[3],
	})
	if a.mayShut() {
		for i, id := range d.ids {
			scores[i] += gateTerm[open.bit(id)]
		}
	}
}

// gatherTerm reads a term only for the open agents. That of the others is stale, and is never used.
func (w *worker) gatherTerm(t *term, open *set, out *column) *column {
	if t.constant != nil {
		return t.constant
	}
	w.fetch(t.Source, open)
	ids := w.decision.ids
	values := w.evaluate(t.Value, ids, out)
	kept, length := w.b.rows[t.place:], w.rowLength
	for i, value := range values {
		kept[int(laneOf(ids[i]))*length] = value
	}
	return out
}

// gatherOrder returns each agent's order term for an action.
func (w *worker) gatherOrder(action orderID) *column {
	d := &w.decision
	if !d.anyOrder {
		return w.zeros
	}
	clear(d.order[:len(d.ids)])
	for i, id := range d.ids {
		if d.orders[i] == action {
			d.order[i] = kernel.OrderStrength(w.b.row(id)[kernel.Teamwork])
		}
	}
	return &d.order
}

// intend makes each pick, with its target, the agent's intent.
func (w *worker) intend(due *set) {
	b, d := w.b, &w.decision
	clear(d.picked)
	for i, id := range d.ids {
		d.picked[d.picks[i]].add(id)
	}
	for i := range w.actions { // before any intent changes, in case a sensor panics
		if sensor := w.actions[i].Target; sensor != engine.None {
			w.sense(sensor, &d.picked[i])
		}
	}
	for _, id := range d.ids {
		b.targets[laneOf(id)] = engine.None
	}
	for i := range w.actions {
		intends, picked := &b.intends[i], &d.picked[i]
		for k := range intends {
			intends[k] = intends[k]&^due[k] | picked[k]
		}
		if sensor := w.actions[i].Target; sensor != engine.None {
			w.setTargets(sensor, picked)
		}
	}
	for i, id := range d.ids {
		lane, action := laneOf(id), d.picks[i]
		if int(action) == len(w.actions) {
			action = engine.None
		}
		b.records[lane].intent = int16(action)
		// The differences are joined with |, not ||, to avoid a branch that cannot be predicted.
		difference := (action ^ int32(b.records[lane].active)) | (b.targets[lane] ^ b.activeTargets[lane])
		b.changed.put(id, difference != 0)
	}
}

// setTargets makes a sensor's reading each agent's target, unless it is negative.
func (w *worker) setTargets(sensor int, agents *set) {
	for _, id := range w.list(agents) {
		if reading := w.readings[sensor][laneOf(id)]; reading >= 0 {
			w.b.targets[laneOf(id)] = int32(min(reading, math.MaxInt32))
		}
	}
}
