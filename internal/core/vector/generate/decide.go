//go:build avo

package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gailab/gailab/internal/core/kernel"
)

// abreast is how many vectors exp works on at once, to fill the waits in each one's long chain of steps.
const abreast = 4

func exp() {
	function("expAVX2", "func(xs []float64)")
	xs, n := base("xs"), length("xs")
	i := zeroed()
	wide := asm.GP64() // n, rounded down to whole groups of vectors
	asm.MOVQ(n, wide)
	asm.ANDQ(operand.I8(-abreast*width), wide)
	asm.JZ(operand.LabelRef("narrow"))
	loop("wide", i, operand.U8(abreast*width), wide, func() { expVectors(element(xs, i), abreast) })
	asm.CMPQ(i, n)
	asm.JGE(operand.LabelRef("done"))
	loop("narrow", i, operand.U8(width), n, func() { expVectors(element(xs, i), 1) })
	asm.Label("done")
	finish()
}

// An expState is one vector's way through the steps of section 1.2 of the spec.
// To spare registers it keeps three, and works out k, hi and lo a second time.
type expState struct {
	at      operand.Mem    // where x is, and where the result goes
	r, t, y reg.VecVirtual // r and t as in kernel.Exp, and the result so far
}

// reduce returns k, hi and lo. Raising x to the cut-off keeps every step clear of slow numbers.
func (e *expState) reduce() (k, hi, lo reg.VecVirtual) {
	x := apply(asm.VMAXPD, load(e.at), constant(kernel.ExpCutOff))
	k = sub(mul(x, constant(kernel.Log2E)), constant(0.5))
	const towardZero = 0b1011
	asm.VROUNDPD(operand.U8(towardZero), k, k)
	return k, sub(x, mul(k, constant(kernel.Ln2Hi))), mul(k, constant(kernel.Ln2Lo))
}

func expVectors(first operand.Mem, count int) {
	states := make([]expState, count)
	each := func(step func(e *expState)) {
		for i := range states {
			states[i].at = first.Offset(i * vectorBytes)
			step(&states[i])
		}
	}
	each(func(e *expState) {
		_, hi, lo := e.reduce()
		e.r = sub(hi, lo)
	})
	each(func(e *expState) { e.t = mul(e.r, e.r) })
	each(func(e *expState) { e.y = mul(e.t, constant(kernel.P5)) })
	for _, p := range []float64{kernel.P4, kernel.P3, kernel.P2, kernel.P1} {
		each(func(e *expState) { e.y = add(e.y, constant(p)) })
		each(func(e *expState) { e.y = mul(e.t, e.y) })
	}
	each(func(e *expState) {
		c := sub(e.r, e.y)
		e.y = div(mul(e.r, c), sub(load(constant(2)), c))
	})
	each((*expState).store)
}

func (e *expState) store() {
	k, hi, lo := e.reduce()
	twoToK := add(k, constant(1<<52+1023)) // leaves the biased exponent in the lowest bits
	asm.VPSLLQ(operand.U8(52), twoToK, twoToK)
	y := sub(sub(lo, e.y), hi)
	y = mul(sub(load(constant(1)), y), twoToK)
	x := load(e.at)
	asm.VBLENDVPD(is(x, greater, constant(kernel.ExpLinear)), add(x, constant(1)), y, y)
	asm.VMOVUPD(apply(asm.VANDPD, y, is(x, greaterOrEqual, constant(kernel.ExpCutOff))), e.at)
}

func score() {
	function("scoreAVX2", "func(scores, gene, order, smell, demand, personal, bias []float64)")
	columns, i := map[string]reg.Register{}, zeroed()
	for _, name := range []string{"scores", "gene", "order", "smell", "demand", "personal", "bias"} {
		columns[name] = base(name)
	}
	zero, one, most := load(constant(0)), load(constant(1)), load(constant(kernel.MaxMultiplier))
	term := func(name string, hi reg.VecVirtual) reg.VecVirtual {
		return clamp(element(columns[name], i), zero, hi)
	}
	loop("next", i, operand.U8(width), length("scores"), func() {
		pull := add(mul(term("order", one), constant(0.55)), constant(0.5))
		pull = add(pull, mul(term("smell", one), constant(0.4)))
		pull = add(pull, mul(term("demand", one), constant(0.2)))
		gene := add(mul(term("gene", one), constant(2.2)), constant(0.05))
		product := mul(gene, pull)
		product = mul(product, term("personal", most))
		product = mul(product, term("bias", most))
		asm.VMOVUPD(product, element(columns["scores"], i))
	})
	finish()
}

// A table is a parameter with a row of agents for each action.
type table struct{ start, end, agents reg.Register }

func loadTable() table { return table{base("table"), length("table"), integer("agents")} }

// eachAction visits, in every row, the vector that starts at the given agent.
func (t table) eachAction(label string, agent reg.Register, visit func(at operand.Mem)) {
	i := asm.GP64()
	asm.MOVQ(agent, i)
	loop(label, i, t.agents, t.end, func() { visit(element(t.start, i)) })
}

// exponents turns the scores of the first count agents into the arguments of exp.
func exponents() {
	function("exponentsAVX2", "func(table []float64, agents, count int, temperature float64)")
	t, temperature, agent := loadTable(), broadcast("temperature"), zeroed()
	loop("next", agent, operand.U8(width), integer("count"), func() {
		highest := load(constant(-math.MaxFloat64))
		t.eachAction("highest", agent, func(at operand.Mem) { asm.VMAXPD(at, highest, highest) })
		t.eachAction("scale", agent, func(at operand.Mem) {
			asm.VMOVUPD(div(sub(load(at), highest), temperature), at)
		})
	})
	finish()
}

func pick() {
	function("pickAVX2", "func(picks []int32, table, draws []float64, agents int)")
	t, picks, draws, agent := loadTable(), base("picks"), base("draws"), zeroed()
	one := load(constant(1))
	loop("next", agent, operand.U8(width), length("picks"), func() {
		total, sum, passed := load(constant(0)), load(constant(0)), load(constant(0))
		t.eachAction("total", agent, func(at operand.Mem) { asm.VADDPD(at, total, total) })
		threshold := mul(total, element(draws, agent))
		t.eachAction("count", agent, func(at operand.Mem) {
			asm.VADDPD(at, sum, sum)
			asm.VADDPD(apply(asm.VANDPD, is(sum, lessOrEqual, threshold), one), passed, passed)
		})
		whole := asm.XMM()
		asm.VCVTTPD2DQY(passed, whole)
		asm.VMOVDQU(whole, operand.Mem{Base: picks, Index: agent, Scale: 4})
	})
	finish()
}
