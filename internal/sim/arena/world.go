// Package arena is where controllers meet worlds. A world publishes named sensors
// and verbs and knows no contestant; a controller knows nothing of a world but those.
package arena

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A World is a simulation that any controller can play.
type World struct {
	Name, About string
	// Dt is the length of a frame, in Unit: "s" or "day".
	Dt   float64
	Unit string
	// Sensors show the world as it was at the start of the frame, and change nothing.
	Sensors []Sensor
	// Verbs need no target and no arguments. They queue their effects for Episode.Advance.
	Verbs []Verb
	// Numbers are what an experiment may vary. Changed is a world that nobody is tuned on.
	Numbers []Number
	Changed Values
	// Weights give a body's score, as the weighted sum of its stats. Every stat has one.
	Weights map[string]float64
	// Profile is the JSON of the world's GAI profile.
	Profile []byte
	// Squads is true if a side's brains share an order.
	Squads bool
	// VerbsGoOn hides a restart from a verb that was running in the last frame. It is for ablations.
	VerbsGoOn bool
	// Script is a fixed, simple way to play. It sets the scale of scores, and
	// plays every side that is given no controller.
	Script Controller
	// Start begins an episode. It is given every one of Numbers, within its range.
	// The same seed and numbers give the same episode on every CPU of an architecture.
	Start func(seed uint64, numbers Values) Episode
}

// An Episode is one run of a world.
type Episode interface {
	// Sides returns the bodies that controllers play. The first side is the one under test.
	Sides() [][]Body
	// Advance applies what the verbs have queued, moves on a frame, and reports whether more follow.
	Advance() (more bool)
	View() View
}

// A Body is a world's own value for an agent.
type Body interface {
	// Alive is false for good once the agent is out of the episode.
	Alive() bool
	Stats() map[string]float64
}

// An Agent is a body as a controller holds it. Only sensors and verbs may look at the body.
type Agent struct {
	// Index is the agent's place in its side.
	Index int
	body  Body
	tally *Tally
}

// A Sensor is a named reading.
type Sensor struct {
	Name, About string
	read        func(*Agent) float64
}

// NewSensor makes a sensor for bodies of type B.
func NewSensor[B Body](name, about string, read func(B) float64) Sensor {
	return Sensor{name, about, func(a *Agent) float64 {
		a.tally.Readings++
		return read(a.body.(B))
	}}
}

// A Verb is a named thing to do.
type Verb struct {
	Name, About string
	do          func(Body, tree.Call) tree.Status
	halt        func(Body)
}

// NewVerb makes a verb for bodies of type B. Halt, which may be nil, is told when it is cut short.
func NewVerb[B Body](name, about string, do func(B, tree.Call) tree.Status, halt func(B)) Verb {
	v := Verb{Name: name, About: about, do: func(b Body, call tree.Call) tree.Status { return do(b.(B), call) }}
	if halt != nil {
		v.halt = func(b Body) { halt(b.(B)) }
	}
	return v
}

// Bindings returns the world's sensors and verbs by name. Every verb has a halt.
func (w *World) Bindings() tree.Bindings[*Agent] {
	game := tree.Bindings[*Agent]{
		Sensors: map[string]func(*Agent) float64{},
		Verbs:   map[string]func(*Agent, tree.Call) tree.Status{},
		Halts:   map[string]func(*Agent, int){},
	}
	for _, sensor := range w.Sensors {
		game.Sensors[sensor.Name] = sensor.read
	}
	for i, verb := range w.Verbs {
		game.Verbs[verb.Name] = func(a *Agent, call tree.Call) tree.Status {
			if w.VerbsGoOn && a.tally.wasRunning(i) {
				call.First = false
			}
			status := verb.do(a.body, call)
			a.tally.ticked(i, status)
			return status
		}
		game.Halts[verb.Name] = func(a *Agent, _ int) {
			if verb.halt != nil {
				verb.halt(a.body)
			}
		}
	}
	return game
}

// VerbIndex returns the place of a verb in Verbs, or -1.
func (w *World) VerbIndex(name string) int {
	return slices.IndexFunc(w.Verbs, func(v Verb) bool { return v.Name == name })
}

// A Number is a setting of a world or an entry.
type Number struct {
	Name, About       string
	Default, Min, Max float64
	Whole             bool
}

// Values are numbers by name.
type Values = map[string]float64

// Fill returns the given values with the defaults of the rest, or the first that is unknown or unfit.
func Fill(numbers []Number, given Values) (Values, error) {
	values := Values{}
	for _, n := range numbers {
		x, ok := given[n.Name]
		if !ok {
			x = n.Default
		}
		if values[n.Name] = x; !(x >= n.Min && x <= n.Max) {
			return nil, fmt.Errorf("%s: must be from %v to %v, not %v", n.Name, n.Min, n.Max, x)
		}
		if n.Whole && x != math.Trunc(x) {
			return nil, fmt.Errorf("%s: must be a whole number, not %v", n.Name, x)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, ok := values[name]; !ok {
			return nil, fmt.Errorf("%s", jsondoc.Unknown("number", name, slices.Sorted(maps.Keys(values))))
		}
	}
	return values, nil
}

// Stream returns one of a seed's independent generators. Runs that differ in one
// thing share all the rest if each use of chance has a stream of its own.
func Stream(seed, which uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, seed^(which+1)*0x9E3779B97F4A7C15))
}

// Normal returns a standard normal draw. Unlike rand's own, it never calls
// math.Exp, whose bits depend on the CPU.
func Normal(r *rand.Rand) float64 {
	for {
		x, y := float64(2*r.Float64())-1, float64(2*r.Float64())-1
		if s := float64(x*x) + float64(y*y); s > 0 && s < 1 {
			return x * math.Sqrt(-2*math.Log(s)/s)
		}
	}
}

// Names returns the names of some worlds, in their order.
func Names(worlds []*World) (names []string) {
	for _, world := range worlds {
		names = append(names, world.Name)
	}
	return names
}
