package swarm

import (
	"cmp"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/core/vector"
)

// A block is engine.State for many agents, laid out by how often it is used:
// sets for what steers, columns for the numbers of every tick, and rows for
// those of a decision, which comes to few agents in any one tick.
type block struct {
	hotState
	records [lanes]record
	salts   [lanes]uint32
	// strayGenes holds the genomes of resumed agents that have genes which the profile does not know.
	strayGenes map[int32]kernel.Genome
	// strayProgress holds, by agent and node, the progress that a save gave to a node with no use for it.
	strayProgress map[int32][]float64
	// dropped holds what an agent's last resume or reload could not keep, if anything.
	dropped map[int32][]string
}

// hotState is the part of a block's own memory that every tick uses. It is one struct so that it can be prefetched.
type hotState struct {
	first int32 // the id of lane 0
	// factorDt is the dt of the cached factors.
	factorDt float64
	// hot is the memory that every tick uses.
	hot []vector.Span

	intends, active []set       // by action: it is the agent's intent; its tree is the one under way
	wasOpen         []set       // by action: its gate was open at the last decision
	isRead          []set       // by sensor: it has been read in this tick
	given           []set       // by gene: it is in the genome, and not a default
	nodes           []nodeState // by a node's place in its tree

	timer, clock      *column  // seconds to the next beat; seconds acted so far
	signals           []column // by signal
	factors, taus     []column // by plan.paces: kernel.SignalFactor and kernel.Tau
	readings          []column // by sensor
	progress, readyAt []column // by action.progress; by cooldown
	// rows has, for each lane, the genes and then the last decision's varying terms.
	rows      []float64
	rowLength int

	present   set // the lanes that hold an agent
	leaders   set // the agents that lead a squad
	beat      set // as engine.State.Beat
	asked     set // as engine.State.Asked
	explained set // the agents that have a last decision to explain
	changed   set // the agents whose intent is not the active one
	// running and result hold the status of each agent's tree. An agent in neither is idle.
	running set
	result  outcome

	targets, activeTargets [lanes]int32 // of the intent, and of the active intent
	verbStreams            [lanes]kernel.Stream
}

// A record holds the small parts of an agent's state that a decision uses.
type record struct {
	decisions, nanReadings int64
	stream                 kernel.Stream // for decisions
	order                  orderID
	intent, active         int16   // actions, or engine.None
	lastOrder              orderID // the order at the last decision
}

// An outcome holds the agents for which a node has ended.
type outcome struct{ succeeded, failed set }

// A nodeState is the state of the node with one number, in whichever tree is
// active for each agent. An agent that is in no set is idle there.
type nodeState struct {
	running set
	// settled holds those for which the node has ended under a parallel that has not.
	settled   set
	succeeded set // has a meaning only for the settled
	// carried holds those that have progress in block.strayProgress.
	carried set
}

// newBlock returns an empty block whose lane 0 has the id first. Its sets are cut
// from one allocation and its columns from another, with the hot ones last in each.
func newBlock(p *plan, first int32) *block {
	actions, signals, paces, sensors := len(p.Actions), len(p.Signals), len(p.paces), len(p.Sensors)
	b := &block{strayGenes: map[int32]kernel.Genome{}, strayProgress: map[int32][]float64{}, dropped: map[int32][]string{}}
	b.first = first
	b.nodes = make([]nodeState, p.LargestTree)
	b.rows = make([]float64, lanes*p.rowLength)
	b.rowLength = p.rowLength

	sets := make([]set, len(p.Genes)+3*actions+sensors)
	b.given = cut(&sets, len(p.Genes))
	columns := make([]column, 2+signals+2*paces+p.counters+p.Cooldowns+sensors)
	b.taus = cut(&columns, paces)
	b.readings = cut(&columns, sensors)
	b.readyAt = cut(&columns, p.Cooldowns)

	// What is left of the two allocations is hot.
	b.hot = []vector.Span{
		vector.SpanAt(&b.hotState),
		vector.SpanOf(b.nodes),
		vector.SpanOf(sets),
		vector.SpanOf(columns),
	}
	b.intends = cut(&sets, actions)
	b.active = cut(&sets, actions)
	b.wasOpen = cut(&sets, actions)
	b.isRead = sets
	b.timer = &cut(&columns, 1)[0]
	b.clock = &cut(&columns, 1)[0]
	b.signals = cut(&columns, signals)
	b.factors = cut(&columns, paces)
	b.progress = columns

	for i := range b.taus {
		fill(b.taus[i][:], 1) // an empty lane's factor is computed too, so it needs a sound tau
	}
	return b
}

// cut takes n elements from the front of a slice.
func cut[T any](from *[]T, n int) []T {
	part := (*from)[:n:n]
	*from = (*from)[n:]
	return part
}

func (b *block) row(id int32) []float64 {
	return b.rows[int(laneOf(id))*b.rowLength:][:b.rowLength]
}

func (b *block) status(id int32) engine.Status {
	switch {
	case b.running.has(id):
		return engine.Running
	case b.result.succeeded.has(id):
		return engine.Success
	case b.result.failed.has(id):
		return engine.Failure
	}
	return engine.Idle
}

func (b *block) setStatus(id int32, status engine.Status) {
	b.running.put(id, status == engine.Running)
	b.result.succeeded.put(id, status == engine.Success)
	b.result.failed.put(id, status == engine.Failure)
}

func (b *block) intent(id int32) engine.Intent {
	return engine.Intent{Action: int(b.records[laneOf(id)].intent), Target: int(b.targets[laneOf(id)])}
}

// setIntents replaces an agent's intent and its active intent.
func (b *block) setIntents(id int32, intent, active engine.Intent) {
	lane := laneOf(id)
	for action := range b.intends {
		b.intends[action].put(id, action == intent.Action)
		b.active[action].put(id, action == active.Action)
	}
	b.records[lane].intent, b.targets[lane] = int16(intent.Action), int32(intent.Target)
	b.records[lane].active, b.activeTargets[lane] = int16(active.Action), int32(active.Target)
	b.changed.put(id, intent != active)
}

// blockIndex returns where the block of an id is in s.blocks, or would be.
func (s *Swarm) blockIndex(id int32) (int, bool) {
	first := id - int32(laneOf(id))
	if i := int(id / lanes); i < len(s.blocks) && s.blocks[i].first == first { // as it is when ids have no wide gaps
		return i, true
	}
	return slices.BinarySearchFunc(s.blocks, first, func(b *block, first int32) int {
		return cmp.Compare(b.first, first)
	})
}
