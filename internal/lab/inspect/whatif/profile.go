// Package whatif takes recorded decisions again under another profile, through the engine.
// Each starts from its recorded state and draw, so the world's response to a change is not simulated.
package whatif

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab/prove"
)

// A Profile is the other profile. It may name sensors, verbs, genes and actions that a recording lacks.
type Profile struct {
	*engine.Program
	Document any // its JSON

	// decider is the profile with a sensor of its own in place of each input. A think of it that is asked
	// for a decision steps no signal, and calls just the inputs that the decision needs.
	decider *engine.Game[*inputs]
	inputs  []input
}

// An input is a number that a decision may need from the recording.
type input struct {
	key  string // that names it in a profile: "sensor", "signal" or "target"
	name string
}

// inputs are what one decision is given, by Profile.inputs.
type inputs struct {
	values  []float64
	taken   []bool
	missing []int // those that it asked for, and that were not taken
}

func (in *inputs) read(i int) float64 {
	if !in.taken[i] {
		in.missing = append(in.missing, i)
	}
	return in.values[i]
}

// Read compiles the text of a profile.
func Read(text []byte) (*Profile, error) {
	root, err := jsondoc.Parse("profile", text, engine.MaxProfileBytes)
	if err != nil {
		return nil, err
	}
	game, err := prove.Load(root)
	if err != nil {
		return nil, err
	}
	p := &Profile{Program: game.Program, Document: root.Value}
	return p, p.bindDecider()
}

func inputName(i int) string { return fmt.Sprint("input", i) }

func (p *Profile) bindDecider() (err error) {
	document := p.withInputs(p.Document).(map[string]any)
	sensors, verbs := map[string]func(*inputs) float64{}, map[string]func(*inputs, engine.Call) engine.Status{}
	for i := range p.inputs {
		sensors[inputName(i)] = func(in *inputs) float64 { return in.read(i) }
	}
	for _, name := range slices.Concat(p.Verbs, p.Actions) {
		verbs[name] = func(*inputs, engine.Call) engine.Status { return engine.Running }
	}
	p.decider, err = engine.Bind(jsondoc.Read("profile", document), engine.ReadProfile, sensors, verbs, nil)
	return err
}

// withInputs returns a copy of some JSON that has no signals or trees, and names an input wherever it named a sensor or a signal.
func (p *Profile) withInputs(value any) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = p.withInputs(item)
		}
		return items
	case map[string]any:
		object := map[string]any{}
		for key, item := range value {
			switch key {
			case "signals", "trees", "tree":
			case "sensor", "signal":
				object["sensor"] = p.addInput(input{key, item.(string)})
			case "target":
				object[key] = p.addInput(input{key, item.(string)})
			default:
				object[key] = p.withInputs(item)
			}
		}
		return object
	}
	return value
}

func (p *Profile) addInput(in input) string {
	if !slices.Contains(p.inputs, in) {
		p.inputs = append(p.inputs, in)
	}
	return inputName(slices.Index(p.inputs, in))
}
