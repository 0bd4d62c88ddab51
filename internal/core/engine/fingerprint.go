package engine

import (
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/core/kernel"
)

// fingerprint hashes all that decides how a program behaves (section 3.5).
func fingerprint(p *Program) uint32 {
	w := &wordWriter{Program: p}
	w.write(p.Temperature, p.Cadence)
	for i := len(kernel.CoreGenes); i < len(p.Genes); i++ {
		w.write("gene", p.Genes[i], p.GeneDefaults[i])
	}
	for i, s := range p.SignalTable {
		w.write("signal", p.Signals[i], p.Sensors[s.Sensor], s.Base, p.Genes[s.Gene], s.Gain)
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
		for _, n := range a.Tree {
			w.writeNode(n)
		}
	}
	return kernel.FNV1a(w.text)
}

// A wordWriter builds the text that the fingerprint hashes: words, each followed by a space.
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
			w.write(sourceKeys[part.Origin-FromGene], w.sourceName(part))
		case Test:
			w.write(part.Source, part.Above, part.Below)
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
	default:
		w.write(v.Source, v.Scale, v.Offset)
	}
}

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
