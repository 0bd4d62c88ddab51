//go:build avo

// Generate writes the AVX2 kernels of package vector. Run it with go generate.
//
// Operands are in Go's order: the destination is last, and VSUBPD(b, a, out)
// is a - b. Every kernel expects at least one whole step of input.
package main

import (
	"fmt"
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	width       = 4 // numbers in a vector
	numberBytes = 8
	vectorBytes = width * numberBytes
)

// The predicates of VCMPPD, none of which signals.
const (
	unordered      = operand.U8(0x03)
	less           = operand.U8(0x11)
	lessOrEqual    = operand.U8(0x12)
	greaterOrEqual = operand.U8(0x1d)
	greater        = operand.U8(0x1e)
)

func main() {
	asm.ConstraintExpr("!purego")
	exp()
	score()
	exponents()
	pick()
	signals()
	risingSignals()
	countDown()
	compare("aboveAVX2", greater)
	compare("belowAVX2", less)
	compareColumns()
	hasNaN()
	expand()
	prefetch()
	asm.Generate()
}

func function(name, signature string) {
	asm.TEXT(name, asm.NOSPLIT, signature)
	asm.Pragma("noescape")
}

func finish() {
	asm.VZEROUPPER()
	asm.RET()
}

var constants = map[uint64]operand.Mem{}

// constant returns a vector in memory with x in every element.
func constant(x float64) operand.Mem {
	bits := math.Float64bits(x)
	if _, ok := constants[bits]; !ok {
		constants[bits] = asm.GLOBL(fmt.Sprintf("all%016x", bits), asm.RODATA|asm.NOPTR)
		for i := range width {
			asm.DATA(i*numberBytes, operand.U64(bits))
		}
	}
	return constants[bits]
}

func load(from operand.Op) reg.VecVirtual {
	v := asm.YMM()
	asm.VMOVUPD(from, v)
	return v
}

// apply returns a new register that holds the result of a two-input instruction on a and b.
func apply(instruction func(...operand.Op), a, b operand.Op) reg.VecVirtual {
	v := asm.YMM()
	instruction(b, a, v)
	return v
}

func add(a, b operand.Op) reg.VecVirtual { return apply(asm.VADDPD, a, b) }
func sub(a, b operand.Op) reg.VecVirtual { return apply(asm.VSUBPD, a, b) }
func mul(a, b operand.Op) reg.VecVirtual { return apply(asm.VMULPD, a, b) }
func div(a, b operand.Op) reg.VecVirtual { return apply(asm.VDIVPD, a, b) }

// is returns all ones in the elements where a stands in the relation to b.
func is(a operand.Op, relation operand.U8, b operand.Op) reg.VecVirtual {
	v := asm.YMM()
	asm.VCMPPD(relation, b, a, v)
	return v
}

// clamp relies on VMAXPD giving its second input when the first is NaN.
func clamp(x operand.Mem, lo, hi operand.Op) reg.VecVirtual {
	return apply(asm.VMINPD, apply(asm.VMAXPD, load(x), lo), hi)
}

// integer, base and length load a parameter, a slice parameter's address and its length into a new register.
func integer(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
func base(name string) reg.Register    { return asm.Load(asm.Param(name).Base(), asm.GP64()) }
func length(name string) reg.Register  { return asm.Load(asm.Param(name).Len(), asm.GP64()) }

// broadcast returns a vector with a float64 parameter in every element.
func broadcast(name string) reg.VecVirtual {
	v := asm.YMM()
	asm.VBROADCASTSD(asm.Load(asm.Param(name), asm.XMM()), v)
	return v
}

func zeroed() reg.Register {
	r := asm.GP64()
	asm.XORQ(r, r)
	return r
}

// element addresses number i of a column.
func element(column, i reg.Register) operand.Mem {
	return operand.Mem{Base: column, Index: i, Scale: numberBytes}
}

// loop runs body once, and again for as long as i, raised by step, is below end.
func loop(label string, i reg.Register, step, end operand.Op, body func()) {
	asm.Label(label)
	body()
	asm.ADDQ(step, i)
	asm.CMPQ(i, end)
	asm.JLT(operand.LabelRef(label))
}
