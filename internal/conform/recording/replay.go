package recording

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/gailab/gailab/internal/core/tape"
	"github.com/gailab/gailab/internal/jsondoc"
)

// An Observer is told of a replay as it goes. Any of its functions may be nil. None may keep the Call that it is given.
type Observer struct {
	// Saved follows a save record, which has given the agent a new Brain.
	Saved func(a *Agent, reloaded bool)
	// Ran follows a call that the agent's Brain has run again.
	Ran func(a *Agent, recorded *Call)
	// Event is told of each Ask, Joined, Left, Died, Place, Order, Note, Threw and Layer.
	Event func(Event)
	// Differed is told of each difference that an agent has while it is not already marked as differing.
	Differed func(a *Agent, d Difference)
}

// An Event is a record that is not part of a call.
type Event struct {
	Tag    tape.Tag
	Time   float64
	Agent  *Agent       // nil for a layer, and for a note about the whole game
	Text   string       // an order, a note or a layer's name
	X, Y   float64      // a place
	Shapes []tape.Shape // a layer's
}

// A Summary is the outcome of a replay.
type Summary struct {
	Runtime          string  // that made the recording
	From, To         float64 // seconds
	Agents           int     // those that have a save
	Ticks, Decisions int     // that were run again
	Threw            int     // calls in which the game's code threw, which cannot be run again
	Cut              bool    // whether the file stops inside a record or a call
	First            *Difference
}

// A Difference is a point at which the game's runtime did not do what Go does.
type Difference struct {
	Agent string
	Tick  int // of the agent's recorded ticks, from 1
	Time  float64
	What  string
}

type replayer struct {
	Observer
	Summary
	started  bool
	dt       float64
	agents   map[uint32]*Agent
	saved    map[*Agent]bool
	profiles map[uint32]*Profile // this segment's, by number
	compiled map[string]*Profile // by the text of their record
	calls    []*Call             // the first open of these are open, the innermost last
	open     int

	feed feed
	echo *echo
}

// Replay runs a recording again. An error is about the file; a runtime that differs is reported in the summary.
func Replay(file []byte, observer Observer) (Summary, error) {
	r := &replayer{Observer: observer, agents: map[uint32]*Agent{}, saved: map[*Agent]bool{}, compiled: map[string]*Profile{}}
	r.echo = newEcho()
	cut, err := Scan(file, r.take)
	r.Cut, r.Agents = cut || r.open > 0, len(r.saved)
	if err == nil && r.Ticks == 0 {
		err = errors.New("holds no whole tick; attach the recorder to a brain or a squad, tick that, and flush the recorder")
	}
	return r.Summary, err
}

func (r *replayer) take(record Record) error {
	if !r.started && record.Tag != tape.Segment {
		return errors.New("is damaged: the first record does not start a segment")
	}
	switch record.Tag {
	case tape.Dt:
		r.dt = record.number(0)
		return nil
	case tape.Think, tape.Act, tape.Halt:
		return r.openCall(record)
	case tape.Reading, tape.ShortReading, tape.Verb, tape.Halted, tape.Decision, tape.End, tape.Threw:
		return r.continueCall(record)
	case tape.Segment:
		return r.startSegment(record)
	case tape.Profile:
		return r.takeProfile(record)
	case tape.Save:
		return r.takeSave(record)
	}
	return r.takeEvent(record)
}

func (r *replayer) agent(number uint32) *Agent {
	a := r.agents[number]
	if a == nil {
		a = &Agent{Number: int(number), Time: math.Inf(-1)} // until its save gives its time, it must not move the recording's
		r.agents[number] = a
	}
	return a
}

func decode(record Record, into any) error {
	if err := jsondoc.Unmarshal(record.Body, into); err != nil {
		return fmt.Errorf("is damaged: %w", err)
	}
	return nil
}

func (r *replayer) startSegment(record Record) error {
	var text tape.SegmentText
	if err := decode(record, &text); err != nil {
		return err
	}
	if !r.started {
		r.started, r.Runtime, r.From, r.To = true, text.Runtime, text.Time, text.Time
	}
	r.To, r.dt, r.profiles = max(r.To, text.Time), math.NaN(), map[uint32]*Profile{}
	return nil
}

func (r *replayer) takeProfile(record Record) (err error) {
	profile := r.compiled[string(record.Body)]
	if profile == nil {
		var text tape.ProfileText
		if err := decode(record, &text); err != nil {
			return err
		}
		profile, err = compile(text)
	}
	r.compiled[string(record.Body)], r.profiles[record.Operand] = profile, profile
	return err
}

func (r *replayer) takeSave(record Record) error {
	var text tape.SaveText[json.RawMessage]
	if err := decode(record, &text); err != nil {
		return err
	}
	a, profile := r.agent(record.Operand), r.profiles[text.Profile]
	if profile == nil {
		return errors.New("is damaged: a save needs a profile that its segment lacks")
	}
	brain, fingerprint, err := profile.resume(text.Save, &r.feed)
	if err != nil {
		return err
	}
	a.Name, a.Squad, a.Time = text.Name, text.Squad, text.Time
	if a.Brain != nil && text.Reloaded {
		if err := a.Brain.Reload(profile.Game); err != nil {
			return err
		}
	}
	r.differ(a, a.Time, compareSaves(a.Brain, brain, fingerprint))
	brain.Track = r.echo.track
	a.Profile, a.Brain, a.Differs, r.saved[a] = profile, brain, false, true
	if r.Saved != nil {
		r.Saved(a, text.Reloaded)
	}
	return nil
}

func (r *replayer) takeEvent(record Record) error {
	event := Event{Tag: record.Tag, Time: r.To}
	if record.Tag != tape.Layer && (record.Tag != tape.Note || record.Operand != tape.WholeGame) {
		event.Agent = r.agent(record.Operand)
	}
	switch record.Tag {
	case tape.Place:
		event.X, event.Y = record.number(0), record.number(8)
	case tape.Note:
		event.Text = string(record.Body)
	case tape.Order:
		event.Text = string(record.Body)
		if event.Agent.Brain != nil {
			event.Agent.Brain.SetOrder(event.Text)
		}
	case tape.Ask:
		if event.Agent.Brain != nil {
			event.Agent.Brain.RequestDecision()
		}
	case tape.Layer:
		var text tape.LayerText
		if err := decode(record, &text); err != nil {
			return err
		}
		event.Text, event.Shapes = text.Layer, text.Shapes
	}
	r.tell(event)
	return nil
}

func (r *replayer) tell(event Event) {
	if r.Event != nil {
		r.Event(event)
	}
}

// differ notes a difference, unless what is empty.
func (r *replayer) differ(a *Agent, time float64, what string) {
	if what == "" || a.Differs {
		return
	}
	a.Differs = true
	d := Difference{Agent: a.Name, Tick: a.Ticks + 1, Time: time, What: what}
	if r.First == nil {
		r.First = &d
	}
	if r.Differed != nil {
		r.Differed(a, d)
	}
}
