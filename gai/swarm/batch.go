package swarm

import "github.com/gailab/gailab/internal/core/engine"

// A Batch is one tick of a verb for many agents. Its methods take an index into
// Agents. The verb goes on running for each agent that it does not end.
type Batch struct {
	// Agents are the ids, in rising order.
	Agents []int32
	// Dt is the length of the tick in seconds.
	Dt float64
	// Args[k][i] is the node's argument k for Agents[i].
	Args [][]float64

	block   *block
	running *set    // the agents for which the verb was running before this tick
	result  outcome // the agents for which the verb has called Succeed or Fail
}

// First is true unless the verb is going on from an earlier tick.
func (b *Batch) First(i int) bool { return !b.running.has(b.Agents[i]) }

// Target returns the intent's target, or -1.
func (b *Batch) Target(i int) int { return int(b.block.activeTargets[laneOf(b.Agents[i])]) }

// Rand draws a number, from 0 up to 1, from the agent's own stream for verbs.
// That changes no decision.
func (b *Batch) Rand(i int) float64 { return b.block.verbStreams[laneOf(b.Agents[i])].Float64() }

// Succeed ends the verb with success.
func (b *Batch) Succeed(i int) { b.result.succeeded.add(b.Agents[i]) }

// Fail ends the verb with failure, even if Succeed is called too.
func (b *Batch) Fail(i int) { b.result.failed.add(b.Agents[i]) }

// tickVerb calls the game's verb once for all the agents.
func (w *worker) tickVerb(n *engine.Node, state *nodeState, agents *set, out *outcome) {
	for k := range n.Args {
		w.fetch(n.Args[k].Source, agents)
	}
	ids := w.list(agents)
	batch := &w.batch
	batch.Agents = ids[:len(ids):len(ids)]
	batch.Dt = w.dt
	batch.Args = w.argLists[:len(n.Args):len(n.Args)]
	batch.block = w.b
	batch.running = &state.running
	batch.result = outcome{}
	for k := range n.Args {
		batch.Args[k] = w.evaluate(&n.Args[k], ids, &w.args[k])
	}
	w.verbs[n.Slot](batch)
	for k := range agents {
		out.succeeded[k] |= batch.result.succeeded[k] &^ batch.result.failed[k]
		out.failed[k] |= batch.result.failed[k]
	}
}
