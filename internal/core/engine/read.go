package engine

import "math"

// passes reports whether a test's source is within its bounds.
func (a *Agent[A]) passes(t *Test) bool {
	x := a.numbers[t.slot]
	if math.IsNaN(x) {
		x = a.fetch(t.Source)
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

func (a *Agent[A]) scaled(v *Value) float64 {
	x := a.numbers[v.slot]
	if math.IsNaN(x) {
		x = a.fetch(v.Source)
	}
	return float64(x*v.Scale) + v.Offset
}

// read returns a source's number. It calls a sensor at most once a tick.
func (a *Agent[A]) read(s Source) float64 {
	if x := a.numbers[a.Game.layout.slot(s)]; !math.IsNaN(x) {
		return x
	}
	return a.fetch(s)
}

// fetch returns the number of a source whose slot is Unread. It keeps a sensor's reading for the rest of the tick.
func (a *Agent[A]) fetch(s Source) float64 {
	if s.Origin != FromSensor {
		return a.derive(s)
	}
	reading := a.Game.sensors[s.Index](a.Self)
	if a.call != nil {
		a.call.Reading(a.Game.Recordable.sensorRanks[s.Index], reading)
	}
	if math.IsNaN(reading) {
		reading = 0
		a.NaNReadings++
	}
	a.numbers[a.Game.layout.readings+int(s.Index)] = reading
	a.hasReadings = true
	return reading
}

func (a *Agent[A]) forgetReadings() {
	if a.hasReadings {
		a.hasReadings = false
		at := &a.Game.layout
		fillUnread(a.numbers[at.readings:at.args])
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

// progress and readyAt point to elements of Progress and ReadyAt, and touch no cold memory.
func (a *Agent[A]) progress(node int) *float64    { return &a.numbers[a.Game.layout.progress+node] }
func (a *Agent[A]) readyAt(cooldown int) *float64 { return &a.numbers[a.Game.layout.readyAt+cooldown] }
