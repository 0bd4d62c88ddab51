package engine

import "math"

// passes reports whether a test's source is within its bounds.
func (a *Agent[A]) passes(t *Test) bool {
	x := a.numbers[t.slot]
	if math.IsNaN(x) && t.Origin == FromSensor { // as read would, but with one call fewer
		x = a.Game.sensors[t.Index](a.Self)
		a.recordReading(int(t.Index), x)
		x = a.keep(t.slot, x)
	} else if math.IsNaN(x) {
		x = a.derive(t.Source)
	}
	if t.Above.Origin == Constant && t.Below.Origin == Absent { // the usual form
		return x > t.Above.Offset
	}
	return (t.Above.Origin == Absent || x > a.evaluate(&t.Above)) &&
		(t.Below.Origin == Absent || x < a.evaluate(&t.Below))
}

// evaluate returns a value's number. It is small enough to be inlined, so a constant costs no call.
func (a *Agent[A]) evaluate(v *Value) float64 {
	if v.Origin == Constant {
		return v.Offset
	}
	return a.scaled(v)
}

// scaled evaluates a value that has a source.
func (a *Agent[A]) scaled(v *Value) float64 {
	x := a.numbers[v.slot]
	if math.IsNaN(x) && v.Origin == FromSensor { // as read would, but with one call fewer
		x = a.Game.sensors[v.Index](a.Self)
		a.recordReading(int(v.Index), x)
		x = a.keep(v.slot, x)
	} else if math.IsNaN(x) {
		x = a.derive(v.Source)
	}
	return float64(x*v.Scale) + v.Offset
}

// read returns a source's number. It calls a sensor at most once a tick.
func (a *Agent[A]) read(s Source) float64 {
	slot := a.Game.layout.slot(s)
	if x := a.numbers[slot]; !math.IsNaN(x) {
		return x
	}
	if s.Origin != FromSensor {
		return a.derive(s)
	}
	reading := a.Game.sensors[s.Index](a.Self)
	a.recordReading(int(s.Index), reading)
	return a.keep(slot, reading)
}

// keep stores a sensor's new reading for the rest of the tick, and returns it as stored.
func (s *State) keep(slot int, reading float64) float64 {
	if math.IsNaN(reading) {
		reading = 0
		s.NaNReadings++
	}
	s.numbers[slot] = reading
	s.hasReadings = true
	return reading
}

func (s *State) forgetReadings() {
	if !s.hasReadings {
		return
	}
	s.hasReadings = false
	readings, unread := s.numbers[s.readingsStart:s.readingsEnd], Unread
	for i := range readings {
		readings[i] = unread
	}
}

// derive returns the number of a source that only format 2 has (sections 11.2 and 11.3).
func (a *Agent[A]) derive(s Source) float64 {
	switch s.Origin {
	case fromReady:
		if a.Clock < *a.readyAt(int(s.Index)) {
			return 0
		}
		return 1
	case FromCurve:
		curve := &a.Game.Curves[s.Index]
		return curve.Points.At(a.read(curve.Source))
	case FromProduct:
		product, factors := 1.0, a.Game.Products[s.Index]
		for i := range factors {
			product *= a.evaluate(&factors[i])
		}
		return product
	}
	tests := a.Game.Anys[s.Index]
	for i := range tests {
		if a.passes(&tests[i]) {
			return 1
		}
	}
	return 0
}

// readyAt points to an element of ReadyAt, and touches no cold memory.
func (a *Agent[A]) readyAt(cooldown int) *float64 { return &a.numbers[a.Game.layout.readyAt+cooldown] }
