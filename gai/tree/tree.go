// Package tree provides GAI's behaviour trees: the nodes, the verbs and
// sensors that they call, and a way to run a tree with no brain above it.
//
// A tree is compiled once and shared. Each agent has its own Runner, whose
// ticks allocate nothing. Section 4 of docs/spec.md defines every node.
package tree

import (
	"fmt"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Status is the result of ticking a verb or a tree.
type Status uint8

// A verb returns Running, Success or Failure; anything else counts as Failure.
// Idle is the status of an agent that has no tree under way.
const (
	Idle Status = iota
	Running
	Success
	Failure
)

func (s Status) String() string {
	if int(s) < len(engine.StatusNames) {
		return engine.StatusNames[s]
	}
	return fmt.Sprintf("Status(%d)", uint8(s))
}

// A Call describes one tick of a verb.
type Call struct {
	// Dt is the length of the tick in seconds.
	Dt float64
	// First is true unless the verb is going on from an earlier tick.
	First bool
	// Target is the intent's target, or -1.
	Target int
	// Args are the node's arguments. The slice is reused after the call.
	Args []float64
	// Rand is the agent's own stream for verbs. It is saved with a brain, and
	// drawing from it does not change any decision.
	Rand interface{ Float64() float64 }
}

// Bindings are the sensors and verbs of a game, by name. A is the game's own
// value for an agent, usually a pointer.
type Bindings[A any] struct {
	// Sensors are called at most once a tick, and only when needed.
	Sensors map[string]func(agent A) float64
	Verbs   map[string]func(agent A, call Call) Status
	// Halts tells a running verb that it has been cut short. A verb with
	// nothing to undo needs no entry.
	Halts map[string]func(agent A, target int)
}

// A Tree is compiled and joined to a game. It is safe for concurrent use.
type Tree[A any] struct{ game *engine.Game[A] }

// Compile compiles a tree built in code. Its error lists every problem.
func Compile[A any](root Node, game Bindings[A]) (*Tree[A], error) {
	text, err := root.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return Load(text, game)
}

// Load compiles a tree from JSON, in the form that it has in a profile. It may
// use the core genes, and no signals. The error lists every problem.
func Load[A any](text []byte, game Bindings[A]) (*Tree[A], error) {
	root, err := jsondoc.Parse("tree", text, engine.MaxProfileBytes)
	if err != nil {
		return nil, err
	}
	bound, err := engine.Bind(root, engine.ReadTree, game.Sensors, game.Verbs, game.Halts)
	if err != nil {
		return nil, err
	}
	return &Tree[A]{bound}, nil
}

// A Runner is one agent's progress through a tree. It serves one goroutine at a time.
type Runner[A any] struct{ agent engine.Agent[A] }

// NewRunner starts the tree for an agent. The genome gives the genes that the
// tree reads, 0.5 for any that it lacks, and may be nil. With the salt, it
// seeds Call.Rand.
func (t *Tree[A]) NewRunner(agent A, genome map[string]float64, salt uint32) (*Runner[A], error) {
	if genome == nil {
		genome = kernel.Neutral()
	}
	r := new(Runner[A])
	if err := r.agent.Start(t.game, agent, genome, salt); err != nil {
		return nil, err
	}
	return r, nil
}

// Tick runs the tree for dt seconds. A tree that has ended starts again. It is
// an error for dt not to be from 0 to 1e9.
func (r *Runner[A]) Tick(dt float64) (Status, error) {
	if err := r.agent.Run(dt); err != nil {
		return Idle, err
	}
	return Status(r.agent.Status), nil
}

// Halt tells each running verb to stop, and resets the tree. Cooldowns run on.
func (r *Runner[A]) Halt() { r.agent.Halt() }

// NaNReadings counts the sensor readings that were NaN and were taken as 0.
func (r *Runner[A]) NaNReadings() int64 { return r.agent.ColdOrZero().NaNReadings }
