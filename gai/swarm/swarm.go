// Package swarm runs many GAI brains of one profile, stored by column. Each
// agent does what a lone [gai.Brain] would do, to the bit, on any number of
// threads, provided that the game keeps one rule: its sensors show the world as
// it was when the tick began, and its verbs queue their effects on other agents.
//
// The game names each agent by an id of its choosing, usually an index into its
// own columns. Sensors and verbs are given many ids at a time.
//
// A Swarm, with its agents and squads, serves one goroutine at a time, and its
// own sensors and verbs must not call it. Its ticks allocate nothing.
//
// A panic in a sensor, verb or halt reaches the caller, on any number of threads. Some agents
// then miss all or part of that tick, but every agent can still be ticked, halted or saved.
package swarm

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

// Bindings are the sensors and verbs of a game, by name. Each is given the ids
// of one or more agents, in rising order. It must not change the ids, or keep
// any slice that it is given. With more than one thread, calls for different
// agents run at the same time.
type Bindings struct {
	// Sensors set readings[i], which starts as 0, for agents[i]. A sensor is
	// asked about an agent at most once a tick, and only when needed.
	Sensors map[string]func(agents []int32, readings []float64)
	Verbs   map[string]func(batch *Batch)
	// Halts tells a verb that it has been cut short for these agents, and the
	// target that each ran with. A verb with nothing to undo needs no entry.
	Halts map[string]func(agents, targets []int32)
}

// A Swarm is any number of brains that share a profile. Make one with Load or Compile.
type Swarm struct {
	plan   *plan
	blocks []*block // by rising ids; none is empty
	count  int      // the number of agents
	// newborn is the state of a new agent, which Join seeds and copies.
	newborn engine.State
	orders  orderNames
	units   []*unit         // one for each squad that has members here
	unitOf  map[int32]*unit // by the id of a squad's member

	// busy is set while the game's code may be on the stack.
	busy    bool
	workers []*worker    // one for each thread; the first is the caller's
	pass    pass         // the one that the workers are running
	claimed atomic.Int64 // the blocks that workers have taken in this pass
	helpers *helpers     // nil on one thread
}

// Load compiles a profile from UTF-8 JSON, as [gai.Load] does, and returns an
// empty swarm that runs on one thread.
func Load(profile []byte, game Bindings) (*Swarm, error) {
	root, err := jsondoc.Parse("profile", profile, engine.MaxProfileBytes)
	if err != nil {
		return nil, err
	}
	sensors := slices.DeleteFunc(kernel.IDs(game.Sensors), func(name string) bool { return game.Sensors[name] == nil })
	verbs := slices.DeleteFunc(kernel.IDs(game.Verbs), func(name string) bool { return game.Verbs[name] == nil })
	engine.CheckHalts(root, kernel.IDs(game.Halts), verbs)
	program, err := engine.ReadProfile(root, sensors, verbs)
	if err != nil {
		return nil, err
	}
	s := &Swarm{
		plan:    newPlan(program, game),
		newborn: program.NewState(),
		orders:  newOrderNames(program.Actions),
		unitOf:  map[int32]*unit{},
	}
	return s, s.SetThreads(1)
}

// Compile is Load for a profile built in code.
func Compile(spec gai.Spec, game Bindings) (*Swarm, error) {
	text, err := spec.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return Load(text, game)
}

// Len returns the number of agents.
func (s *Swarm) Len() int { return s.count }

// checkAtRest returns an error for a swarm that was never loaded, or is in the middle of a tick or a halt.
func (s *Swarm) checkAtRest() error {
	switch {
	case s == nil || s.plan == nil:
		return errors.New("swarm: must be made by Load or Compile")
	case s.busy:
		return errors.New("swarm: may not be used by its own sensors or verbs")
	}
	return nil
}
