package gai

import (
	"encoding/json"
	"errors"

	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
)

// A Profile is a compiled set of actions and signals, joined to a game whose
// value for an agent has type A. Any number of brains share one.
type Profile[A any] engine.SealedGame[A]

func (p *Profile[A]) game() *engine.Game[A] { return (*engine.SealedGame[A])(p).Open() }

// Load compiles a profile from UTF-8 JSON. The error lists every problem with
// its place, one to a line.
//
// A profile is at most 1 MiB, with at most 256 actions, 256 signals, 256 extra
// genes and 10,000 nodes, in trees at most 64 deep.
func Load[A any](text []byte, game tree.Bindings[A]) (*Profile[A], error) {
	root, err := jsondoc.Parse("profile", text, engine.MaxProfileBytes)
	if err != nil {
		return nil, err
	}
	bound, err := engine.Bind(root, engine.ReadProfile, game.Sensors, game.Verbs, game.Halts)
	if err != nil {
		return nil, err
	}
	return (*Profile[A])(engine.Seal(bound)), nil
}

// Compile is Load for a profile built in code.
func Compile[A any](spec Spec, game tree.Bindings[A]) (*Profile[A], error) {
	text, err := spec.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return Load(text, game)
}

// Fingerprint identifies how the profile behaves. A save resumes whole only
// under a profile with the same fingerprint.
func (p *Profile[A]) Fingerprint() uint32 { return p.game().Fingerprint }

// A Spec is a profile built in code. It mirrors the JSON of section 3.1 of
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
	Base         float64
	Gene         string
	Gain         float64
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
func (s Spec) MarshalJSON() ([]byte, error) {
	type object = map[string]any
	profile := struct {
		Format      int          `json:"format"`
		Name        string       `json:"name,omitempty"`
		Description string       `json:"description,omitempty"`
		Genes       []object     `json:"genes,omitempty"`
		Temperature any          `json:"temperature,omitempty"`
		Cadence     any          `json:"cadence,omitempty"`
		Signals     []object     `json:"signals,omitempty"`
		Actions     []ActionSpec `json:"actions,omitempty"`
	}{Format: 1, Name: s.Name, Description: s.Description, Actions: s.Actions}
	if s.Temperature != nil {
		profile.Temperature = jsondoc.Number(*s.Temperature)
	}
	if s.Cadence != nil {
		profile.Cadence = jsondoc.Number(*s.Cadence)
	}
	for _, g := range s.Genes {
		profile.Genes = append(profile.Genes, object{"id": g.ID, "default": jsondoc.Number(g.Default), "description": g.Description})
	}
	for _, g := range s.Signals {
		profile.Signals = append(profile.Signals, object{
			"name": g.Name, "sensor": g.Sensor, "base": jsondoc.Number(g.Base), "gene": g.Gene, "gain": jsondoc.Number(g.Gain),
		})
	}
	return json.Marshal(profile)
}
