package whatif

import (
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
)

// unseenEdits names the differences between two profiles that act between decisions, where what-if cannot see them.
func unseenEdits(recorded, other *engine.Program) (edits []string) {
	if recorded.Cadence != other.Cadence {
		edits = append(edits, "the cadence")
	}
	for i, name := range other.Signals {
		was := slices.Index(recorded.Signals, name)
		if was != engine.None && signalTiming(recorded, was) != signalTiming(other, i) {
			edits = append(edits, "the timing of the signal "+name)
		}
	}
	for i, name := range other.Actions {
		was := slices.Index(recorded.Actions, name)
		if was == engine.None {
			continue
		}
		before, after := &recorded.ActionTable[was], &other.ActionTable[i]
		if !slices.Equal(treeWords(recorded, was), treeWords(other, i)) {
			edits = append(edits, "the tree of "+name)
		}
		if before.Hold != after.Hold {
			edits = append(edits, "the hold of "+name)
		}
		if before.DecideOnEnd != after.DecideOnEnd {
			edits = append(edits, "the decideOnEnd of "+name)
		}
		if after.Cooldown.Origin != engine.Absent && valueWords(recorded, before.Cooldown) != valueWords(other, after.Cooldown) {
			edits = append(edits, "the cooldown of "+name)
		}
	}
	return edits
}

// The functions below spell out a part of a profile with names in place of indexes, so that two profiles' can be compared.

func signalTiming(p *engine.Program, signal int) string {
	s := p.SignalTable[signal]
	return fmt.Sprintln(s.Base, s.Gain, s.HasRise, s.Rise, p.Genes[s.Gene])
}

func treeWords(p *engine.Program, action int) (words []string) {
	for _, n := range p.ActionTable[action].Tree {
		words = append(words, fmt.Sprintln(n.Kind, n.Reactive, n.Parent), valueWords(p, n.Amount), testWords(p, n.Test))
		if n.Kind == engine.VerbNode {
			words = append(words, p.Verbs[n.Slot])
		}
		for _, arg := range n.Args {
			words = append(words, valueWords(p, arg))
		}
	}
	return words
}

func testWords(p *engine.Program, t engine.Test) string {
	return fmt.Sprintln(sourceWords(p, t.Source), valueWords(p, t.Above), valueWords(p, t.Below))
}

func valueWords(p *engine.Program, v engine.Value) string {
	return fmt.Sprintln(sourceWords(p, v.Source), v.Scale, v.Offset)
}

func sourceWords(p *engine.Program, s engine.Source) string {
	words := []any{s.Origin}
	switch s.Origin {
	case engine.FromGene:
		words = append(words, p.Genes[s.Index])
	case engine.FromSensor:
		words = append(words, p.Sensors[s.Index])
	case engine.FromSignal:
		words = append(words, p.Signals[s.Index])
	case engine.FromCurve:
		words = append(words, sourceWords(p, p.Curves[s.Index].Source), p.Curves[s.Index].Points)
	case engine.FromProduct:
		for _, factor := range p.Products[s.Index] {
			words = append(words, valueWords(p, factor))
		}
	case engine.FromAny:
		for _, test := range p.Anys[s.Index] {
			words = append(words, testWords(p, test))
		}
	}
	return fmt.Sprintln(words...)
}
