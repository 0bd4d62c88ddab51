package utilities

import (
	"math"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/npc/utility"
)

type (
	action        = utility.Action[*pilot]
	consideration = utility.Consideration[*pilot]
	input         = func(p *pilot, target int) float64
)

// toTheEnd is the Commit of an action that only a veto or an urgent action cuts short.
var toTheEnd = math.Inf(1)

// A kit makes actions and considerations from a world's verbs and sensors. A name
// that the world lacks gives a nil function, which utility.Compile reports.
type kit struct {
	game tree.Bindings[*arena.Agent]
	dt   float64
	// memories are those that each pilot starts with.
	memories []memory
}

// sensor returns the input that reads one of the world's sensors.
func (k *kit) sensor(name string) input {
	read := k.game.Sensors[name]
	if read == nil {
		return nil
	}
	return func(p *pilot, _ int) float64 { return read(p.agent) }
}

// smoothed gives each pilot a memory that begins at start and has the time constant tau.
func (k *kit) smoothed(name string, read input, tau, start float64) input {
	if read == nil {
		return nil
	}
	m := memory{name, read, arena.NewSmoothed(tau, k.dt)}
	slot := len(k.memories)
	m.Value = start
	k.memories = append(k.memories, m)
	return func(p *pilot, _ int) float64 { return p.memories[slot].Value }
}

// rank is the input by which the agents of a side can differ.
func rank(p *pilot, _ int) float64 { return p.rank }

// curve is 0 where its input is from, and rises in a line to 1 where it is to.
func curve(name string, read input, from, to float64) consideration {
	return consideration{Name: name, Input: read, From: from, To: to}
}

// derived returns the input that f makes of another.
func derived(read input, f func(p *pilot, x float64) float64) input {
	if read == nil {
		return nil
	}
	return func(p *pilot, target int) float64 { return f(p, read(p, target)) }
}

// scaled returns a consideration's input with From as 0 and To as 1, for a memory to follow.
func scaled(c consideration) input {
	return derived(c.Input, func(_ *pilot, x float64) float64 { return (x - c.From) / (c.To - c.From) })
}

// ramp is a curve on a sensor.
func (k *kit) ramp(sensor string, from, to float64) consideration {
	return curve(sensor, k.sensor(sensor), from, to)
}

// when and unless let a flag veto an action.
func (k *kit) when(flag string) consideration   { return k.ramp(flag, 0, 1) }
func (k *kit) unless(flag string) consideration { return k.ramp(flag, 1, 0) }

// atLeast puts a floor under a consideration.
func atLeast(floor float64, c consideration) consideration {
	c.Curve = utility.Clamp(floor, 1)
	return c
}

// noVeto lets a consideration keep an action from starting, but not break its commitment.
func noVeto(c consideration) consideration { return atLeast(0.001, c) }

// action returns an action that runs a verb, and scores weight times its considerations.
func (k *kit) action(name, verb string, weight float64, considerations ...consideration) action {
	a := action{Name: name, Weight: func(*pilot) float64 { return weight }, Considerations: considerations}
	if do, halt := k.game.Verbs[verb], k.game.Halts[verb]; do != nil {
		a.Run = func(p *pilot, call tree.Call) tree.Status { return do(p.agent, call) }
		a.Halt = func(p *pilot, target int) { halt(p.agent, target) }
	}
	return a
}

// committed makes an action keep its place against better scores for that many seconds.
func committed(seconds float64, a action) action {
	a.Commit = seconds
	return a
}

// urgent lets an action break another's commitment.
func urgent(a action) action {
	a.Urgent = true
	return a
}

// repeated starts an action's verb again whenever it succeeds, so that a commitment outlasts it.
func repeated(a action) action {
	if once := a.Run; once != nil {
		a.Run = func(p *pilot, call tree.Call) tree.Status {
			status := once(p, call)
			if status == tree.Success {
				call.First = true
				return once(p, call)
			}
			return status
		}
	}
	return a
}
