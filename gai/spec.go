package gai

import (
	"encoding/json"
	"errors"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Spec is a profile of format 1, built in code. It mirrors the JSON of section 3.1 of
// docs/spec.md, and marshals to it.
type Spec struct {
	Name, Description string
	Genes             []GeneSpec
	// Temperature is the softmax temperature: nil for 0.14, 0 for argmax.
	Temperature *float64
	// Cadence is the seconds between decisions: nil for 0.25, 0 for every tick.
	Cadence *float64
	Signals []SignalSpec
	Actions []ActionSpec
}

// A GeneSpec declares a gene beyond the core ones.
type GeneSpec struct {
	ID string
	// Default is the value for a genome that lacks the gene.
	Default     float64
	Description string
}

// A SignalSpec declares a fading memory of a sensor. Its time constant is
// Base * (0.6 + gene * Gain) seconds, and at least 0.05.
type SignalSpec struct {
	Name, Sensor string
	Base         float64 // in seconds
	Gene         string  // the gene that sets how long the memory lasts
	Gain         float64 // how much that gene counts
}

// An ActionSpec declares something that an agent may choose to do.
type ActionSpec struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Gene is the gene that favours the action.
	Gene string `json:"gene"`
	// Gate holds the tests that must all pass for the action to be possible.
	Gate []tree.Test `json:"gate,omitempty"`
	// Target names the sensor whose reading the verbs get as Call.Target.
	Target string `json:"target,omitempty"`
	// Smell and Demand add to the action's pull, and default to 0.
	Smell  tree.Value `json:"smell,omitzero"`
	Demand tree.Value `json:"demand,omitzero"`
	// Personal and Bias multiply its score, and default to 1.
	Personal tree.Value `json:"personal,omitzero"`
	Bias     tree.Value `json:"bias,omitzero"`
	// Hold puts off the cadence while the tree runs.
	Hold bool `json:"hold,omitempty"`
	// DecideOnEnd brings a decision as soon as the tree ends.
	DecideOnEnd bool `json:"decideOnEnd,omitempty"`
	// Tree defaults to the verb of the action's name.
	Tree tree.Node `json:"tree,omitzero"`
}

// UnmarshalJSON fails, where the default would drop values in silence. Use Load.
func (*Spec) UnmarshalJSON([]byte) error { return errors.New("gai: read a profile with gai.Load") }

// MarshalJSON writes the profile's JSON, which any runtime loads.
func (s Spec) MarshalJSON() ([]byte, error) { return json.Marshal(s.document(1)) }

type object = map[string]any

// A document is a profile's JSON.
type document struct {
	Format      int      `json:"format"`
	Name        string   `json:"name,omitempty"`
	Description string   `json:"description,omitempty"`
	Genes       []object `json:"genes,omitempty"`
	Temperature any      `json:"temperature,omitempty"`
	Cadence     any      `json:"cadence,omitempty"`
	Signals     []object `json:"signals,omitempty"`
	Actions     []any    `json:"actions,omitempty"`
}

func (s Spec) document(format int) document {
	profile := document{Format: format, Name: s.Name, Description: s.Description}
	for _, action := range s.Actions {
		profile.Actions = append(profile.Actions, action)
	}
	if s.Temperature != nil {
		profile.Temperature = jsondoc.Number(*s.Temperature)
	}
	if s.Cadence != nil {
		profile.Cadence = jsondoc.Number(*s.Cadence)
	}
	for _, g := range s.Genes {
		profile.Genes = append(profile.Genes, object{
			"id":          g.ID,
			"default":     jsondoc.Number(g.Default),
			"description": g.Description,
		})
	}
	for _, signal := range s.Signals {
		profile.Signals = append(profile.Signals, object{
			"name":   signal.Name,
			"sensor": signal.Sensor,
			"base":   jsondoc.Number(signal.Base),
			"gene":   signal.Gene,
			"gain":   jsondoc.Number(signal.Gain),
		})
	}
	return profile
}
