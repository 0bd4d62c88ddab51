package engine

import (
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// fingerprint hashes all that decides how a program behaves (sections 3.5 and 11.5), unless that is too much.
func fingerprint(p *Program) (hash uint32, ok bool) {
	w := &wordWriter{Program: p}
	w.write(p.Temperature, p.Cadence)
	for i := len(kernel.CoreGenes); i < len(p.Genes); i++ {
		w.write("gene", p.Genes[i], p.GeneDefaults[i])
	}
	for i, s := range p.SignalTable {
		w.write("signal", p.Signals[i], p.Sensors[s.Sensor], s.Base, p.Genes[s.Gene], s.Gain)
		if s.HasRise {
			w.write("rise", s.Rise)
		}
	}
	for i, a := range p.ActionTable {
		w.write("action", p.Actions[i], p.Genes[a.Gene], len(a.Gate))
		for _, t := range a.Gate {
			w.write(t)
		}
		target := "-"
		if a.Target != None {
			target = p.Sensors[a.Target]
		}
		w.write(target, a.Smell, a.Demand, a.Personal, a.Bias, a.Hold, a.DecideOnEnd)
		if a.Cooldown.Origin != Absent {
			w.write("cools", a.Cooldown)
		}
		for _, n := range a.Tree {
			w.writeNode(n)
			if p.Format > 1 && len(w.text) > maxHashed {
				return 0, false
			}
		}
	}
	return kernel.FNV1a(w.text), true
}

// shape hashes all of a tree that gives a meaning to its progress (section 11.5).
func shape(p *Program, tree []Node) uint32 {
	w := &wordWriter{Program: p}
	for _, n := range tree {
		w.write(nodeKeys[n.Kind])
		switch n.Kind {
		case VerbNode:
			w.write(p.Verbs[n.Slot])
		case SequenceNode, SelectorNode, ParallelNode:
			w.write(n.Children)
		case RepeatNode:
			w.write(n.Amount.Origin != Absent)
		}
	}
	return kernel.FNV1a(w.text)
}

// A wordWriter builds the text that is hashed: words, each followed by a space.
type wordWriter struct {
	*Program
	text []byte
}

func (w *wordWriter) writeNode(n Node) {
	w.write(nodeKeys[n.Kind])
	switch n.Kind {
	case VerbNode:
		w.write(w.Verbs[n.Slot], len(n.Args))
		for _, arg := range n.Args {
			w.write(arg)
		}
	case ConditionNode:
		w.write(n.Test)
	case SequenceNode, SelectorNode:
		w.write(n.Reactive, n.Children)
	case ParallelNode:
		w.write(n.Amount, n.Children)
	case RepeatNode, WaitNode, CooldownNode, TimeoutNode:
		w.write(n.Amount)
	}
}

func (w *wordWriter) write(parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case float64:
			if part == 0 {
				part = 0 // -0 is written as 0
			}
			w.text = fmt.Appendf(w.text, "%016x ", math.Float64bits(part))
		case bool:
			if part {
				w.write(1)
			} else {
				w.write(0)
			}
		case Source:
			w.writeSource(part)
		case Test:
			w.writeTest(part)
		case Value:
			w.writeValue(part)
		default:
			w.text = fmt.Appendf(w.text, "%v ", part)
		}
	}
}

func (w *wordWriter) writeValue(v Value) {
	switch v.Origin {
	case Absent:
		w.write("-")
	case Constant:
		w.write(v.Offset)
	case FromProduct:
		w.write("product", len(w.Products[v.Index]))
		for _, factor := range w.Products[v.Index] {
			w.write(factor)
		}
	default:
		w.write(v.Source, v.Scale, v.Offset)
	}
}

func (w *wordWriter) writeSource(s Source) {
	if s.Origin != FromCurve {
		w.write(sourceKeys[s.Origin-FromGene], w.sourceName(s))
		return
	}
	curve := w.Curves[s.Index]
	w.write(curve.Source, "curve", len(curve.Points))
	for _, point := range curve.Points {
		w.write(point.X, point.Y)
	}
}

func (w *wordWriter) writeTest(t Test) {
	if t.Origin != FromAny {
		w.write(t.Source, t.Above, t.Below)
		return
	}
	w.write("any", len(w.Anys[t.Index]))
	for _, one := range w.Anys[t.Index] {
		w.write(one)
	}
}

// sourceName names a gene, sensor or signal.
func (p *Program) sourceName(s Source) string {
	switch s.Origin {
	case FromGene:
		return p.Genes[s.Index]
	case FromSensor:
		return p.Sensors[s.Index]
	default:
		return p.Signals[s.Index]
	}
}
