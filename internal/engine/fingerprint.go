package engine

import (
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/kernel"
)

// fingerprint hashes all that decides how a program behaves (section 3.5).
func fingerprint(p *Program) uint32 {
	w := &wordWriter{Program: p}
	w.write(p.Temperature, p.Cadence)
	for i := len(kernel.CoreGenes); i < len(p.Genes); i++ {
		w.write("gene", p.Genes[i], p.geneDefaults[i])
	}
	for i, s := range p.signals {
		w.write("signal", p.Signals[i], p.Sensors[s.sensor], s.base, p.Genes[s.gene], s.gain)
	}
	for i, a := range p.actions {
		w.write("action", p.Actions[i], p.Genes[a.gene], len(a.gate))
		for _, t := range a.gate {
			w.write(t)
		}
		target := "-"
		if a.target != none {
			target = p.Sensors[a.target]
		}
		w.write(target, a.smell, a.demand, a.personal, a.bias, a.hold, a.decideOnEnd)
		for _, n := range a.tree {
			w.writeNode(n)
		}
	}
	return kernel.FNV1a(w.text)
}

type wordWriter struct {
	*Program
	text []byte
}

func (w *wordWriter) writeNode(n node) {
	w.write(nodeKeys[n.kind])
	switch n.kind {
	case verbNode:
		w.write(w.Verbs[n.slot], len(n.args))
		for _, arg := range n.args {
			w.write(arg)
		}
	case conditionNode:
		w.write(n.test)
	case sequenceNode, selectorNode:
		w.write(n.reactive, n.children)
	case parallelNode:
		w.write(n.amount, n.children)
	case repeatNode, waitNode, cooldownNode, timeoutNode:
		w.write(n.amount)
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
			w.write(map[bool]int{true: 1}[part])
		case source:
			w.write(sourceKeys[part.origin-fromGene], w.sourceName(part))
		case test:
			w.write(part.source, part.above, part.below)
		case value:
			w.writeValue(part)
		default:
			w.text = fmt.Appendf(w.text, "%v ", part)
		}
	}
}

func (w *wordWriter) writeValue(v value) {
	switch v.origin {
	case absent:
		w.write("-")
	case constant:
		w.write(v.offset)
	default:
		w.write(v.source, v.scale, v.offset)
	}
}

func (p *Program) sourceName(s source) string {
	return [][]string{p.Genes, p.Sensors, p.Signals}[s.origin-fromGene][s.index]
}
