package engine

import "math"

// Unread stands for a reading that has not been taken in this tick. It is NaN, which no kept reading is.
var Unread = math.NaN()

// A layout says where each part of an agent's numbers starts. The parts are in this order, and each ends where the next starts.
// An index into the numbers is a slot. Slot 0 is always Unread, and stands for every number that must be worked out.
type layout struct {
	genes    int
	factorDt int // one number: the dt that the factors are for, as most games keep one dt
	signals  int
	factors  int // each signal's kernel.SignalFactor and then, if any has a rise, each one's for that
	readings int
	args     int // the memory of Call.Args
	progress int
	readyAt  int
	end      int
}

// layOut returns the layout of what has been compiled so far. The parts that a value can name come first,
// in the order in which a profile declares them, so a slot never moves once it can be named.
func (c *compiler) layOut() layout {
	factors := len(c.Signals)
	if c.HasRise {
		factors *= 2
	}
	l := layout{genes: 1}
	l.factorDt = l.genes + len(c.Genes)
	l.signals = l.factorDt + 1
	l.factors = l.signals + len(c.Signals)
	l.readings = l.factors + factors
	l.args = l.readings + len(c.Sensors)
	l.progress = l.args + c.MostArgs
	l.readyAt = l.progress + c.LargestTree
	l.end = l.readyAt + c.Cooldowns
	return l
}

// slot returns where an agent keeps a source's number.
func (l layout) slot(s Source) int {
	switch s.Origin {
	case FromGene:
		return l.genes + int(s.Index)
	case FromSignal:
		return l.signals + int(s.Index)
	case FromSensor:
		return l.readings + int(s.Index)
	}
	return 0
}

// giveNumbers gives a state new numbers, with no sensor read and all else 0, and points its windows at them.
func (l layout) giveNumbers(s *State) {
	s.numbers = make([]float64, l.end)
	window := func(start, end int) []float64 { return s.numbers[start:end:end] }
	s.Genes = window(l.genes, l.factorDt)
	s.Signals = window(l.signals, l.factors)
	s.Readings = window(l.readings, l.args)
	s.Progress = window(l.progress, l.readyAt)
	s.ReadyAt = window(l.readyAt, l.end)
	s.numbers[0] = Unread
	s.readingsStart, s.readingsEnd = uint32(l.readings), uint32(l.args)
	for i := range s.Readings {
		s.Readings[i] = Unread
	}
	s.hasReadings = true // the caller may write some
}
