package adapter

import (
	"math"
	"slices"

	"github.com/gailab/gailab/gai/tree"
)

// A script is what an agent's sensors and verbs return in one step.
type script struct {
	Readings map[string]float64
	NaN      []string
	Results  map[string]string
}

// An actor is the scripted game's value for an agent (section 9.4).
type actor struct {
	script
	reads  []string // the sensor of each call in this step
	events []object // the calls and halts of verbs in this step, in order
	// decisions is the brain's count when the step began.
	decisions int64
}

// begin starts a step.
func (a *actor) begin(s script) {
	a.script = s
	a.reads = []string{}
	a.events = []object{}
}

// record returns what the game saw in this step.
func (a *actor) record(status tree.Status) object {
	slices.Sort(a.reads)
	return object{"status": status.String(), "reads": a.reads, "events": a.events}
}

// game binds the request's sensors and verbs to an actor's script.
func (r *request) game() tree.Bindings[*actor] {
	game := tree.Bindings[*actor]{
		Sensors: map[string]func(*actor) float64{},
		Verbs:   map[string]func(*actor, tree.Call) tree.Status{},
		Halts:   map[string]func(*actor, int){},
	}
	for _, name := range r.Sensors {
		game.Sensors[name] = func(a *actor) float64 { return a.sense(name) }
	}
	for _, name := range r.Verbs {
		game.Verbs[name] = func(a *actor, call tree.Call) tree.Status { return a.perform(name, call) }
		game.Halts[name] = func(a *actor, target int) { a.halt(name, target) }
	}
	return game
}

func (a *actor) sense(name string) float64 {
	a.reads = append(a.reads, name)
	if slices.Contains(a.NaN, name) {
		return math.NaN()
	}
	return a.Readings[name]
}

func (a *actor) halt(name string, target int) {
	a.events = append(a.events, object{"halted": name, "target": target})
}

func (a *actor) perform(name string, call tree.Call) tree.Status {
	event := object{
		"verb":   name,
		"target": call.Target,
		"args":   append([]float64{}, call.Args...),
		"dt":     call.Dt,
		"first":  call.First,
	}
	if call.First {
		event["draw"] = call.Rand.Float64()
	}
	a.events = append(a.events, event)
	switch a.Results[name] {
	case "success":
		return tree.Success
	case "failure":
		return tree.Failure
	}
	return tree.Running
}
