package swarm

import (
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/vector"
)

// act is section 5.4 of the spec, for the whole block.
func (w *worker) act() {
	b := w.b
	everyone := b.present
	vector.CountDown(b.clock[:lanes], -w.dt, everyone[:]) // taking -dt away adds dt, to the bit
	if b.changed.any() {
		w.switchTrees()
	}
	var acted set
	b.result = outcome{}
	for i := range w.actions {
		a, agents := &w.actions[i], &b.active[i]
		w.tick(a, 0, agents, &b.result)
		acted.addAll(agents)
		if a.DecideOnEnd {
			for k := range agents {
				b.asked[k] |= agents[k] & (b.result.succeeded[k] | b.result.failed[k])
			}
		}
		if a.cools() {
			w.startCooldown(&a.Cooldown, a.CooldownSlot, agents, &b.result)
		}
	}
	for k := range acted {
		b.running[k] = acted[k] &^ (b.result.succeeded[k] | b.result.failed[k])
	}
	clear(b.isRead)
}

// switchTrees halts the trees that are no longer intended, and makes every intent active.
func (w *worker) switchTrees() {
	b := w.b
	var leaving set
	for i := range w.actions {
		anyLeaving := leaving.setIntersection(&b.active[i], &b.changed)
		if anyLeaving {
			w.halt(&w.actions[i], 0, &leaving)
		}
	}
	copy(b.active, b.intends)
	for _, id := range w.list(&b.changed) {
		lane := laneOf(id)
		b.records[lane].active = b.records[lane].intent
		b.activeTargets[lane] = b.targets[lane]
	}
	b.changed = set{}
}

// halt is section 4.2, for node i of an action's tree.
func (w *worker) halt(a *action, i int, agents *set) {
	state := &w.b.nodes[i]
	var running set
	var all uint64 // not 0 if any agent is running
	for k, word := range agents {
		running[k] = state.running[k] & word
		all |= running[k]
		state.running[k] &^= word
		state.settled[k] &^= word
		state.carried[k] &^= word
	}
	if all == 0 {
		return
	}
	n := &a.Tree[i]
	if n.Kind != engine.VerbNode {
		w.haltChildren(a, i, &running)
		return
	}
	if tell := w.halts[n.Slot]; tell != nil {
		ids := w.list(&running)
		count := len(ids)
		for k, id := range ids {
			w.haltTargets[k] = w.b.activeTargets[laneOf(id)]
		}
		tell(ids[:count:count], w.haltTargets[:count:count])
	}
}

func (w *worker) haltChildren(a *action, parent int, agents *set) {
	for child := parent + 1; child < a.Tree[parent].End; child = a.Tree[child].End {
		w.halt(a, child, agents)
	}
}
