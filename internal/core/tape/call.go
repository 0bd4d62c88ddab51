package tape

import "math"

// The methods of this file write what belongs to the innermost open call.

func (w *Writer) openCall(tag Tag, agent uint32) {
	if w.open > 0 {
		w.outerChecks = append(w.outerChecks[:w.open-1], w.check)
	}
	w.open++
	w.check = 0
	w.record(tag, agent)
}

func (w *Writer) closeCall(tag Tag, operand uint32) {
	w.open--
	if w.open > 0 {
		w.check = w.outerChecks[w.open-1]
	}
	w.record(tag, operand)
}

// Fold folds numbers into the open call's check.
func (w *Writer) Fold(numbers []float64) {
	check := w.check
	for _, x := range numbers {
		check = Fold(check, x)
	}
	w.check = check
}

// End closes a call that has gone through.
func (w *Writer) End(status uint8) { w.closeCall(End, w.check>>10<<2|uint32(status)) }

// Threw closes a call in which the game's code has panicked.
func (w *Writer) Threw() { w.closeCall(Threw, 0) }

// Reading writes what a sensor has returned.
func (w *Writer) Reading(sensor uint32, x float64) {
	const pastFloat32 = 1<<29 - 1 // the bits of a fraction that only a float64 has
	if math.Float64bits(x)&pastFloat32 == 0 {
		if short := float32(x); float64(short) == x {
			w.twoWords(uint64(math.Float32bits(short))<<32 | uint64(sensor<<8|uint32(ShortReading)))
			return
		}
	}
	w.record(Reading, sensor)
	w.number(x)
}

// Verb writes what the verb of a node has returned.
func (w *Writer) Verb(node int, first bool, result uint8) {
	operand := uint32(node)<<3 | uint32(result)
	if first {
		operand |= 4
	}
	w.record(Verb, operand)
}

// Halted writes that the verb of a node is halted.
func (w *Writer) Halted(node int) { w.record(Halted, uint32(node)) }

// Decision writes a decision. A gated action's score is any negative number.
func (w *Writer) Decision(action, target int, draw float64, scores []float64) {
	w.record(Decision, uint32(len(scores)))
	w.word(uint32(action))
	w.word(uint32(target))
	w.number(draw)
	for _, score := range scores {
		if score < 0 {
			score = -1
		}
		w.number(score)
	}
}
