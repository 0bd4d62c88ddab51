//go:build avo

package main

import (
	"sync"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gailab/gailab/internal/core/kernel"
)

const (
	wordBits    = 64
	wordVectors = wordBits / width
)

// toSign holds, for each bit of a word, the shift that makes it the sign bit.
var toSign = sync.OnceValue(func() operand.Mem {
	shifts := asm.GLOBL("toSign", asm.RODATA|asm.NOPTR)
	for bit := range wordBits {
		asm.DATA(bit*numberBytes, operand.U64(wordBits-1-bit))
	}
	return shifts
})

// eachWord visits the words of the parameter "set" that have members. Each
// column's register points at the numbers of the word that is being visited.
func eachWord(columns []reg.Register, visit func(word operand.Mem)) {
	set, w := base("set"), zeroed()
	loop("word", w, operand.U8(1), length("set"), func() {
		asm.CMPQ(element(set, w), operand.U8(0))
		asm.JEQ(operand.LabelRef("skip"))
		visit(element(set, w))
		asm.Label("skip")
		for _, column := range columns {
			asm.ADDQ(operand.U32(wordBits*numberBytes), column)
		}
	})
	finish()
}

func vectorOf(column reg.Register, v int) operand.Mem {
	return operand.Mem{Base: column, Disp: v * vectorBytes}
}

// A storer writes the members among x to vector v of a column.
type storer func(v int, x reg.VecVirtual)

// fullOrNot writes a visit twice: for a word whose bits are all set, which needs no blending, and for any other.
func fullOrNot(word operand.Mem, column reg.Register, visit func(storer)) {
	asm.CMPQ(word, operand.I8(-1))
	asm.JNE(operand.LabelRef("some"))
	visit(func(v int, x reg.VecVirtual) { asm.VMOVUPD(x, vectorOf(column, v)) })
	asm.JMP(operand.LabelRef("skip"))
	asm.Label("some")
	members := asm.YMM()
	asm.VPBROADCASTQ(word, members)
	visit(func(v int, x reg.VecVirtual) {
		merged := load(vectorOf(column, v))
		asm.VBLENDVPD(apply(asm.VPSLLVQ, members, toSign().Offset(v*vectorBytes)), x, merged, merged)
		asm.VMOVUPD(merged, vectorOf(column, v))
	})
}

// keep removes from a word the members for which passes gives zeros.
func keep(word operand.Mem, passes func(v int) reg.VecVirtual) {
	kept := zeroed()
	for v := range wordVectors {
		signs := asm.GP64()
		asm.VMOVMSKPD(passes(v), signs.As32())
		asm.SHLQ(operand.U8(v*width), signs)
		asm.ORQ(signs, kept)
	}
	asm.ANDQ(kept, word)
}

func signals() {
	function("signalsAVX2", "func(values, targets, factors []float64, set []uint64)")
	values, targets, factors := base("values"), base("targets"), base("factors")
	stepSignals(values, targets, []reg.Register{factors}, func(v int, _ reg.VecVirtual) operand.Op { return vectorOf(factors, v) })
}

func risingSignals() {
	function("risingSignalsAVX2", "func(values, targets, factors, riseFactors []float64, set []uint64)")
	values, targets, factors, riseFactors := base("values"), base("targets"), base("factors"), base("riseFactors")
	stepSignals(values, targets, []reg.Register{factors, riseFactors}, func(v int, gap reg.VecVirtual) operand.Op {
		factor := load(vectorOf(factors, v))
		asm.VBLENDVPD(is(gap, greater, constant(0)), vectorOf(riseFactors, v), factor, factor)
		return factor
	})
}

// stepSignals writes the body of a kernel for signals. factor gives the share of each gap to close, from the factor columns.
func stepSignals(values, targets reg.Register, factorColumns []reg.Register, factor func(v int, gap reg.VecVirtual) operand.Op) {
	zero, one, least := load(constant(0)), load(constant(1)), load(constant(kernel.LeastSignal))
	step := func(v int) reg.VecVirtual {
		value := clamp(vectorOf(values, v), zero, one)
		gap := sub(clamp(vectorOf(targets, v), zero, one), value)
		value = add(value, mul(gap, factor(v, gap)))
		return apply(asm.VANDPD, value, is(value, greaterOrEqual, least))
	}
	eachWord(append([]reg.Register{values, targets}, factorColumns...), func(word operand.Mem) {
		fullOrNot(word, values, func(store storer) {
			for v := range wordVectors {
				store(v, step(v))
			}
		})
	})
}

func countDown() {
	function("countDownAVX2", "func(values []float64, dt float64, set []uint64)")
	values, dt, zero := base("values"), broadcast("dt"), load(constant(0))
	eachWord([]reg.Register{values}, func(word operand.Mem) {
		fullOrNot(word, values, func(store storer) {
			keep(word, func(v int) reg.VecVirtual {
				left := sub(load(vectorOf(values, v)), dt)
				store(v, left)
				return is(left, lessOrEqual, zero)
			})
		})
	})
}

func compare(name string, relation operand.U8) {
	function(name, "func(values []float64, bound float64, set []uint64)")
	values, bound := base("values"), broadcast("bound")
	eachWord([]reg.Register{values}, func(word operand.Mem) {
		keep(word, func(v int) reg.VecVirtual { return is(load(vectorOf(values, v)), relation, bound) })
	})
}

func compareColumns() {
	function("reachedAVX2", "func(values, bounds []float64, set []uint64)")
	values, bounds := base("values"), base("bounds")
	eachWord([]reg.Register{values, bounds}, func(word operand.Mem) {
		keep(word, func(v int) reg.VecVirtual { return is(load(vectorOf(values, v)), greaterOrEqual, vectorOf(bounds, v)) })
	})
}

func hasNaN() {
	function("hasNaNAVX2", "func(values []float64) bool")
	values, i, found := base("values"), zeroed(), load(constant(0))
	loop("next", i, operand.U8(2*width), length("values"), func() {
		asm.VORPD(is(load(element(values, i)), unordered, element(values, i).Offset(vectorBytes)), found, found)
	})
	result := asm.GP8()
	asm.VTESTPD(found, found)
	asm.SETNE(result)
	asm.Store(result, asm.ReturnIndex(0))
	finish()
}

// expand lists a set's members a byte at a time, with no branch: it writes
// eight indexes from a table, and moves on by as many as are members.
func expand() {
	function("expandAVX2", "func(out []int32, set []uint64, first int32, setBits *[256][8]uint8) int")
	out, set, setBits := base("out"), base("set"), integer("setBits")
	n := zeroed() // indexes written
	w := zeroed() // words read
	everywhere := func(x reg.Register) reg.VecVirtual {
		v := asm.YMM()
		asm.VMOVD(x, v.AsX())
		asm.VPBROADCASTD(v.AsX(), v)
		return v
	}
	eight := asm.GP32()
	asm.MOVL(operand.U32(8), eight)
	first := everywhere(asm.Load(asm.Param("first"), asm.GP32()))
	step := everywhere(eight)
	loop("word", w, operand.U8(1), length("set"), func() {
		for i := range wordBits / 8 {
			members, indexes := asm.GP64(), asm.YMM()
			asm.MOVBQZX(element(set, w).Offset(i), members)
			asm.VPMOVZXBD(element(setBits, members), indexes)
			asm.VMOVDQU(apply(asm.VPADDD, indexes, first), operand.Mem{Base: out, Index: n, Scale: 4})
			asm.VPADDD(step, first, first)
			asm.POPCNTQ(members, members)
			asm.ADDQ(members, n)
		}
	})
	asm.Store(n, asm.ReturnIndex(0))
	finish()
}

func prefetch() {
	const lineBytes = 64
	function("prefetchAVX2", "func(start *byte, bytes int)")
	start, bytes, i := integer("start"), integer("bytes"), zeroed()
	loop("next", i, operand.U8(lineBytes), bytes, func() {
		asm.PREFETCHT1(operand.Mem{Base: start, Index: i, Scale: 1})
	})
	asm.PREFETCHT1(operand.Mem{Base: start, Index: bytes, Scale: 1, Disp: -1})
	asm.RET()
}
