package recording

import (
	"errors"
	"math"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/tape"
)

// A Call is a think, an act or a halt, as a runtime recorded it.
type Call struct {
	Kind     tape.Tag // Think, Act or Halt
	Dt       float64
	Readings []Reading  // in the order in which they were taken
	Verbs    []VerbStep // in the order in which they happened
	Decided  bool
	Decision Decision // only if Decided
	Status   engine.Status
	check    uint32
	agent    *Agent
}

// A Reading is what a sensor returned, NaN included. Sensor is an index into the Sensors of the agent's Profile.
type Reading struct {
	Sensor int
	Value  float64
}

// A VerbStep is a call of a node's verb, or its halt.
type VerbStep struct {
	Node   int
	First  bool
	Result engine.Status // Idle for a halt
}

// A Decision is what a think decided.
type Decision struct {
	engine.Intent
	Draw   float64
	Scores []float64 // by action; -1 if it was gated
}

// reset empties the call, and keeps its memory.
func (c *Call) reset(kind tape.Tag, dt float64, agent *Agent) {
	c.Kind, c.Dt, c.agent, c.Decided = kind, dt, agent, false
	c.Readings, c.Verbs = c.Readings[:0], c.Verbs[:0]
}

// add takes in a record that belongs to the call.
func (c *Call) add(r Record) error {
	switch r.Tag {
	case tape.Reading:
		c.Readings = append(c.Readings, Reading{int(r.Operand), r.number(0)})
	case tape.ShortReading:
		c.Readings = append(c.Readings, Reading{int(r.Operand), float64(math.Float32frombits(r.word(0)))})
	case tape.Verb:
		step := VerbStep{Node: int(r.Operand >> 3), First: r.Operand&4 != 0, Result: engine.Status(r.Operand & 3)}
		if step.Result == engine.Idle {
			return errors.New("is damaged: a verb has no result")
		}
		c.Verbs = append(c.Verbs, step)
	case tape.Halted:
		c.Verbs = append(c.Verbs, VerbStep{Node: int(r.Operand)})
	case tape.Decision:
		c.Decided = true
		c.Decision.Intent = engine.Intent{Action: int(int32(r.word(0))), Target: int(int32(r.word(4)))}
		c.Decision.Draw, c.Decision.Scores = r.number(8), c.Decision.Scores[:0]
		for at := 16; at < len(r.Body); at += 8 {
			c.Decision.Scores = append(c.Decision.Scores, r.number(at))
		}
	case tape.End:
		c.Status, c.check = engine.Status(r.Operand&3), r.Operand>>2
	}
	return nil
}

// fits refuses a call that names a sensor or an action that its profile lacks.
func (c *Call) fits(p *Profile) error {
	for _, reading := range c.Readings {
		if reading.Sensor >= len(p.Sensors) {
			return errors.New("is damaged: a reading is of no sensor of the profile")
		}
	}
	d, actions := &c.Decision, len(p.Game.Actions)
	if c.Decided && (len(d.Scores) != actions || d.Action < engine.None || d.Action >= actions) {
		return errors.New("is damaged: a decision does not fit the profile's actions")
	}
	return nil
}

// Reading returns what a sensor returned in the call, if it was read.
func (c *Call) Reading(sensor int) (value float64, taken bool) {
	for _, reading := range c.Readings {
		if reading.Sensor == sensor {
			return reading.Value, true
		}
	}
	return 0, false
}
